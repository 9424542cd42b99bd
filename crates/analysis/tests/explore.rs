//! Exploring, against probabilities worked out by hand.
//!
//! The guard opens in one of two ways, evenly. After `Halt` the player has three choices, and after
//! `Nod` only one. A bribe works on one roll in four; on the other three the guard has no line, and
//! the story stalls. After an insult he paces for ever.
//!
//! Inside = 1/2 + 1/2 × 1/3 + 1/2 × 1/3 × 1/4 = 17/24. Stall = 1/6 × 3/4 = 1/8. Loop = 1/6.

use fatima_analysis::{Explorer, Model, Outcome, Report, StoryTest};
use fatima_formats::Loader;
use fatima_scenario::Scenario;

const GATE: &str = r#"{ "fatima": 1, "name": "<Gate>", "player": "Pat",
  "characters": [
    { "name": "Guard", "rules": ["talk", "guard"], "beliefs": ["Has(Floor) = Guard", "DialogueState(Pat) = Start"] },
    { "name": "Pat", "rules": ["talk"] }
  ],
  "rules": [
    { "name": "talk", "decisions": [{ "action": "Speak([cs], [ns], [m], -)", "target": "[t]",
      "conditions": ["Has(Floor) = SELF", "DialogueState([t]) = [cs]", "ValidDialogue([cs], [ns], [m], -) = True"] }] },
    { "name": "guard",
      "appraisal": [
        { "event": "Event(*, *, Speak(*, *, Insult, *), SELF)", "variables": [{ "desirability": -5 }] },
        { "event": "Event(*, *, Speak(*, *, Ask, *), SELF)", "variables": [{ "desirability": 4 }] },
        { "event": "Event(*, *, Speak(*, *, Bribe, *), SELF)", "conditions": ["Tell(Roll(SELF), Random(0, 4)) = *"] },
        { "name": "singing", "event": "Event(*, *, Sing, *)", "variables": [{ "like": 1 }] }
      ],
      "decisions": [
        { "action": "Speak(Bribed, Inside, -, Sly)", "target": "Pat", "conditions": ["Has(Floor) = SELF", "Roll(SELF) = 0"] },
        { "action": "Pace", "conditions": ["DialogueState(Pat) = Insulted"] }
      ] },
    { "name": "crook", "decisions": [{ "action": "Speak(*, *, Bribe, *)", "target": "Guard" }] }
  ],
  "world": [{ "event": "Event(Action-End, [s], Speak(*, [ns], *, *), [t])", "effects": [
    { "belief": "DialogueState([s])", "value": "[ns]", "observer": "[t]" }, { "belief": "Has(Floor)", "value": "[t]" }] }],
  "dialogue": [
    { "from": "Start", "to": "Halt", "text": "Halt!" },
    { "from": "Start", "to": "Nod", "text": "Evening." },
    { "from": "Nod", "to": "Inside", "text": "Evening..." },
    { "from": "Halt", "to": "Inside", "meaning": "Ask", "text": "Please?" },
    { "from": "Halt", "to": "Bribed", "meaning": "Bribe", "text": "A \"coin\" to you?" },
    { "from": "Halt", "to": "Insulted", "meaning": "Insult", "text": "<script>Oaf</script>" },
    { "from": "Bribed", "to": "Inside", "style": "Sly", "text": "Go on." },
    { "from": "Lost", "to": "Inside", "text": "Unheard." }
  ] }"#;

fn open(text: &str) -> Scenario {
    Loader::new().read([("gate.json", text)]).unwrap().scenario
}

const BY_HAND: [(&str, f64); 7] = [
    ("Start", 1.0),
    ("Halt", 0.5),
    ("Nod", 0.5),
    ("Inside", 17.0 / 24.0),
    ("Bribed", 1.0 / 6.0),
    ("Insulted", 1.0 / 6.0),
    ("Lost", 0.0),
];

fn run(explorer: Explorer) -> Report {
    explorer.run(|_, _| {}).unwrap()
}

#[test]
fn an_exhaustive_search_is_exact() {
    let report = run(Explorer::new(&open(GATE)));
    assert_eq!((report.exhaustive, report.plays), (true, 7));
    let close = |found: f64, expected: f64| (found - expected).abs() < 1e-9;
    assert!(
        BY_HAND.iter().all(|&(state, expected)| close(report.states[state], expected)),
        "{report}"
    );
    let endings = [
        (Outcome::Finished, "Inside", 17.0 / 24.0),
        (Outcome::Repeating, "Insulted", 1.0 / 6.0),
        (Outcome::Stalled, "Bribed", 0.125),
    ];
    assert_eq!(report.endings.len(), endings.len());
    for (found, (outcome, state, expected)) in report.endings.iter().zip(endings) {
        assert!(
            found.outcome == outcome
                && found.state.as_deref() == Some(state)
                && close(found.chance.probability, expected),
            "{report}"
        );
    }
    assert!(
        close(report.emotions["Guard"]["Distress"].probability, 1.0 / 6.0)
            && close(report.lines[6].chance.probability, 1.0 / 24.0)
    );
    assert_eq!(report.lines_never_said().map(|line| &line.text).collect::<Vec<_>>(), ["Unheard."]);
    assert_eq!(
        report.rules_never_fired,
        [
            r#"appraisal rule "singing" in "guard""#,
            r#"decision rule 1 `Speak(*, *, Bribe, *)` in "crook""#
        ]
    );
    // One tick after a mood of +1.2 or -1.5, each in a sixth of the plays.
    assert!(close(report.moods["Guard"][2], -0.3 / 6.0 * 0.5f64.powf(1.0 / 60.0)));
}

