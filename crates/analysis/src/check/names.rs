//! Goals, emotions and exchanges that are named but do not exist.

use fatima_emotional_appraisal::{AppraisalVariable, EmotionGroup, EmotionType};
use fatima_knowledge_base::{Diagnostic, Place};
use fatima_wfn::{Hasher, Name, excerpt, symbol};
use indexmap::{IndexMap, IndexSet};

use super::findings::{Findings, listed};
use super::patterns::{Patterns, is_open};
use super::spelling::Speller;
use super::survey::{Survey, without_tom};

/// Whether a name is spelled out, and not a variable or something to look up.
fn is_literal(name: &Name) -> bool {
    !is_open(name) && !name.is_composed()
}

pub(super) fn goals(survey: &Survey, findings: &mut Findings) {
    let goals = survey.definition.roles.iter().flat_map(|role| {
        role.emotions.goals().iter().chain(role.goals_of_others.iter().map(|(_, goal)| goal))
    });
    let known: IndexSet<&Name, Hasher> = goals.map(|goal| goal.name()).collect();
    let index: Patterns = known.iter().copied().collect();
    let mut named: Vec<(Place, &Name)> = Vec::new();
    for (place, rule) in survey.rules("appraisal", |set| &set.appraisal) {
        let sets = rule.assignments().iter().enumerate();
        let sets = sets.filter(|(_, set)| set.variable == AppraisalVariable::GoalProbability);
        named
            .extend(sets.map(|(at, set)| (place.at("variables").at(at).at("target"), &set.target)));
    }
    let asked = survey.calls_of(symbol!("GoalLikelihood"));
    named.extend(asked.flat_map(|(place, args)| args.first().map(|goal| (place.clone(), goal))));
    let mut speller = Speller::new();
    for (place, goal) in named {
        let is_known = index.overlaps(goal) || survey.gaps.mention(goal);
        if is_open(goal) || is_known || survey.registry.signature_of(goal).is_some() {
            continue;
        }
        let hint = speller.hint(goal, known.iter().copied(), || match known.is_empty() {
            true => "add it to a character's `goals`".to_owned(),
            false => format!("add it to a character's `goals`, or use one of {}", listed(&known)),
        });
        let message = format!("no character has the goal `{}`", excerpt(goal));
        findings.add(Diagnostic::warning("unknown-goal", place, message).with_hint(hint));
    }
}

pub(super) fn emotions(survey: &Survey, findings: &mut Findings) {
    let asked = survey.calls_of(symbol!("EmotionIntensity"));
    let mut named: Vec<(Place, &Name, Option<EmotionGroup>)> =
        asked.flat_map(|(place, args)| Some((place.clone(), args.get(1)?, None))).collect();
    let strongest = [
        ("StrongestEmotion", None),
        ("StrongestEmotionForEvent", None),
        ("StrongestWellBeingEmotion", Some(EmotionGroup::WellBeing)),
        ("StrongestAttributionEmotion", Some(EmotionGroup::Attribution)),
        ("StrongestCompoundEmotion", Some(EmotionGroup::Compound)),
    ];
    let strongest: Vec<(Name, _)> = strongest
        .into_iter()
        .filter_map(|(head, group)| Some((head.parse().ok()?, group)))
        .collect();
    for (place, condition) in survey.each_comparison() {
        let [left, right] = condition.sides().each_ref().map(|side| without_tom(side.name()));
        for (call, value) in [(left, right), (right, left)] {
            let meta = strongest.iter().find(|meta| call.is_composed() && *call.head() == meta.0);
            named.extend(meta.map(|&(_, group)| (place.clone(), value, group)));
        }
    }
    let mut speller = Speller::new();
    for (place, name, group) in named.into_iter().filter(|(_, name, _)| is_literal(name)) {
        let kinds = EmotionType::ALL.into_iter();
        let possible = kinds.filter(|kind| group.is_none_or(|group| kind.group() == group));
        let message = match EmotionType::from_name(name) {
            Some(kind) if possible.clone().any(|possible| possible == kind) => continue,
            Some(kind) => format!("`{kind}` is not among the emotions that this chooses from"),
            None => format!("there is no emotion called `{}`", excerpt(name)),
        };
        let possible: Vec<Name> = possible.map(EmotionType::name).collect();
        let hint = speller.hint(name, &possible, || {
            let all: Vec<String> = possible.iter().map(Name::to_string).collect();
            format!("use one of {}", all.join(", "))
        });
        findings.add(Diagnostic::warning("unknown-emotion", place, message).with_hint(hint));
    }
}

pub(super) fn exchanges(survey: &Survey, findings: &mut Findings) {
    let mut steps: IndexMap<&Name, IndexSet<&Name, Hasher>, Hasher> = IndexMap::default();
    for (_, exchange) in survey.rules("exchanges", |set| &set.exchanges) {
        steps.entry(exchange.name()).or_default().extend(exchange.steps());
    }
    let mut named: Vec<(Place, &Name, &Name)> = Vec::new();
    for (head, step) in [(symbol!("SE"), 2), (symbol!("Volition"), 1)] {
        let calls = survey.calls_of(head);
        named.extend(
            calls.flat_map(|(at, args)| Some((at.clone(), args.first()?, args.get(step)?))),
        );
    }
    // Where nothing has or asks for an exchange, `SE(...)` is a meaning like any other.
    if steps.is_empty() && named.is_empty() {
        return;
    }
    for (at, line) in survey.dialogue.lines().iter().enumerate() {
        if let [head, name, step] = line.meaning().parts()
            && *head == symbol!("SE")
        {
            named.push((Place::new("dialogue").at(at).at("meaning"), name, step));
        }
    }
    let mut speller = Speller::new();
    for (place, name, step) in named.into_iter().filter(|(_, name, _)| is_literal(name)) {
        if survey.gaps.mention(name) {
            continue;
        }
        let Some(known) = steps.get(name) else {
            let hint = speller.hint(name, steps.keys().copied(), || match steps.is_empty() {
                true => "add it to a rule set's `exchanges`".to_owned(),
                false => format!("add it, or use one of {}", listed(steps.keys())),
            });
            let message = format!("there is no social exchange called `{}`", excerpt(name));
            findings.add(Diagnostic::warning("unknown-exchange", place, message).with_hint(hint));
            continue;
        };
        if is_literal(step) && !step.is_nil() && !known.contains(step) && !survey.gaps.mention(step)
        {
            let all = || format!("its steps are {}", listed(known));
            let hint = speller.hint(step, known.iter().copied(), all);
            let message =
                format!("the exchange `{}` has no step `{}`", excerpt(name), excerpt(step));
            findings.add(Diagnostic::warning("unknown-step", place, message).with_hint(hint));
        }
    }
}
