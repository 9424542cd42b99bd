//! Restoring the optional systems, each of which checks its own stored form.

use fatima_rpc::Character;
use fatima_wfn::NameError;

use super::format::Member;

/// Gives a note for each saved system that the character no longer has.
pub(super) fn restore(saved: &Member, character: &mut Character) -> Result<Vec<String>, NameError> {
    let mut lost = Vec::new();
    let faculties = character.state_mut().faculties.as_deref_mut();
    match (&saved.emotional_memory, faculties.and_then(|it| it.memory.as_mut())) {
        (Some(saved), Some(memory)) => memory.restore(saved)?,
        (Some(_), None) => lost.push("an emotional memory"),
        (None, _) => {}
    }
    let note =
        |what| format!("`{}` no longer has {what}, so the saved one is left out", saved.handle.0);
    Ok(lost.into_iter().map(note).collect())
}