#[test]
fn sampling_brackets_the_true_values_and_repeats_itself() {
    let scenario = open(GATE);
    let sample = || run(Explorer::new(&scenario).plays(600).always_sampling());
    let report = sample();
    assert!(!report.exhaustive && report == sample());
    for (state, expected) in BY_HAND {
        let [low, high] = report.state_intervals[state];
        assert!(
            low - 0.01 <= expected && expected <= high + 0.01 && high - low < 0.085,
            "{state}: {report}"
        );
    }
    // Wilson's upper bound for none in n is z² / (n + z²).
    assert!((report.state_intervals["Lost"][1] - 3.8415 / 603.8415).abs() < 1e-6);
    assert!(!run(Explorer::new(&scenario).plays(6)).exhaustive);
}

#[test]
fn each_model_chooses_in_its_own_way() {
    let scenario = open(GATE);
    let worst_mood = Model::Maximising {
        who: "Guard".parse().unwrap(),
        belief: "Math(0, Minus, Mood(SELF))".parse().unwrap(),
    };
    for (model, state, expected) in [
        (Model::Greedy, "Inside", 1.0),
        (worst_mood, "Insulted", 0.5),
        (Model::Character(scenario.rules_of(&[2])), "Bribed", 0.5),
    ] {
        assert_eq!(run(Explorer::new(&scenario).model(model)).states[state], expected);
    }
}

#[test]
fn every_stall_and_loop_comes_with_a_replay_that_passes_as_a_test() {
    let scenario = open(GATE);
    for explorer in [
        Explorer::new(&scenario),
        Explorer::new(&scenario).plays(100).always_sampling(),
        Explorer::new(&scenario).turns(2),
    ] {
        for ending in
            run(explorer).endings.iter().filter(|ending| ending.outcome != Outcome::Finished)
        {
            let problems =
                StoryTest::parse("replay", ending.replay.as_ref().unwrap()).unwrap().run(&scenario);
            assert!(problems.is_empty(), "{problems}");
        }
    }
}

#[test]
fn the_page_is_self_contained_and_keeps_text_as_text() {
    let scenario = open(GATE);
    let page = run(Explorer::new(&scenario)).to_html(scenario.dialogue());
    assert!(
        page.contains("&lt;script&gt;Oaf")
            && page.contains("<h1>&lt;Gate&gt;</h1>")
            && page.contains("70.8%")
    );
    assert!(
        !page.contains("<script") && !page.contains("src=") && page.matches("<svg").count() == 2
    );
}

#[test]
fn a_story_test_says_what_happens_instead() {
    let scenario =
        open(&GATE.replace(r#"{ "from": "Start", "to": "Nod", "text": "Evening." },"#, ""));
    let test = "play Pat\n# Not one of these holds.\nGuard says \"Evening.\"\noffered \"Hello\"\nnot offered \"Ple...\"\n\
        choose Speak(*, *, Insult, *) to Guard\nGuard feels Joy\nGuard does not feel Distress\nGuard believes Mood(SELF) > 0\n\
        Guard does Pace\nends\nchoose \"More\"\nends";
    let problems = StoryTest::parse("gate.story", test).unwrap().run(&scenario);
    let expected = [
        (3, "Guard says \"Halt!\""),
        (4, "\"Please?\""),
        (5, "the choices are"),
        (7, "Guard feels:\n  Distress"),
        (8, "Distress"),
        (9, "needs Mood(SELF) > 0; it is -1.4"),
        (11, "instead it ends repeating"),
        (12, "the story has ended"),
    ];
    assert_eq!(problems.len(), expected.len(), "{problems}");
    for (problem, (line, hint)) in problems.iter().zip(expected) {
        assert!(
            problem.location.as_ref().unwrap().line == line
                && problem.diagnostic.hint.contains(hint),
            "{problems}"
        );
    }
}

#[test]
fn a_malformed_story_test_is_refused_line_by_line() {
    let problems =
        StoryTest::parse("bad.story", "Ann feels Sham\r\nsing\nAnn says \"Hi\nends\nseed 1")
            .unwrap_err();
    let lines: Vec<_> =
        problems.iter().map(|problem| problem.location.as_ref().unwrap().line).collect();
    assert_eq!(
        (lines, problems[0].diagnostic.hint.as_str()),
        (vec![1, 2, 3, 5], "did you mean `Shame`?")
    );
    assert!(
        StoryTest::parse("empty.story", "seed 1")
            .unwrap_err()
            .to_string()
            .contains("expects nothing")
    );
}

#[test]
fn a_story_that_has_been_played_to_its_end_does_not_stall() {
    let script = "player You\ncharacter You\ncharacter Ann\nscene Door\n  Ann: Bye.\n";
    let mut scenario = Loader::new().read([("a.fatima", script)]).unwrap().scenario;
    scenario.step(None).unwrap();
    let report = run(Explorer::new(&scenario));
    assert_eq!(report.endings[0].outcome, Outcome::Finished);
}
