//! Rules that ask about a system which their characters do not have, and settings that defeat one.

use fatima_knowledge_base::{Diagnostic, Place, Registry};
use fatima_memory::Setting;
use fatima_scenario::Role;
use fatima_wfn::{NameError, excerpt};

use super::findings::Findings;
use super::survey::Survey;

/// A system's key in a character, how to register its meta-beliefs, and whether a role has it.
type Faculty = (&'static str, fn(&mut Registry) -> Result<(), NameError>, fn(&Role) -> bool);

const FACULTIES: &[Faculty] =
    &[("emotional_memory", fatima_memory::EmotionalMemory::register, |role| {
        role.emotional_memory.is_some()
    })];

pub(super) fn missing(survey: &Survey, findings: &mut Findings) {
    for (key, register, has) in FACULTIES {
        let (common, mut own) = (Registry::default(), Registry::default());
        if register(&mut own).is_err() {
            continue;
        }
        for (place, call, signature) in &survey.calls {
            let is_its = own.signature_of(call).is_some() && common.signature_of(call).is_none();
            // Characters often share rules that only some of them can use.
            if is_its && survey.users(place).next().is_some() && !survey.users(place).any(has) {
                let message = format!(
                    "`{}` has no answer, since no character who asks for it has `{key}`",
                    signature.name()
                );
                let warning = Diagnostic::warning("missing-system", place.clone(), message);
                findings.add(warning.with_hint(format!("add `\"{key}\"` to the character")));
            }
        }
    }
}

pub(super) fn memory_settings(survey: &Survey, findings: &mut Findings) {
    for (at, role) in survey.definition.roles.iter().enumerate() {
        let Some(profile) = &role.emotional_memory else { continue };
        let (place, who) =
            (Place::new("characters").at(at).at("emotional_memory"), excerpt(&role.name));
        let mut warn = |problem: &str, hint: &str| {
            let message = format!("`{who}` {problem}");
            findings.add(
                Diagnostic::warning("idle-memory", place.at("settings"), message).with_hint(hint),
            );
        };
        if profile.get(Setting::ConsolidationSaliency) > 1.0 && profile.consolidating().is_empty() {
            warn(
                "never consolidates by itself, so it learns nothing unless the game asks",
                "lower `consolidation_saliency` to 1 or less, or add `consolidate_on`",
            );
        }
        if profile.get(Setting::ShortTermCapacity) <= profile.get(Setting::Horizon) {
            warn(
                "forgets what led to an outcome before it can learn from it",
                "make `short_term_capacity` greater than `horizon`",
            );
        }
    }
}
