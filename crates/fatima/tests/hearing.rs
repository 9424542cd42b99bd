//! Typed sentences, from a script through the protocol.

mod common;

use common::ask;
use common::script::open;
use fatima::analysis::{Recorder, StoryTest, check};
use fatima::scenario::Next;
use fatima::{Loader, Scenario, Story};
use serde_json::{Value, json};

const TOLL: &str = r#"
player You
character Guard
  on NotUnderstood feel Anger 4
character You

scene Gate
  Guard: The toll, please.
  * I'll pay.
    like "here is the money"
    in pt: Eu pago.
    Guard: Pass.
  * I won't pay.
    Guard: Then stay.
  * I can offer [[[n]]] coins.
    capture [n] otherwise 1
    set Offer(You) = [n]
    Guard: [[[n] * 2]] would do.
  * My name is [[[name]]].
    capture [name] otherwise "Kim"
    like "call me [name]"
    Guard: Hello, [[[name]]].
  * Anything else #NotUnderstood
    Guard: What?
    or Guard: Enough!
      when Mood(SELF) < -1.5
      end
"#;

fn step(scenario: &mut Scenario) -> Value {
    ask(scenario, json!({"op": "step", "player": "You"}))["deeds"][0]["utterance"].clone()
}

fn at_the_gate() -> Scenario {
    let mut scenario = open(TOLL);
    step(&mut scenario);
    scenario
}

fn say(scenario: &mut Scenario, text: &str) -> Value {
    ask(scenario, json!({"op": "hear", "who": "You", "text": text, "choose": true}))
}

#[test]
fn words_examples_and_translations_are_matched_and_nothing_changes() {
    let mut scenario = at_the_gate();
    let before = scenario.save().to_string();
    for (text, choice) in [("i will pay", 0), ("the mony", 0), ("pago", 0), ("not paying", 1)] {
        let reply = ask(&mut scenario, json!({"op": "hear", "who": "You", "text": text}));
        assert_eq!(
            (&reply["understood"], &reply["matches"][0]["choice"]),
            (&json!(true), &json!(choice))
        );
        assert_eq!(reply["matches"].as_array().unwrap().len(), 4, "the fallback is not on offer");
    }
    assert_eq!(scenario.save().to_string(), before);
    assert!(check(&scenario).is_empty(), "{:?}", check(&scenario));

    let mut translated = Loader::new().language("pt").read([("a.fatima", TOLL)]).unwrap().scenario;
    step(&mut translated);
    assert_eq!(say(&mut translated, "I'll pay")["deeds"][0]["utterance"], "Eu pago.");
}

#[test]
fn a_guard_asks_again_and_loses_patience() {
    let mut scenario = at_the_gate();
    let reply = say(&mut scenario, "lovely weather");
    assert_eq!(reply["events"][0], "Event(Action-End, You, NotUnderstood, Guard)");
    assert_eq!(step(&mut scenario), "What?");
    assert_eq!(scenario.choices("You").unwrap().len(), 4);
    say(&mut scenario, "blah");
    assert_eq!(step(&mut scenario), "Enough!");
    assert_eq!(
        say(&mut scenario, "I'll pay"),
        json!({"ok": true, "matches": [], "understood": false})
    );
}

#[test]
fn without_a_fallback_the_event_happens_and_the_menu_stays() {
    let mut scenario = open(TOLL.split("  * Anything").next().unwrap());
    step(&mut scenario);
    assert_eq!(say(&mut scenario, "blah")["deeds"][0]["action"], "NotUnderstood");
    assert!(scenario.character("Guard").unwrap().mood() < 0.0);
    assert_eq!(say(&mut scenario, "I'll pay")["understood"], true);
}

#[test]
fn a_spectator_never_takes_the_fallback() {
    for seed in 0..40 {
        let mut scenario = open(TOLL);
        scenario.set_seed(seed);
        scenario.step(None).unwrap();
        let chosen = scenario.step(None).unwrap();
        assert!(chosen.iter().find_map(|one| one.deed()).unwrap().utterance.is_some());
    }
}

