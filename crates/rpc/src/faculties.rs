//! The systems that only some characters have, and the order in which events and time reach them.
//!
//! An event goes to the appraisal rules, Em, emotional memory, the mood machine, Hap and then the
//! needs. So memory holds all that was felt, and the mood machine hears of memory's fears.

use std::sync::Arc;

use fatima_em::{EmState, Occasion};
use fatima_emotional_appraisal::{Emotion, EmotionalState};
use fatima_hap::Tree;
use fatima_memory::{EmotionalMemory, Feelings, Profile};
use fatima_mood_machine::Machine;
use fatima_wfn::{Event, EventKind, Name, NameError, Time, excerpt, symbol};

use crate::journal::Change;
use crate::{Character, Embodiment, Error, Perception, Rules, State, Stirring, Transaction};

/// How many events that arise within a character may each be the cause of the next.
const MOST_DEPTH: u32 = 16;
/// How many of them there may be in one call.
const MOST_STIRRINGS: usize = 100_000;
/// In one call, time stops for this many waits and prospects. Then it jumps to the end.
const MOST_ALARMS: usize = 1000;

/// The state of each optional system. A character with none of them pays one empty pointer.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Faculties {
    /// What it has learned to hope for and fear.
    pub memory: Option<EmotionalMemory>,
    /// Its needs.
    pub body: Option<Embodiment>,
    /// Hap's active plan tree.
    pub plans: Option<Tree>,
    /// What Em keeps beside the emotional state.
    pub em: Option<EmState>,
    /// Its mood machine.
    pub mood_machine: Option<Machine>,
}

impl Faculties {
    /// Those that come with the rules, as they start.
    pub(crate) fn of(rules: &Rules, owner: &Name) -> Result<Option<Box<Faculties>>, NameError> {
        let (library, em, moods) = (&rules.0.library, &rules.0.em, &rules.0.moods);
        if library.is_none() && em.is_none() && moods.is_none() {
            return Ok(None);
        }
        Ok(Some(Box::new(Faculties {
            plans: library.as_ref().map(|library| Tree::new(library, owner)).transpose()?,
            // Plans can set features without Em's rules.
            em: (em.is_some() || library.is_some()).then(EmState::default),
            mood_machine: moods.as_ref().map(|moods| Machine::new(moods, owner)),
            ..Faculties::default()
        })))
    }

    /// Tells Em which features the running plans set.
    #[doc(hidden)]
    pub fn show_plans(&mut self) {
        if let Some(em) = &mut self.em {
            em.set_planned(self.plans.iter().flat_map(Tree::features));
        }
    }
}

impl Character {
    /// Gives it an emotional memory, in place of any that it had.
    pub fn set_emotional_memory(&mut self, profile: impl Into<Arc<Profile>>) -> Result<(), Error> {
        let memory = EmotionalMemory::starting_at(self.name(), profile, self.state.now)?;
        self.state.faculties.get_or_insert_default().memory = Some(memory);
        Ok(())
    }

    /// Its emotional memory, if it has one.
    pub fn emotional_memory(&self) -> Option<&EmotionalMemory> {
        self.state.faculties.as_ref()?.memory.as_ref()
    }

    /// Its mood machine, if its rules have one.
    pub fn mood_machine(&self) -> Option<&Machine> {
        self.state.faculties.as_ref()?.mood_machine.as_ref()
    }

    /// Sets its clock forward as if it had only now come to be. Its body does not age, and nor does
    /// an emotional memory that has yet to take anything in.
    pub fn skip_to(&mut self, now: Time) -> Result<(), Error> {
        if now <= self.state.now {
            return Ok(());
        }
        let unused = self
            .emotional_memory()
            .filter(|it| it.short_term().is_empty() && it.episodes().len() == 0);
        let renewed =
            unused.map(|it| EmotionalMemory::starting_at(self.name(), it.profile().clone(), now));
        let renewed = renewed.transpose()?;
        self.state.now = now;
        if let Some(faculties) = &mut self.state.faculties {
            faculties.memory = renewed.or(faculties.memory.take());
            faculties.body.iter_mut().for_each(|body| body.skip_to(now));
        }
        Ok(())
    }

