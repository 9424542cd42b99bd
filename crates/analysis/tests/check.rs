//! One small scenario for each code that `check` gives, and near misses that must stay silent.

use std::path::Path;

use fatima_analysis::check;
use fatima_formats::Loader;
use fatima_knowledge_base::{Diagnostic, Severity};
use serde_json::{Value, json};

/// Checks Ann, Robert and a rule set that both use. `parts` holds keys of the scenario, of the rule
/// set, and Ann's `beliefs` and `goals`.
fn found(parts: &Value) -> Vec<Diagnostic> {
    let mut document = json!({
        "fatima": 1,
        "characters": [{ "name": "Ann" }, { "name": "Robert" }],
        "rules": [{ "name": "all" }],
    });
    for (key, value) in parts.as_object().unwrap() {
        let owner = match key.as_str() {
            "appraisal" | "decisions" | "importance" | "exchanges" => &mut document["rules"][0],
            "beliefs" | "goals" => &mut document["characters"][0],
            _ => &mut document,
        };
        owner[key] = value.clone();
    }
    check(&Loader::new().read([("test.json", document.to_string())]).unwrap().scenario)
}

fn with(mut parts: Value, key: &str, value: Value) -> Value {
    parts[key] = value;
    parts
}

fn asking(conditions: &[&str]) -> Value {
    json!({ "decisions": [{ "action": "Wave", "conditions": conditions }] })
}

fn knowing(beliefs: &[&str], conditions: &[&str]) -> Value {
    with(asking(conditions), "beliefs", json!(beliefs))
}

fn effect(belief: &str, value: &str) -> Value {
    let effects = json!([{ "belief": belief, "value": value }]);
    json!([{ "event": "Event(Action-End, [s], Push, [t])", "effects": effects }])
}

fn lines(edges: &[(&str, &str)]) -> Value {
    let line = |(from, to): &(&str, &str)| json!({ "from": from, "to": to, "text": "Well." });
    json!({ "dialogue": edges.iter().map(line).collect::<Value>() })
}

fn judging(variable: Value) -> Value {
    json!({ "appraisal": [{ "event": "Event(Action-End, *, Push, *)", "variables": [variable] }] })
}

/// Rules that each set the desirability, on an action's subject, name and target.
fn desiring(rules: &[(&str, &[&str])]) -> Value {
    let rule = |(fields, conditions): &(&str, &[&str])| {
        let event = format!("Event(Action-End, {fields})");
        json!({ "event": event, "conditions": conditions, "variables": [{ "desirability": 1 }] })
    };
    json!({ "appraisal": rules.iter().map(rule).collect::<Value>() })
}

fn toolkit(fields: &str, conditions: &[&str]) -> Value {
    with(desiring(&[(fields, conditions)]), "semantics", json!("toolkit"))
}

fn flirting(parts: Value) -> Value {
    with(
        parts,
        "exchanges",
        json!([{ "name": "Flirt", "target": "[t]", "steps": ["Open", "Reply"] }]),
    )
}

fn valuing(target: &str, conditions: &[&str]) -> Value {
    json!({ "importance": [{ "target": target, "value": 5, "conditions": conditions }] })
}

const CONDITION: &str = "/rules/0/decisions/0/conditions/0";
const TARGET: &str = "/rules/0/appraisal/0/variables/0/target";
const EVENT: &str = "/rules/0/appraisal/0/event";
const SECOND: &str = "/rules/0/appraisal/1/variables/0";