#[test]
fn captured_values_are_said_set_and_saved() {
    let mut scenario = at_the_gate();
    let offer = ask(&mut scenario, json!({"op": "choices", "who": "You"}));
    assert_eq!(offer["choices"][2]["utterance"], "I can offer … coins.");
    assert_eq!(offer["choices"][3]["value"], r#""Kim""#);

    let mut haggling = scenario.clone();
    assert_eq!(say(&mut haggling, "twenty one")["deeds"][0]["utterance"], "I can offer 21 coins.");
    assert_eq!(
        ask(&mut haggling, json!({"op": "ask", "who": "Guard", "belief": "Offer(You)"}))["value"],
        "21"
    );
    assert_eq!(step(&mut haggling), "42 would do.");

    let mut naming = scenario.clone();
    say(&mut naming, r#"call me Al "[[Mood(SELF)]]" Z"#);
    let mut loaded = open(TOLL);
    loaded.load(&naming.save().to_string().parse().unwrap()).unwrap();
    assert_eq!(step(&mut loaded), r#"Hello, Al "[[Mood(SELF)]]" Z."#);

    let choose = |choice: u32, value: Value| json!({"op": "choose", "who": "You", "choice": choice, "value": value});
    for (request, words) in
        [(choose(3, json!(null)), "My name is Kim."), (choose(3, json!("Bo")), "My name is Bo.")]
    {
        assert_eq!(ask(&mut scenario.clone(), request)["deeds"][0]["utterance"], words);
    }
    for refused in [choose(2, json!("Many")), choose(0, json!("3"))] {
        assert_eq!(ask(&mut scenario, refused)["ok"], false);
    }
}

#[test]
fn a_host_can_give_its_own_embeddings() {
    let mut scenario = at_the_gate();
    let offer = ask(&mut scenario, json!({"op": "choices", "who": "You", "wordings": true}));
    let mut vectors = json!({"over my dead body": [0, 1]});
    let request = |vectors: &Value| json!({"op": "hear", "who": "You", "text": "over my dead body", "embeddings": vectors});
    let refusal = ask(&mut scenario, request(&vectors));
    assert!(refusal["error"].as_str().unwrap().contains("has no vector for"), "{refusal}");

    for (position, choice) in offer["choices"].as_array().unwrap().iter().enumerate() {
        for wording in choice["wordings"].as_array().unwrap() {
            vectors[wording.as_str().unwrap()] =
                if position == 1 { json!([0, 1]) } else { json!([1, 0]) };
        }
    }
    assert_eq!(ask(&mut scenario, request(&vectors))["matches"][0]["choice"], 1);
}

#[test]
fn a_recording_keeps_what_was_chosen_and_not_what_was_typed() {
    let mut story = Story::new(open(TOLL)).played_as("You").unwrap();
    let mut recorder = Recorder::new(&story);
    let mut sentences = ["blah", "call me Mary to Jo with love"].into_iter();
    loop {
        let (happened, next) = story.advance().unwrap();
        recorder.advanced(&story, &happened, &next);
        match next {
            Next::Choose(offered) => {
                let heard = story.scenario().hear("You", sentences.next().unwrap()).unwrap();
                let choice = heard.choice().unwrap();
                recorder.chose(&choice, &offered, &story.choose(&choice).unwrap());
            }
            Next::Continue => {}
            Next::End(_) => break,
        }
    }
    let text = recorder.text();
    assert!(text.contains("choose NotUnderstood\n"), "{text}");
    assert!(text.contains(r#"choose "My name is …." with "Mary to Jo with love""#), "{text}");
    let problems = StoryTest::parse("a.story", text).unwrap().run(&open(TOLL));
    assert!(problems.is_empty(), "{problems}");
}

#[test]
fn a_story_test_can_say_a_sentence() {
    let run = |steps: &str| {
        StoryTest::parse("a.story", &format!("play You\n{steps}"))
            .unwrap()
            .run(&open(TOLL))
            .to_string()
    };
    assert_eq!(
        run(
            "say \"hm\" in vain\nGuard says \"What?\"\nsay \"no paying\"\nGuard says \"Then stay.\""
        ),
        ""
    );
    assert!(run("say \"hm\"").contains("it is not understood"));
    assert!(run("say \"I'll pay\" in vain").contains("it is understood"));
}

#[test]
fn check_finds_choices_that_typing_cannot_reach() {
    let codes = |menu: &str| {
        let script = format!("player You\ncharacter You\n  Gold(You) = 1\nscene A\n{menu}");
        check(&open(&script)).iter().map(|found| found.code).collect::<Vec<_>>()
    };
    assert_eq!(codes("  * I'll go.\n  * Stay.\n    like \"i will GO\""), ["indistinct-choices"]);
    assert_eq!(codes("  * Hi.\n    capture [n] otherwise \"x\""), ["uncaptured-value"]);
    assert_eq!(codes("  * Eh #NotUnderstood"), ["unsaid-line"]);
    assert!(
        codes("  * Buy.\n    when Gold(You) > 0\n  * Buy.\n    when Gold(You) <= 0").is_empty()
    );
}

#[test]
fn a_capture_that_cannot_work_is_an_error_with_its_line() {
    for (beat, expected) in [
        ("  You: Hi.\n    capture [n] otherwise 1", "only a choice"),
        ("  * Hi.\n    capture name otherwise 1", "is no variable"),
        ("  * Hi.\n    capture [n] otherwise Kim", "neither a number nor text"),
        ("  * Hi.\n    capture [n]", "otherwise"),
    ] {
        let script = format!("player You\ncharacter You\nscene A\n{beat}");
        let errors = Loader::new().read([("a.fatima", script)]).unwrap_err().to_string();
        assert!(errors.contains(expected) && errors.contains("--> a.fatima:"), "{errors}");
    }
}
