//! `BestAction`, from a scenario file with no code.

use fatima::{Loader, Scenario};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// The orchard, after some edits to its text.
fn orchard(edits: &[(&str, &str)]) -> Outcome<Scenario> {
    let mut file = include_str!("../../../examples/orchard.json").to_owned();
    for (old, new) in edits {
        assert!(file.contains(old), "the file has no `{old}`");
        file = file.replace(old, new);
    }
    Ok(Loader::new().read([("orchard.json", file)])?.scenario)
}

fn choice(edits: &[(&str, &str)]) -> Outcome<String> {
    let best = orchard(edits)?.character_mut("Ann")?.decide()?.remove(0);
    assert_eq!(best.utility, 2.0, "the search gave no answer");
    Ok(format!("{} {}", best.action, best.target))
}

#[test]
fn a_character_plans_and_keeps_nothing_that_it_imagined() -> Outcome {
    let mut scenario = orchard(&[])?;
    assert_eq!(scenario.definition().lint(scenario.registry()), []);
    let ann = scenario.character_mut("Ann")?;
    ann.decide()?;
    assert_eq!((ann.ask("Apples(SELF)")?, ann.state().record.iter().count()), (Some(0.into()), 0));
    for _ in 0..3 {
        scenario.step(None)?;
    }
    assert_eq!(scenario.character_mut("Ann")?.ask("Apples(SELF)")?, Some(10.into()));
    Ok(())
}

#[test]
fn it_sees_as_far_as_its_depth_and_only_what_it_would_perceive() -> Outcome {
    assert_eq!(choice(&[])?, "Fetch Ladder");
    assert_eq!(choice(&[("100, 3", "100, 1")])?, "Gather Windfall");
    for (more, expected) in [
        (r#""after": 1"#, "Fetch Ladder"),
        (r#""after": 4"#, "Gather Windfall"),
        (r#""observer": "Bo""#, "Gather Windfall"),
    ] {
        assert_eq!(choice(&[(r#""Tree" }"#, &format!(r#""Tree", {more} }}"#))])?, expected);
    }
    Ok(())
}

#[test]
fn meta_beliefs_in_the_goal_are_asked_in_the_imagined_future() -> Outcome {
    let fear = r#""appraisal": [{ "event": "Event(Action-End, SELF, *, Ladder)",
        "variables": [{ "desirability": -8 }] }], "decisions""#;
    let goal = "Math(Apples(SELF), Plus, Math(Mood(SELF), Times, 10)),";
    assert_eq!(choice(&[("Apples(SELF),", goal)])?, "Fetch Ladder");
    assert_eq!(choice(&[("Apples(SELF),", goal), (r#""decisions""#, fear)])?, "Gather Windfall");
    Ok(())
}

#[test]
fn a_search_that_cannot_run_is_an_error_that_names_the_rule() {
    for (old, new, expected) in [
        (r#""priority": 2"#, r#""priority": 2, "layer": "Options""#, "inside its own search"),
        ("Apples(SELF),", "BestAction(Options, Apples(SELF), 9, 9, Ladder),", "its own search"),
        ("Apples(SELF),", "Place(Ladder),", "cannot maximise `Place(Ladder)`"),
        ("Math(Apples([s]), Plus, 5)", "BestAction(Options, Apples(Ann), 9, 9, -)", "its own"),
        ("100, 3", "0, 3", "iterations cannot be 0"),
        ("100, 3", "100, Far", "depth cannot be `Far`"),
        ("100, 3", "100, 1001", "depth cannot be 1001"),
    ] {
        let error = choice(&[(old, new)]).unwrap_err().to_string();
        assert!(error.contains(expected) && error.contains("think ahead"), "{error}");
    }
}

#[test]
fn imagined_work_counts_against_the_request() -> Outcome {
    let mut definition = orchard(&[("100, 3", "1000000, 1000")])?.definition().clone();
    definition.limits.steps = 20_000;
    let error = definition.build().unwrap().character_mut("Ann")?.decide().unwrap_err().to_string();
    assert!(error.contains("more than 20000 steps") && error.contains("think ahead"), "{error}");
    Ok(())
}
