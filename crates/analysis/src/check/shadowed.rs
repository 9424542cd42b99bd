//! World rules that keep another from applying, since only one applies to each action.

use std::cmp::Reverse;

use fatima_dialogue::speech_fields;
use fatima_knowledge_base::{Diagnostic, Place};
use fatima_wfn::{Hasher, Name, excerpt};
use indexmap::IndexSet;

use super::findings::Findings;
use super::floor::floor;
use super::patterns::{Patterns, overlap};
use super::survey::Survey;

/// Keeps thousands of rules and lines from being compared each with each.
const MOST_RIVALS: usize = 16;
const MOST_LINES: usize = 200;

/// A world rule.
struct Rule<'s> {
    position: usize,
    event: &'s Name,
    /// The beliefs that it writes.
    writes: Vec<&'s Name>,
}

pub(super) fn check(survey: &Survey, findings: &mut Findings) {
    let rules = best_first(survey);
    let never_applied = report_unapplied(survey, &rules, findings);
    let floor = floor();
    let is_turn = |belief: &Name| *belief == floor || survey.holds_state(belief);
    let lines = survey.dialogue.lines();
    let spoken: Patterns = lines.iter().map(|line| line.action()).collect();
    let left: IndexSet<&Name, Hasher> = lines.iter().map(|line| line.from()).collect();
    // The turn does not matter after a line that ends the dialogue, nor the state after one that
    // stays in it.
    let matters = |belief: &Name, events: [&Name; 2]| {
        let [one, other] = events.map(|event| event.args().get(2).unwrap_or(event));
        if lines.is_empty()
            || [one, other].into_iter().all(|action| speech_fields(action).is_none())
        {
            return true;
        }
        spoken.overlapping(one).take(MOST_LINES).map(|at| &lines[at]).any(|line| {
            let is_needed = match *belief == floor {
                true => left.contains(line.to()),
                false => line.from() != line.to(),
            };
            is_needed && overlap(line.action(), other)
        })
    };

    let mut passers: Vec<&Rule> = Vec::new();
    let mut passed_on = Patterns::default();
    for rule in rules.iter().rev().filter(|rule| !never_applied.contains(&rule.position)) {
        let lost = passed_on.overlapping(rule.event).take(MOST_RIVALS).find_map(|at| {
            let loser = passers[at];
            let mut beliefs = loser.writes.iter().filter(|belief| is_turn(belief));
            let belief = beliefs.find(|belief| {
                let is_written = rule.writes.iter().any(|own| overlap(own, belief));
                !is_written && matters(belief, [rule.event, loser.event])
            })?;
            Some((loser, belief))
        });
        if let Some((loser, belief)) = lost {
            let label = survey.definition.world[loser.position].label(loser.position);
            let belief = excerpt(belief);
            let message =
                format!("this rule shadows {label}, so `{belief}` is not set after its actions");
            let hint = format!(
                "only the best matching world rule applies; copy the effect on `{belief}` into this one"
            );
            let place = Place::new("world").at(rule.position).at("event");
            findings.add(Diagnostic::warning("shadowed", place, message).with_hint(hint));
        }
        if rule.writes.iter().any(|belief| is_turn(belief)) {
            passers.push(rule);
            passed_on.insert(rule.event);
        }
    }
}

/// The rules in the order in which the world model tries them. One with `SELF` matches nothing.
fn best_first<'s>(survey: &Survey<'s>) -> Vec<Rule<'s>> {
    let world = &survey.definition.world;
    let is_whole =
        |position: usize| !survey.gaps.is_rule_damaged(&Place::new("world").at(position));
    let mut rules = Vec::new();
    for (position, rule) in world.iter().enumerate().filter(|(_, rule)| rule.conditions().is_none())
    {
        if is_whole(position) && !rule.event().has_self() {
            let writes = rule.effects().iter().map(|effect| effect.belief()).collect();
            rules.push(Rule { position, event: rule.event(), writes });
        }
    }
    rules.sort_by_cached_key(|rule| {
        let constants = rule.event.subnames().filter(|part| !is_blank(part)).count();
        Reverse((world[rule.position].priority(), constants))
    });
    rules
}

fn is_blank(part: &Name) -> bool {
    part.is_variable() || part.is_wildcard()
}

/// Reports the rules all of whose actions a better rule takes, and gives their positions.
fn report_unapplied(survey: &Survey, rules: &[Rule], findings: &mut Findings) -> IndexSet<usize> {
    let world = &survey.definition.world;
    let mut better = Patterns::default();
    let mut never_applied = IndexSet::new();
    for rule in rules {
        let winner = (better.overlapping(rule.event).take(MOST_RIVALS))
            .map(|at| &rules[at])
            .find(|rival| takes_all(rival.event, rule.event));
        if let Some(winner) = winner.filter(|_| !rule.writes.is_empty()) {
            never_applied.insert(rule.position);
            let label = world[winner.position].label(winner.position);
            let message =
                format!("this rule never applies, since {label} shadows it for every action");
            let hint =
                "only the best matching world rule applies; merge their effects into one rule";
            let place = Place::new("world").at(rule.position).at("event");
            findings.add(Diagnostic::warning("shadowed", place, message).with_hint(hint));
        }
        better.insert(rule.event);
    }
    never_applied
}

/// Whether every event that matches `narrow` matches `wide`.
fn takes_all(wide: &Name, narrow: &Name) -> bool {
    fn fits(wide: &Name, narrow: &Name) -> bool {
        let (parts, others) = (wide.parts(), narrow.parts());
        match parts {
            _ if is_blank(wide) => true,
            [] => wide == narrow,
            _ => parts.len() == others.len() && parts.iter().zip(others).all(|(a, b)| fits(a, b)),
        }
    }
    // A variable that comes twice makes a pattern narrower than it looks.
    let distinct: IndexSet<&Name, Hasher> = wide.variables().collect();
    distinct.len() == wide.variables().count() && fits(wide, narrow)
}
