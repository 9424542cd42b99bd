//! The one emotional state: emotions, mood, goals and attitudes.

use std::cell::Cell;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use fatima_knowledge_base::Semantics;
use fatima_wfn::{EventKind, Name, NameError, Time};
use smallvec::SmallVec;

use crate::derive::{self, Potential};
use crate::emotion::{MOST, decayed, is_replaceable_kind};
use crate::goal::rounded;
use crate::reason::{Basis, Derivation, Reason, Working};
use crate::{
    Appraisal, AppraisalVariable, Attitudes, Emotion, EmotionSet, EmotionType, Feeling, Goal,
    Impulse, Mood, Setting, Temperament,
};

/// What one agent feels. Time passing costs nothing: decay is worked out when something is read.
#[derive(Clone)]
pub struct EmotionalState {
    temperament: Arc<Temperament>,
    /// Oldest first. Some may have faded away, and wait for room to be needed.
    emotions: Vec<Emotion>,
    /// The mood as it was last set, and when.
    mood: (Mood, Time),
    goals: Vec<Goal>,
    attitudes: Attitudes,
    /// No emotion before this position [is replaceable](Emotion::is_replaceable). It keeps the
    /// search for one short, however many events there are in one tick.
    first_replaceable: usize,
    /// While changes are [tracked](Self::track): which emotions are new, and which were removed.
    tracking: Option<Removals>,
}

/// How the list of emotions differs from what it was.
#[derive(Clone, Debug, Default)]
struct Removals {
    /// The emotions from this position on are new.
    first_new: usize,
    /// Each earlier emotion that was removed, and where it then stood.
    removed: Vec<(usize, Emotion)>,
}

/// What [`EmotionalState::track`] saw change.
#[derive(Clone, Debug)]
pub struct Tracked {
    removals: Removals,
    mood: (Mood, Time),
    attitudes: Attitudes,
}

/// What one event did to a state, which is enough to [undo](EmotionalState::undo) it.
#[derive(Clone, Debug)]
pub struct Reaction {
    felt: EmotionSet,
    removals: Removals,
    mood: (Mood, Time),
    likelihoods: SmallVec<[(usize, f64); 1]>,
}

impl Reaction {
    /// The emotions that the event left behind, in the state that has just reacted to it.
    #[inline]
    #[doc(hidden)]
    pub fn emotions<'s>(&self, state: &'s EmotionalState) -> &'s [Emotion] {
        state.emotions.get(self.removals.first_new..).unwrap_or_default()
    }

    /// The types of the emotions that the event left behind.
    #[inline]
    pub fn felt(&self) -> EmotionSet {
        self.felt
    }
}

/// What it feels, without the bookkeeping, so that equal states print alike.
impl fmt::Debug for EmotionalState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EmotionalState")
            .field("temperament", &self.temperament)
            .field("emotions", &self.emotions)
            .field("mood", &self.mood)
            .field("goals", &self.goals)
            .field("attitudes", &self.attitudes)
            .finish()
    }
}

impl Default for EmotionalState {
    fn default() -> EmotionalState {
        static USUAL: LazyLock<Arc<Temperament>> = LazyLock::new(Arc::default);
        EmotionalState::new(USUAL.clone())
    }
}

impl EmotionalState {
    /// A calm state with no goals. Characters can share one temperament through an `Arc`.
    pub fn new(temperament: impl Into<Arc<Temperament>>) -> EmotionalState {
        EmotionalState {
            temperament: temperament.into(),
            emotions: Vec::new(),
            mood: Default::default(),
            goals: Vec::new(),
            attitudes: Attitudes::default(),
            first_replaceable: 0,
            tracking: None,
        }
    }

    /// The constants that it follows.
    pub fn temperament(&self) -> &Arc<Temperament> {
        &self.temperament
    }

    /// Changes the constants. What is already felt fades as if it had always followed them.
    pub fn set_temperament(&mut self, temperament: impl Into<Arc<Temperament>>) {
        self.temperament = temperament.into();
        std::mem::take(&mut self.emotions).into_iter().for_each(|emotion| self.add(emotion));
    }

    /// The mood at a time.
    #[inline]
    pub fn mood(&self, now: Time) -> Mood {
        let (Mood(value), set) = self.mood;
        let age = now.since(set).as_f64();
        self.settled(decayed(value, age, self.temperament.ticks_to_halve_mood()))
    }

    /// The mood as it was last set, and when.
    pub fn last_mood(&self) -> (Mood, Time) {
        self.mood
    }

    /// Sets the mood, which decays from `now`.
    pub fn set_mood(&mut self, mood: Mood, now: Time) {
        self.mood = (self.settled(mood.get()), now);
    }

