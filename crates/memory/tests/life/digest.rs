//! A hash of everything that can be seen of a memory, down to the last bit and the letter case.

use std::fmt::Display;

use fatima_emotional_appraisal::EmotionalState;
use fatima_memory::{Action, Affect, Aspect, EmotionalMemory, Prospect, Situation, Trace};

#[derive(Default)]
pub(crate) struct Digest(pub(crate) u64);

impl Digest {
    pub(crate) fn count(&mut self, count: u64) {
        self.0 = (self.0.rotate_left(23) ^ count).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    pub(crate) fn number(&mut self, number: f64) {
        self.count(number.to_bits());
    }

    pub(crate) fn text(&mut self, text: impl Display) {
        text.to_string().bytes().for_each(|byte| self.count(byte.into()));
    }

    pub(crate) fn action(&mut self, action: &Action) {
        self.text(action);
        self.number(action.certainty());
        action.tags().iter().chain(action.adjectives()).for_each(|word| self.text(word));
    }

    pub(crate) fn situation(&mut self, situation: &Situation) {
        for (state, intensity) in situation.states.iter() {
            self.text(state);
            self.number(intensity);
        }
        Affect::ALL.into_iter().for_each(|affect| self.number(situation.feelings.get(affect)));
        self.number(situation.confidence);
        self.count(situation.is_guess.into());
    }

    pub(crate) fn trace(&mut self, trace: &Trace) {
        trace.situations().for_each(|situation| self.situation(situation));
        trace.steps().iter().for_each(|(action, _)| self.action(action));
    }

    pub(crate) fn prospect(&mut self, prospect: &Prospect) {
        for outcome in prospect.hoped.iter().chain(&prospect.feared) {
            self.action(&outcome.action);
            self.number(outcome.probability);
            self.number(outcome.magnitude);
            self.number(outcome.intensity);
        }
    }

    /// The present situation, the awaited prospect and the emotions.
    pub(crate) fn present(&mut self, memory: &EmotionalMemory, emotions: &EmotionalState) {
        self.situation(memory.present());
        if let Some((prospect, cause)) = memory.awaited() {
            self.prospect(prospect);
            self.action(cause);
        }
        for emotion in emotions.emotions(memory.now()) {
            self.text(emotion.kind());
            self.number(emotion.peak());
        }
    }

    /// The three stores and the learned values.
    pub(crate) fn stores(&mut self, memory: &EmotionalMemory, emotions: &EmotionalState) {
        memory.short_term().iter().for_each(|trace| self.trace(trace));
        for node in memory.graph().nodes() {
            self.situation(node.situation());
            self.count(node.visits());
            self.count(node.is_blank().into());
            self.count(node.is_saturated().into());
        }
        for edge in memory.graph().edges() {
            self.count(edge.from as u64);
            self.count(edge.to as u64);
            self.count(edge.count);
            self.action(edge.action);
        }
        for episode in memory.episodes() {
            self.count(episode.id());
            self.number(episode.time().as_f64());
            self.trace(episode.trace());
        }
        for aspect in Aspect::ALL {
            for thing in memory.valued(aspect) {
                self.text(thing);
                self.number(memory.value(aspect, thing, emotions.attitudes()));
            }
        }
        emotions.attitudes().iter().for_each(|(_, liking)| self.number(liking));
    }
}