#[test]
fn each_mistake_has_its_code_place_and_hint() {
    let goals = json!([{ "name": "Survive", "significance": 5, "likelihood": 0.5 }]);
    let meaning =
        json!([{ "from": "Start", "to": "Start", "meaning": "SE(Flirt, Replay)", "text": "Oh." }]);
    let mut unseen = effect("State(Door)", "Open");
    unseen[0]["effects"][0]["observer"] = json!("Zoe");
    let table = [
        (lines(&[("Start", "Bye")]), "end-states", "/dialogue/0/to", "add a line from it"),
        (
            lines(&[("Start", "Start"), ("B", "C"), ("A", "B")]),
            "unreachable-state",
            "/dialogue/2/from",
            "leads there",
        ),
        (lines(&[("A", "B"), ("B", "A")]), "unreachable-state", "/dialogue/0/from", "leads there"),
        (
            knowing(&["Has(Floor) = Ann"], &["Has(Flor) = SELF"]),
            "unwritten-belief",
            CONDITION,
            "did you mean `Has(Floor)`?",
        ),
        (
            knowing(&["Hunger(Ann) = 1"], &["ToM(Robert, Hungr(SELF)) > 0"]),
            "unwritten-belief",
            CONDITION,
            "`Hunger(SELF)`?",
        ),
        (
            knowing(&["Age(Ann) = 1"], &["Age(Ann, Now) > 0"]),
            "unwritten-belief",
            CONDITION,
            "`Age(Ann)`?",
        ),
        (asking(&["Mod(SELF) > 0"]), "unwritten-belief", CONDITION, "`Mood(SELF)`?"),
        (
            asking(&["Math(Ask(Coins([x])), Plus, 1) > 2"]),
            "unwritten-belief",
            CONDITION,
            "list `Coins(*)` under `supplied`",
        ),
        (
            knowing(&["Lit(Room1) = True"], &["Lit(Room2) = True"]),
            "unwritten-belief",
            CONDITION,
            "give it to a character",
        ),
        (asking(&["Trick(Score) > 0"]), "unwritten-belief", CONDITION, "give it to a character"),
        (
            json!({ "world": effect("Mine(Gold)", "Price(Gold)") }),
            "unwritten-belief",
            "/world/0/effects/0/value",
            "`Price(Gold)`",
        ),
        (
            knowing(&["Has(Floor) = Ann"], &["Has(Floor) = SELF"]),
            "floor-never-passed",
            CONDITION,
            "add a world rule",
        ),
        (
            judging(json!({ "praiseworthiness": 1, "target": "Robrt" })),
            "unknown-target",
            TARGET,
            "did you mean `Robert`?",
        ),
        (
            json!({ "decisions": [{ "action": "Wave", "target": "Roberd" }] }),
            "unknown-target",
            "/rules/0/decisions/0/target",
            "`Robert`?",
        ),
        (asking(&["Mood(Zoe) > 0"]), "unknown-target", CONDITION, "the cast is `Ann`, `Robert`"),
        (
            json!({ "world": unseen }),
            "unknown-target",
            "/world/0/effects/0/observer",
            "`IsAgent(Zoe)`",
        ),
        (
            with(judging(json!({ "goal_probability": 0.1, "target": "Survve" })), "goals", goals),
            "unknown-goal",
            TARGET,
            "`Survive`?",
        ),
        (asking(&["GoalLikelihood(Win) > 0"]), "unknown-goal", CONDITION, "`goals`"),
        (asking(&["EmotionIntensity(SELF, Angr) > 0"]), "unknown-emotion", CONDITION, "`Anger`?"),
        (asking(&["Sad = StrongestEmotion(SELF)"]), "unknown-emotion", CONDITION, "use one of"),
        (
            asking(&["StrongestWellBeingEmotion(SELF) = Anger"]),
            "unknown-emotion",
            CONDITION,
            "Distress",
        ),
        (
            flirting(asking(&["SE(Flirtt, [t], [s], *) > 0"])),
            "unknown-exchange",
            CONDITION,
            "`Flirt`?",
        ),
        (
            flirting(asking(&["Volition(Flirt, Finish, [t], *) > 0"])),
            "unknown-step",
            CONDITION,
            "`Open`, `Reply`",
        ),
        (
            flirting(json!({ "dialogue": meaning })),
            "unknown-step",
            "/dialogue/0/meaning",
            "`Reply`?",
        ),
        (
            desiring(&[("[s], Give([x]), *", &[]), ("*, Give(Rose), [s]", &[])]),
            "overwritten-appraisal",
            SECOND,
            "do not add up",
        ),
        (
            desiring(&[("*, Pay([n]), *", &["[n] > 1"]), ("*, Pay([m]), *", &["[m] < 2"])]),
            "overwritten-appraisal",
            SECOND,
            "do not add up",
        ),
        (toolkit("[s], Say(*, Rude), *", &[]), "revived-rule", EVENT, "feel more"),
        (toolkit("[s], Push, Ann", &[]), "revived-rule", EVENT, "feel more"),
        (
            toolkit("*, Push, [t]", &["[t] = SELF"]),
            "revived-rule",
            "/rules/0/appraisal/0/conditions/0",
            "feel more",
        ),
        (
            with(
                toolkit("*, Speak(*, *, [m], *), *", &[]),
                "dialogue",
                lines(&[("Start", "Start")])["dialogue"].take(),
            ),
            "revived-rule",
            EVENT,
            "feel more",
        ),
        (
            valuing("[t]", &["Mood(SELF) > 0", "SI([t]) > 3"]),
            "endless-importance",
            "/rules/0/importance/0/conditions/1",
            "test the beliefs",
        ),
        (
            valuing("[t]", &["IsAgent([s]) = True"]),
            "unused-target",
            "/rules/0/importance/0/target",
            "if `[s]` is whom",
        ),
        (
            valuing("[t]", &["SI(Robert) > 3"]),
            "endless-importance",
            "/rules/0/importance/0/conditions/0",
            "test the beliefs",
        ),
        (
            json!({ "characters": [{ "name": "Ann", "rules": [] }] }),
            "unused-rule-set",
            "/rules/0/name",
            "or remove it",
        ),
    ];
    for (parts, code, place, hint) in table {
        let found = found(&parts);
        let [one] = &found[..] else { panic!("{parts} gave {found:#?}") };
        assert_eq!((one.code, one.place.as_str()), (code, place), "{parts}");
        assert!(one.hint.contains(hint), "{parts} gave {one}");
        let is_note = ["end-states", "revived-rule"].contains(&code);
        assert_eq!(one.severity, if is_note { Severity::Note } else { Severity::Warning });
    }
}

