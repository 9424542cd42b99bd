//! What an editor asks: a rule's emotions, an emotion's variables, and "why not?".

use fatima_analysis::{forecast, variables_for, why_not};
use fatima_emotional_appraisal::EmotionType::{self, *};
use fatima_formats::document::AppraisalRule;
use fatima_formats::{Document, Loader};
use fatima_knowledge_base::Place;
use serde_json::{Value, from_value, json};

fn rule(subject: &str, variables: Value) -> AppraisalRule {
    let event = format!("Event(Action-End, {subject}, Act, [t])");
    from_value(json!({ "event": event, "variables": variables })).unwrap()
}

fn felt(document: &Document, rule: &AppraisalRule) -> Vec<(EmotionType, Option<f64>)> {
    forecast(document, rule).iter().map(|it| (it.kind, it.intensity)).collect()
}

#[test]
fn the_variables_for_each_emotion_cause_it() {
    for (semantics, subject) in
        [("paper", "[s]"), ("paper", "SELF"), ("paper", "*"), ("toolkit", "[s]")]
    {
        for kind in EmotionType::ALL {
            // The toolkit confirms a prospect only after a small change, and else is surprised.
            let likelihood = match kind {
                Satisfaction => 0.8,
                FearsConfirmed => 0.2,
                _ => 0.5,
            };
            let goals = json!([{ "name": "Win", "significance": 5, "likelihood": likelihood }]);
            let cast = json!([{ "name": "Ann", "goals": goals }]);
            let document = json!({ "fatima": 1, "semantics": semantics, "characters": cast });
            let (document, mut rule) = (from_value(document).unwrap(), rule(subject, json!([])));
            rule.variables = variables_for(&document, &rule, kind);
            let felt = felt(&document, &rule);
            assert!(felt.iter().any(|it| it.0 == kind), "{semantics} {subject} {kind}: {felt:?}");
        }
    }
}

#[test]
fn a_forecast_has_an_intensity_unless_a_variable_gives_the_value() {
    let felt = |subject, variables| felt(&Document::new(""), &rule(subject, variables));
    let blame = json!([{ "desirability": -4 }, { "praiseworthiness": -2 }]);
    assert_eq!(felt("[s]", blame.clone()), [(Anger, Some(3.0))]);
    assert_eq!(felt("SELF", blame), [(Remorse, Some(3.0))]);
    assert_eq!(felt("[s]", json!([{ "desirability": "[d]" }])), [(Joy, None), (Distress, None)]);
    assert_eq!(felt("[s]", json!([{ "desirability": "((" }])), []);
}

#[test]
fn why_not_leads_to_the_obstacle() {
    let file = json!({
        "fatima": 1,
        "characters": [{ "name": "Ann", "rules": ["own"], "beliefs": ["State(Talk) = A"] }],
        "rules": [
            {
                "name": "own",
                "appraisal": [
                    { "event": "Event(Action-End, [s], Wave, SELF)", "conditions": ["Likes([s]) = True"] },
                    { "event": "Event(Action-End, *, Bow, *)" },
                ],
                "decisions": [
                    { "action": "Speak([cs], B, -, -)", "conditions": ["State(Talk) = [cs]"] },
                    { "action": "Sing", "priority": 3 },
                    { "action": "Cry", "conditions": ["State(Talk) = A", "Mood(SELF) < 0"] },
                ],
                "hap": {
                    "goals": [{ "goal": "Greet(Bo)", "initial": true }],
                    "plans": [
                        { "name": "warmly", "goal": "Greet([g])", "conditions": ["Likes([g]) = True"] },
                        { "name": "slowly", "goal": "Greet([g])", "steps": [{ "ticks": 9 }] },
                        { "name": "go", "goal": "Leave", "steps": [{ "action": "Speak(A, End, *, *)" }] },
                    ],
                },
                "importance": [{ "target": "[t]", "value": 5, "conditions": ["Likes([t]) = True"] }],
            },
            { "name": "other", "decisions": [{ "action": "Run" }] },
        ],
        "world": [
            { "event": "Event(Action-End, *, Wave, *)" },
            { "event": "Event(Action-End, Bo, Wave, *)" },
        ],
        "dialogue": [
            { "from": "A", "to": "B", "text": "1" },
            { "from": "Z", "to": "B", "text": "2" },
            { "from": "A", "to": "B", "style": "Rude", "text": "3" },
            { "from": "A", "to": "End", "text": "4" },
        ],
    });
    let mut scenario = Loader::new().read([("a.json", file.to_string())]).unwrap().scenario;
    scenario.perceive("Event(Action-End, Bo, Wave, Ann)").unwrap();
    scenario.character_mut("Ann").unwrap().decide().unwrap();
    let explanation = scenario.character("Ann").unwrap().explain(None).unwrap();
    for (asked, place, words) in [
        ("dialogue/0", "/rules/0/decisions/0", "loses to Sing"),
        ("dialogue/1", "/rules/0/decisions/0", "only for other lines"),
        ("dialogue/2", "/dialogue/2", "No decision rule"),
        ("dialogue/3", "/rules/0/hap/plans/2/goal", "not pursuing"),
        ("rules/0/hap/plans/0", "/rules/0/hap/plans/0/conditions/0", "Likes(Bo)"),
        ("dialogue/9", "/dialogue/9", "no line or rule"),
        ("rules/0/decisions/1", "/rules/0/decisions/1", "nothing outranks"),
        ("rules/0/decisions/2", "/rules/0/decisions/2/conditions/1", "Mood(SELF) < 0"),
        ("rules/0/appraisal/0", "/rules/0/appraisal/0/conditions/0", "Likes(Bo)"),
        ("rules/0/appraisal/1", "/rules/0/appraisal/1/event", "remembers no event"),
        ("rules/0/importance/0", "/rules/0/importance/0/conditions/0", "Likes([t])"),
        ("rules/1/decisions/0", "/rules/1/decisions/0", "does not use"),
        ("world/0", "/world/1", "only the best match"),
    ] {
        let at = asked.split('/').fold(Place::default(), |at, step| at.at(step));
        let reasons = why_not(&scenario, &"Ann".parse().unwrap(), &explanation, &at).unwrap();
        let last = reasons.last().unwrap();
        assert!(last.text.contains(words), "{asked}: {}", last.text);
        assert_eq!((last.place.as_str(), last.is_obstacle), (place, words != "nothing outranks"));
    }
}
