//! Reading, checking and writing scripts.

mod common;

use common::script::{Reading, loaded};
use fatima::Loader;
use fatima::analysis::review;
use serde_json::Value;

const TAVERN: &str = include_str!("../../../examples/scripts/tavern.fatima");
const START: &str = "player You\ncharacter You\ncharacter Ann\n";

fn json_of(script: &str) -> String {
    loaded(script).document.to_json()
}

/// Each finding of the loader and of `check`, as `code line:column`, and all of them in words.
fn findings(script: &str) -> (Vec<String>, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.fatima");
    std::fs::write(&path, script).unwrap();
    let problems = review(Loader::new().draft_files([path])).problems.to_string();
    let lines: Vec<&str> = problems.lines().collect();
    let found = lines.windows(2).filter_map(|pair| {
        let code = pair[0].split_once('[')?.1.split_once(']')?.0;
        Some(format!("{code} {}", pair[1].split_once("test.fatima:")?.1))
    });
    (found.collect(), problems)
}

#[test]
fn every_example_becomes_a_script_and_comes_back() {
    for json in [
        include_str!("../../../examples/tavern.json"),
        include_str!("../../../examples/overdue.json"),
        include_str!("../../../examples/orchard.json"),
        include_str!("../../../examples/cricket-phobia/bob.json"),
        include_str!("../../../examples/feelings/neighbours.json"),
        include_str!("../../../examples/inventory/market.json"),
        include_str!("life.json"),
        &json_of(TAVERN),
    ] {
        let original = Loader::new().read([("a.json", json)]).unwrap().document;
        let script = original.to_script();
        assert_eq!(fatima::script::Script::parse(&script).formatted().as_ref(), Some(&script));
        // A script names the rule sets that a character in JSON has by default.
        let comparable = |json: String| {
            let mut document: Value = serde_json::from_str(&json).unwrap();
            document.as_object_mut().unwrap().remove("$schema");
            for character in document["characters"].as_array_mut().unwrap() {
                character.as_object_mut().unwrap().remove("rules");
            }
            document
        };
        assert_eq!(comparable(json_of(&script)), comparable(original.to_json()));
    }
}

#[test]
fn a_belief_may_be_held_for_another_as_the_toolkit_writes_it() {
    let script = "character Ann\n  Likes(Bo, Ann) = True for SELF(Bo)\ncharacter Bo";
    assert_eq!(Reading::new(script).ask("Ann", "ToM(Bo, Likes(Bo, Ann))"), "True");
}

#[test]
fn how_a_script_was_saved_changes_nothing() {
    let clean = json_of(TAVERN);
    for saved in [
        format!("\u{feff}{TAVERN}"),
        TAVERN.replace('\n', "\r\n"),
        TAVERN.replace('\n', "\r"),
        TAVERN.replace('\n', "  \t\n"),
        TAVERN.replace('\n', "\n\n"),
        TAVERN.replace("  ", "\t"),
        TAVERN.replace("  ", "\u{a0}\u{a0}"),
        TAVERN.trim_end().to_owned(),
        TAVERN.replace("\nscene ", "\nSCENE ").replace("  when ", "  When "),
    ] {
        assert_eq!(json_of(&saved), clean);
    }
}

#[test]
fn no_word_is_reserved_and_only_tags_are_tags() {
    let play = Reading::new(
        r#"player You
character You
character Scene
  Kind(SELF) = “Mary Jane”
character Or
scene A
  Scene: Sack #5, a#b, \#Not. [[Kind(SELF)]]
  Or to Scene: Note: “this”.
  or Or: Never.
    when Kind(SELF) = 3
  * Well: yes. #Agree"#,
    );
    assert_eq!(play.said, ["Scene: Sack #5, a#b, #Not. Mary Jane", "Or: Note: “this”."]);
    assert_eq!(play.menu(), ["Well: yes."]);
}

