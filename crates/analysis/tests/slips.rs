//! One slip at a time in a sound scenario: each gets one warning, and its neighbours get none.

use fatima_analysis::{check, review};
use fatima_formats::{Document, Loader, Problems};
use fatima_knowledge_base::{Diagnostic, Severity};
use serde_json::{Value, json};

const CONDITION: &str = "/rules/0/decisions/1/conditions/0";

/// A ferryman and a passenger who take turns. Tests put their conditions in the second decision.
fn ferry() -> Value {
    let beliefs = [
        "Has(Floor) = Osk",
        "DialogueState(Pia) = Start",
        "Paid(Fare) = False",
        "Tide(River) = Rising",
        "Coins(Osk) = 2",
    ];
    let talking = [
        "Has(Floor) = SELF",
        "DialogueState([t]) = [cs]",
        "ValidDialogue([cs], [ns], [m], [s]) = True",
    ];
    json!({
        "fatima": 1,
        "characters": [
            { "name": "Osk", "beliefs": beliefs },
            { "name": "Pia", "beliefs": ["Has(Floor) = Osk"], "rules": ["all"] },
        ],
        "rules": [{
            "name": "all",
            "decisions": [
                { "action": "Speak([cs], [ns], [m], [s])", "target": "[t]", "conditions": talking },
                { "action": "Whistle", "layer": "Gestures", "conditions": ["Mood(SELF) > 3"] },
            ],
            "exchanges": [{
                "name": "Haggle", "target": "[t]", "steps": ["Offer"],
                "influences": [{ "mode": "Friendly", "value": 1 }],
            }],
        }, { "name": "own" }],
        "world": [{
            "event": "Event(Action-End, [s], Speak(*, [ns], *, *), [t])",
            "effects": [
                { "belief": "DialogueState([s])", "value": "[ns]", "observer": "[t]" },
                { "belief": "Has(Floor)", "value": "[t]" },
            ],
        }],
        "dialogue": [
            { "from": "Start", "to": "Asking", "text": "Crossing?" },
            { "from": "Start", "to": "Asking", "style": "Gruff", "text": "Well?" },
            { "from": "Asking", "to": "Aboard", "meaning": "Payment", "text": "Here." },
        ],
    })
}

/// The scenario with values put at JSON pointers. A last step of `-` appends to a list.
fn edited(edits: &[(&str, Value)]) -> Value {
    let mut document = ferry();
    for (pointer, value) in edits {
        let (parent, step) = pointer.rsplit_once('/').unwrap();
        match (document.pointer_mut(parent).unwrap(), step.parse::<usize>()) {
            (Value::Array(items), Ok(position)) => items[position] = value.clone(),
            (Value::Array(items), Err(_)) => items.push(value.clone()),
            (object, _) => object[step] = value.clone(),
        }
    }
    document
}

fn warnings_in(loader: &Loader, document: &Value) -> Vec<Diagnostic> {
    let mut found = check(&loader.read([("ferry.json", document.to_string())]).unwrap().scenario);
    found.retain(|found| found.severity == Severity::Warning);
    found
}

#[track_caller]
fn warns(edits: &[(&str, Value)], code: &str, place: &str, words: &str) {
    let found = warnings_in(&Loader::new(), &edited(edits));
    let [one] = &found[..] else { panic!("{edits:?} gave {found:#?}") };
    assert_eq!((one.code, one.place.as_str()), (code, place), "{edits:?} gave {one}");
    assert!(one.to_string().contains(words) && !one.hint.is_empty(), "{edits:?} gave {one}");
}

#[track_caller]
fn is_silent(edits: &[(&str, Value)]) {
    assert_eq!(warnings_in(&Loader::new(), &edited(edits)), [], "{edits:?}");
}

