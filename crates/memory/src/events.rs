//! Letting a character's events and beliefs flow into its emotional memory.

use fatima_emotional_appraisal::EmotionalState;
use fatima_wfn::{Event, EventKind, IntoName, Name, NameError, excerpt, symbol};

use crate::states::marker;
use crate::{Action, EmotionalMemory, Feelings, Profile, Situation, States, Trace, definite};

/// The part of a profile that says what is taken in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Intake {
    senses: Vec<Name>,
    heeded: Vec<Name>,
    consolidating: Vec<Name>,
    appraises: bool,
    reappraises: bool,
    past: Vec<(Trace, u64)>,
}

fn event_pattern(pattern: impl IntoName) -> Result<Name, NameError> {
    let pattern = pattern.into_name()?;
    Event::check_pattern(&pattern).map(|()| pattern)
}

/// What [`EmotionalMemory::perceive`] takes in.
impl Profile {
    /// Makes a belief or a meta-belief part of every situation. `True`, or a number up to 1, is its
    /// intensity; any other value makes the state `Is(belief, value)`.
    pub fn add_sense(&mut self, belief: impl IntoName) -> Result<&mut Self, NameError> {
        let (belief, senses) = (definite("a sensed belief", belief)?, &mut self.intake.senses);
        if !belief.is_composed() || *belief.head() == symbol!("After") {
            let message = format!("`{}` cannot be sensed", excerpt(&belief));
            return Err(NameError::new(message, "name a belief, such as `At(SELF)`"));
        }
        if senses.len() + 1 >= States::MAX {
            let message = format!("more than {} beliefs are sensed", States::MAX - 1);
            return Err(NameError::new(message, "keep those that matter to the character"));
        }
        senses.extend((!senses.contains(&belief)).then_some(belief));
        Ok(self)
    }

    /// The beliefs that make up a situation.
    pub fn senses(&self) -> &[Name] {
        &self.intake.senses
    }

    /// Remembers only the events that match this pattern or another that is given this way. With
    /// none, every event is remembered.
    pub fn heed(&mut self, pattern: impl IntoName) -> Result<&mut Self, NameError> {
        self.intake.heeded.push(event_pattern(pattern)?);
        Ok(self)
    }

    /// Consolidates whenever an event matches this pattern, such as falling asleep.
    pub fn consolidate_on(&mut self, pattern: impl IntoName) -> Result<&mut Self, NameError> {
        self.intake.consolidating.push(event_pattern(pattern)?);
        Ok(self)
    }

    /// The patterns of the events that set off a consolidation.
    pub fn consolidating(&self) -> &[Name] {
        &self.intake.consolidating
    }

    /// Has the psychosocial layer [appraise](EmotionalMemory::appraise) each event too. Off by
    /// default, since a character's appraisal rules do that.
    pub fn set_appraises(&mut self, appraises: bool) -> &mut Self {
        self.intake.appraises = appraises;
        self
    }

    /// Has episodes judged again by today's attitudes, praise and valences, when they are recalled
    /// and one in each upkeep. What those contradict then counts for less in the graph. Off by default.
    pub fn set_reappraises(&mut self, reappraises: bool) -> &mut Self {
        self.intake.reappraises = reappraises;
        self
    }

    /// Whether episodes are judged again, on recall and over time.
    pub fn reappraises(&self) -> bool {
        self.intake.reappraises
    }

    /// Has every memory with this profile start as if it had perceived a trace so many times. `SELF`
    /// in the trace's actions is the owner.
    pub fn add_past(&mut self, trace: Trace, times: u64) -> &mut Self {
        self.intake.past.push((trace, times));
        self
    }

