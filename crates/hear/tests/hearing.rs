//! What people type, and what it is taken for.

use std::sync::{Arc, Mutex};

use fatima_hear::{Capture, Choice, Embedder, Error, Listener, Value, Verdict};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Choices are separated by `|`, and the wordings of one by `/`.
fn menu(text: &str) -> Vec<Choice> {
    text.split('|').map(|choice| Choice::new(choice.split('/').map(str::trim))).collect()
}

#[track_caller]
fn takes(choices: &str, cases: &[(&str, Option<usize>)]) {
    for (typed, meant) in cases {
        let heard = Listener::new().hear(&menu(choices), typed).unwrap();
        assert_eq!(heard.choice(), *meant, "{typed}: {heard:?}");
    }
}

#[test]
fn typos_accents_and_case_are_forgiven() {
    let choices = "That loaf, please. | A café crème. | Goodbye. | Yes | Größe ändern";
    takes(choices, &[("LOAF", Some(0)), ("the laof", Some(0)), ("lof pls", Some(0))]);
    takes(choices, &[("cafe creme", Some(1)), ("cafe\u{301}", Some(1)), ("godbye", Some(2))]);
    takes(choices, &[("yse", Some(3)), ("ＹＥＳ", Some(3)), ("GROSSE ANDERN", Some(4))]);
}

#[test]
fn scripts_without_spaces_are_matched_by_their_letters() {
    takes("我要买面包 | 再见 | 厕所在哪里", &[("请问厕所在哪", Some(2)), ("买个面包", Some(0))]);
    takes("パンをください | さようなら", &[("パンが欲しい", Some(0)), ("ﾊﾟﾝ", Some(0))]);
    takes("ขอขนมปัง | ลาก่อน", &[("ขนมปังหน่อย", Some(0))]);
}

#[test]
fn a_refusal_is_never_taken_for_consent() {
    for choices in ["I'll pay. | I won't pay.", "I'll pay you the toll. | I refuse to pay a penny."]
    {
        for refusal in ["I won’t pay", "i wont pay", "I will not pay you", "never paying the toll"]
        {
            let heard = Listener::new().hear(&menu(choices), refusal).unwrap();
            assert_eq!(heard.matches()[0].choice(), 1, "{refusal}: {heard:?}");
        }
        takes(choices, &[("I will pay", Some(0)), ("No, wait, I'll pay", Some(0))]);
    }
    takes("I'll pay. | I won't pay.", &[("no way I'm going to pay", Some(1)), ("pay", Some(0))]);
    takes("I'll pay. | Goodbye.", &[("I won't pay", None)]);
    takes("Ich zahle. | Ich zahle nicht.", &[("das zahle ich nicht", Some(1))]);
    takes("我要付钱 | 我不付钱", &[("我不要付钱", Some(1)), ("我付钱", Some(0))]);
}

#[test]
fn one_figure_is_never_taken_for_another() {
    let quiz = [Choice::new(["3/4", "three quarters"]), Choice::new(["2/6"])];
    let heard = |typed| Listener::new().hear(&quiz, typed).unwrap().choice();
    assert_eq!(["1/4", "4/3", "6/8", "I think 3/8"].map(heard), [None; 4]);
    assert_eq!(["3 / 4", "it is 3/4.", "three quarters"].map(heard), [Some(0); 3]);

    let scale = "-2 | -1 | 0 | 1 | 2";
    takes(
        scale,
        &[("2", Some(4)), ("-2", Some(0)), ("−1", Some(1)), ("+1", Some(3)), ("-3", None)],
    );
    assert_eq!(Listener::indistinct(&menu(scale)), []);

    let offer = "Pay 1,000 coins. | Leave.";
    takes(offer, &[("pay 1000", Some(0)), ("pay the coins", Some(0)), ("pay 3 coins", None)]);
    takes("Wake me at 7. / wake me at 8 | Leave.", &[("wake me at 6", Some(0))]);
}

#[test]
fn it_says_when_nothing_fits_or_two_do() {
    let doors = menu("Open the red door. | Open the turquoise door. | Leave.");
    let verdict = |typed| Listener::new().hear(&doors, typed).unwrap().verdict();
    assert_eq!(verdict("open the door"), Verdict::Ambiguous);
    assert_eq!(verdict("the red one"), Verdict::Understood);
    assert_eq!(verdict("what is for dinner"), Verdict::NothingFits);
    assert_eq!(verdict("  "), Verdict::NothingFits);
    takes("Yes. | yes! | No.", &[("yes", None), ("no", Some(2))]);
    takes("... | Hello.", &[("...", Some(0)), ("", None)]);
    assert_eq!(Listener::new().hear(&[], "hello").unwrap().verdict(), Verdict::NothingFits);
    assert_eq!(Listener::new().hear(&doors, &"a".repeat(1001)), Err(Error::TooLong));
}

