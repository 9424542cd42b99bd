//! The meta-beliefs that search the record.

use std::slice::from_ref;

use fatima_knowledge_base::{Call, Registry, Signature, SolveError};
use fatima_wfn::{Event, Name, NameError};
use smallvec::SmallVec;

use crate::{Memory, Record};

/// Up to this many memories of one tick, a scan beats the index.
const SCANNED: usize = 32;

/// Adds `EventId`, `LastEventId` and `EventElapsedTime`, which read a [`Record`] from the
/// solver's mind.
pub(crate) fn register(registry: &mut Registry) -> Result<(), NameError> {
    let search = |name, doc| {
        let fields = ["kind", "subject", "what", "target"].into_iter();
        fields.fold(Signature::new(name).steady(), Signature::pattern).with_doc(doc)
    };
    let doc = "The id of each remembered event that matches; −1, with nothing bound, if none does.";
    registry.add(search("EventId", doc).answered_by(|call| {
        let Some(record) = call.part::<Record>() else { return Ok(()) };
        let first_id = record.iter().next().map_or(0, |oldest| oldest.id);
        if search_from(call, record, first_id, Order::PartiesByName)? {
            Ok(())
        } else {
            call.answer(-1)
        }
    }))?;
    let doc = "As `EventId`, over the events of the latest tick that has any.";
    registry.add(search("LastEventId", doc).answered_by(|call| {
        let Some(record) = call.part::<Record>() else { return Ok(()) };
        let found = match record.latest().next().filter(|_| record.latest().len() > SCANNED) {
            Some(first) => search_from(call, record, first.id, Order::OldestFirst)?,
            None => scan(call, record.latest())?,
        };
        if found { Ok(()) } else { call.answer(-1) }
    }))?;
    let elapsed = Signature::new("EventElapsedTime").value("id");
    registry.add(elapsed.with_doc("The whole ticks since that event.").answered_by(|call| {
        let id = call.number(0).filter(|id| *id >= 0.0 && id.fract() == 0.0);
        match id.and_then(|id| call.part::<Record>()?.get(id as u64)) {
            Some(memory) => call.answer(call.now().since(memory.time).tick()),
            None => Ok(()),
        }
    }))
}

fn fits(pattern: &[Name], event: &Event) -> bool {
    pattern.iter().zip(event.fields()).all(|(wanted, field)| wanted.covers(field))
}

/// Answers for each memory that matches, and says whether any did.
fn scan<'m>(
    call: &mut Call,
    memories: impl Iterator<Item = &'m Memory>,
) -> Result<bool, SolveError> {
    let mut found = false;
    for memory in memories {
        found |= call.answer_for(memory.event.fields().iter().enumerate(), memory.id)?;
    }
    Ok(found)
}

/// The order of a search's rows.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    OldestFirst,
    /// Oldest first, or in the order of their names when only a party is bound.
    PartiesByName,
}

/// Answers for the memories from an id on, and says whether any matched. A condition that does not
/// keep the id needs one match for each set of bindings, so the search stops as soon as it has those.
fn search_from(
    call: &mut Call,
    record: &Record,
    first_id: u64,
    order: Order,
) -> Result<bool, SolveError> {
    let mut pattern: [Name; 4] = std::array::from_fn(|at| call.pattern(at));
    let open: SmallVec<[usize; 4]> = (0..4).filter(|&at| call.is_open(at)).collect();
    let party = match open[..] {
        _ if order == Order::OldestFirst => None,
        [field @ (1 | 3)] if !call.keeps_value() && pattern[field].is_wildcard() => Some(field),
        _ => None,
    };
    // Of `= -1`, `< 0` and the like, no real id can pass.
    let passes = |id: Name| call.accepts(&id);
    let wants_none = passes((-1).into()) && !passes(first_id.into()) && !passes(u64::MAX.into());
    let mut search = Search { hits: SmallVec::new(), wants_none, one_is_enough: open.is_empty() };
    let (index, unindexed) = record.indexed();
    let mut is_settled = false;
    if let Some(index) = index {
        match party.and_then(|field| Some((field, index.few_parties(field, &pattern)?))) {
            Some((field, parties)) => {
                search.one_is_enough = true;
                for party in parties {
                    pattern[field] = party.clone();
                    search.through(call, &pattern, index.candidates(&pattern, first_id))?;
                }
                pattern[field] = Name::WILDCARD;
                search.one_is_enough = false;
            }
            None => {
                is_settled = search.through(call, &pattern, index.candidates(&pattern, first_id))?
            }
        }
    }
    if !is_settled {
        let later = unindexed.filter(|memory| memory.id >= first_id);
        search.through(
            call,
            &pattern,
            later.map(|memory| (&memory.event, from_ref(&memory.id))),
        )?;
    }
    search
        .hits
        .sort_unstable_by_key(|&(id, event)| (party.map(|field| &event.fields()[field]), id));
    let mut found = false;
    for (id, event) in search.hits {
        found |= call.answer_for(event.fields().iter().enumerate(), id)?;
    }
    Ok(found)
}

struct Search<'r> {
    hits: SmallVec<[(u64, &'r Event); 8]>,
    wants_none: bool,
    one_is_enough: bool,
}

impl<'r> Search<'r> {
    /// Adds the hits among some events, and says whether it stopped because one was enough.
    fn through(
        &mut self,
        call: &mut Call,
        pattern: &[Name],
        events: impl Iterator<Item = (&'r Event, &'r [u64])>,
    ) -> Result<bool, SolveError> {
        call.spend(1)?;
        for (event, ids) in events {
            call.spend(1)?;
            if ids.is_empty() || !fits(pattern, event) {
                continue;
            }
            if call.keeps_value() {
                call.spend(ids.len() as u64)?;
                self.hits.extend(ids.iter().map(|&id| (id, event)));
                continue;
            }
            // The first id that passes, or else any: a match that fails still rules out −1.
            let tried = if self.wants_none { &[] } else { ids };
            let passing = tried.iter().position(|&id| call.accepts(&id.into()));
            call.spend(passing.unwrap_or(tried.len()) as u64)?;
            self.hits.push((ids[passing.unwrap_or(0)], event));
            if self.one_is_enough && (passing.is_some() || self.wants_none) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
