//! The paper's dialogue table, and the words of a line.

use std::any::Any;

use fatima_dialogue::{Dialogue, Line, register, utterance_id};
use fatima_knowledge_base::{Conditions, KnowledgeBase, Name, Registry, Rng, Solver};

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

fn paper() -> Dialogue {
    let line = |from, to, text| Line::new(from, to, text).unwrap();
    Dialogue::new([
        line("s1", "s2", "What are you doing?"),
        line("s1", "s3", "How are you feeling?"),
        line("s2", "s4", "Nothing special."),
        line("s3", "s4", "I am feeling great."),
        line("s3", "s4", "None of your business.").with_style("Rude").unwrap(),
    ])
}

#[test]
fn valid_dialogue_lists_the_lines_that_fit_in_either_order() {
    let mut registry = Registry::default();
    register(&mut registry).unwrap();
    let mut sam = KnowledgeBase::with_registry("Sam", registry).unwrap();
    sam.tell("DialogueState(John)", "s3").unwrap();
    let dialogue = paper();
    let (state, valid) =
        ("DialogueState([x]) = [cs]", "ValidDialogue([cs], [ns], [m], [s]) = True");
    for order in [[state, valid], [valid, state]] {
        let mind = [&dialogue as &dyn Any];
        let rows = Solver::with_mind(&sam, &mind, Rng::default())
            .query(&Conditions::parse(order).unwrap());
        let styles: Vec<_> =
            rows.unwrap().iter().map(|row| row.get("s").unwrap().clone()).collect();
        assert_eq!(styles, [Name::NIL, name("Rude")]);
    }
}

#[test]
fn validation_finds_unreachable_states_and_ends() {
    let found = paper().validate(&[name("s3")]);
    assert_eq!((found.unreachable, found.ends), (vec![name("s1"), name("s2")], vec![name("s4")]));
    assert_eq!(paper().validate(&[name("Start")]).unreachable.len(), 4);
}

#[test]
fn only_speech_has_lines() {
    let count = |action| paper().lines_for(&name(action)).count();
    assert_eq!(
        ["speak(S1, *, -, -)", "Speak(s3, s4, -, -)", "Shout(s3, s4, -, -)"].map(count),
        [2, 1, 0]
    );
}

#[test]
fn double_brackets_quote_beliefs_and_the_rest_is_text() {
    let text = "[sigh] [[Price(Tea)]] and [[[Price(É)]]], not [[this]] or [[Open(";
    let said =
        Line::new("a", "b", text).unwrap().render(|belief| Ok::<_, ()>(belief.args()[0].clone()));
    assert_eq!(&*said.unwrap(), "[sigh] Tea and [É], not [[this]] or [[Open(");
}

#[test]
fn an_id_ignores_case_and_spaces_and_survives_rewording() {
    // The MD5 of "abc".
    assert_eq!(utterance_id(" A b\nC"), "TTS-900150983CD24FB0D6963F7D28E17F72");
    let line = Line::new("a", "b", "abc").unwrap();
    assert_eq!(line.reworded("xyz").id(), line.id());
    assert!(Line::new("a", "[x]", "").is_err());
}