    /// Moves its short-term memory into long-term memory now, and learns from it.
    pub fn consolidate(&mut self) -> Result<(), Error> {
        if self.emotional_memory().is_none() {
            let message = format!("`{}` has no emotional memory", excerpt(self.name()));
            return Err(NameError::new(message, "give the character `emotional_memory`").into());
        }
        let ((), felt) = self.state.with_memory(EmotionalMemory::consolidate);
        self.state.stimulate(None, &felt);
        Ok(())
    }

    /// The next time at which a plan's wait or a prospect ends.
    fn next_alarm(&self) -> Option<Time> {
        let waits = self.plans().into_iter().flat_map(Tree::alarms);
        let deadline = self.emotional_memory().and_then(EmotionalMemory::deadline);
        waits.chain(deadline).filter(|alarm| *alarm > self.state.now).min()
    }
}

impl State {
    /// Works on the emotional memory, on the character's seed and clock, and also gives the
    /// emotions that this caused.
    fn with_memory<T: Default>(
        &mut self,
        work: impl FnOnce(&mut EmotionalMemory, &mut EmotionalState) -> T,
    ) -> (T, Vec<Emotion>) {
        let Some(memory) = self.faculties.as_mut().and_then(|it| it.memory.as_mut()) else {
            return Default::default();
        };
        let key = |it: &Emotion| (it.kind(), it.began(), it.peak().to_bits());
        let before: Vec<_> = self.emotions.emotions(self.now).map(|it| key(&it)).collect();
        memory.set_seed(self.rng.position().0);
        memory.advance_to(self.now, &mut self.emotions);
        let result = work(memory, &mut self.emotions);
        // New emotions go at the end.
        let new =
            self.emotions.emotions(self.now).rev().take_while(|it| !before.contains(&key(it)));
        let mut new: Vec<Emotion> = new.map(|feeling| feeling.emotion().clone()).collect();
        new.reverse();
        (result, new)
    }

    /// Gives the mood machine an event, and then `Emotion(type)` for each new emotion and subtype.
    fn stimulate(&mut self, event: Option<&Event>, felt: &[Emotion]) {
        let Some(machine) = self.faculties.as_mut().and_then(|it| it.mood_machine.as_mut()) else {
            return;
        };
        let kinds =
            felt.iter().flat_map(|it| [Some(it.kind().name()), it.subtype().cloned()]).flatten();
        let emotions = kinds.filter_map(|kind| Name::compose(symbol!("Emotion"), [kind]).ok());
        for stimulus in event.map(|event| event.name().clone()).into_iter().chain(emotions) {
            machine.stimulate(&stimulus, self.now);
        }
    }
}

fn feelings(emotions: &[Emotion]) -> Feelings {
    emotions.iter().map(|emotion| (emotion.kind(), emotion.peak())).collect()
}