#[test]
fn slips_in_a_condition() {
    for (condition, code, words) in [
        ("Mood >= 2", "not-a-belief", "`Mood(SELF)`?"),
        ("Fear > 3", "not-a-belief", "`EmotionIntensity(SELF, Fear) > 3`"),
        ("True = Seasick", "not-a-belief", "`Seasick(SELF)`"),
        ("Tide = Rising", "not-a-belief", "`Tide(River)`?"),
        ("Floor = SELF", "not-a-belief", "`Has(Floor)`?"),
        ("Coins = [n]", "not-a-belief", "`Coins(Osk)`?"),
        ("Exists(Paid) = True", "not-a-belief", "`Paid(Fare)`?"),
        ("Coins(SELF) > many", "not-a-number", "`many`"),
        ("Math(Coins, Plus, 1) > 2", "not-a-number", "`Coins(Osk)`?"),
        ("Paid(Fare) != Flase", "unknown-value", "`False`?"),
        ("IsAgent(Pia) = Treu", "unknown-value", "`True`?"),
        ("Paid(Fare) = Yes", "unknown-value", "always `True` or `False`"),
        ("Paid(Fare) > 0", "unknown-value", "`>` never holds"),
        ("Mood(SELF) = good", "unknown-value", "always a number"),
        ("Tide(River) = Risng", "unknown-value", "`Rising`?"),
        ("DialogueState(Pia) = Askng", "unknown-state", "`Asking`?"),
        ("DialogueState(Pia) = Drowning", "unknown-state", "waits in vain"),
        ("ValidDialogue(Drowning, *, *, *) = True", "unknown-state", "waits in vain"),
        ("ValidDialogue(*, *, Paymnet, *) = True", "unknown-tag", "`Payment`?"),
        ("SE(Haggle, Pia, Offer, Freindly) > 0", "unknown-mode", "`Friendly`?"),
        ("Volition(Haggle, *, Pia, Sly) > 0", "unknown-mode", "use one of `Friendly`"),
        ("BestAction(Gesturs, Coins(SELF), 9, 2, [t]) = [a]", "unknown-layer", "`Gestures`?"),
        ("Has(Floor) = Pio", "unknown-target", "`Pia`?"),
        ("AttitudeToward(Pai) >= 0", "unknown-target", "`Pia`?"),
        ("EventId(Action-End, *, Whistel, *) > 0", "misspelt-action", "`Whistle`?"),
    ] {
        warns(&[(CONDITION, condition.into())], code, CONDITION, words);
    }
}

#[test]
fn sound_conditions() {
    for condition in [
        "True = True",
        "1 = 0",
        "Yes = Yes",
        "SELF = Osk",
        "[x] = Coins",
        "Rising = [x]",
        "Paid(Fare) = True",
        "Tide(River) = Falling",
        "Tide(River) = Tue",
        "Ask(Coins(Osk)) = -",
        "DialogueState(Pia) = Aboard",
        "ValidDialogue(*, *, Threat, *) = True",
        "SE(Haggle, Pia, Offer, *) > 0",
        "BestAction(Gestures, Coins(SELF), 9, 2, [t]) = [a]",
        "EventId(Action-End, *, Bristle, *) > 0",
    ] {
        is_silent(&[(CONDITION, condition.into())]);
    }
    is_silent(&[(CONDITION, "Cargo(Boat) = Tree".into()), ("/supplied", json!(["Cargo(*)"]))]);
    is_silent(&[
        (CONDITION, "DialogueState(Pia) = Drowning".into()),
        ("/supplied", json!(["DialogueState(*)"])),
    ]);
}

