//! Restoring the optional systems, each of which checks its own stored form.

use fatima_needs::Needs;
use fatima_rpc::{Character, Faculties};
use fatima_wfn::NameError;

use super::format::Member;

/// Gives a note for each saved system that the character no longer has.
pub(super) fn restore(saved: &Member, character: &mut Character) -> Result<Vec<String>, NameError> {
    let (mut lost, mut none, state) = (Vec::new(), Faculties::default(), character.state_mut());
    let faculties = state.faculties.as_deref_mut().unwrap_or(&mut none);
    match (&saved.emotional_memory, &mut faculties.memory) {
        (Some(saved), Some(memory)) => memory.restore(saved)?,
        (Some(_), None) => lost.push("an emotional memory"),
        (None, _) => {}
    }
    match (&saved.needs, &mut faculties.body) {
        (Some(saved), Some(body)) => body.needs = Needs::restore(body.profile.physiology(), saved)?,
        (Some(_), None) => lost.push("needs"),
        (None, _) => {}
    }
    faculties.body.iter_mut().for_each(|body| body.resume(state.now));
    let who = &saved.handle.0;
    Ok(lost
        .iter()
        .map(|what| format!("`{who}` no longer has {what}, so that is left out"))
        .collect())
}
