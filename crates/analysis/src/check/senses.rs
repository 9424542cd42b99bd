//! Senses that wait for a change which only effects make, and effects bypass the senses.

use fatima_knowledge_base::{Diagnostic, Place};
use fatima_wfn::{EventKind, excerpt};

use super::findings::Findings;
use super::patterns::{is_open, overlap};
use super::survey::Survey;

pub(super) fn check(survey: &Survey, findings: &mut Findings) {
    let definition = survey.definition;
    for (set, named) in definition.rule_sets.iter().enumerate() {
        let senses = named.mood_machine.iter().flat_map(|machine| machine.senses());
        for (at, sense) in senses.enumerate() {
            let [kind, _, belief, _] = sense.pattern().args() else { continue };
            let is_change = *kind == EventKind::PropertyChange.name() && !is_open(belief);
            let is_written = survey.changes.iter().any(|(written, _)| overlap(written, belief));
            let is_supplied = definition.supplied.iter().any(|known| overlap(known, belief));
            if is_change && is_written && !is_supplied {
                let place = Place::new("rules").at(set).at("mood_machine").at("senses").at(at);
                let message = format!(
                    "the scenario itself changes `{}`, and such changes are known at once",
                    excerpt(belief)
                );
                let hint = "name the action instead, or list the belief under `supplied` if the game sends it too";
                findings.add(Diagnostic::warning("idle-sense", place, message).with_hint(hint));
            }
        }
    }
}