#[test]
fn near_misses_are_silent() {
    let aside = || lines(&[("Start", "Start"), ("Aside", "Start")]);
    let floor = || knowing(&["Has(Floor) = Ann"], &["Has(Floor) = SELF"]);
    let timeout = json!([{ "belief": "Has(Floor)", "after": 3, "effects": [{ "belief": "Has(Floor)", "value": "[other]" }] }]);
    let kinds = json!([{ "name": "Ann", "beliefs": ["Is(Kind) = True"] }, { "name": "Robert", "beliefs": ["Is(Sour) = True"] }]);
    let gift = json!([{ "from": "Start", "to": "Start", "meaning": "Gift", "text": "Here." }]);
    let table = [
        with(aside(), "beliefs", json!(["DialogueState(Robert) = Aside"])),
        with(aside(), "world", effect("DialogueState([s])", "Aside")),
        with(aside(), "decisions", json!([{ "action": "Speak(Aside, Start, -, -)" }])),
        with(aside(), "supplied", json!(["DialogueState(*)"])),
        with(asking(&["Weather(Town) = Rain"]), "supplied", json!(["Weather(*)"])),
        with(
            asking(&["ToM(Robert, Pushed(Ann)) = True"]),
            "world",
            effect("ToM([s], Pushed([t]))", "True"),
        ),
        asking(&["Tell(Seen(Door), True) = True", "Seen([x]) = True"]),
        knowing(&["Depth(0) = Calm"], &["Depth(Mood(SELF)) = Calm"]),
        knowing(&["Said(Greet(Ann)) = True"], &["Said(Greet(SELF)) = True"]),
        asking(&["EventId(Action-End, *, Give(Rose), *) > 0"]),
        with(floor(), "world", effect("Has(Floor)", "[t]")),
        with(floor(), "timeouts", timeout),
        json!({ "decisions": [{ "action": "Walk", "target": "Home" }] }),
        json!({ "decisions": [{ "action": "Oil", "target": "Robot" }], "beliefs": ["Rusty(Robot) = True"] }),
        judging(json!({ "like": 2, "target": "Cake" })),
        with(asking(&["Mood(Zoe) > 0"]), "supplied", json!(["IsAgent(Zoe)"])),
        asking(&["StrongestEmotion(SELF) = [e]", "EmotionIntensity(SELF, fears-confirmed) > 0"]),
        flirting(asking(&["SE(Flirt, [t], Reply, *) > 0"])),
        desiring(&[("*, Give(Rose), *", &[]), ("*, Give(Stone), *", &[])]),
        desiring(&[("*, Pay([n]), *", &["[n] > 1"]), ("*, Pay([m]), *", &["1 >= [m]"])]),
        desiring(&[
            ("*, Push, *", &["Mood(SELF) = [m]", "[m] > 0"]),
            ("*, Push, *", &["Mood(SELF) < 0"]),
        ]),
        desiring(&[("SELF, Push, *", &[]), ("[s], Push, *", &["[s] != SELF"])]),
        desiring(&[("SELF, Push, *", &[]), ("*, Push, SELF", &[])]),
        with(
            desiring(&[("*, Push, *", &["Is(Kind) = True"]), ("*, Push, *", &["Is(Sour) = True"])]),
            "characters",
            kinds,
        ),
        with(
            desiring(&[("*, Speak(*, *, Gift, *), *", &[]), ("*, Speak(*, *, *, Bold), *", &[])]),
            "dialogue",
            gift,
        ),
        desiring(&[("[s], Say(*, Rude), Ann", &[])]),
        toolkit("*, Say(*, Rude), Ann", &[]),
        toolkit("[s], Say([x], *), SELF", &[]),
        valuing("Ann", &["SI(Robert) > 3"]),
        valuing("[t]", &["[t] != Robert", "SI(Robert) > 3"]),
    ];
    for parts in table {
        assert_eq!(found(&parts), [], "{parts}");
    }
}

