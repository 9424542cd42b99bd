//! Translations that go stale, and sheets as translators hand them back.
#![cfg(feature = "sheets")]

use fatima_formats::document::Line;
use fatima_formats::graph::Graph;
use fatima_formats::{Document, Loader, sheet};

const HEADERS: &str = "Current State,Next State,Meaning,Style,Utterance";

fn import(row: &str, more_headers: &str, existing: &[Line]) -> Vec<Line> {
    let csv =
        format!("{HEADERS},Id,Utterance (pt),Utterance (de){more_headers}\nStart,End,,,{row}");
    sheet::read("lines.csv", csv.as_bytes(), existing).unwrap().into_marked_lines()
}

fn stale(lines: &[Line]) -> Vec<&str> {
    lines[0].stale_languages().collect()
}

fn warnings(lines: &[Line]) -> Vec<&'static str> {
    let mut document = Document::new("Shop");
    document.dialogue = lines.to_vec();
    let loaded = Loader::new().read([("shop.json", document.to_json())]).unwrap();
    loaded.warnings.iter().map(|problem| problem.diagnostic.code).collect()
}

#[test]
fn a_translation_is_stale_from_when_the_original_changes_until_it_does() {
    let untranslated = import("Two crowns,price,,", "", &[]);
    let mut lines = import("Two crowns,price,Duas coroas,Zwei Kronen", "", &untranslated);
    assert_eq!(warnings(&lines), [""; 0]);
    assert!(!String::from_utf8(sheet::to_csv(&lines)).unwrap().contains("Stale"));

    lines[0].text = "Three crowns".into();
    assert_eq!(warnings(&lines), ["stale-translation"; 2]);
    let exported = sheet::to_csv(&lines);
    assert!(String::from_utf8_lossy(&exported).trim_end().ends_with("\"pt, de\""));
    assert_eq!(sheet::read("lines.csv", &exported, &lines).unwrap().lines, lines);
    assert_eq!(stale(&sheet::read("lines.csv", &exported, &[]).unwrap().lines), ["pt", "de"]);

    lines[0].translations["de"] = "Drei Kronen".into();
    assert_eq!(stale(&lines), ["pt"]);
    let kept = import("Three crowns,price,Duas coroas,Drei Kronen", "", &lines);
    assert_eq!(stale(&kept), ["pt"]);
    let redone = import("Three crowns,price,Três coroas,Drei Kronen,pt", ",Stale", &kept);
    assert_eq!(stale(&redone), [""; 0]);
    let confirmed = import("Three crowns,price,Duas coroas,Drei Kronen,", ",Stale", &kept);
    assert_eq!(stale(&confirmed), [""; 0]);
}

#[test]
fn a_sheet_that_changes_only_the_original_makes_its_translations_stale() {
    let lines = import("Two crowns,price,Duas coroas,Zwei Kronen", "", &[]);
    assert_eq!(stale(&import("Ten crowns,price,Duas coroas,Zehn Kronen", "", &lines)), ["pt"]);
    assert_eq!(stale(&import("TWO  crowns,price,Duas coroas,Zwei Kronen", "", &lines)), [""; 0]);
}

#[test]
fn a_column_named_for_a_language_is_told_its_header() {
    for (header, tag) in
        [("German", "de"), ("Text in Français", "fr"), ("pt_BR", "pt-BR"), ("Utterance JA", "ja")]
    {
        let csv = format!("{HEADERS},{header}\nStart,End,,,Hello,Hallo");
        let warnings = sheet::read("lines.csv", csv.as_bytes(), &[]).unwrap().warnings;
        let hint = &warnings[0].diagnostic.hint;
        assert!(hint.ends_with(&format!("`Utterance ({tag})`")), "{header}: {hint}");
    }
}

#[test]
fn a_stray_note_gets_a_warning_and_a_line_with_no_states_of_its_own_does_not() {
    let csv = format!("{HEADERS}\n,,,,ask Jo about this\n-,-,-,-,Hm.\n,,Greet,,Hello");
    let warnings = sheet::read("lines.csv", csv.as_bytes(), &[]).unwrap().warnings;
    assert_eq!(warnings.len(), 1);
    assert!(warnings[0].diagnostic.message.contains("E2: `ask Jo about this` has no states"));
}

#[test]
fn labels_for_graphviz_are_short() {
    let state = format!("Long({})", ["Winding"; 5000].join(", "));
    let line = fatima_dialogue::Line::new("Start", &*state, &"word ".repeat(8000)).unwrap();
    let dot = Graph::new(&fatima_dialogue::Dialogue::new([line])).to_dot();
    assert!(dot.len() < 1500 && dot.matches('…').count() == 2, "{dot}");
}