    /// The states that the sensed beliefs now make, given a way to ask for each.
    pub fn sense<E: From<NameError>>(
        &self,
        mut ask: impl FnMut(&Name) -> Result<Option<Name>, E>,
    ) -> Result<States, E> {
        let mut states = Vec::new();
        for belief in self.senses() {
            let Some(value) = ask(belief)? else { continue };
            let intensity = value.as_bool().map(f64::from).or(value.as_number());
            states.push(match intensity.filter(|intensity| (0.0..=1.0).contains(intensity)) {
                Some(intensity) => (belief.clone(), intensity),
                None => (Name::compose(symbol!("Is"), [belief.clone(), value])?, 1.0),
            });
        }
        Ok(States::new(states)?)
    }
}

/// The states, and the one that says which action they follow. Without it, all that looks the same
/// would be one node, and nothing could be expected of any action in particular.
pub(crate) fn after(action: &Action, states: &States) -> Result<States, NameError> {
    let marker = marker(action.parts())?;
    if states.is_empty() {
        return Ok(States::only(marker));
    }
    States::new(states.lasting().chain([(&marker, 1.0)]))
}

/// Whether a pattern covers a name, with `owner` in place of `SELF`.
fn covers_for(owner: &Name, pattern: &Name, name: &Name) -> bool {
    if !pattern.has_self() {
        return pattern.covers(name);
    }
    if pattern.is_self() {
        return owner == name;
    }
    let mut pairs = pattern.parts().iter().zip(name.parts());
    pattern.parts().len() == name.parts().len()
        && pairs.all(|(pattern, part)| covers_for(owner, pattern, part))
}

impl EmotionalMemory {
    /// Takes in an event, given the states that now hold and what the event has made the owner feel.
    ///
    /// An `Action-Start` is foreseen. An `Action-End` is witnessed, and sets off anticipation. A
    /// `Property-Change` is part of the [unfolding](Self::unfolding) action's outcome; on its own,
    /// it is remembered only if it caused feelings. After an error, nothing has changed.
    pub fn perceive(
        &mut self,
        event: &Event,
        states: &States,
        mut felt: Feelings,
        emotions: &mut EmotionalState,
    ) -> Result<(), NameError> {
        let Intake { heeded, consolidating, appraises, .. } = &self.profile.intake;
        let appraises = *appraises;
        let matches = |pattern: &Name| covers_for(&self.owner, pattern, event.name());
        let is_heeded = heeded.is_empty() || heeded.iter().any(matches);
        let consolidates = consolidating.iter().any(matches);
        let is_change = event.kind() == EventKind::PropertyChange;
        match self.unfolding().filter(|_| is_change) {
            Some(unfolding) => {
                let states = self.states_after(unfolding, states)?;
                if appraises {
                    felt.join(&self.appraise(None, &states, emotions));
                }
                self.amend(states, &felt, emotions);
            }
            // Whatever changes next is this action's doing, and not the remembered one's.
            None if !is_heeded && event.kind() == EventKind::ActionEnd => self.close(emotions),
            None if !is_heeded || is_change && felt.is_empty() && !appraises => {}
            None if event.kind() == EventKind::ActionStart => {
                self.foresee(self.action_of(event)?, emotions);
            }
            None => {
                let action = self.action_of(event)?;
                let states = self.states_after(&action, states)?;
                if appraises {
                    felt.join(&self.appraise(Some(&action), &states, emotions));
                }
                if !(is_change && felt.is_empty()) {
                    self.remember(action, Situation::new(states, felt).into(), emotions);
                    self.anticipate(emotions);
                }
            }
        }
        if consolidates {
            self.consolidate(emotions);
        }
        Ok(())
    }

    pub(crate) fn implant_past(&mut self) -> Result<(), NameError> {
        let profile = self.profile.clone();
        for (trace, times) in &profile.intake.past {
            let mut own = Trace::new(trace.first.clone());
            for (action, outcome) in &trace.steps {
                let action = profile.classified(action.with_self(&self.owner)?)?;
                let states = after(&action, &outcome.states)?;
                own = own.then(action, Situation { states, ..outcome.clone() });
            }
            self.implant(&own, *times);
        }
        Ok(())
    }
}
