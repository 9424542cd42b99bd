//! Utilities, layers and ranking.

use fatima_decision_making::{DecisionRule, DecisionRules, best};
use fatima_knowledge_base::Semantics::{Paper, Toolkit};
use fatima_knowledge_base::{Belief, KnowledgeBase, Name, Semantics, Solver};

fn rule(action: &str, target: &str, priority: &str, conditions: &[&str]) -> DecisionRule {
    let rule = DecisionRule::new(action).unwrap().at(target).unwrap().with_priority(priority);
    conditions.iter().fold(rule.unwrap(), |rule, condition| rule.when(condition).unwrap())
}

fn decide(rules: &[DecisionRule], semantics: Semantics, layer: Option<&str>) -> Vec<String> {
    let mut sam = KnowledgeBase::new("Sam").unwrap();
    for (name, value, certainty) in [
        ("Has(Bag)", "True", 1.0),
        ("Has(Apple)", "True", 1.0),
        ("Edible(Apple)", "True", 1.0),
        ("Ripe(Apple)", "True", 0.5),
        ("Tired(Sam)", "6", 0.25),
    ] {
        sam.store(Belief::new(name, value).unwrap().with_certainty(certainty).unwrap()).unwrap();
    }
    let rules = DecisionRules::new(sam.registry(), rules.to_vec(), semantics);
    let layer: Option<Name> = layer.map(|layer| layer.parse().unwrap());
    let decisions = rules.decide(&mut Solver::new(&sam), layer.as_ref()).unwrap();
    decisions.iter().map(ToString::to_string).collect()
}

#[test]
fn the_papers_agent_eats_the_apple_and_not_the_bag() {
    let eat = rule("Eat", "[object]", "1", &["Has([object]) = True", "Edible([object]) = True"]);
    assert_eq!(decide(&[eat], Paper, None), ["Eat → Apple (utility 1)"]);
}

#[test]
fn doubt_lowers_utility_as_each_semantics_says() {
    let rules = [
        rule("Rest", "-", "[p]", &["Tired(SELF) = [p]"]),
        rule("Eat", "[o]", "4", &["Ripe([o]) = True"]),
        rule("Toss", "[o]", "-4", &["Ripe([o]) = True"]),
        rule("Nap", "-", "[p]", &["Ask(Tired(SELF)) = [p]"]),
    ];
    assert_eq!(
        decide(&rules, Paper, None),
        [
            "Eat → Apple (utility 2)",
            "Rest (utility 1.5)",
            "Nap (utility 1.5)",
            "Toss → Apple (utility -6)"
        ]
    );
    assert_eq!(
        decide(&rules, Toolkit, None),
        [
            "Rest (utility 6.25)",
            "Nap (utility 6.25)",
            "Eat → Apple (utility 5)",
            "Toss → Apple (utility -3)"
        ]
    );
}

#[test]
fn the_papers_layers_are_asked_separately() {
    let rules = [
        rule("Frown", "-", "1", &[]).in_layer("Expressive").unwrap(),
        rule("Castle", "-", "2", &[]).in_layer("Deliberative").unwrap(),
    ];
    assert_eq!(decide(&rules, Paper, Some("expressive")), ["Frown (utility 1)"]);
    assert_eq!(decide(&rules, Paper, Some("*")).len(), 2);
    assert!(decide(&rules, Paper, Some("Other")).is_empty());
}

#[test]
fn unbound_rules_give_nothing_and_twins_keep_the_best() {
    let mut rules = vec![
        rule("Give([what])", "-", "1", &[]),
        rule("Wave", "[who]", "1", &[]),
        rule("Sing", "-", "[v]", &["Has(Bag) = [v]"]),
    ];
    for count in [3, 50] {
        rules.extend((1..=count).map(|priority| rule("Hum", "SELF", &priority.to_string(), &[])));
        assert_eq!(decide(&rules, Paper, None), [format!("Hum → Sam (utility {count})")]);
    }
}

#[test]
fn rules_with_effects_run_in_order() {
    let rules = [
        rule("Early", "-", "1", &["Seen(Cat) = True"]),
        rule("Look", "-", "1", &["Tell(Seen(Cat), True) = True"]),
        rule("Late", "-", "1", &["Seen(Cat) = True"]),
    ];
    assert_eq!(decide(&rules, Paper, None), ["Look (utility 1)", "Late (utility 1)"]);
}

#[test]
fn the_best_are_those_that_tie() {
    let sam = KnowledgeBase::new("Sam").unwrap();
    let rules =
        ["0.3", "0.30000000000000004", "0.2"].map(|p| rule(&format!("Do({p})"), "-", p, &[]));
    let rules = DecisionRules::new(sam.registry(), rules, Paper);
    assert_eq!(best(&rules.decide(&mut Solver::new(&sam), None).unwrap()).len(), 2);
    assert!(best(&[]).is_empty());
}
