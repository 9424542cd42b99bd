//! Completion knows the place.

mod common;

use common::{INN, MAIN, at_cursor};

fn offered_in(name: &str, text: &str) -> Vec<String> {
    let (service, cursor) = at_cursor(name, text);
    service.completions(name, cursor).items.into_iter().map(|item| item.text).collect()
}

/// What is offered in some lines that follow the inn.
fn offered(lines: &str) -> Vec<String> {
    offered_in(MAIN, &format!("{INN}{lines}\n"))
}

#[track_caller]
fn assert_offers(lines: &str, wanted: &[&str], unwanted: &[&str]) {
    let all = offered(lines);
    let is_offered = |word: &&str| all.iter().any(|own| own == word);
    assert!(wanted.iter().all(is_offered) && !unwanted.iter().any(is_offered), "{lines}: {all:?}");
}

#[test]
fn each_place_offers_its_own_sort() {
    assert_offers("  |", &["Marta", "Keeper", "go", "set"], &["Door", "character"]);
    assert_offers("  Marta to |", &["You", "Keeper"], &["Door", "Bar"]);
    assert_offers("  go |", &["Door", "Cellar(Keeper)"], &["Marta", "Ale"]);
    assert_offers("  Marta: Well. #|", &["Insult"], &["Curt", "Marta"]);
    assert_offers("  Marta: Well. ~|", &["Curt"], &["Insult"]);
    assert_offers("  set |", &["Pence(You)", "Wants(You)"], &["Door"]);
    assert_offers("  Marta: Hm.\n    when |", &["Poor(You)", "Mood"], &["Door", "Insult"]);
    assert_offers("  Marta: I count [[Pe|", &["Pence(You)"], &[]);
    assert_offers("|", &["character", "scene", "include"], &["Marta", "go"]);
    assert_offers("character Ann is |", &["Host"], &["Marta"]);
    assert_offers("character Ann at |", &["Yard", "Bar"], &["Marta"]);
    assert_offers("character Ann\n  on |", &["Insult"], &["Door"]);
    assert_offers("character Ann\n  on Insult feel |", &["Anger", "Relief"], &["Insult"]);
    assert_offers("character Ann\n  speak |", &["Curt"], &["Anger"]);
}

#[test]
fn the_arguments_of_meta_beliefs_and_changes_are_known() {
    let rule = "character Ann\n  do Wait when";
    assert_offers(&format!("{rule} NeedIntensity(|) > 1"), &["Hunger"], &["Marta"]);
    assert_offers(&format!("{rule} EmotionIntensity(SELF, |"), &["Fear"], &["Marta"]);
    assert_offers(&format!("{rule} PlaceOf(You) = |"), &["Yard"], &["Marta"]);
    assert_offers(&format!("{rule} Clock(|"), &["Hour"], &[]);
    let needs = "character Ann\n  needs\n    consumable Pie gives Energy 900\n   ";
    assert_offers(&format!("{needs} start Consume(|)"), &["Pie"], &["Marta"]);
    assert_offers(&format!("{needs} start |"), &["Consume", "Sleep"], &["Pie"]);
    assert_offers(&format!("{needs} without Hunger, |"), &["Thirst"], &["Pie"]);
}

#[test]
fn a_belief_offers_the_values_that_it_is_known_to_have() {
    assert_eq!(offered("  go Door when Wants(You) = |")[..2], ["Ale", "Bed"]);
    assert_eq!(offered("  set Wants(Marta) = Al|")[0], "Ale");
}

#[test]
fn only_the_variables_of_the_rule_itself_are_offered() {
    let rules = "character Ann\n  do Tip to [s] when Gave([s])\n  do Hug to [t] when";
    assert_eq!(offered(&format!("{rules} Likes([|")), ["[t]"]);
    assert_eq!(offered(&format!("{rules} Gav|")), ["Gave([t])"]);
}

#[test]
fn spoken_words_and_new_names_get_nothing() {
    for lines in ["  Marta: Good day, Ma|", "  * Ma|", "character Ma|", "scene Do|", "  // Ma|"] {
        assert_eq!(offered(lines), [""; 0], "{lines}");
    }
}

#[test]
fn the_whole_word_under_the_cursor_is_replaced_and_nothing_around_it() {
    let text = format!("{INN}  go Door when Pence(Mar|tx) > 1\n");
    let (service, cursor) = at_cursor(MAIN, &text);
    let found = service.completions(MAIN, cursor);
    assert_eq!(&service.text(MAIN).unwrap()[found.range], "Martx");
    assert_eq!(found.items[0].text, "Marta");
    assert_eq!(offered("  go Door when Pen|(You) > 1"), ["Pence"]);
}

#[test]
fn json_that_is_cut_short_has_keys_and_values() {
    let start =
        r#"{"fatima": 2, "characters": [{"name": "Ann", "beliefs": ["Wants(Bob) = Ale"]}],"#;
    let offered = |rest: &str| offered_in("a.json", &format!("{start} {rest}"));
    assert_eq!(offered(r#""dial|"#), ["dialogue"]);
    assert_eq!(offered(r#""player": "A|"#), ["Ann"]);
    assert_eq!(offered(r#""semantics": "t|""#), ["toolkit"]);
    assert_eq!(offered(r#""world": [{"conditions": ["Wants([t]) = Al|"]}]}"#), ["Ale"]);
    let line = r#"{"from": "Start", "to": "Offended", "text": "Hm"}"#;
    assert_eq!(offered(&format!(r#""dialogue": [{line}, {{"from": "Of|"#)), ["Offended"]);
    assert_eq!(offered(&format!(r#""dialogue": [{line}, {{"from": "End|"#)), [""; 0]);
}