fn captured(choices: &[Choice], typed: &str) -> Option<Value> {
    let heard = Listener::new().hear(choices, typed).unwrap();
    heard.choice().and(heard.matches()[0].value().cloned())
}

#[test]
fn numbers_are_read_in_digits_and_in_words() {
    let choices =
        [Choice::new(["It is …"]).capturing(Capture::Number), Choice::new(["I need a hint"])];
    for (typed, number) in [
        ("56", 56.0),
        ("7 times 8 is 56!", 56.0),
        ("um, fifty-six", 56.0),
        ("two hundred and five", 205.0),
        ("a thousand and one", 1001.0),
        ("it is -3", -3.0),
        ("minus four", -4.0),
        ("nine minus four", 4.0),
        ("1,250.5", 1250.5),
        ("2,5", 2.5),
        ("one, two", 2.0),
        ("１２", 12.0),
    ] {
        assert_eq!(captured(&choices, typed), Some(Value::Number(number)), "{typed}");
    }
    let heard = |typed| Listener::new().hear(&choices, typed).unwrap().choice();
    assert_eq!(heard("a hint for this one"), Some(1));
    assert_eq!(heard("it is"), None);
}

#[test]
fn a_name_is_taken_as_it_was_typed() {
    let wordings = ["My name is …", "call me …", "… is my name", "I'm …"];
    let mut choices = [Choice::new(wordings).capturing(Capture::Text), Choice::new(["Go away"])];
    for (typed, name) in [
        ("Hi, my name is Zoë O'Neil.", "Zoë O'Neil"),
        ("just call me Mary Jane, please", "Mary Jane"),
        ("Bo is my name", "Bo"),
        ("i am Will", "Will"),
    ] {
        assert_eq!(captured(&choices, typed), Some(Value::Text(name.into())), "{typed}");
    }
    assert_eq!(captured(&choices, "Zoë"), None);
    choices[0] = Choice::new(["My name is …", "…"]).capturing(Capture::Text);
    assert_eq!(captured(&choices, " Zoë! "), Some(Value::Text("Zoë".into())));
    assert_eq!(Listener::new().hear(&choices, "go away").unwrap().choice(), Some(1));
}

struct Spy(Arc<Mutex<Vec<String>>>, fn(&str) -> Vec<f32>);

impl Embedder for Spy {
    fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>, Error> {
        self.0.lock().unwrap().extend(texts.iter().map(|text| text.to_string()));
        Ok(texts.iter().map(|text| self.1(text)).collect())
    }
}

#[test]
fn a_wording_is_embedded_once_whatever_menus_it_is_in() {
    let asked = Arc::default();
    let listener = Listener::with_embedder(Spy(Arc::clone(&asked), |_| vec![1.0]));
    listener.hear(&menu("a | b"), "x").unwrap();
    listener.clone().hear(&menu("b | c"), "y").unwrap();
    assert_eq!(*asked.lock().unwrap(), ["x", "a", "b", "y", "c"]);
}

#[test]
fn negation_outweighs_an_embedder_that_ignores_it() {
    let listener = Listener::with_embedder(Spy(Arc::default(), |_| vec![1.0]));
    let heard = listener.hear(&menu("I'll pay | I won't pay"), "not paying").unwrap();
    assert_eq!(heard.choice(), Some(1));
}

#[test]
fn unusable_embeddings_are_errors() {
    let vectors: [fn(&str) -> Vec<f32>; 3] =
        [|_| vec![], |_| vec![f32::NAN], |text| vec![1.0; text.len()]];
    for vector in vectors {
        let heard = Listener::with_embedder(Spy(Arc::default(), vector)).hear(&menu("a"), "bb");
        assert!(matches!(heard, Err(Error::Embedding(_))), "{heard:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_ranks_every_choice_once(
        wordings in prop::collection::vec("[a-c'…, 1é不\\-]{0,8}|\\PC{0,8}", 3),
        typed in "[a-c'…, 1é不\\-]{0,12}|\\PC{0,12}",
    ) {
        let choices = [
            Choice::new([&wordings[0]]),
            Choice::new([&wordings[1]]).capturing(Capture::Text),
            Choice::new([&wordings[2]]).capturing(Capture::Number),
        ];
        let heard = Listener::new().hear(&choices, &typed).unwrap();
        let mut ranked: Vec<usize> = heard.matches().iter().map(|one| one.choice()).collect();
        ranked.sort_unstable();
        prop_assert_eq!(ranked, [0, 1, 2]);
        prop_assert!(heard.matches().is_sorted_by(|one, next| one.score() >= next.score()));
        prop_assert!(heard.matches().iter().all(|one| (0.0..=1.0).contains(&one.score())));
    }
}