impl Transaction<'_> {
    /// These systems change in too many ways to undo each, so the journal keeps a copy of them and
    /// of the emotions. Their large parts are shared until they change.
    pub(crate) fn back_up_faculties(&mut self) {
        let State { faculties, emotions, .. } = &self.me.state;
        self.note(Change::Faculties(Box::new((faculties.clone(), emotions.clone()))));
    }

    /// What an event does after the appraisal rules have had their turn.
    #[cold]
    pub(crate) fn involve_faculties(
        &mut self,
        event: &Event,
        perception: &mut Perception,
    ) -> Result<(), Error> {
        self.back_up_faculties();
        let State { emotions, now, .. } = &mut self.me.state;
        let latest = emotions.emotions(*now).rev().take(perception.count);
        let mut felt: Vec<Emotion> = latest.map(|feeling| feeling.emotion().clone()).collect();
        felt.reverse();
        if let Some(em) = &self.me.rules.0.em {
            felt.iter().for_each(|emotion| em.drift(emotion, emotions));
        }
        felt.extend(self.consult_em(Occasion::Event(event))?);
        let outcome = feelings(&felt);
        if event.kind() != EventKind::PropertyChange && event.subject() != self.me.name() {
            // Left out of the outcome, or dislike would feed on itself through memory.
            felt.extend(self.consult_em(Occasion::Noticed(event.subject()))?);
        }
        if let Some(profile) = self.me.emotional_memory().map(|it| it.profile().clone()) {
            let states = self.think(|_, solver| profile.sense(|belief| solver.ask(belief)))?;
            let (refusal, prospects) = self.me.state.with_memory(|memory, emotions| {
                memory.perceive(event, &states, outcome, emotions).err()
            });
            refusal.map_or(Ok(()), Err)?;
            felt.extend(prospects);
        }
        perception.felt = felt.iter().map(Emotion::kind).collect();
        self.me.state.record.note_emotions(perception.felt);
        self.me.state.stimulate(Some(event), &felt);
        self.report_to_plans(event)?;

        let before = self.journal.stirrings.len();
        self.satisfy(event)?;
        let since = self.journal.stirrings[before..].iter();
        perception.echoes = since.filter(|it| matches!(it, Stirring::Perceived(..))).count();
        Ok(())
    }

    /// Has Em feel about something other than an event, and tells the other systems.
    pub(crate) fn muse(&mut self, occasion: Occasion) -> Result<(), Error> {
        let mut felt = self.consult_em(occasion)?;
        if !felt.is_empty() && matches!(occasion, Occasion::Goal(_)) {
            let outcome = feelings(&felt);
            let ((), settled) = self.me.state.with_memory(|memory, emotions| {
                if memory.unfolding().is_some() {
                    memory.amend(memory.present().states.clone(), &outcome, emotions);
                }
            });
            felt.extend(settled);
        }
        self.pass_on(&felt);
        Ok(())
    }

    /// Tells the mood machine and the journal of emotions that no event caused.
    fn pass_on(&mut self, felt: &[Emotion]) {
        self.me.state.stimulate(None, felt);
        if !felt.is_empty() {
            let mut perception = Perception::default();
            perception.felt = felt.iter().map(Emotion::kind).collect();
            self.journal.stirrings.push(Stirring::Felt(perception));
        }
    }

    /// Perceives an event that arose within the character, and that nobody else sees.
    pub(crate) fn stir(&mut self, event: Event) -> Result<(), Error> {
        let at = self.journal.stirrings.len();
        if self.depth >= MOST_DEPTH || at >= MOST_STIRRINGS {
            let message = format!("`{}` keeps causing further events", excerpt(&event));
            return Err(NameError::new(message, "look for reactions that undo each other").into());
        }
        self.journal.stirrings.push(Stirring::Perceived(event.clone(), Perception::default()));
        self.depth += 1;
        let perception = self.register(&event);
        self.depth -= 1;
        self.journal.stirrings[at] = Stirring::Perceived(event, perception?);
        Ok(())
    }

    /// Brings the systems and the character's clock to a time. Plans take stock before the clock
    /// moves, so that what is felt about a goal belongs to the action that decided it.
    #[cold]
    pub(crate) fn catch_up(&mut self, end: Time) -> Result<(), Error> {
        self.back_up_faculties();
        // A search asks only its layer's rules, and plans that searched would start another.
        let is_real = !self.me.state.imagined;
        for stops in 0.. {
            if is_real {
                self.cycle(&[])?;
            }
            let alarm = self.me.next_alarm().filter(|_| stops < MOST_ALARMS);
            let stop = alarm.map_or(end, |alarm| alarm.min(end));
            if stop > self.me.state.now {
                let ((), felt) = self.me.state.with_memory(EmotionalMemory::close);
                self.pass_on(&felt);
            }
            self.live_until(stop)?;
            let ((), felt) = self.me.state.with_memory(|_, _| {});
            self.pass_on(&felt);
            if stop == end {
                break;
            }
        }
        if is_real { self.muse(Occasion::Reflection) } else { Ok(()) }
    }
}
