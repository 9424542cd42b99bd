//! The mistakes that show only when the parts of a scenario are read together.

mod beliefs;
mod exclusive;
mod faculties;
mod findings;
mod names;
mod overwritten;
mod patterns;
mod possible;
mod revived;
mod rules;
mod speech;
mod start;
mod states;
mod survey;
mod targets;
mod vocabulary;

use fatima_knowledge_base::Diagnostic;
use fatima_scenario::Scenario;

use findings::Findings;
use survey::Survey;

/// Finds what is doubtful in a scenario as it was written, without playing it.
///
/// Each place points into the native document, and `Loaded::locate` finds it in the files. The
/// mistakes within a single rule are not repeated here: the loader has warned of those.
pub fn check(scenario: &Scenario) -> Vec<Diagnostic> {
    let (survey, mut findings) = (Survey::of(scenario), Findings::default());
    for check in [
        states::check,
        start::check,
        speech::unheard,
        speech::unspeakable,
        speech::quotes,
        beliefs::unwritten,
        beliefs::floor,
        targets::check,
        names::goals,
        names::emotions,
        names::exchanges,
        overwritten::check,
        revived::check,
        rules::endless_importance,
        rules::unused_sets,
        faculties::missing,
        faculties::unplanned,
        faculties::memory_settings,
        vocabulary::check,
    ] {
        check(&survey, &mut findings);
    }
    findings.finish()
}