#[test]
fn slips_in_a_field() {
    for (place, value, code, words) in [
        (
            "/rules/0/decisions/1/action",
            "Speek(Start, Asking, -, -)",
            "misspelt-action",
            "`Speak`?",
        ),
        ("/rules/0/decisions/1/action", "Speak(Start, Asking)", "misspelt-action", "four fields"),
        ("/rules/0/decisions/1/action", "Speak(Strat, *, *, *)", "unknown-state", "`Start`?"),
        ("/rules/0/decisions/1/action", "-", "empty-action", "nothing to do"),
        ("/dialogue/1/text", " ", "empty-line", "no words"),
        ("/dialogue/1/to", "Askign", "unknown-state", "`Asking`?"),
        ("/world/0/effects/0/value", "Askng", "unknown-state", "`Asking`?"),
        ("/world/0/effects/1/value", "Zed", "unknown-target", "not in the cast"),
        ("/characters/0/beliefs/0", "Has(Floor) = Zed", "unknown-target", "`Osk`, `Pia`"),
        ("/characters/0/beliefs/0", "Has(Floor) = Pia", "floor-never-given", "nobody"),
    ] {
        warns(&[(place, value.into())], code, place, words);
    }
    let paid = "/characters/0/beliefs/2";
    let edits = [(paid, "Paid(Fare) = Ture".into()), (CONDITION, "Paid(Fare) = True".into())];
    warns(&edits, "unknown-value", paid, "`True`?");
    let nod = |layer| [("/rules/0/decisions/-", json!({ "action": "Nod", "layer": layer }))];
    warns(&nod("Gesture"), "unknown-layer", "/rules/0/decisions/2/layer", "`Gestures`?");
    is_silent(&nod("Gestures2"));
    is_silent(&[("/rules/0/decisions/1/action", "Sneak(Aboard)".into())]);
    is_silent(&[("/dialogue/1/to", "AskingB".into())]);
    let influence = json!({ "mode": "Frendly", "value": 2 });
    let edits = [
        ("/rules/0/exchanges/0/influences/-", influence),
        (CONDITION, "SE(Haggle, Pia, Offer, Friendly) > 0".into()),
    ];
    warns(&edits, "unknown-mode", "/rules/0/exchanges/0/influences/1/mode", "`Friendly`?");
}

#[test]
fn a_stimulus_is_an_event_or_an_emotion() {
    let machine = |stimulus| {
        let transitions = json!([{ "from": "Start", "stimulus": stimulus, "to": "Anger" }]);
        [(
            "/rules/1/mood_machine",
            json!({ "automata": [{ "name": "a", "transitions": transitions }] }),
        )]
    };
    let place = "/rules/1/mood_machine/automata/0/transitions/0/stimulus";
    warns(&machine("Shame"), "unknown-stimulus", place, "`Emotion(Shame)`");
    warns(&machine("Splash"), "unknown-stimulus", place, "`Event(Action-End, *, Splash, *)`");
    for stimulus in ["Emotion(Shame)", "Event(*, *, Splash, SELF)", "*"] {
        is_silent(&machine(stimulus));
    }
}

#[test]
fn somebody_must_start_with_the_floor() {
    let unheld =
        [("/characters/0/beliefs/0", json!("Age(Osk) = 60")), ("/characters/1/beliefs", json!([]))];
    warns(&unheld, "floor-never-given", "/rules/0/decisions/0/conditions/0", "`Has(Floor) = Osk`");
    warns(
        &[("/characters/0/offstage", true.into())],
        "floor-never-given",
        "/characters/0/beliefs/0",
        "`Pia`",
    );
    let effects = json!([{ "belief": "Has(Floor)", "value": "[s]" }]);
    let on_entering = json!({ "event": "Event(Action-End, [s], Enters, *)", "effects": effects });
    is_silent(&[&unheld[..], &[("/world/-", on_entering)]].concat());
    is_silent(&[&unheld[..], &[("/supplied", json!(["Has(Floor)"]))]].concat());
}

#[test]
fn one_world_rule_shadows_another() {
    let paying = |action: &str| {
        let event = format!("Event(Action-End, [s], {action}, [t])");
        [(
            "/world/-",
            json!({ "event": event, "effects": [{ "belief": "Paid(Fare)", "value": true }] }),
        )]
    };
    warns(&paying("Speak(*, *, *, Gruff)"), "shadowed", "/world/1/event", "world-model rule 1");
    warns(&paying("Speak(*, *, *, *)"), "shadowed", "/world/1/event", "never applies");
    is_silent(&paying("Pay"));
    is_silent(&paying("Speak(*, *, Payment, Gruff)"));
    let mut whole = ferry()["world"][0].take();
    whole["event"] = "Event(Action-End, [s], Speak(*, [ns], *, Gruff), [t])".into();
    is_silent(&[("/world/-", whole)]);
}