    #[inline]
    fn settled(&self, mood: f64) -> Mood {
        let is_faint = mood.abs() < self.temperament.get(Setting::MinimumMood);
        Mood(if is_faint { 0.0 } else { mood.clamp(-MOST, MOST) })
    }

    /// What is felt at a time, oldest first.
    #[inline]
    pub fn emotions(&self, now: Time) -> impl DoubleEndedIterator<Item = Feeling<'_>> {
        self.emotions.iter().filter(move |emotion| emotion.lasts_until(now)).map(move |emotion| {
            let ticks_to_halve = self.temperament.ticks_to_halve(emotion.kind);
            Feeling { emotion, age: now.since(emotion.began).as_f64(), ticks_to_halve }
        })
    }

    /// The most intense emotion at a time; of equals, the oldest.
    pub fn strongest(&self, now: Time) -> Option<Feeling<'_>> {
        strongest(self.emotions(now))
    }

    /// Adds an emotion as it is: no threshold applies, and the mood does not move.
    pub fn add(&mut self, mut emotion: Emotion) {
        let halvings = libm::log2(emotion.peak / self.temperament.get(Setting::MinimumIntensity));
        emotion.lifetime = halvings * self.temperament.ticks_to_halve(emotion.kind);
        self.emotions.push(emotion);
    }

    /// Feels an impulse as it would an appraisal, and gives the intensity if any is left after the
    /// mood and the threshold. Hope or Fear takes the place of the same about the same thing.
    pub fn feel(&mut self, impulse: Impulse, now: Time) -> Option<f64> {
        let Impulse { kind, potential, about, subtype, cause, reason } = impulse;
        if kind.is_anticipation() {
            self.end_of_kind(kind, |old| old.about == about);
        }
        let (mood, from_mood) = self.mood_for(kind, now);
        let threshold = self.temperament.threshold(kind);
        let peak = (potential + from_mood - threshold).min(MOST);
        if !(potential > 0.0 && peak > 0.0) {
            return None;
        }
        self.move_mood(mood, kind, peak, now);
        self.make_room(now);
        let working = reason.map(|(source, sum)| Working {
            sum_starts: source.len(),
            words: [source, sum].concat().into(),
            potential,
            from_mood,
            threshold,
        });
        let reason = Reason::noted(working, subtype);
        self.add(Emotion { kind, peak, began: now, lifetime: 0.0, about, cause, reason });
        Some(peak)
    }

    /// The mood, and what it adds to an emotion of this type.
    #[inline]
    fn mood_for(&self, kind: EmotionType, now: Time) -> (f64, f64) {
        let mood = self.mood(now).get();
        (mood, kind.valence() * mood * self.temperament.get(Setting::MoodOnEmotion))
    }

    /// Hope and Fear leave the mood alone, since nothing has happened yet.
    #[inline]
    fn move_mood(&mut self, from: f64, kind: EmotionType, peak: f64, now: Time) {
        if !kind.is_anticipation() {
            let moved = from + kind.valence() * peak * self.temperament.get(Setting::EmotionOnMood);
            self.mood = (self.settled(moved), now);
        }
    }

    /// Ends the emotions that pass a test. The mood stays.
    pub fn end(&mut self, is_over: impl FnMut(&Emotion) -> bool) {
        self.remove(0..self.emotions.len(), is_over);
    }

    /// Ends the emotions of one type that pass a test. For Hope, Fear, Love and Hate this is
    /// quicker than [`end`](Self::end).
    #[doc(hidden)]
    pub fn end_of_kind(&mut self, kind: EmotionType, mut is_over: impl FnMut(&Emotion) -> bool) {
        let start = if is_replaceable_kind(kind) { self.first_replaceable } else { 0 };
        self.remove(start..self.emotions.len(), |old| old.kind == kind && is_over(old));
    }

    /// Removes those in a range that pass a test. No replaceable emotion may stand before the range.
    fn remove(&mut self, range: Range<usize>, mut is_over: impl FnMut(&Emotion) -> bool) {
        let position = Cell::new(range.start);
        let mut first_replaceable = None;
        let test = |emotion: &mut Emotion| {
            let goes = is_over(emotion);
            if !goes {
                if first_replaceable.is_none() && emotion.is_replaceable() {
                    first_replaceable = Some(position.get());
                }
                position.set(position.get() + 1);
            }
            goes
        };
        for emotion in self.emotions.extract_if(range, test) {
            let tracking = self.tracking.as_mut();
            if let Some(removals) = tracking.filter(|removals| position.get() < removals.first_new)
            {
                removals.first_new -= 1;
                removals.removed.push((position.get(), emotion));
            }
        }
        self.first_replaceable = first_replaceable.unwrap_or(position.get());
    }

    /// Sweeps out faded emotions when the list is full, and leaves enough room that the next
    /// sweep is paid for by the emotions added before it.
    #[inline]
    fn make_room(&mut self, now: Time) {
        if self.emotions.len() == self.emotions.capacity() {
            self.end(|old| !old.lasts_until(now));
            self.emotions.reserve_exact(1 + self.emotions.len() / 2);
        }
    }

    /// Does work that feels and ends emotions, and moves the mood and attitudes. It gives the new
    /// emotions, and how to [take back](Self::take_back) the changes if there were any. Unlike a
    /// copy of the state, this costs only what changes.
    #[doc(hidden)]
    pub fn track<T>(
        &mut self,
        work: impl FnOnce(&mut EmotionalState) -> T,
    ) -> (T, &[Emotion], Option<Tracked>) {
        let mood = self.mood;
        let attitudes = self.attitudes.clone();
        self.tracking = Some(Removals { first_new: self.emotions.len(), removed: Vec::new() });
        let result = work(self);
        let removals = self.tracking.take().unwrap_or_default();
        let new = self.emotions.get(removals.first_new..).unwrap_or_default();
        let is_unchanged = new.is_empty()
            && removals.removed.is_empty()
            && mood == self.mood
            && attitudes.is_shared_with(&self.attitudes);
        (result, new, (!is_unchanged).then_some(Tracked { removals, mood, attitudes }))
    }

    /// Takes back what [`track`](Self::track) saw. Several are taken back in reverse order.
    #[doc(hidden)]
    pub fn take_back(&mut self, tracked: Tracked) {
        self.put_back(tracked.removals);
        self.mood = tracked.mood;
        self.attitudes = tracked.attitudes;
    }

    fn put_back(&mut self, Removals { first_new, removed }: Removals) {
        self.emotions.truncate(first_new);
        for (at, emotion) in removed.into_iter().rev() {
            self.emotions.insert(at.min(self.emotions.len()), emotion);
        }
        self.first_replaceable = 0;
    }

    /// Its lasting likes and dislikes.
    pub fn attitudes(&self) -> &Attitudes {
        &self.attitudes
    }

    /// The same, to change.
    pub fn attitudes_mut(&mut self) -> &mut Attitudes {
        &mut self.attitudes
    }

    /// Ends every emotion. The mood stays.
    pub fn calm(&mut self) {
        self.emotions.clear();
        self.first_replaceable = 0;
    }

    /// The goals.
    pub fn goals(&self) -> &[Goal] {
        &self.goals
    }

    /// Adds a goal, or replaces the one with its name.
    pub fn set_goal(&mut self, goal: Goal) {
        match self.goals.iter_mut().find(|old| old.name() == goal.name()) {
            Some(old) => *old = goal,
            None => self.goals.push(goal),
        }
    }

    /// Puts `owner` in place of `SELF` in the names of goals, in what emotions and attitudes are
    /// about, and in causes. An emotion about oneself keeps the target `SELF`.
    #[doc(hidden)]
    pub fn give_to(&mut self, owner: &Name) -> Result<(), NameError> {
        for goal in std::mem::take(&mut self.goals) {
            let name = goal.name().with_self(owner)?;
            self.set_goal(Goal::new(name, goal.significance(), goal.likelihood)?);
        }
        for emotion in &mut self.emotions {
            if !emotion.about.is_self() {
                emotion.about = emotion.about.with_self(owner)?;
            }
            if let Some(cause) = &mut emotion.cause {
                *cause = cause.with_self(owner)?;
            }
        }
        if self.attitudes.iter().any(|(thing, _)| thing.has_self()) {
            for (thing, liking) in std::mem::take(&mut self.attitudes).iter() {
                self.attitudes.set(thing.with_self(owner)?, liking)?;
            }
        }
        Ok(())
    }

    /// Feels what an appraisal calls for, and moves the mood and the goals.
    pub fn react(&mut self, appraisal: &Appraisal<'_>, now: Time) -> Reaction {
        let mood = self.mood;
        self.tracking = Some(Removals { first_new: self.emotions.len(), removed: Vec::new() });
        let likelihoods = SmallVec::new();
        let mut reacting = Reacting { state: self, appraisal, now, likelihoods, started: false };
        derive::emotions(appraisal, |potential| reacting.feel(potential));
        reacting.move_goals();
        let likelihoods = reacting.likelihoods;
        let removals = self.tracking.take().unwrap_or_default();
        let felt = self.emotions[removals.first_new..].iter().map(Emotion::kind).collect();
        Reaction { felt, removals, mood, likelihoods }
    }

    /// Takes back a reaction. Several are taken back in reverse order.
    pub fn undo(&mut self, reaction: Reaction) {
        self.put_back(reaction.removals);
        for (at, likelihood) in reaction.likelihoods {
            if let Some(goal) = self.goals.get_mut(at) {
                goal.likelihood = likelihood;
            }
        }
        self.mood = reaction.mood;
    }
}

