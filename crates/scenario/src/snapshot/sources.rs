//! Saving how characters came by their beliefs. A teller's source is stored once, for all who heard.

use std::collections::HashMap;
use std::sync::Arc;

use fatima_knowledge_base::Certainty;
use fatima_rpc::{Character, Source};
use fatima_wfn::{Hasher, Name, NameErrorKind};

use super::format::{self as stored, Moment};
use crate::Error;
use crate::printed::Printed;

/// Adds the sources of some characters, each with its handle, to a save.
pub(super) fn save<'c>(
    characters: impl Iterator<Item = (&'c Name, &'c Character)>,
    save: &mut stored::Save,
) {
    // Sources are told apart by address, since equal ones may have different tellers.
    let mut positions: HashMap<*const Source, u64, Hasher> = HashMap::default();
    let address = std::ptr::from_ref::<Source>;
    for (handle, character) in characters {
        for (belief, own) in &character.state().sources {
            let unsaved =
                own.chain().take_while(|source| !positions.contains_key(&address(source)));
            for source in unsaved.collect::<Vec<&Source>>().into_iter().rev() {
                positions.insert(address(source), save.sources.len() as u64);
                save.sources.push(stored::Source {
                    who: (&source.who).into(),
                    value: (&source.value).into(),
                    how: Printed(source.how),
                    time: Moment(source.time),
                    certainty: Some(source.certainty.get()).filter(|&certainty| certainty < 1.0),
                    teller: source.teller().map(|teller| positions[&address(teller)]),
                });
            }
            save.sourced.push((handle.into(), belief.into(), positions[&address(own)]));
        }
    }
}

/// Gives each belief's source back to the character that `position_of` finds for its handle.
pub(super) fn restore(
    characters: &mut [Character],
    position_of: impl Fn(&Name) -> Option<usize>,
    save: &stored::Save,
) -> Result<(), Error> {
    let find = |sources: &[Arc<Source>], position: u64| {
        let found = usize::try_from(position).ok().and_then(|position| sources.get(position));
        let missing = || format!("the save refers to source {position} before it has one");
        found.cloned().ok_or_else(|| Error::Malformed(missing()))
    };
    let mut sources = Vec::with_capacity(save.sources.len());
    for stored::Source { who, value, how, time, certainty, teller } in &save.sources {
        let teller = teller.map(|position| find(&sources, position)).transpose()?;
        let certainty = Certainty::new(certainty.unwrap_or(1.0))
            .map_err(|error| error.of_kind(NameErrorKind::BadSave))?;
        sources.push(Source::new(who.0.clone(), value.0.clone(), how.0, time.0, certainty, teller));
    }
    for (handle, belief, position) in &save.sourced {
        let source = find(&sources, *position)?;
        // A character that is no longer in the scenario has a note of its own.
        if let Some(at) = position_of(&handle.0) {
            characters[at].state_mut().sources.insert(belief.0.clone(), source);
        }
    }
    Ok(())
}