#[test]
fn arithmetic_needs_a_first_value() {
    let counting = |belief: &str| {
        let effects = json!([{ "belief": belief, "value": format!("Math({belief}, Plus, 1)") }]);
        [("/world/-", json!({ "event": "Event(Action-End, [s], Row, *)", "effects": effects }))]
    };
    warns(&counting("Trips([s])"), "unwritten-belief", "/world/1/effects/0/value", "first value");
    is_silent(&counting("Coins([s])"));
    let spending =
        json!([{ "action": "Spend", "conditions": ["Math(Coins(SELF), Minus, 1) > 0"] }]);
    let edits = [
        ("/rules/1/decisions", spending),
        ("/characters/0/rules", json!(["all"])),
        ("/characters/1/rules", json!(["all", "own"])),
    ];
    warns(&edits, "unwritten-belief", "/rules/1/decisions/0/conditions/0", "no character who uses");
    is_silent(&edits[..1]);
}

#[test]
fn one_layer_starves_another() {
    let blinking = |priority: i32, conditions: &[&str]| {
        let rule = json!({ "action": "Blink", "layer": "Gestures", "priority": priority, "conditions": conditions });
        [("/rules/0/decisions/-", rule)]
    };
    for conditions in [&[][..], &["Has(Floor) = SELF"], &["IsAgent([x]) = True", "[x] != SELF"]] {
        warns(
            &blinking(2, conditions),
            "starved-layer",
            "/rules/0/decisions/2/priority",
            "decision rule 1",
        );
    }
    is_silent(&blinking(1, &[]));
    is_silent(&blinking(2, &["Mood(SELF) < 0"]));
}

#[test]
fn lines_share_an_id_only_with_the_same_words() {
    let shared = [("/dialogue/0/id", json!("hail")), ("/dialogue/1/id", json!("hail"))];
    warns(&shared, "duplicate-id", "/dialogue/1/id", "`hail`");
    let repeated = [
        ("/dialogue/1/text", json!("crossing ?")),
        ("/dialogue/1/translations", json!({ "pt": "Vai?" })),
    ];
    is_silent(&[&shared[..], &repeated].concat());
    assert_eq!(warnings_in(&Loader::new().language("pt"), &edited(&repeated)), []);
}

#[test]
fn translations_are_checked_and_fall_back() {
    let translated =
        |words: &str| [("/dialogue/2/translations", json!({ "sr-Latn": words, "sr": "Ево." }))];
    let place = "/dialogue/2/translations/sr-Latn";
    warns(&translated("Evo [[Coin(Osk)]]."), "unwritten-belief", place, "`Coins(Osk)`?");
    warns(&translated("Evo [[Coins(Osk)]."), "bad-quote", place, "`sr-Latn`");
    warns(&translated("Evo [Coins(Osk)]]."), "bad-quote", place, "`]]`");
    is_silent(&translated("Evo [[Coins(Osk)]]."));
    let file = edited(&translated("Evo.")).to_string();
    for (language, words) in [("sr_latn_RS", "Evo."), ("sr-Cyrl-RS", "Ево."), ("srn", "Here.")] {
        let loaded = Loader::new().language(language).read([("ferry.json", &file)]).unwrap();
        assert_eq!(loaded.scenario.dialogue().lines()[2].utterance(), words);
        assert_eq!(loaded.warnings.is_empty(), language != "srn");
    }
}

fn reviewed(name: &str, document: &Value) -> Problems {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.json"));
    std::fs::write(&path, format!("{document:#}")).unwrap();
    review(Loader::new().draft_files([path])).problems
}