#[test]
fn a_misspelt_state_points_at_its_twin() {
    let found = found(&lines(&[("Start", "Order"), ("Ordre", "Paid"), ("Paid", "Start")]));
    assert_eq!(found[1].message, "the state `Ordre` cannot be reached, nor 1 state after it");
    assert!(found[1].hint.starts_with("did you mean `Order`"), "{found:?}");
}

#[test]
fn thousands_of_findings_with_few_causes_make_few_diagnostics() {
    let each = |item: fn(usize) -> Value| (0..3000).map(item).collect::<Value>();
    let found = found(&json!({
        "beliefs": each(|n| json!(format!("Stock(Item{n}) = 1"))),
        "decisions": each(|n| json!({
            "action": "Wave",
            "target": "Robrt",
            "conditions": [format!("Stock(Item{n}) > 0"), format!("Sensor{n}(Door) = On")],
        })),
        "appraisal": each(|_| json!({
            "event": "Event(Action-End, *, Push, *)",
            "variables": [{ "desirability": 1 }],
        })),
        "dialogue": each(|n| json!({ "from": format!("S{n}"), "to": "Start", "text": "Hm." })),
    }));
    let codes: Vec<&str> = found.iter().map(|found| found.code).collect();
    let expected =
        "end-states unreachable-state unwritten-belief unknown-target overwritten-appraisal";
    assert_eq!(codes.join(" "), expected);
    assert!(found[3].message.ends_with("(and in 2999 other places)"), "{}", found[3]);
}

#[test]
fn the_examples_and_the_starter_are_clean() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let examples = root.join("examples").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        examples.filter(|path| path.extension().is_some_and(|kind| kind == "json")).collect();
    assert!(!paths.is_empty());
    paths.push(root.join("crates/cli/src/starter.json"));
    for path in paths {
        let loaded = Loader::new().open([&path]).unwrap();
        let found = check(&loaded.scenario).into_iter();
        let doubts = loaded.locate(found.filter(|found| found.severity != Severity::Note));
        assert!(loaded.warnings.is_empty() && doubts.is_empty(), "{}{doubts}", loaded.warnings);
    }
}

#[test]
fn one_slip_in_the_starter_gives_one_warning() {
    let starter = include_str!("../../cli/src/starter.json");
    for (right, wrong, code, place, hint) in [
        ("= Start", "= Strat", "unknown-state", "/characters/0/beliefs/1", "`Start`?"),
        (
            "*, Compliment",
            "*, Complement",
            "unheard-speech",
            "/rules/1/appraisal/0/event",
            "`Compliment`?",
        ),
        (
            "*, *, Compliment",
            "*, Compliment",
            "unheard-speech",
            "/rules/1/appraisal/0/event",
            "Speak(from",
        ),
        (
            r#""style": "Rude""#,
            r#""style": "Rud""#,
            "unspeakable-line",
            "/dialogue/4/style",
            "`Rude`?",
        ),
        ("the ducks", "[[Bad name(]]", "bad-quote", "/dialogue/4/text", "composed name"),
        (
            "= Start",
            r#"= Start", "Has(Floor) = Player"#,
            "duplicate-belief",
            "/characters/0/beliefs/2",
            "later",
        ),
        (
            r#""name": "Player""#,
            r#""name": "Player", "offstage": true"#,
            "player-offstage",
            "/characters/1/offstage",
            "away",
        ),
    ] {
        let loaded = Loader::new().read([("a.json", starter.replace(right, wrong))]).unwrap();
        let mut found = check(&loaded.scenario);
        found.retain(|one| one.severity == Severity::Warning);
        assert_eq!(
            found.iter().map(|one| (one.code, one.place.as_str())).collect::<Vec<_>>(),
            [(code, place)]
        );
        assert!(found[0].hint.contains(hint), "{}", found[0]);
    }
}
