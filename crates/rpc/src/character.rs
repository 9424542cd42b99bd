//! The character's own interface. Each call that can change it runs in a transaction.

use std::any::{Any, TypeId};
use std::sync::Arc;

use fatima_decision_making::Decision;
use fatima_emotional_appraisal::{Feeling, Goal, Mood, Temperament};
use fatima_knowledge_base::{Belief, Conditions, KnowledgeBase, Mind, Rng, Solution, Solver};
use fatima_wfn::{IntoEvent, IntoName, Name, Time};

use crate::{Empathy, Error, Faculties, Identity, Journal, Perception, Rules, State, Transaction};

/// An agent with beliefs, emotions and a memory, who decides by its [`Rules`].
#[derive(Clone, Debug)]
pub struct Character {
    pub(crate) rules: Rules,
    pub(crate) state: State,
}

/// Setting a character up.
impl Character {
    /// A calm character with no beliefs, at tick 0, with seed 0.
    pub fn new(name: impl IntoName, rules: &Rules) -> Result<Character, Error> {
        let beliefs = KnowledgeBase::with_registry(name, rules.registry().clone())?;
        let faculties = Faculties::of(rules, beliefs.owner())?;
        Ok(Character { rules: rules.clone(), state: State { faculties, ..State::new(beliefs) } })
    }

    /// Restarts its random choices from a story's seed and its own name.
    pub fn set_seed(&mut self, seed: u64) {
        self.state.rng = Rng::derived(seed, self.name());
    }

    /// Stores a certain belief of its own, with no event. The value `-` deletes it.
    pub fn tell(&mut self, belief: impl IntoName, value: impl IntoName) -> Result<(), Error> {
        Ok(self.state.beliefs.tell(belief, value)?)
    }

    /// Stores a belief with any certainty and perspective, with no event.
    pub fn believe(&mut self, belief: Belief) -> Result<(), Error> {
        Ok(self.state.beliefs.store(belief).map(drop)?)
    }

    /// Sets the mood, from −10 to 10.
    pub fn set_mood(&mut self, mood: f64) -> Result<(), Error> {
        self.state.emotions.set_mood(Mood::new(mood)?, self.state.now);
        Ok(())
    }

    /// Adds a goal, with a significance from 0 to 10 and a likelihood from 0 to 1. `SELF` in its
    /// name stands for the character.
    pub fn set_goal(
        &mut self,
        name: impl IntoName,
        significance: f64,
        likelihood: f64,
    ) -> Result<(), Error> {
        let name = name.into_name()?.with_self(self.name())?;
        self.state.emotions.set_goal(Goal::new(name, significance, likelihood)?);
        Ok(())
    }

    /// Sets how readily it feels, and for how long.
    pub fn set_temperament(&mut self, temperament: impl Into<Arc<Temperament>>) {
        self.state.emotions.set_temperament(temperament);
    }

    /// Makes an identity the active one of its category.
    pub fn activate(&mut self, mut identity: Identity) {
        identity.name = identity.name.with_self(self.name()).unwrap_or(identity.name);
        self.state.identities.retain(|old| old.category != identity.category);
        self.state.identities.push(identity);
    }

    /// Ends the active identity of a category.
    pub fn deactivate(&mut self, category: &Name) {
        self.state.identities.retain(|old| old.category != *category);
    }

    /// Its whole state, for what the other calls do not cover.
    pub fn state_mut(&mut self) -> &mut State {
        &mut self.state
    }
}

/// Living.
impl Character {
    /// Updates its beliefs, remembers the event, and feels about it.
    pub fn perceive(&mut self, event: impl IntoEvent) -> Result<Perception, Error> {
        let event = event.into_event()?;
        self.atomically(|me| me.perceive(&event))
    }

    /// Lets whole ticks pass. The work is bounded, however many they are.
    #[inline]
    pub fn tick(&mut self, ticks: u64) -> Result<(), Error> {
        self.advance(Time::ticks(ticks))
    }

    /// Lets any time pass, such as a frame's fraction of a tick.
    #[inline]
    pub fn advance(&mut self, span: Time) -> Result<(), Error> {
        if self.state.faculties.is_some() {
            return self.atomically(|me| me.advance(span));
        }
        self.state.now = self.state.now.checked_add(span).ok_or(Error::EndOfTime)?;
        Ok(())
    }

