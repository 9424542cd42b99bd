//! Appraisal rules that fire here, and that a fault of the C# toolkit keeps from firing there.

use std::collections::HashSet;

use fatima_knowledge_base::{Operator, Place};
use fatima_rpc::AppraisalRule;
use fatima_scenario::Definition;
use fatima_wfn::{Hasher, Name};

/// Why the toolkit does not fire a rule.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    /// [`bind_wildcards`] mends this one.
    WildcardInAction,
    OwnName,
    /// In the condition at this position.
    EqualsSelf(usize),
    MeetsNil,
}

impl Cause {
    /// The part of the rule that is at fault.
    pub(super) fn field(self) -> Place {
        match self {
            Cause::EqualsSelf(at) => Place::new("conditions").at(at),
            _ => Place::new("event"),
        }
    }

    /// The end of a sentence that says that the rule does not fire.
    pub(super) fn clause(self) -> &'static str {
        match self {
            Cause::WildcardInAction => {
                "because its pattern has variables, and an action with `*` but none"
            }
            Cause::OwnName => "for the character that its pattern names beside variables",
            Cause::EqualsSelf(_) => "because a variable never equals `SELF` there",
            Cause::MeetsNil => "when a variable of its pattern meets a `-`",
        }
    }
}

/// What must be known of a whole scenario to tell whether the toolkit fires one of its rules.
pub(super) struct DeadRules<'d, Search> {
    definition: &'d Definition,
    /// Each rule set's position, with the name of each character that uses it.
    users: HashSet<(usize, &'d Name), Hasher>,
    overlaps_line: Search,
    overlaps_untargeted_action: Search,
}

static ENTERS: Name = Name::constant_symbol("Enters");

impl<'d, Search: Fn(&Name) -> bool> DeadRules<'d, Search> {
    /// `index` turns some actions into a function that tells whether a pattern overlaps any.
    pub(super) fn new(definition: &'d Definition, index: impl Fn(Vec<&'d Name>) -> Search) -> Self {
        let decisions = definition.rule_sets.iter().flat_map(|set| &set.rules.decisions);
        let untargeted = decisions.filter(|rule| rule.target().is_nil()).map(|rule| rule.action());
        let users = (definition.roles.iter())
            .flat_map(|role| role.rule_sets.iter().map(|&set| (set, &role.name)));
        DeadRules {
            definition,
            users: users.collect(),
            overlaps_line: index(definition.lines.iter().map(|line| line.action()).collect()),
            overlaps_untargeted_action: index(untargeted.chain([&ENTERS]).collect()),
        }
    }

    /// The place of each such rule's faulty part, with the first cause.
    pub(super) fn all(&self) -> Vec<(Place, Cause)> {
        let mut found = Vec::new();
        for (set, named) in self.definition.rule_sets.iter().enumerate() {
            for (at, rule) in named.rules.appraisal.iter().enumerate() {
                if let Some(cause) = self.cause(set, rule, rule.event()) {
                    let place = Place::new("rules").at(set).at("appraisal").at(at);
                    found.push((place.join(&cause.field()), cause));
                }
            }
        }
        found
    }

    /// Why a rule of the set at position `set` does not fire there, if its pattern is `event`.
    pub(super) fn cause(&self, set: usize, rule: &AppraisalRule, event: &Name) -> Option<Cause> {
        let [_, _, action, target] = event.args() else { return None };
        if !event.has_variable() || rule.assignments().is_empty() {
            return None;
        }
        if has_only_wildcards(action) {
            return Some(Cause::WildcardInAction);
        }
        let mut named = event.args().iter().flat_map(Name::subnames);
        if named.any(|name| self.users.contains(&(set, name))) {
            return Some(Cause::OwnName);
        }
        let asks_if_me = rule.conditions().list().iter().position(|condition| {
            let sides = condition.sides().each_ref().map(|side| side.name());
            condition.operator() == Operator::Equal
                && sides.iter().any(|side| side.is_self())
                && event.variables().any(|variable| sides.contains(&variable))
        });
        if let Some(at) = asks_if_me {
            return Some(Cause::EqualsSelf(at));
        }
        let meets_nil = |variable: &Name| {
            let probe = action.replace(&|part| (part == variable).then_some(Name::NIL));
            action.is_composed() && probe.is_ok_and(|probe| (self.overlaps_line)(&probe))
        };
        let lacks_target = target.is_variable() && (self.overlaps_untargeted_action)(action);
        (lacks_target || action.variables().any(meets_nil)).then_some(Cause::MeetsNil)
    }
}

fn has_only_wildcards(name: &Name) -> bool {
    name.is_composed() && name.has_wildcard() && !name.has_variable()
}

/// A pattern for the same events that the toolkit can match beside variables. Each composed name
/// in it that has `*` and no variable gets a variable for its first `*`, so `Speak(*, *, Lie, *)`
/// becomes `Speak([any], *, Lie, *)`. The new variables are none of those in the text `mentions`.
pub(super) fn bind_wildcards(pattern: &Name, mentions: &str) -> Option<Name> {
    bind_within(pattern, &mut mentions.to_owned())
}

fn bind_within(name: &Name, mentions: &mut String) -> Option<Name> {
    if !name.is_composed() {
        return Some(name.clone());
    }
    let mut args = Vec::new();
    for arg in name.args() {
        args.push(bind_within(arg, mentions)?);
    }
    if !args.iter().any(Name::has_variable)
        && let Some(wildcard) = args.iter_mut().find(|arg| arg.is_wildcard())
    {
        *wildcard = unused_variable("any", mentions)?;
        mentions.push_str(&wildcard.to_string());
    }
    Name::compose(name.head().clone(), args).ok()
}

/// `[stem]`, or else `[stem2]` and so on: the first that the text `mentions` does not hold.
pub(super) fn unused_variable(stem: &str, mentions: &str) -> Option<Name> {
    let mentions: String = mentions.to_lowercase().split_whitespace().collect();
    let numbered = (2..).map(|number| format!("[{stem}{number}]"));
    let mut candidates = std::iter::once(format!("[{stem}]")).chain(numbered);
    candidates.find(|variable| !mentions.contains(variable))?.parse().ok()
}
