//! A session in memory, and how it differs from what is stored.

use std::error::Error;
use std::num::NonZeroUsize;
use std::time::Instant;

use fatima_emotional_appraisal::EmotionType;
use fatima_knowledge_base::Belief;
use fatima_memory::{Memory, Record};
use fatima_rpc::Character;
use fatima_scenario::{Reach, Reply, Request, Scenario};
use fatima_wfn::{Name, Time};
use indexmap::IndexMap;

use crate::fault::{Code, Fault, Outcome};
use crate::keys::digest;
use crate::limits;
use crate::store::{Delta, MemoryRow, SavedSession};

pub(super) struct Live {
    scenario: Scenario,
    /// How many changes have been stored.
    pub(super) revision: u64,
    pub(super) used: Instant,
    /// A hash of the stored state.
    stored: [u8; 32],
    /// The characters whose memories are rows, with the ids of the first and last, if it has any.
    rows: IndexMap<Name, Option<(u64, u64)>>,
}

/// How much may have changed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Extent {
    /// Memories have only been added at the end, and dropped at the start.
    Continued,
    Replaced,
}

/// One call's hold on a scenario, which notes whether it may have changed.
pub(crate) struct Turn<'s> {
    scenario: &'s mut Scenario,
    extent: Option<Extent>,
    began: Instant,
}

/// All that a question can change in a character without optional systems.
fn marks(character: &Character) -> Option<((u64, u64), Vec<Belief>)> {
    let state = character.state();
    state.faculties.is_none().then(|| (state.rng.position(), state.beliefs.iter().collect()))
}

impl<'s> Turn<'s> {
    pub(crate) fn new(scenario: &'s mut Scenario) -> Turn<'s> {
        Turn { scenario, extent: None, began: Instant::now() }
    }

    pub(super) fn extent(&self) -> Option<Extent> {
        self.extent
    }

    pub(crate) fn scenario(&self) -> &Scenario {
        self.scenario
    }

    pub(crate) fn scenario_mut(&mut self) -> &mut Scenario {
        self.extent = self.extent.max(Some(Extent::Continued));
        self.scenario
    }

    pub(crate) fn handle(&mut self, request: &Request) -> Outcome<Reply> {
        let reach = request.reach();
        let marks = |scenario: &Scenario, who| scenario.character(who).ok().and_then(marks);
        let before =
            if let Reach::Consults(who) = reach { marks(self.scenario, who) } else { None };
        // A request that fails has changed nothing.
        let reply = self.scenario.handle(request)?;
        self.extent = self.extent.max(match reach {
            Reach::Reads => None,
            Reach::Consults(who) if before.is_some() && before == marks(self.scenario, who) => None,
            Reach::Consults(_) | Reach::Changes => Some(Extent::Continued),
            _ => Some(Extent::Replaced),
        });
        if self.extent.is_some() {
            check_cast(self.scenario)?;
        }
        Ok(reply)
    }

    /// Does something for each item of a batch, within the limits on a batch.
    pub(crate) fn each<T>(
        &mut self,
        items: &[T],
        mut step: impl FnMut(&mut Self, &T) -> Outcome<()>,
    ) -> Outcome<()> {
        let too_much = |error| Fault::new(Code::Limit, error).hint("send it in several parts");
        if items.len() > limits::BATCH {
            return Err(too_much(format!("a batch has at most {} items", limits::BATCH)));
        }
        items.iter().enumerate().try_for_each(|(at, item)| {
            if self.began.elapsed() > limits::WORK {
                let seconds = limits::WORK.as_secs();
                return Err(too_much(format!("the batch takes more than {seconds} seconds")).at(at));
            }
            step(self, item).map_err(|fault| fault.at(at))
        })
    }
}

fn check_cast(scenario: &Scenario) -> Outcome<()> {
    match scenario.characters().nth(limits::CAST) {
        None => Ok(()),
        Some(_) => {
            Err(Fault::new(Code::Limit, format!("a scene has at most {} characters", limits::CAST)))
        }
    }
}

fn record<'s>(scenario: &'s mut Scenario, who: &Name) -> Option<&'s mut Record> {
    Some(&mut scenario.character_mut(who).ok()?.state_mut().record)
}

fn row(who: &Name, memory: &Memory) -> MemoryRow {
    let emotions: Vec<String> = memory.emotions.iter().map(|kind| kind.to_string()).collect();
    MemoryRow {
        who: who.to_string(),
        id: memory.id,
        event: memory.event.to_string(),
        tick: memory.time.tick(),
        parts: memory.time.parts(),
        emotions: emotions.join(" "),
    }
}