fn codes(problems: &Problems, severity: Severity) -> Vec<&'static str> {
    let found = problems.iter().map(|problem| &problem.diagnostic);
    let mut codes: Vec<_> =
        found.filter(|found| found.severity == severity).map(|found| found.code).collect();
    codes.sort_unstable();
    codes
}

#[test]
fn an_error_hides_no_warning_and_causes_none() {
    let doubtful = json!([{ "action": "Point", "target": "[who]", "conditions": ["Tide(Rivr) = Rising", "Paid(Fare) = True"] }]);
    for (place, value, code) in [
        ("/rules/0/decisions/0/conditions/1", json!("DialogueState([t]) is [cs]"), "bad-condition"),
        (
            "/rules/0/decisions/0/conditions",
            json!("ValidDialogue([cs], [ns], [m], [s]) = [t]"),
            "wrong-type",
        ),
        ("/rules/0/decisions/0/action", json!("Speak([cs]"), "bad-name"),
        ("/rules/0/decisions/0/action", Value::Null, "missing-key"),
        ("/rules/1/decisions/0/priorty", json!(2), "unknown-key"),
        (
            "/rules/1/appraisal",
            json!([{ "event": "*", "variables": [{ "lik": 1 }] }]),
            "unknown-key",
        ),
        ("/rules/0/name", Value::Null, "missing-key"),
        ("/characters/0/name", json!("Old Osk"), "bad-name"),
        ("/characters/0/mood", json!("glum"), "wrong-type"),
        ("/characters/0/beliefs/2", json!("Paid(Fare = False"), "bad-belief"),
        ("/characters/0/beliefs/0", json!("Has(Floor) is Osk"), "bad-belief"),
        ("/world/0/event", json!("Speak(*, [ns], [s], [t])"), "bad-value"),
        ("/world/0/effects/1/value", json!("[t"), "bad-name"),
        ("/dialogue/2/from", json!("Ask ing"), "bad-name"),
        ("/dialogue/0", json!(7), "wrong-type"),
        ("/player", json!("Zed"), "unknown-character"),
        ("/fatima", Value::Null, "missing-key"),
    ] {
        let problems = reviewed(
            "one-error",
            &edited(&[("/rules/1/decisions", doubtful.clone()), (place, value)]),
        );
        assert_eq!(codes(&problems, Severity::Error), [code], "{place}: {problems}");
        let warnings = codes(&problems, Severity::Warning);
        assert_eq!(warnings, ["unbound-variable", "unwritten-belief"], "{place}: {problems}");
    }
}

#[test]
fn findings_after_a_faulty_item_keep_their_places() {
    let conditions = json!(["Mood(SELF) is low", "Tide(Rivr) = Rising", "[n] > 1"]);
    let document: Document =
        serde_json::from_value(edited(&[("/rules/0/decisions/1/conditions", conditions)])).unwrap();
    let found = review(Loader::new().draft_document(document));
    assert!(found.loaded.is_none());
    for (position, code) in
        ["bad-condition", "unwritten-belief", "unbound-variable"].into_iter().enumerate()
    {
        let problem =
            found.problems.iter().find(|problem| problem.diagnostic.code == code).unwrap();
        assert_eq!(
            problem.diagnostic.place.as_str(),
            format!("/rules/0/decisions/1/conditions/{position}")
        );
    }
}

#[test]
fn an_error_in_a_toolkit_file_hides_no_warning() {
    let lines = json!([
        { "CurrentState": "Start", "NextState": "Later(", "Utterance": "Where to?" },
        { "CurrentState": "Later", "NextState": "End", "Utterance": "" },
    ]);
    let problems = reviewed(
        "toolkit-error",
        &json!({ "root": { "ScenarioName": "Ferry", "Dialogues": lines } }),
    );
    assert_eq!(codes(&problems, Severity::Error), ["bad-name"], "{problems}");
    assert_eq!(codes(&problems, Severity::Warning), ["empty-line"], "{problems}");
}

