//! Episodes that are asked for in vain.

use fatima_knowledge_base::{Diagnostic, Place};
use fatima_memory::Setting;
use fatima_wfn::{excerpt, symbol};

use super::findings::Findings;
use super::survey::Survey;

/// A `RemindedPart` that names no part, and so never has a value.
pub(super) fn unknown_parts(survey: &Survey, findings: &mut Findings) {
    let parts = [symbol!("Subject"), symbol!("Action"), symbol!("Target")];
    for (place, call, _) in &survey.calls {
        let [head, _, part] = call.parts() else { continue };
        let is_unknown = !part.is_composed() && part.is_ground() && !parts.contains(part);
        if *head == symbol!("RemindedPart") && is_unknown {
            let message = format!("a remembered action has no part called `{}`", excerpt(part));
            let warning = Diagnostic::warning("idle-memory", place.clone(), message);
            findings.add(warning.with_hint("use `Subject`, `Action` or `Target`"));
        }
    }
}

/// A memory that is to reappraise its episodes, and keeps none.
pub(super) fn no_episodes(survey: &Survey, findings: &mut Findings) {
    if survey.gaps.touch(&["characters/*/emotional_memory"]) {
        return;
    }
    for (at, role) in survey.definition.roles.iter().enumerate() {
        let Some(profile) = &role.emotional_memory else { continue };
        if profile.reappraises() && profile.get(Setting::EpisodeCapacity) == 0.0 {
            let place = Place::new("characters").at(at).at("emotional_memory").at("settings");
            let message = format!("`{}` keeps no episode to reappraise", excerpt(&role.name));
            let hint = "raise `episode_capacity`, or set `reappraises` to false";
            findings.add(Diagnostic::warning("idle-memory", place, message).with_hint(hint));
        }
    }
}
