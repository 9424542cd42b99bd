//! The meta-beliefs that search the record.

use fatima_knowledge_base::{Call, Registry, Signature, SolveError};
use fatima_wfn::{Event, Name, NameError};
use smallvec::SmallVec;

use crate::{Memory, Record};

/// Up to this many memories, a scan beats building an index.
const SCANNED: usize = 32;

/// Adds `EventId`, `LastEventId` and `EventElapsedTime`, which read a [`Record`] from the
/// solver's mind.
pub fn register(registry: &mut Registry) -> Result<(), NameError> {
    let search = |name, doc| {
        let fields = ["kind", "subject", "what", "target"].into_iter();
        fields.fold(Signature::new(name), Signature::pattern).with_doc(doc)
    };
    let doc = "The id of each remembered event that matches; −1, with nothing bound, if none does.";
    registry.add(search("EventId", doc).answered_by(|call| {
        let Some(record) = call.part::<Record>() else { return Ok(()) };
        let found = match record.iter().len() {
            ..=SCANNED => scan(call, record.iter())?,
            _ => look_up(call, record)?,
        };
        if found { Ok(()) } else { call.answer(-1) }
    }))?;
    let doc = "The same, over the events of the latest tick that has any.";
    registry.add(search("LastEventId", doc).answered_by(|call| {
        let Some(record) = call.part::<Record>() else { return Ok(()) };
        if scan(call, record.latest())? { Ok(()) } else { call.answer(-1) }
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

/// Gives the same rows as a scan of the whole record, in the same order.
fn look_up(call: &mut Call, record: &Record) -> Result<bool, SolveError> {
    let pattern: [Name; 4] = std::array::from_fn(|at| call.pattern(at));
    let first_id = record.iter().next().map_or(0, |oldest| oldest.id);
    let keeps_id = call.keeps_value();
    let binds_nothing = !keeps_id && !(0..4).any(|at| call.is_open(at));
    // Of `= -1`, `< 0` and the like, no real id can pass.
    let passes = |id: Name| call.accepts(&id);
    let wants_none = passes((-1).into()) && !passes(first_id.into()) && !passes(u64::MAX.into());
    let mut hits: SmallVec<[(u64, &Event); 8]> = SmallVec::new();
    for (event, ids) in record.index().candidates(&pattern, first_id) {
        call.spend(1)?;
        if ids.is_empty() || !fits(&pattern, event) {
            continue;
        }
        if keeps_id {
            call.spend(ids.len() as u64)?;
            hits.extend(ids.iter().map(|&id| (id, event)));
            continue;
        }
        // One id for each distinct event is enough: the first that passes, or else any, since a
        // match that fails the comparison must still rule out −1.
        let tried = if wants_none { &[] } else { ids };
        let passing = tried.iter().position(|&id| call.accepts(&id.into()));
        call.spend(passing.unwrap_or(tried.len()) as u64)?;
        hits.push((ids[passing.unwrap_or(0)], event));
        if binds_nothing && (passing.is_some() || wants_none) {
            break;
        }
    }
    hits.sort_unstable_by_key(|hit| hit.0);
    let mut found = false;
    for (id, event) in hits {
        found |= call.answer_for(event.fields().iter().enumerate(), id)?;
    }
    Ok(found)
}
