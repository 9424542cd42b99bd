//! Rules that ask about a system which their characters do not have, and settings that defeat one.

use fatima_knowledge_base::{Diagnostic, Place, Registry};
use fatima_memory::Setting;
use fatima_scenario::Role;
use fatima_wfn::{Hasher, Name, NameError, excerpt};
use indexmap::IndexSet;

use super::findings::{Findings, Speller, listed};
use super::patterns::is_open;
use super::survey::Survey;

/// A system's key in a character, how to register its meta-beliefs, and whether a role has it.
type Faculty = (&'static str, fn(&mut Registry) -> Result<(), NameError>, fn(&Role) -> bool);

const FACULTIES: &[Faculty] = &[
    ("emotional_memory", fatima_memory::EmotionalMemory::register, |role| {
        role.emotional_memory.is_some()
    }),
    ("needs", fatima_needs::register, |role| role.needs.is_some()),
];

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

/// A level, a need or a feeling that is spelled out, and that no character who may ask has.
pub(super) fn unknown_needs(survey: &Survey, findings: &mut Findings) {
    let mut named: Vec<(Place, &Name, Option<&Name>)> = Vec::new();
    for (place, condition) in survey.definition.conditions() {
        let [left, right] = condition.sides().each_ref().map(|side| side.name());
        named.extend([(place.clone(), left, Some(right)), (place, right, Some(left))]);
    }
    named.extend(survey.calls.iter().map(|(place, call, _)| (place.clone(), *call, None)));
    named.extend(
        survey
            .definition
            .effects()
            .into_iter()
            .map(|(at, it)| (at.at("belief"), &it.property, None)),
    );
    let appraised = survey.rules("appraisal", |set| &set.appraisal);
    named.extend(
        appraised
            .filter_map(|(at, rule)| Some((at.at("event"), rule.event().args().get(2)?, None))),
    );

    let mut speller = Speller::new();
    for (place, call, value) in named {
        let [head, argument] = call.parts() else { continue };
        let (kind, name) =
            match (head.as_symbol().unwrap_or_default().to_lowercase().as_str(), value) {
                ("needlevel", None) => ("level", argument),
                ("needintensity" | "needfeeling" | "needpriority" | "needurge", None) => {
                    ("need", argument)
                }
                ("strongestneed", Some(value)) => ("need", value),
                ("needfeeling", Some(value)) => ("feeling", value),
                _ => continue,
            };
        let bodies =
            survey.users(&place).filter_map(|role| Some(role.needs.as_ref()?.physiology()));
        let known = bodies.flat_map(|body| match kind {
            "level" => body.levels.iter().map(|level| level.name.clone()).collect::<Vec<_>>(),
            "need" => body.motivations.iter().map(|need| need.name.clone()).collect(),
            _ => body
                .motivations
                .iter()
                .flat_map(|it| it.zones())
                .flat_map(|it| it.symbol())
                .collect(),
        });
        let known: IndexSet<Name, Hasher> = known.collect();
        if !known.is_empty()
            && !known.contains(name)
            && !is_open(name)
            && name.as_symbol().is_some()
        {
            let hint = speller.hint(name, &known, || format!("use one of {}", listed(&known)));
            let message = format!("no character has a {kind} called `{}`", excerpt(name));
            findings.add(Diagnostic::warning("unknown-need", place, message).with_hint(hint));
        }
    }
}