#[test]
fn formulas_mean_what_they_say() {
    for (condition, holds) in [
        ("Has(Ring)", true),
        ("not Has(Coin)", true),
        ("not Has(Hat)", true),
        ("Has(Hat) or Has(Ring) and Gold(SELF) = 7", true),
        ("(Has(Ring) or Has(Hat)) and Gold(SELF) = 8", false),
        ("not (Has(Hat) or Has(Ring))", false),
        ("Gold(SELF) - 1 - 2 = 2 * (1 + 1)", true),
        ("Gold(SELF) / 2 > 3.4", true),
        ("Rich(SELF)", true),
        ("not Rich(You)", true),
        (r#"Motto(SELF) = "a, b (c)""#, true),
        (r#"Motto(SELF) = "A, B (C)""#, false),
    ] {
        let play = Reading::new(&format!(
            r#"{START}  Has(Ring)
  Has(Hat) = False
  Gold(SELF) = 7
  Motto(SELF) = "a, b (c)"
define Rich([x]) when Gold([x]) > 5
scene A
  Ann: Yes.
    when {condition}"#
        ));
        assert_eq!(!play.said.is_empty(), holds, "{condition}");
    }
}

#[test]
fn one_mistake_is_one_error_at_its_place_with_a_hint() {
    for (rest, expected, hint) in [
        ("  on Hug fel Joy 3", "bad-statement 4:10", "feel"),
        ("  on Hug feel Joi 3\nsupplied Hug", "4:15", "Joy"),
        ("  mood –2", "bad-value 4:8", "word processor"),
        ("charcter Bo\nscene A\n  Bo: Hello.", "bad-statement 4:1", "character"),
        ("character Bo is Gaurd\nkind Guard", "unknown-kind 4:17", "Guard"),
        ("Ann: One.\nAnn: Two.", "line-outside-scene 4:1", "scene"),
        ("scene A\n  Anne: Hello.", "5:3", "Ann"),
        ("scene A\n  Ann Hello there.\n  Ann: Bye.", "bad-statement 5:3", "`Ann: words`"),
        ("scene A\n  or Ann: Hello.", "bad-alternative 5:3", "or"),
        ("scene A\n  Ann: Hello.\n  go Cellr\nscene Cellar\n  > Dark.", "6:6", "Cellar"),
        ("scene A\n  Ann: Hello.\n    when Gold(SELF) >", "bad-condition 6:", ""),
        ("scene A\n  > Hi.\n    when Fond and A(x) and not B(x)", "6:10", "Fond(SELF)"),
        ("scene A\n  > Hi.\n    when Mood(SELF) is 3", "6:21", "is"),
        ("scene A\n    Ann: One.\n  Ann: Two.", "bad-layout 6:", "indent"),
        ("scene A\n  > One.\nscene a\n  > Two.", "duplicate-scene 6:7", ""),
        ("define A([x]) when B([x])\ndefine B([x]) when A([x])", "bad-define", ""),
        ("character \"Old Tom\"", "bad-value 4:11", "`Old_Tom`"),
        ("scene A\n  \"Ann\": Hello.", "unknown-character 5:3", "name a character"),
        ("scene A\n  or: Hello.", "unknown-character 5:3", "name the speaker"),
        ("scene A\n  goto A", "bad-statement 5:3", "`go Scene`"),
        ("scene A\n  set Gold(You) + 2", "bad-statement 5:17", "`+=`"),
        ("scene A\n  > Hi.\n    when Mood(SELF) < –1", "6:23", "word processor"),
        ("scene A\n  > Hi.\n    when Ann feels Fear", "6:14", "EmotionIntensity"),
        ("  on Hug feel Happy 3\nsupplied Hug", "unknown-emotion 4:15", "mean `Joy`"),
        ("include nowhere.fatima", "4:9", "nowhere.fatima"),
    ] {
        let (found, words) = findings(&format!("{START}{rest}"));
        assert!(matches!(&found[..], [one] if one.contains(expected)), "{found:?}\n{words}");
        assert!(words.contains(hint) && words.contains("help:"), "{words}");
    }
}

#[test]
fn the_rest_is_checked_after_a_mistake() {
    let (found, words) = findings(&format!("{START}  mood much\nscene A\n  ???\n  Anne: Hello."));
    assert_eq!(found.len(), 3, "{words}");
}

#[test]
fn check_finds_what_can_never_happen() {
    for (rest, expected) in [
        ("scene A\n  > One.\nscene B\n  > Two.", "unreachable-scene 6:7"),
        ("scene A\n  Ann: Plain.\n  or Ann: Rude. ~Rude", "unsaid-line 6:"),
        ("scene A\n  Ann: Bye.\n  end\n  Ann: Wait.", "unsaid-line 7:"),
        ("  on Hug feel Joy 3\nscene A\n  Ann: Well?\n  * Hello.", "idle-reaction 4:"),
        (
            "  on Praise feel Joy 3\nscene A\n  Ann: Well?\n  * A. #Praise\n  * B. #Prase",
            "unheeded-meaning 8:",
        ),
    ] {
        let (found, words) = findings(&format!("{START}{rest}"));
        assert!(matches!(&found[..], [one] if one.contains(expected)), "{found:?}\n{words}");
    }
    assert_eq!(findings(&format!("{START}scene A\n  Ann: Well?\n  * A. #Idle")).0, [""; 0]);
}

#[test]
fn check_finds_what_would_silently_do_something_else() {
    let hub = "  on Insult feel Anger 3\ncharacter Bo\nscene A\n  Ann: Well?\n  go Hub\nscene Hub\n  \
               * Fool. #Insult\n  * (Visit Bo.)\n    go B\nscene B\n  Bo: Hello.\n  go Hub";
    let cold = "  speak Cold when Mood(SELF) < 0\nscene A\n  Ann: Hello.\n  Ann: Hm. ~Cold";
    let gold = "  Gold(You) = 1\nscene A\n  set Gold(Yuo) += 2\n  Ann: [[Gold(You)]]";
    for (rest, expected, hint) in [
        (hub, "wrong-listener 10:", "`to Ann`"),
        (cold, "lone-style 7:", "`or`"),
        (gold, "unread-belief 6:7", "`Gold(You)`"),
        ("scene A\n  * Never mind. when Has(Key)", "stray-markup 5:5", "`when`"),
        ("scene A\n  * Hello. (once)", "stray-markup", "`once`"),
        ("scene A\n  * Again. -> A", "stray-markup", "`go A`"),
        ("scene A\n  Ann: Yes? // rewrite", "stray-markup", "comment"),
        ("scene A\n  * Fool. # Insult", "stray-markup", "`#Insult`"),
        ("scene A\n  > You have {Gold(You)}.", "stray-markup", "`[[Gold(You)]]`"),
        ("scene A\n  > You have [Gold(You)].", "stray-markup", "`[[Gold(You)]]`"),
        ("scene A\n  Ann: No.\n    when AttitudeToward(You) < -3", "unknown-value", "-1 to 1"),
        ("scene A\n  Ann: Eek.\n    when Fear(SELF) > 3", "unwritten-belief", "(SELF, Fear)"),
    ] {
        let (found, words) = findings(&format!("{START}{rest}"));
        assert!(matches!(&found[..], [one] if one.contains(expected)), "{found:?}\n{words}");
        assert!(words.contains(hint), "{words}");
    }
    for rest in [
        &hub.replace("#Insult\n", "#Insult\n    to Ann\n"),
        &hub.replace("Hello.\n", "Hello.\n  Ann: Come back.\n"),
        "scene A\n  * [Pay (gladly)] Come when ready (or not), to room # 5 -> https://a.example.",
    ] {
        let (found, words) = findings(&format!("{START}{rest}"));
        assert!(found.is_empty(), "{words}");
    }
}

#[test]
fn includes_are_relative_count_once_and_stay_among_the_given_files() {
    let files = [
        (
            "main.fatima",
            "player You\ninclude parts/a.fatima\ninclude cast.fatima\nscene Door\n  go A",
        ),
        ("parts/a.fatima", "include ../cast.fatima\ninclude ../main.fatima\nscene A\n  Ann: Hi."),
        ("cast.fatima", "character Ann\ncharacter You"),
    ];
    let whole = Loader::new().read(files).unwrap_or_else(|errors| panic!("{errors}"));
    assert_eq!(Reading::new(&whole.document.to_script()).said, ["Ann: Hi."]);
    let outside = Loader::new().read([("main.fatima", "include Cargo.toml")]).unwrap_err();
    assert!(outside.to_string().contains("main.fatima:1:9"), "{outside}");
}

#[test]
fn a_script_that_is_cut_short_or_has_a_line_missing_never_panics_and_errors_have_places() {
    let lines: Vec<&str> = TAVERN.lines().collect();
    for at in 0..lines.len() {
        let half: String = lines[at].chars().take(lines[at].len() * (at % 4) / 4).collect();
        let script = [&lines[..at], &[half.as_str()], &lines[at + 1..]].concat().join("\n");
        if let Err(errors) = Loader::new().read([("test.fatima", script)]) {
            assert!(errors.to_string().contains("--> test.fatima:"), "{errors}");
        }
    }
}