#[test]
fn a_hint_fits_the_mistake() {
    for (place, text, words) in [
        (CONDITION, "Tide(River) is not Rising", "`Tide(River) != Rising`"),
        (CONDITION, "Coins(SELF) is greater than 2", "`Coins(SELF) > 2`"),
        (
            CONDITION,
            "Coins(SELF) > 2 AND Paid(Fare) = True",
            r#""Coins(SELF) > 2", "Paid(Fare) = True""#,
        ),
        (CONDITION, "Coins(SELF) > 2 || Paid(Fare) = True", "one rule for each"),
        (CONDITION, "not Paid(Fare)", "`Paid(Fare) = False`"),
        (CONDITION, "0 < Coins(SELF) < 5", r#""0 < Coins(SELF)", "Coins(SELF) < 5""#),
        (CONDITION, "Coins(SELF) + 1 > 2", "`Math(Coins(SELF), Plus, 1)`"),
        (CONDITION, "Coins(SELF) => 2", "write `>=`"),
        (CONDITION, "Tide(River) = \"Rising\"", "no quotes"),
        (CONDITION, "Boat(Osk) = Salt and Pepper", "`Salt_and_Pepper`"),
        ("/characters/1/name", "Aunt Pia", "a name cannot hold a space"),
        ("/characters/1/name", "O'Pia", "`O_Pia`"),
    ] {
        let file = edited(&[(place, text.into())]).to_string();
        let problems = Loader::new().read([("ferry.json", file)]).unwrap_err();
        assert!(problems[0].diagnostic.to_string().contains(words), "{text}: {problems}");
    }
}

#[test]
fn explain_names_the_rules_behind_an_importance() {
    let rules = json!([
        { "name": "passenger", "target": "[p]", "value": 8, "conditions": ["DialogueState([p]) = Start"] },
        { "name": "has paid", "target": "[p]", "value": 20, "conditions": ["Paid(Fare) = True"] },
        { "name": "myself", "target": "Osk", "value": 5 },
    ]);
    let conditions = json!(["DialogueState([t]) = Start", "SI([t]) > 3", "Mood(SELF) > 3"]);
    let file =
        edited(&[("/rules/0/importance", rules), ("/rules/0/decisions/1/conditions", conditions)]);
    let mut scenario = Loader::new().read([("ferry.json", file.to_string())]).unwrap().scenario;
    let reply: Value =
        serde_json::from_str(&scenario.handle_json(r#"{"op": "explain", "who": "Osk"}"#)).unwrap();
    let text = r#"SI(Pia) is 8
  social importance rule "passenger" adds 8
  social importance rule "has paid" needs Paid(Fare) = True; it is False
  social importance rule "myself" is about Osk
"#;
    assert!(reply["text"].as_str().unwrap().contains(text), "{reply:#}");
    let report = &reply["importance"][0];
    assert_eq!((&report["target"], &report["value"]), (&json!("Pia"), &json!(8.0)));
    assert_eq!(report["rules"][0]["added"], 8.0);
    assert_eq!(report["rules"][1]["failed"]["condition"], "Paid(Fare) = True");
}

#[test]
fn what_the_schema_refuses_and_the_format_allows_is_rewritten() {
    let lenient = edited(&[
        ("/timeouts", Value::Null),
        ("/characters/0/attitudes", json!({ "Rain": null })),
        ("/characters/0/Mood", "2".into()),
        ("/rules/0/decisions/0/quantifier", "Universal".into()),
        ("/dialogue/0/id", 12.into()),
    ]);
    let strict = edited(&[
        ("/characters/0/mood", 2.into()),
        ("/rules/0/decisions/0/quantifier", "universal".into()),
        ("/dialogue/0/id", "12".into()),
    ]);
    let loaded = Loader::new().read([("ferry.json", lenient.to_string())]).unwrap();
    assert_eq!(loaded.document, serde_json::from_value::<Document>(strict).unwrap());
}
