//! Hover, definitions, references, the outline, colours and formatting.

mod common;

use common::{INN, MAIN, STORIES, files_of, seeded, service, service_of};
use fatima_language_service::{Service, Sort, Span};
use proptest::prelude::*;

fn hover(before: &str) -> String {
    let hover = service(&[(MAIN, INN)]).hover(MAIN, INN.find(before).unwrap() + 1);
    hover.map(|(_, text)| text).unwrap_or_default()
}

/// The file and the line of each span.
fn lines(service: &Service, spans: &[Span]) -> Vec<String> {
    let line =
        |span: &Span| service.text(&span.file).unwrap()[..span.range.start].split('\n').count();
    spans.iter().map(|span| format!("{}:{}", span.file, line(span))).collect()
}

#[test]
fn hover_says_what_a_word_is() {
    assert!(hover("Mood").starts_with("`Mood(who)`\n\n"), "{}", hover("Mood"));
    assert!(
        hover("Wants").starts_with("The belief `Wants`, named 2 times. Its values include `Ale`")
    );
    assert!(
        hover("Cellar")
            .ends_with("```fatima\nscene Cellar(Keeper)\n  Keeper: Mind the Door. ~Curt\n```")
    );
    assert!(hover("player").len() > 20);
    assert_eq!(hover("hovel"), "");
}

#[test]
fn hover_on_an_appraisal_rule_gives_its_emotions() {
    let json = r#"{"fatima": 2, "rules": [{"name": "a", "appraisal": [{
        "event": "Event(Action-End, [s], Hit, SELF)",
        "variables": [{"desirability": -4}, {"praiseworthiness": -4}]
    }]}]}"#;
    let (_, text) =
        service(&[("a.json", json)]).hover("a.json", json.find("Hit").unwrap()).unwrap();
    assert!(text.contains("this rule causes") && text.contains("**Anger** 4"), "{text}");
    assert!(hover("Anger").starts_with("`Anger`\n\n"));
}

#[test]
fn definitions_and_references_cross_files_and_tell_namesakes_apart() {
    let main =
        "include more/cellar.fatima\ncharacter Ann\n  Drink(Ann) = Ale\nscene Door\n  go Ale\n";
    let cellar = "scene Ale\n  Ann: Ale!\n  go Ale when Drink(Ann) = Ale\n";
    let service = service(&[(MAIN, main), ("more/cellar.fatima", cellar)]);
    let (drink, scene) = (main.find("Ale").unwrap(), main.rfind("Ale").unwrap());
    assert_eq!(lines(&service, &service.definitions(MAIN, scene)), ["more/cellar.fatima:1"]);
    assert_eq!(
        lines(&service, &service.references(MAIN, scene)),
        ["a.fatima:5", "more/cellar.fatima:1", "more/cellar.fatima:3"]
    );
    assert_eq!(
        lines(&service, &service.references(MAIN, drink)),
        ["a.fatima:3", "more/cellar.fatima:3"]
    );
    assert_eq!(lines(&service, &service.definitions(MAIN, 10)), ["more/cellar.fatima:1"]);
    assert_eq!(service.main_file("more/cellar.fatima"), MAIN);
}

#[test]
fn the_outline_has_rules_and_choices_under_their_holders() {
    let outline = service(&[(MAIN, INN)]).outline(MAIN);
    let [.., marta, _, door, _] = &outline[..] else { panic!("{outline:?}") };
    assert_eq!(
        (marta.title.as_str(), marta.sort),
        ("character Marta is Host at Bar", Sort::Character)
    );
    let choices: Vec<&str> = door.parts.iter().map(|part| part.title.as_str()).collect();
    assert_eq!(choices, ["* What a hovel. #Insult", "* Good day."]);
    assert!(INN[door.range.clone()].ends_with("Poor(You)"));
}

#[test]
fn colours_follow_what_a_word_names() {
    let colours = service(&[(MAIN, INN)]).colours(MAIN);
    let sort_at = |text: &str| {
        let start = INN.find(text).unwrap();
        colours.iter().find(|(range, _)| range.start == start).map(|(_, sort)| *sort)
    };
    for (text, sort) in [
        ("kind", Sort::Keyword),
        ("Host at", Sort::Kind),
        ("Marta)", Sort::Character),
        ("Bar\n  P", Sort::Place),
        ("Mood", Sort::MetaBelief),
        ("Pence(You)]]", Sort::Belief),
        ("Keeper:", Sort::Variable),
        ("Anger", Sort::Emotion),
    ] {
        assert_eq!(sort_at(text), Some(sort), "{text}");
    }
    assert_eq!(sort_at("Marta."), None);
}

#[test]
fn formatting_loses_nothing() {
    let format = |name, text| service(&[(name, text)]).format(name);
    assert_eq!(format(MAIN, "scene  A\n\tAnn:  Hi.").unwrap(), "scene A\n  Ann: Hi.\n");
    assert!(format("a.json", r#"{"fatima":2}"#).unwrap().contains(r#""fatima": 2"#));
    assert_eq!(format("a.json", r#"{"fatima":2,"name":"a","name":"b"}"#), None);
    assert_eq!(format("a.json", "{\"fatima\":2 // the newest\n}"), None);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_question_about_half_written_text_has_an_answer_that_fits_it(
        story in prop::sample::select(&STORIES[..]),
        cuts in prop::collection::vec((any::<prop::sample::Index>(), 0..40_usize, "[\\[\\](){}\"\\\\:#~*=, \n\r\té😀x]{0,4}"), 1..12),
    ) {
        let mut files = files_of(story);
        let (name, text) = &mut files[0];
        let mut cursors = Vec::new();
        for (at, length, typed) in cuts {
            let boundary = |at: usize| (0..=at).rfind(|&at| text.is_char_boundary(at)).unwrap();
            let start = boundary(at.index(text.len()));
            let end = boundary(start + length);
            text.replace_range(start..end, &typed);
            cursors.push(start + typed.len());
        }
        let (name, text) = (name.clone(), text.clone());
        let service = service_of(&files);
        let fits = |span: &Span| service.text(&span.file).unwrap().get(span.range.clone()).is_some();
        for finding in service.findings(&name) {
            prop_assert!(fits(&finding.span) && finding.fix.iter().all(|fix| fits(&fix.span)));
        }
        let colours = service.colours(&name);
        prop_assert!(colours.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start));
        prop_assert!(service.outline(&name).iter().all(|part| text.get(part.range.clone()).is_some()));
        for cursor in cursors {
            prop_assert!(text.get(service.completions(&name, cursor).range).is_some());
            prop_assert!(service.hover(&name, cursor).iter().all(|(span, _)| fits(span)));
            prop_assert!(service.rename(&name, cursor, "Zed").iter().flatten().all(|edit| fits(&edit.span)));
        }
    }
}
