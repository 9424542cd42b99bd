//! Everything that is wrong or doubtful in a scenario, whether or not it can be played.

use fatima_dialogue::Dialogue;
use fatima_formats::{Draft, Loaded, Partial, Problems};
use fatima_knowledge_base::{Diagnostic, Severity};
use fatima_wfn::symbol;

use super::gaps::Gaps;
use super::survey::Survey;
use super::{check, run_checks};

/// What [`review`] found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Review {
    /// The scenario, unless it has errors.
    pub loaded: Option<Box<Loaded>>,
    /// The loader's findings and those of [`check`].
    pub problems: Problems,
}

/// Gathers the loader's findings and those of [`check`]. If there are errors, the rest is still
/// checked, and nothing is reported that the faulty parts might put right.
pub fn review(draft: Draft) -> Review {
    match draft {
        Draft::Whole(loaded) => {
            let across = loaded.locate(check(&loaded.scenario));
            let problems = loaded.warnings.iter().chain(across.iter()).cloned().collect();
            Review { loaded: Some(loaded), problems }
        }
        Draft::Partial(partial) => {
            let found = check_partial(&partial);
            Review { loaded: None, problems: partial.problems_with(found) }
        }
        Draft::Unreadable(problems) => Review { loaded: None, problems },
    }
}

fn check_partial(Partial { definition, registry, gaps, .. }: &Partial) -> Vec<Diagnostic> {
    let gaps = Gaps::of(gaps);
    let mut found = definition.lint(registry);
    let is_linted_whole = found.iter().all(|found| found.severity != Severity::Error);
    let refusals = definition.clone().build_with(registry).err().unwrap_or_default();
    // Building refuses again whatever the lint gave an error for.
    let is_new = |refusal: &Diagnostic| is_linted_whole || refusal.code != "bad-value";
    found.extend(refusals.into_iter().filter(is_new));
    found.retain(|found| !follows_from_gap(found, &gaps));
    let dialogue = Dialogue::new(definition.lines.iter().cloned());
    found.extend(run_checks(&Survey::of(definition, registry, &dialogue, &gaps)));
    found
}

/// Whether a finding of the lint or of building may be due only to what could not be read.
fn follows_from_gap(found: &Diagnostic, gaps: &Gaps) -> bool {
    let steps: Vec<&str> = found.place.as_str().split('/').skip(1).collect();
    match (found.code, &steps[..]) {
        _ if gaps.is_stand_in(&found.place) => true,
        ("unbound-variable", _) => {
            let variable = found.message.split('`').nth(1).unwrap_or_default();
            gaps.may_bind(&found.place, variable)
        }
        ("meta-belief-arity" | "not-a-number" | "unknown-operation" | "wildcard-output", _) => {
            false
        }
        ("unknown-character" | "unknown-scene", ["scenes" | "opening", ..]) => {
            let name = found.message.split('`').nth(1).and_then(|name| name.parse().ok());
            name.is_some_and(|name| gaps.mention(&name))
        }
        ("no-player", _) => gaps.mention(&symbol!("player")),
        ("unknown-character", _) => gaps.touch(&["characters/*/name", "characters/*/handle"]),
        ("duplicate-character", _) => gaps.touch(&["characters/*/handle"]),
        ("bad-value", ["characters", _, "rules"]) => {
            gaps.touch(&["characters/*/rules", "rules/*/hap", "rules/*/em", "rules/*/mood_machine"])
        }
        // The parts of each of these systems refer to one another.
        (_, ["rules", _, system @ ("hap" | "em" | "mood_machine"), ..]) => {
            gaps.touch_beyond_conditions(&format!("rules/*/{system}"))
                || found.code == "endless-plan" && gaps.is_rule_damaged(&found.place)
        }
        _ => false,
    }
}
