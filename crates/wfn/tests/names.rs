//! Reading, printing and comparing names, events and times.

use std::collections::HashSet;

use fatima_wfn::{Event, EventKind, Kind, Name, Time, symbol};

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

#[test]
fn the_papers_names_have_their_kinds() {
    assert_eq!(name("A1").kind(), Kind::Symbol("A1"));
    assert_eq!(name("[target]").kind(), Kind::Variable("target"));
    assert_eq!(name("Color(Sky, Blue)").args(), [name("Sky"), name("Blue")]);
    assert!(!name("Has(John, [x])").is_ground());
    assert_eq!(name("Age(self)").with_self(&name("Sam")).unwrap(), name("Age(Sam)"));
}

#[test]
fn the_papers_events_have_their_fields() {
    let action: Event = "Event(Action-End, Sam, Turn(On), TV)".parse().unwrap();
    assert_eq!(action, Event::action("Sam", "Turn(On)", "TV").unwrap());
    let change: Event = "Event(Property-Change, Sam, State(TV), On)".parse().unwrap();
    assert_eq!(change.kind(), EventKind::PropertyChange);
    assert_eq!((change.what(), change.target()), (&name("State(TV)"), &name("On")));
}

#[test]
fn names_print_in_one_form() {
    for (text, printed) in [
        (" Has( John,[ x ] ) ", "Has(John, [x])"),
        ("30.0", "30"),
        ("-0", "0"),
        ("+.5", "0.5"),
        ("1E3", "1000"),
        ("tRUE", "True"),
        ("Self", "SELF"),
        ("f(-,*)", "f(-, *)"),
        ("NaN", "NaN"),
        ("-inf", "-inf"),
        ("3rd-Floor", "3rd-Floor"),
        ("नमस्ते(太郎)", "नमस्ते(太郎)"),
    ] {
        assert_eq!(name(text).to_string(), printed);
    }
    assert_eq!(format!("{:>7}|", name("F(a)")), "   F(a)|");
}

#[test]
fn case_and_normal_form_do_not_matter() {
    for (a, b) in [
        ("john", "JOHN"),
        ("A_very_long_symbol_indeed", "a_VERY_long_symbol_INDEED"),
        ("[Álvaro]", "[áLVARO]"),
        ("A\u{301}lvaro", "Álvaro"),
        ("Straße", "STRASSE"),
        ("ΟΔΟΣ", "οδος"),
        ("F(30, x)", "f(30.0, X)"),
    ] {
        assert_eq!(HashSet::from([name(a), name(b)]).len(), 1, "{a} and {b}");
        assert!(name(a).cmp(&name(b)).is_eq());
        assert_eq!(name(a).stable_hash(), name(b).stable_hash());
    }
    for (a, b) in [("a", "[a]"), ("1", "1.00001"), ("2", "8"), ("F(a)", "F(a, a)"), ("a_", "a-")] {
        assert_ne!(name(a), name(b));
    }
    assert_eq!(symbol!("Speak"), name("SPEAK"));
}

#[test]
fn the_stable_hash_is_fnv_1a() {
    assert_eq!(name("A").stable_hash(), 0xaf63_dc4c_8601_ec8c);
}

#[test]
fn faults_have_a_column_and_a_hint() {
    for (text, column, message, hint) in [
        ("", 1, "expected a name, found the end", "write `-`"),
        ("Has(Apple", 10, "expected `,` or `)`, found the end", "close every"),
        ("Has(a,)", 7, "expected a name, found `)`", "empty argument"),
        ("Good Deed", 6, "expected the end of the name, found `D`", "join words"),
        ("Él.x", 3, "found `.`", "only letters"),
        ("[x](a)", 1, "cannot start a composed name", "a symbol"),
        ("F([x)", 5, "expected `]`", "looks like"),
        ("F(1e999)", 3, "too large", "identifier"),
        ("76561198000000001", 1, "too large", "identifier"),
    ] {
        let error = text.parse::<Name>().unwrap_err();
        assert_eq!(error.column(), Some(column), "{error}");
        assert!(error.message().contains(message) && error.hint().contains(hint), "{error}");
    }
}

#[test]
fn limits_hold_for_text_and_for_built_names() {
    let nested = |depth| format!("{}x{}", "F(".repeat(depth), ")".repeat(depth));
    let deepest = name(&nested(Name::MAX_DEPTH));
    assert!(Name::compose(name("F"), [deepest]).unwrap_err().message().contains("128 deep"));
    let error = nested(100_000).parse::<Name>().unwrap_err().to_string();
    assert!(error.contains("128 deep") && error.len() < 300, "{error}");

    // Sharing makes this cheap to build, and it would print for ever.
    let doubled = (0..40).try_fold(name("x"), |x, _| Name::compose(name("F"), [x.clone(), x]));
    assert!(doubled.unwrap_err().message().contains("65536 parts"));
    assert!(Name::compose(name("F"), std::iter::repeat(Name::NIL)).is_err());
    assert!("x".repeat(1025).parse::<Name>().is_err());
}

#[test]
fn events_are_ground_and_well_shaped() {
    for text in [
        "Wave",
        "*",
        "Event(Action-End, John, Wave)",
        "Event(Action-Middle, John, Wave, -)",
        "Event(Action-End, [x], Wave, -)",
        "Event(Action-End, John, Say(*), -)",
        "Event(Property-Change, John, Door, Open)",
    ] {
        assert!(text.parse::<Event>().is_err(), "{text}");
    }
}

#[test]
fn frames_add_up_to_whole_ticks() {
    for rate in [24, 30, 50, 60, 72, 90, 120, 144, 165, 240, 360] {
        let frame = Time::from_f64(1.0 / f64::from(rate)).unwrap();
        let end = (0..rate * 3).try_fold(Time::ZERO, |now, _| now.checked_add(frame));
        assert_eq!(end, Some(Time::ticks(3)), "{rate} frames a second");
    }
    let at = |ticks| Time::from_f64(ticks).unwrap();
    assert_eq!(at(2.25).since(at(0.75)), at(1.5));
    assert_eq!(Time::ticks(u64::MAX).checked_add(at(1.0)), None);
    assert!([-1.0, f64::NAN, 2e19].into_iter().all(|bad| Time::from_f64(bad).is_none()));
}
