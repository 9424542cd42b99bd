//! The flat `Praiseworthiness` of appraisal rules written until February 2019.
//!
//! Those toolkits judged the event's subject. Later ones judge the character itself unless the rule
//! names a target, so the subject is written out as the target, which every format can hold.

use fatima_wfn::{Name, symbol};

use super::dead_rules::{bind_wildcards, unused_variable};
use crate::document::{AppraisalRule, Document, Text};

/// The position of a rule set in the document, and of an appraisal rule in that set.
pub(super) type RulePosition = (usize, usize);

/// Aims the praiseworthiness of each of these rules at the subject of its event.
pub(super) fn aim_all(positions: &[RulePosition], document: &mut Document) {
    for of_one_set in positions.chunk_by(|first, second| first.0 == second.0) {
        let set = &mut document.rules[of_one_set[0].0];
        let users: Vec<Name> = (document.characters.iter())
            .filter(|character| {
                character.rules.as_ref().is_none_or(|sets| sets.contains(&set.name))
            })
            .filter_map(|character| character.name.as_str().parse().ok())
            .collect();
        for &(_, rule) in of_one_set {
            aim_at_subject(&mut set.appraisal[rule], &users);
        }
    }
}

/// `users` are the characters that have the rule. One whose pattern has no subject stays as it is.
fn aim_at_subject(rule: &mut AppraisalRule, users: &[Name]) -> Option<()> {
    let mut pattern: Name = rule.event.as_str().parse().ok()?;
    let mentions = format!("{pattern} {}", rule.conditions.join(" "));
    if pattern.is_wildcard() {
        pattern = Name::compose(symbol!("Event"), [Name::WILDCARD; 4]).ok()?;
    }
    let mut parts = pattern.parts().to_vec();
    let [_, _, subject, _, _] = &mut parts[..] else { return None };
    // A character knows its own name as the target only if the pattern binds it.
    let is_user = users.contains(subject);
    let needs_variable = subject.is_wildcard() || is_user;
    if needs_variable {
        let variable = unused_variable("subject", &mentions)?;
        if is_user {
            rule.conditions.push(format!("{variable} = {subject}"));
        }
        *subject = variable;
    }
    let target = Text::from(subject.to_string().as_str());
    if needs_variable {
        let mut bound = Name::from_parts(&parts).ok()?;
        if !pattern.has_variable() {
            // The new variable must not make it a rule that today's toolkit never fires.
            bound = bind_wildcards(&bound, &mentions)?;
        }
        rule.event = bound.to_string().as_str().into();
    }
    let flat = rule.variables.iter_mut().rfind(|variable| variable.praiseworthiness.is_some())?;
    flat.target = target;
    Some(())
}