impl Live {
    fn new(scenario: Scenario) -> Box<Live> {
        Box::new(Live {
            scenario,
            revision: 0,
            used: Instant::now(),
            stored: [0; 32],
            rows: IndexMap::new(),
        })
    }

    /// A new session, and all of it for the store.
    pub(super) fn begin(scenario: Scenario) -> Outcome<(Box<Live>, Delta)> {
        check_cast(&scenario)?;
        let mut live = Live::new(scenario);
        let delta = live.delta(Extent::Replaced)?;
        live.stored = digest([delta.state.as_bytes()]);
        Ok((live, delta))
    }

    pub(super) fn restore(
        original: &Scenario,
        saved: SavedSession,
    ) -> Result<Box<Live>, Box<dyn Error>> {
        let mut live = Live::new(original.clone());
        // To go on would be to store it again without the parts that did not fit.
        if let Some(note) = live.scenario.load(&saved.state.parse()?)?.pop() {
            return Err(note.into());
        }
        (live.revision, live.stored) = (saved.revision, digest([saved.state.as_bytes()]));
        for rows in saved.memories.chunk_by(|a, b| a.who == b.who) {
            let who: Name = rows[0].who.parse()?;
            let record = record(&mut live.scenario, &who).ok_or("a memory belongs to nobody")?;
            for row in rows {
                let time = Time::from_parts(row.tick, row.parts).ok_or("a memory has no time")?;
                record.remember_as(row.id, row.event.parse()?, time);
                let emotions = row.emotions.split_whitespace().map(str::parse::<EmotionType>);
                record.note_emotions(emotions.collect::<Result<_, _>>()?);
            }
            live.rows.insert(who, Some((rows[0].id, rows[rows.len() - 1].id)));
        }
        Ok(live)
    }

    pub(super) fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub(super) fn turn(&mut self) -> Turn<'_> {
        Turn::new(&mut self.scenario)
    }

    /// What must be stored for the next revision, if anything did change.
    pub(super) fn settle(&mut self, extent: Option<Extent>) -> Outcome<Option<Delta>> {
        let Some(delta) = extent.map(|extent| self.delta(extent)).transpose()? else {
            return Ok(None);
        };
        let state = digest([delta.state.as_bytes()]);
        let has_rows =
            delta.is_whole || !delta.remembered.is_empty() || !delta.forgotten.is_empty();
        if !has_rows && state == self.stored {
            return Ok(None);
        }
        (self.revision, self.stored) = (self.revision + 1, state);
        Ok(Some(delta))
    }

    /// Takes time for the memories that are new, and none for the rest.
    fn delta(&mut self, extent: Extent) -> Outcome<Delta> {
        let Live { scenario, rows, .. } = self;
        let is_whole = extent == Extent::Replaced;
        if is_whole {
            rows.clear();
        }
        // Anyone else is a latecomer who is away, and its memories stay in the snapshot.
        let roles = scenario.definition().roles.iter().map(|role| role.handle());
        for who in scenario.characters().map(|(who, _)| who).chain(roles) {
            rows.entry(who.clone()).or_default();
        }
        let (mut forgotten, mut remembered, mut set_aside) = (Vec::new(), Vec::new(), Vec::new());
        for (who, stored) in rows {
            let Some(record) = record(scenario, who) else { continue };
            let capacity = record.capacity();
            if record.iter().len() > limits::MEMORIES {
                record.set_capacity(NonZeroUsize::new(limits::MEMORIES));
                record.set_capacity(capacity);
            }
            let held = record.iter().next().zip(record.iter().next_back());
            let held = held.map(|(first, last)| (first.id, last.id));
            if let Some((first, last)) = *stored
                && held.is_none_or(|held| held.0 > first)
            {
                forgotten.push((who.to_string(), held.map_or(last, |held| held.0 - 1)));
            }
            let is_new = |memory: &&Memory| stored.is_none_or(|(_, last)| memory.id > last);
            let new: Vec<&Memory> = record.iter().rev().take_while(is_new).collect();
            remembered.extend(new.into_iter().rev().map(|memory| row(who, memory)));
            *stored = held;
            set_aside.push((who, std::mem::take(record)));
            record.set_capacity(capacity);
        }
        let state = scenario.save().to_string();
        for (who, whole) in set_aside {
            if let Some(record) = record(scenario, who) {
                *record = whole;
            }
        }
        if state.len() > limits::STATE {
            let error =
                format!("the session's state would be larger than {} MiB", limits::STATE >> 20);
            return Err(
                Fault::new(Code::Limit, error).hint("delete beliefs that are no longer needed")
            );
        }
        Ok(Delta { state, is_whole, forgotten, remembered })
    }
}
