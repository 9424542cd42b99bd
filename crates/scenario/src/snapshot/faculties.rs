//! Restoring the optional systems, each of which checks its own stored form.

use fatima_em::EmState;
use fatima_hap::Tree;
use fatima_memory::EmotionalMemory;
use fatima_mood_machine::Machine;
use fatima_needs::Needs;
use fatima_rpc::{Character, Faculties};
use fatima_wfn::NameError;

use super::format::Member;

/// Gives a note for each saved system or plan that the character no longer has.
pub(super) fn restore(saved: &Member, character: &mut Character) -> Result<Vec<String>, NameError> {
    let (mut lost, mut none, state) = (Vec::new(), Faculties::default(), character.state_mut());
    let faculties = state.faculties.as_deref_mut().unwrap_or(&mut none);
    match (&saved.emotional_memory, &mut faculties.memory) {
        (Some(saved), Some(memory)) => {
            *memory = EmotionalMemory::restore(memory.profile(), state.beliefs.owner(), saved)?
        }
        (Some(_), None) => lost.push("an emotional memory"),
        (None, _) => {}
    }
    match (&saved.needs, &mut faculties.body) {
        (Some(saved), Some(body)) => body.needs = Needs::restore(body.profile.physiology(), saved)?,
        (Some(_), None) => lost.push("needs"),
        (None, _) => {}
    }
    faculties.body.iter_mut().for_each(|body| body.resume(state.now));
    let (who, owner, mut notes) = (&saved.handle.0, state.beliefs.owner(), Vec::new());
    match (&saved.plans, &mut faculties.plans) {
        (Some(saved), Some(tree)) => {
            let (restored, given_up) = Tree::restore(tree.library(), owner, saved)?;
            if !given_up.is_empty() {
                notes.push(format!(
                    "`{who}` was following a plan that has changed, and chooses afresh"
                ));
            }
            *tree = restored;
        }
        (Some(_), None) => lost.push("plans"),
        (None, _) => {}
    }
    if let Some((saved, em)) = saved.em.as_ref().zip(faculties.em.as_mut()) {
        *em = EmState::restore(saved)?;
    }
    faculties.show_plans();
    match (&saved.mood_machine, &mut faculties.mood_machine) {
        (Some(saved), Some(machine)) => *machine = Machine::restore(machine.rules(), owner, saved)?,
        (Some(_), None) => lost.push("a mood machine"),
        (None, _) => {}
    }
    notes.extend(
        lost.iter().map(|what| format!("`{who}` no longer has {what}, so that is left out")),
    );
    Ok(notes)
}
