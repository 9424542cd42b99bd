//! The paper's examples of social importance, and the two ways of summing.

use std::any::Any;

use fatima_knowledge_base::Semantics::{Paper, Toolkit};
use fatima_knowledge_base::{KnowledgeBase, Registry, Rng, Semantics, Solver};
use fatima_social_importance::{AttributionRule, SocialImportance, register};

fn ask(semantics: Semantics, rules: &[(&str, &str)], question: &str) -> String {
    let mut registry = Registry::default();
    register(&mut registry).unwrap();
    let rule = |&(value, when): &(&str, &str)| AttributionRule::new("[t]", value)?.when(when);
    let importance =
        SocialImportance::new(&registry, rules.iter().map(|r| rule(r).unwrap()), semantics);
    let mut ada = KnowledgeBase::with_registry("Ada", registry).unwrap();
    for (name, value) in [
        ("Friend(Bo)", "True"),
        ("Favour(Bo, Lift)", "30"),
        ("Favour(Bo, Loan)", "80"),
        ("Rude(Cy)", "True"),
        ("ToM(Cy, Friend(Ada))", "True"),
    ] {
        ada.tell(name, value).unwrap();
    }
    match Solver::with_mind(&ada, &[&importance as &dyn Any], Rng::default()).ask(question) {
        Ok(value) => value.unwrap_or_default().to_string(),
        Err(error) => error.to_string(),
    }
}

const CULTURE: &[(&str, &str)] = &[("40", "Friend([t]) = True"), ("-10", "Rude([t]) = True")];

#[test]
fn a_friend_matters_more_than_a_stranger_and_nobody_less_than_one() {
    assert_eq!(["SI(Bo)", "SI(Di)", "SI(Cy)"].map(|q| ask(Paper, CULTURE, q)), ["40", "1", "1"]);
}

#[test]
fn my_standing_with_another_uses_their_beliefs() {
    assert_eq!(ask(Paper, CULTURE, "ToM(Cy, SI(SELF))"), "40");
    assert_eq!(ask(Paper, CULTURE, "ToM(Bo, SI(SELF))"), "1");
}

#[test]
fn the_paper_counts_rules_and_the_toolkit_rows() {
    let favours = [("[v]", "Favour([t], [what]) = [v]")];
    assert_eq!([Paper, Toolkit].map(|s| ask(s, &favours, "SI(Bo)")), ["80", "110"]);
    assert_eq!(ask(Paper, &[favours[0], CULTURE[0]], "SI(Bo)"), "100");
}

#[test]
fn a_rule_that_calls_itself_is_named() {
    let error = ask(Paper, &[CULTURE[0], ("5", "SI([t]) > 3")], "SI(Bo)");
    assert!(error.starts_with("in social importance rule "), "{error}");
    assert!(error.contains("rule 2") && error.contains("calls itself"), "{error}");
}
