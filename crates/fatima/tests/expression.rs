//! Faces and briefs, from a script through the protocol.

mod common;

use common::ask;
use common::script::open;
use fatima::{Loader, Scenario};
use serde_json::json;

const INN: &str = r#"
player You
character Ann
  Price(Ale) = 2
  wants Trade
    significance 5
    likelihood 0.5
  on Insult feel Anger 6
character You
  Hides(You, Dagger)

scene Inn
  You: Swill! #Insult
  Ann: Welcome.
  or Ann: Get "out". #Threat
    when Arousal(SELF) > 0.2 and Pleasure(SELF) < 0 and Dominance(SELF) > 0
"#;

fn frown(scenario: &mut Scenario, seconds: Option<f64>) -> f64 {
    let face = ask(scenario, json!({"op": "expression", "who": "Ann", "seconds": seconds}));
    face["blendshapes"]["browDownLeft"].as_f64().unwrap()
}

#[test]
fn a_face_starts_at_its_target_then_moves_and_starts_again_after_a_load() {
    let mut inn = open(INN);
    assert_eq!(frown(&mut inn, Some(0.1)), 0.0);
    inn.step(None).unwrap();
    let target = frown(&mut inn, None);
    let moving = frown(&mut inn, Some(0.1));
    assert!(0.0 < moving && moving < target, "{moving} {target}");
    inn.load(&inn.save()).unwrap();
    assert_eq!(frown(&mut inn, Some(0.0)), target);
    assert_eq!(
        ask(&mut inn, json!({"op": "expression", "who": "Ann", "seconds": -1}))["ok"],
        false
    );
}

#[test]
fn a_mask_hides_a_feeling_from_the_face_and_not_from_the_rules() {
    let mut inn = open(&INN.replace("  Price", "  Masks(SELF, Anger)\n  Price"));
    inn.step(None).unwrap();
    assert_eq!(frown(&mut inn, None), 0.0);
    let felt = ask(&mut inn, json!({"op": "expression", "who": "Ann", "unmasked": true}));
    assert!(
        felt["emotions"]["Anger"].as_f64().unwrap() > 5.0 && felt["action_units"]["AU4"] != 0.0
    );
    assert_eq!(ask(&mut inn, json!({"op": "step"}))["deeds"][0]["utterance"], r#"Get "out"."#);
}

#[test]
fn a_story_can_replace_the_mappings_for_faces_and_rules_alike() {
    let changes = "face Anger\n  arousal -1\n  units AU9 1\nrig AU9\n  shapes tongueOut 1\n";
    let mut inn = open(&format!("{INN}{changes}"));
    inn.step(None).unwrap();
    let face = ask(&mut inn, json!({"op": "expression", "who": "Ann"}));
    assert!(face["blendshapes"]["tongueOut"] != 0.0 && face["action_units"]["AU4"] == 0.0);
    assert_eq!(ask(&mut inn, json!({"op": "step"}))["deeds"][0]["utterance"], "Welcome.");

    for (wrong, expected) in [("face Rage", "Anger"), ("face Joy\n  units AU6 2", "from 0 to 1")] {
        let errors = Loader::new().read([("a.fatima", wrong)]).unwrap_err().to_string();
        assert!(errors.contains(expected), "{errors}");
    }
}

#[test]
fn version_1_keeps_the_three_names_for_its_own_beliefs() {
    let old =
        json!({"fatima": 1, "characters": [{"name": "Ann", "beliefs": ["Arousal(Ann) = High"]}]});
    let mut old = Loader::new().read([("a.json", old.to_string())]).unwrap().scenario;
    assert_eq!(
        ask(&mut old, json!({"op": "ask", "who": "Ann", "belief": "Arousal(Ann)"}))["value"],
        "High"
    );
    assert_eq!(frown(&mut old, None), 0.0);
}

#[test]
fn a_brief_has_what_the_character_knows_and_nothing_else_also_after_a_load() {
    let mut inn = open(INN);
    inn.step(None).unwrap();
    inn.step(None).unwrap();
    let before = inn.save().to_string();
    let brief = ask(&mut inn, json!({"op": "brief", "who": "Ann"}));
    let text = brief["text"].as_str().unwrap();
    for part in [
        "You are Ann.",
        "about You, because You spoke to Ann: Insult",
        "- Trade (matters 5 of 10, 50% likely)",
        "- Price(Ale) = 2",
        r#"- "Get \"out\"." to You, meaning Threat"#,
    ] {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert!(!brief.to_string().contains("Dagger"));
    assert_eq!(brief["said"]["meaning"], "Threat");
    assert_eq!(inn.save().to_string(), before);

    let mut loaded = open(INN);
    loaded.load(&before.parse().unwrap()).unwrap();
    assert_eq!(ask(&mut loaded, json!({"op": "brief", "who": "Ann"})), brief);
}
