//! Appraisal rules that a fault of the C# toolkit kept from firing, and that fire here.

use std::collections::HashSet;

use fatima_knowledge_base::{Diagnostic, Operator, Place, Semantics, Severity};
use fatima_rpc::AppraisalRule;
use fatima_wfn::{Hasher, Name, symbol};

use super::findings::Findings;
use super::patterns::Patterns;
use super::survey::Survey;

/// The actions of the scenario that can put a `-` into an event.
struct Nils<'s> {
    lines: Patterns<'s>,
    untargeted: Patterns<'s>,
}

pub(super) fn check(survey: &Survey, findings: &mut Findings) {
    let definition = survey.definition;
    if definition.semantics != Semantics::Toolkit {
        return;
    }
    let enters = symbol!("Enters");
    let decisions = survey.rules("decisions", |set| &set.decisions).map(|(_, rule)| rule);
    let untargeted = decisions.filter(|rule| rule.target().is_nil()).map(|rule| rule.action());
    let nils = Nils {
        lines: definition.lines.iter().map(|line| line.action()).collect(),
        untargeted: untargeted.chain([&enters]).collect(),
    };
    let users: HashSet<(usize, &Name), Hasher> = (definition.roles.iter())
        .flat_map(|role| role.rule_sets.iter().map(|&set| (set, &role.name)))
        .collect();
    for (set, named) in definition.rule_sets.iter().enumerate() {
        for (at, rule) in named.rules.appraisal.iter().enumerate() {
            let Some((field, when)) = fault(rule, &nils, |name| users.contains(&(set, name)))
            else {
                continue;
            };
            let place = Place::new("rules").at(set).at("appraisal").at(at).join(&field);
            let message = format!("this rule fires here, but did not in the C# toolkit {when}");
            let note = Diagnostic::new(Severity::Note, "revived-rule", place, message);
            findings.add(note.with_hint(
                "characters may now feel more than they did; see that the story still plays as meant",
            ));
        }
    }
}

/// Where in the rule the toolkit stumbled, and when.
fn fault(
    rule: &AppraisalRule,
    nils: &Nils,
    is_user: impl Fn(&Name) -> bool,
) -> Option<(Place, &'static str)> {
    let event = rule.event();
    let [_, _, action, target] = event.args() else { return None };
    if !event.has_variable() || rule.assignments().is_empty() {
        return None;
    }
    let in_pattern = |when| Some((Place::new("event"), when));
    if action.is_composed() && action.has_wildcard() && !action.has_variable() {
        return in_pattern("because its pattern has variables, and an action with `*` but none");
    }
    if event.args().iter().flat_map(Name::subnames).any(is_user) {
        return in_pattern("for the character that its pattern names beside variables");
    }
    let asks_if_me = rule.conditions().list().iter().position(|condition| {
        let sides = condition.sides().each_ref().map(|side| side.name());
        condition.operator() == Operator::Equal
            && sides.iter().any(|side| side.is_self())
            && event.variables().any(|variable| sides.contains(&variable))
    });
    if let Some(at) = asks_if_me {
        return Some((Place::new("conditions").at(at), "because a variable never equalled `SELF`"));
    }
    let meets_nil = |variable: &Name| {
        let probe = action.replace(&|part| (part == variable).then_some(Name::NIL));
        action.is_composed() && probe.is_ok_and(|probe| nils.lines.overlaps(&probe))
    };
    let lacks_target = target.is_variable() && nils.untargeted.overlaps(action);
    if lacks_target || action.variables().any(meets_nil) {
        return in_pattern("when a variable of its pattern met a `-`");
    }
    None
}