    /// What it would like to do, best first. While it is doing something, `Busy(action)` takes the
    /// place of what the rules give. Each action that its plans are running is among them.
    pub fn decide(&mut self) -> Result<Vec<Decision>, Error> {
        self.atomically(|me| me.decide(None))
    }

    /// What the rules of one layer give, best first.
    pub fn decide_in(&mut self, layer: impl IntoName) -> Result<Vec<Decision>, Error> {
        let layer = layer.into_name()?;
        self.atomically(|me| me.decide(Some(&layer)))
    }

    /// One of its best decisions, picked with its seeded generator.
    pub fn choose(&mut self) -> Result<Option<Decision>, Error> {
        self.atomically(|me| me.choose())
    }

    /// Its value for a belief or meta-belief.
    pub fn ask(&mut self, belief: impl IntoName) -> Result<Option<Name>, Error> {
        let belief = belief.into_name()?;
        self.atomically(|me| me.think(|_, solver| solver.ask(belief)))
    }

    /// Every way in which conditions hold.
    pub fn query(
        &mut self,
        conditions: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<Solution>, Error> {
        self.solve(&Conditions::parse(conditions)?)
    }

    /// As [`query`](Self::query), for conditions that are already read.
    pub fn solve(&mut self, conditions: &Conditions) -> Result<Vec<Solution>, Error> {
        self.atomically(|me| me.think(|_, solver| solver.query(conditions)))
    }

    /// Makes several changes, and keeps none of them if one fails.
    #[inline]
    pub fn atomically<T>(
        &mut self,
        act: impl FnOnce(&mut Transaction) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut journal = Journal::default();
        let result = act(&mut journal.open(self, 0));
        if result.is_err() {
            journal.roll_back(std::slice::from_mut(self));
        }
        result
    }
}

/// Looking, which changes nothing.
impl Character {
    /// Its name.
    #[inline]
    pub fn name(&self) -> &Name {
        self.state.beliefs.owner()
    }

    /// Its rules.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Its whole state.
    #[inline]
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Its mood, from −10 to 10.
    pub fn mood(&self) -> f64 {
        self.state.emotions.mood(self.state.now).get()
    }

    /// What it feels, oldest first.
    pub fn emotions(&self) -> impl Iterator<Item = Feeling<'_>> {
        self.state.emotions.emotions(self.state.now)
    }

    /// Its most intense emotion.
    pub fn strongest_emotion(&self) -> Option<Feeling<'_>> {
        self.state.emotions.strongest(self.state.now)
    }

    /// A solver over its mind, whose writes and draws are thrown away.
    #[inline]
    pub fn solver(&self) -> Solver<'_> {
        let mut solver = Solver::with_mind(&self.state.beliefs, self, self.state.rng.clone());
        solver.set_limits(self.rules.0.limits);
        solver
    }

    /// What it would decide, on one layer or on all, without keeping what the rules write or draw.
    pub fn consider(&self, layer: Option<&Name>) -> Result<Vec<Decision>, Error> {
        if self.plans().is_some() {
            return self.clone().atomically(|me| me.decide(layer));
        }
        match self.busy(layer)? {
            Some(busy) => Ok(vec![busy]),
            None => Ok(self.rules.decisions().decide(&mut self.solver(), layer)?),
        }
    }
}

/// Meta-beliefs can borrow each asset's rules and state, or the whole `Character`.
impl Mind for Character {
    fn part(&self, wanted: TypeId) -> Option<&dyn Any> {
        let (rules, state) = (&*self.rules.0, &self.state);
        macro_rules! lend {
            ($($part:expr),*) => {$(
                if wanted == Any::type_id(&$part) {
                    return Some(&$part);
                }
            )*};
        }
        lend!(
            state.now,
            *rules.dialogue,
            state.emotions,
            rules.importance,
            state.record,
            state.agents
        );
        lend!(rules.exchanges, state.exchanges, state.identities, *self);
        if rules.empathy != Empathy::Nobody {
            lend!(state.others);
        }
        let faculties = state.faculties.as_deref()?;
        macro_rules! lend_any {
            ($($part:expr),*) => {$(
                if let Some(part) = $part {
                    lend!(*part);
                }
            )*};
        }
        lend_any!(&faculties.memory, faculties.body.as_ref().map(|body| &body.needs));
        lend_any!(&faculties.plans, &rules.em, &faculties.em, &faculties.mood_machine);
        None
    }
}
