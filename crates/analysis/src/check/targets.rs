//! Names that stand where a character is expected, and are none.

use fatima_emotional_appraisal::AppraisalVariable;
use fatima_knowledge_base::{Diagnostic, Place};
use fatima_wfn::{Hasher, Name, excerpt};
use indexmap::{IndexMap, IndexSet};

use super::findings::{Findings, listed};
use super::patterns::is_open;
use super::spelling::Speller;
use super::survey::Survey;

/// What may stand in a place.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    /// An object or a place will do, so only a near miss of a character's name is doubtful.
    Anything,
    /// Somebody with a mind, though beliefs may be all that the scenario has of them.
    Agent,
    /// Somebody who perceives.
    Character,
}

pub(super) fn check(survey: &Survey, findings: &mut Findings) {
    let definition = survey.definition;
    let cast: IndexSet<&Name, Hasher> =
        definition.roles.iter().flat_map(|role| [&role.name, role.handle()]).collect();
    let agents = definition.roles.iter().flat_map(|role| &role.agents);
    let declared: IndexSet<&Name, Hasher> =
        definition.supplied.iter().flat_map(Name::subnames).chain(agents).collect();
    let beliefs = survey.initial.iter().chain(&survey.changes);
    let things: IndexSet<&Name, Hasher> = beliefs
        .flat_map(|(name, value)| name.args().iter().chain([*value]).flat_map(Name::subnames))
        .collect();

    let lacks_a_name = survey.gaps.touch(&["characters/*/name"]);
    let mut speller = Speller::new();
    let mut spelled = IndexMap::<_, _, Hasher>::default();
    for (place, name, wanted) in mentions(survey) {
        let is_named = name.as_symbol().is_some() && !is_open(name) && !name.is_nil();
        let is_thing = wanted != Wanted::Character && things.contains(name);
        if !is_named || is_thing || cast.contains(name) || declared.contains(name) {
            continue;
        }
        if survey.gaps.mention(name) {
            continue;
        }
        let close =
            spelled.entry(name).or_insert_with(|| speller.suggest(name, cast.iter().copied()));
        let name = excerpt(name);
        let hint = match close {
            Some(close) => format!("did you mean `{close}`?"),
            None if wanted == Wanted::Anything || lacks_a_name => continue,
            // A lone character meets only those whom the game brings.
            None if wanted == Wanted::Agent && cast.len() < 2 => continue,
            None => format!(
                "the cast is {}; if the game brings `{name}` in, list `IsAgent({name})` under \
                 `supplied`",
                listed(&cast)
            ),
        };
        let message = format!("there is no character called `{name}`");
        findings.add(Diagnostic::warning("unknown-target", place, message).with_hint(hint));
    }
}

fn mentions<'s>(survey: &Survey<'s>) -> Vec<(Place, &'s Name, Wanted)> {
    let mut all = Vec::new();
    let parties = |place: &Place, event: &'s Name| {
        let place = place.at("event");
        let parties = event.args().iter().skip(1).step_by(2);
        parties.map(move |party| (place.clone(), party, Wanted::Anything))
    };
    for (place, rule) in survey.rules("appraisal", |set| &set.appraisal) {
        all.extend(parties(&place, rule.event()));
        for (at, set) in rule.assignments().iter().enumerate() {
            let wanted = match set.variable {
                AppraisalVariable::Desirability | AppraisalVariable::GoalProbability => continue,
                AppraisalVariable::Like => Wanted::Anything,
                _ => Wanted::Agent,
            };
            all.push((place.at("variables").at(at).at("target"), &set.target, wanted));
        }
    }
    for (place, rule) in survey.rules("decisions", |set| &set.decisions) {
        all.push((place.at("target"), rule.target(), Wanted::Anything));
    }
    for (place, rule) in survey.rules("importance", |set| &set.importance) {
        all.push((place.at("target"), rule.target(), Wanted::Agent));
    }
    for (place, exchange) in survey.rules("exchanges", |set| &set.exchanges) {
        all.push((place.at("target"), exchange.target(), Wanted::Agent));
    }
    for (at, rule) in survey.definition.world.iter().enumerate() {
        all.extend(parties(&Place::new("world").at(at), rule.event()));
    }
    for (place, effect) in survey.definition.effects() {
        all.push((place.at("observer"), &effect.observer, Wanted::Character));
    }
    for comparison in survey.comparisons.iter().filter(|comparison| comparison.subject.is_self()) {
        all.push((comparison.place.clone(), comparison.other, Wanted::Anything));
    }
    for (place, call, signature) in &survey.calls {
        for (arg, (param, _)) in call.args().iter().zip(signature.params()) {
            match param {
                "who" => all.push((place.clone(), arg, Wanted::Agent)),
                "subject" | "target" | "thing" => all.push((place.clone(), arg, Wanted::Anything)),
                _ => {}
            }
        }
    }
    all
}