/// The most intense feeling; of equals, the first.
pub(crate) fn strongest<'s>(feelings: impl Iterator<Item = Feeling<'s>>) -> Option<Feeling<'s>> {
    let mut best: Option<(f64, Feeling)> = None;
    for feeling in feelings {
        // A peak is an upper bound that costs no exponential.
        if best.is_none_or(|(most, _)| feeling.peak > most && feeling.intensity() > most) {
            best = Some((feeling.intensity(), feeling));
        }
    }
    best.map(|best| best.1)
}

/// A state in the middle of reacting to one event.
struct Reacting<'r> {
    state: &'r mut EmotionalState,
    appraisal: &'r Appraisal<'r>,
    now: Time,
    /// The position of each goal that has moved, and its likelihood before.
    likelihoods: SmallVec<[(usize, f64); 1]>,
    started: bool,
}

impl Reacting<'_> {
    fn feel(&mut self, Potential { kind, about, basis }: Potential<'_>) {
        let (event, paper) = (self.appraisal.event, self.appraisal.semantics == Semantics::Paper);
        let in_slot = |old: &Emotion| match paper {
            true => old.kind == kind && old.about == *about,
            false => old.kind.group() == kind.group(),
        };
        if event.kind() == EventKind::PropertyChange && !(paper && self.started) {
            self.remove_earlier(|old| old.is_about_property_of(event) && (paper || in_slot(old)));
        }
        self.started = true;
        let first_new = self.first_new();
        let twin = self.state.emotions[first_new..].iter().position(in_slot);
        let replaced = twin.is_some();
        if let Some(at) = twin {
            self.state.emotions.remove(first_new + at);
            self.state.first_replaceable = self.state.first_replaceable.min(first_new);
        }

        let (mood, from_mood) = self.state.mood_for(kind, self.now);
        let threshold = self.state.temperament.threshold(kind);
        let derivation = Derivation { basis, from_mood, threshold };
        let peak = derivation.uncapped_intensity().min(MOST);
        if peak <= 0.0 {
            return;
        }
        if !replaced {
            self.state.move_mood(mood, kind, peak, self.now);
        }
        self.state.make_room(self.now);
        let (about, cause, reason) =
            (about.clone(), Some(event.clone()), Reason::Derived(derivation));
        self.state.add(Emotion {
            kind,
            peak,
            began: self.now,
            lifetime: 0.0,
            about,
            cause,
            reason,
        });
    }

    fn move_goals(&mut self) {
        let Appraisal { judgements, semantics, .. } = self.appraisal;
        for set in
            judgements.iter().filter(|set| set.variable == AppraisalVariable::GoalProbability)
        {
            let goals = &mut self.state.goals;
            let Some(at) = goals.iter().position(|goal| *goal.name() == set.target) else {
                continue;
            };
            let (before, significance) = (goals[at].likelihood, goals[at].significance());
            let after = rounded((before + set.value).clamp(0.0, 1.0));
            goals[at].likelihood = after;
            self.likelihoods.push((at, before));
            if *semantics == Semantics::Paper && after != before && (after == 0.0 || after == 1.0) {
                self.end_anticipation(&set.target);
            }
            for (kind, formula) in derive::prospects(before, after, *semantics) {
                let basis = Basis::new(formula, [before, after, significance], [set.rule; 2]);
                self.feel(Potential { kind, about: &set.target, basis });
            }
        }
    }

    fn end_anticipation(&mut self, goal: &Name) {
        self.remove_earlier(|old| old.kind.is_anticipation() && old.about == *goal);
    }

    /// The position of the first emotion that this event caused.
    #[inline]
    fn first_new(&self) -> usize {
        self.state.tracking.as_ref().map_or(0, |removals| removals.first_new)
    }

    /// Removes replaceable emotions that earlier events caused.
    #[inline]
    fn remove_earlier(&mut self, is_over: impl Fn(&Emotion) -> bool) {
        let earlier = self.state.first_replaceable..self.first_new();
        if !earlier.is_empty() {
            self.state.remove(earlier, is_over);
        }
    }
}
