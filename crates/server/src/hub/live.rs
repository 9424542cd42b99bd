//! A session in memory, and how it differs from what is stored.

use std::time::Instant;

use fatima_knowledge_base::Belief;
use fatima_rpc::{Character, State};
use fatima_scenario::{Reach, Reply, Request, Scenario};
use fatima_wfn::Name;
use indexmap::IndexMap;

use super::rows::{Damage, Rows, SetAside};
use crate::fault::{Code, Fault, Outcome};
use crate::keys::digest;
use crate::limits;
use crate::store::{Delta, SavedSession};

pub(super) struct Live {
    scenario: Scenario,
    /// How many changes have been stored.
    pub(super) revision: u64,
    pub(super) used: Instant,
    /// A hash of the stored state.
    stored: [u8; 32],
    /// The characters whose memories and emotions are rows.
    rows: IndexMap<Name, Rows>,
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

fn state_of<'s>(
    scenario: &'s mut Scenario,
    who: &Name,
) -> Result<&'s mut State, fatima_scenario::Error> {
    Ok(scenario.character_mut(who)?.state_mut())
}

impl Live {
    fn new(mut scenario: Scenario) -> Box<Live> {
        scenario.set_work_limit(limits::STEPS);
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

    pub(super) fn restore(original: &Scenario, saved: SavedSession) -> Result<Box<Live>, Damage> {
        let mut live = Live::new(original.clone());
        // To go on would be to store it again without the parts that did not fit.
        if let Some(note) = live.scenario.load(&saved.state.parse()?)?.pop() {
            return Err(note.into());
        }
        (live.revision, live.stored) = (saved.revision, digest([saved.state.as_bytes()]));
        let Live { scenario, rows, .. } = &mut *live;
        for row in &saved.memories {
            let who: Name = row.who.parse()?;
            let state = state_of(scenario, &who)?;
            rows.entry(who).or_default().restore_memory(row, state)?;
        }
        for row in &saved.emotions {
            let who: Name = row.who.parse()?;
            let state = state_of(scenario, &who)?;
            rows.entry(who).or_default().restore_emotion(row, state)?;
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
        if !delta.touches_rows() && state == self.stored {
            return Ok(None);
        }
        (self.revision, self.stored) = (self.revision + 1, state);
        Ok(Some(delta))
    }

    /// Prints only the memories and emotions that are new.
    fn delta(&mut self, extent: Extent) -> Outcome<Delta> {
        let Live { scenario, rows, .. } = self;
        let is_whole = extent == Extent::Replaced;
        if is_whole {
            rows.clear();
        }
        // Anyone else is a latecomer who is away, and all of it stays in the snapshot.
        let roles = scenario.definition().roles.iter().map(|role| role.handle());
        for who in scenario.characters().map(|(who, _)| who).chain(roles) {
            rows.entry(who.clone()).or_default();
        }
        let (mut delta, mut set_aside) = (Delta { is_whole, ..Delta::default() }, Vec::new());
        for (who, stored) in rows {
            let Ok(character) = scenario.character_mut(who) else { continue };
            stored.update(&who.to_string(), character, &mut delta);
            set_aside.push((who, SetAside::take(character.state_mut())));
        }
        let state = scenario.save().to_string();
        for (who, whole) in set_aside {
            whole.put_back(state_of(scenario, who)?);
        }
        if state.len() > limits::STATE {
            let error =
                format!("the session's state would be larger than {} MiB", limits::STATE >> 20);
            return Err(
                Fault::new(Code::Limit, error).hint("delete beliefs that are no longer needed")
            );
        }
        Ok(Delta { state, ..delta })
    }
}
