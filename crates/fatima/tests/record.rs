//! The record of what was tried says nothing untrue, on random plays of every example.

use std::path::{Path, PathBuf};

use fatima::knowledge_base::{Rng, Verdict};
use fatima::scenario::{Happening, Next, Trial, TrialKind};
use fatima::{Loader, Name, Scenario, Story};
use serde_json::{Value, json};

/// A town, or the orchard, whose characters search ahead at every turn.
fn is_costly(scenario: &Scenario) -> bool {
    scenario.characters().count() > 10 || scenario.definition().name == "The Orchard"
}

fn examples() -> Vec<(PathBuf, Scenario)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let in_folder =
        |folder: &Path| Vec::from_iter(folder.read_dir().into_iter().flatten().flatten());
    let nested = in_folder(&root).into_iter().flat_map(|entry| in_folder(&entry.path()));
    let paths = in_folder(&root).into_iter().chain(nested).map(|entry| entry.path());
    let opened = paths.filter_map(|path| Some((Loader::new().open([&path]).ok()?.scenario, path)));
    let all: Vec<_> = opened.map(|(scenario, path)| (path, scenario)).collect();
    assert!(all.len() >= 9, "only {} examples open", all.len());
    all
}

/// Plays at random, and shows `check` each call's happenings with the story after it.
fn play(
    scenario: &Scenario,
    seed: u64,
    is_recording: bool,
    mut check: impl FnMut(&[Happening], &Story),
) -> Story {
    let mut story = Story::new(scenario.clone());
    if let Some(player) = scenario.definition().player.as_ref().filter(|_| seed > 0) {
        story = story.played_as(player).unwrap();
    }
    story.scenario_mut().set_seed(seed);
    story.scenario_mut().set_recording(is_recording);
    let mut rng = Rng::derived(seed, &Name::NIL);
    for _ in 0..if is_costly(scenario) { 8 } else { 40 } {
        let (happened, next) = story.advance().unwrap();
        check(&happened, &story);
        match next {
            Next::Choose(choices) => {
                let happened = story.choose(&choices[rng.below(choices.len() as u64) as usize]);
                check(&happened.unwrap(), &story);
            }
            Next::Continue => {}
            Next::End(_) => break,
        }
    }
    story
}

fn seeds(scenario: &Scenario) -> std::ops::Range<u64> {
    if is_costly(scenario) { 0..2 } else { 0..6 }
}

fn trials(happened: &[Happening]) -> impl Iterator<Item = &Trial> {
    happened.iter().filter_map(Happening::trial)
}

#[test]
fn recording_changes_nothing() {
    for (path, scenario) in examples() {
        for seed in seeds(&scenario) {
            let [plain, recorded] = [false, true].map(|is_recording| {
                let mut events = Vec::new();
                let story = play(&scenario, seed, is_recording, |happened, _| {
                    events.extend(happened.iter().filter_map(Happening::event).cloned());
                });
                (events, story.save().to_string())
            });
            assert!(plain == recorded, "{} with seed {seed}", path.display());
        }
    }
}

/// The place of each line that was said, and of each rule that a character acted on, was steered by,
/// or had fire. The turn loop reports these with no record at all.
fn reported(happened: &[Happening], scenario: &Scenario) -> Vec<(Option<Name>, String)> {
    let place = |who: &Name, list, count, position: usize| {
        let places = scenario.definition().places_of(scenario.role_of(who).unwrap(), list, count);
        (Some(who.clone()), places[position].to_string())
    };
    let decision = |who: &Name, rule| place(who, "decisions", |set| set.decisions.len(), rule);
    let mut all = Vec::new();
    for happening in happened {
        all.extend(happening.line().map(|line| (None, scenario.place_of_line(line).to_string())));
        match happening {
            Happening::Acted(deed) | Happening::Started { deed, .. } => {
                all.extend(deed.rule.map(|rule| decision(&deed.who, rule)));
            }
            Happening::Steered { who, rule } => all.push(decision(who, *rule)),
            Happening::Applied { rule, .. } => all.push((None, format!("/world/{rule}"))),
            Happening::Appraised { who, perception } => {
                let appraisal = scenario.character(who).unwrap().rules().appraisal();
                all.extend(perception.fired().map(|rule| match appraisal.reaction_at(rule) {
                    Some(reaction) => place(who, "reactions", |set| set.reactions.len(), reaction),
                    None => place(who, "appraisal", |set| set.appraisal.len(), rule),
                }));
            }
            _ => {}
        }
    }
    all
}

fn is_of(trial: &Trial, (who, place): &(Option<Name>, String)) -> bool {
    trial.rule.as_str() == place && who.as_ref().is_none_or(|who| *who == trial.who)
}

#[test]
fn what_applied_happened_and_what_only_failed_did_not() {
    let mut verdicts = [0; 2];
    for (path, scenario) in examples() {
        for seed in seeds(&scenario) {
            play(&scenario, seed, true, |happened, story| {
                let context = format!("{} with seed {seed}", path.display());
                let reported = reported(happened, story.scenario());
                let applied = || trials(happened).filter(|it| it.verdict == Verdict::Applied);
                for one in &reported {
                    assert!(applied().any(|trial| is_of(trial, one)), "{one:?} in {context}");
                }
                for trial in applied().filter(|trial| trial.is_behind_a_deed()) {
                    let is_done = |one: &Happening| match one {
                        Happening::Acted(deed) | Happening::Started { deed, .. } => {
                            deed.who == trial.who && deed.event.what().head() == trial.about.head()
                        }
                        Happening::SceneBegan { .. } => trial.about.head().to_string() == "Begin",
                        _ => false,
                    };
                    let is_said = reported.iter().any(|one| is_of(trial, one));
                    assert!(is_said || happened.iter().any(is_done), "{trial} in {context}");
                }
                let is_appraisal = |trial: &&Trial| trial.rule.as_str().contains("/appraisal/");
                for trial in applied().filter(is_appraisal).filter(|it| it.kind == TrialKind::Test)
                {
                    assert!(reported.iter().any(|one| is_of(trial, one)), "{trial} in {context}");
                }
                for trial in trials(happened) {
                    verdicts[usize::from(trial.verdict == Verdict::Applied)] += 1;
                }
            });
        }
    }
    assert!(verdicts.iter().all(|count| *count > 1000), "{verdicts:?}");
}

#[test]
fn every_emotion_and_effect_has_a_source() {
    let mut felt = 0;
    for (path, scenario) in examples() {
        for seed in seeds(&scenario) {
            let mut known: Vec<(Name, String)> = Vec::new();
            for (who, character) in scenario.characters() {
                known.extend(character.emotions().map(|it| (who.clone(), it.kind().to_string())));
            }
            play(&scenario, seed, true, |happened, story| {
                let context = format!("{} with seed {seed}", path.display());
                let of_kind = |kind| trials(happened).filter(move |trial| trial.kind == kind);
                for trial in of_kind(TrialKind::Emotion).chain(of_kind(TrialKind::Effect)) {
                    assert!(!trial.rule.as_str().is_empty(), "{trial} in {context}");
                }
                let changes = happened.iter().filter(|it| matches!(it, Happening::Changed(_)));
                assert_eq!(changes.count(), of_kind(TrialKind::Effect).count(), "{context}");

                known.extend(
                    of_kind(TrialKind::Emotion).map(|it| (it.who.clone(), it.about.to_string())),
                );
                for (who, character) in story.scenario().characters() {
                    for emotion in
                        character.emotions().map(|it| (who.clone(), it.kind().to_string()))
                    {
                        assert!(known.contains(&emotion), "{emotion:?} in {context}");
                        felt += 1;
                    }
                }
            });
        }
    }
    assert!(felt > 500, "{felt}");
}

#[test]
fn the_protocol_answers_from_the_record() {
    let script = "character Ann\n  on Praise feel Joy 4 when Tired(SELF) = False\n  Tired(SELF) = True\n\ncharacter Bo\n";
    let mut scenario = Loader::new().read([("a.fatima", script)]).unwrap().scenario;
    let mut send = |request: Value| -> Value {
        serde_json::from_str(&scenario.handle_json(&request.to_string())).unwrap()
    };
    let why = json!({ "op": "why", "about": "praise" });
    assert_eq!(send(why.clone())["ok"], false);
    send(json!({ "op": "record", "on": true }));
    send(json!({ "op": "act", "who": "Bo", "action": "Praise", "target": "Ann" }));
    send(json!({ "op": "tell", "who": "Ann", "belief": "Tired(SELF)", "value": "False" }));

    let trial = send(why)["trials"][0].take();
    assert_eq!((&trial["verdict"], &trial["source"]), (&json!("failed"), &json!("a.fatima:2")));
    assert!(trial["text"].as_str().unwrap().ends_with("it is True."), "{trial}");
}

#[test]
fn a_menu_is_in_the_record_as_soon_as_it_is_on_offer() {
    let script = "player You
character You
character Oda
scene Jetty
  Oda: Three coins.
  * Hello.
      go Hut
  * Search the reeds.
      when Heard(Oar)
scene Hut
  * Knock.
  * Unlock it.
      when Has(Key)
";
    let you: Name = "You".parse().unwrap();
    let mut fresh = Loader::new().read([("a.fatima", script)]).unwrap().scenario;
    fresh.set_recording(true);
    let says = |scenario: &Scenario, about, words| {
        let trials = scenario.why(None, about).unwrap();
        assert!(matches!(&trials[..], [one] if one.why.contains(words)), "{trials:?}");
    };

    let mut scenario = fresh.clone();
    for _ in 0..2 {
        scenario.step(Some(&you)).unwrap();
        says(&scenario, "Search the reeds", "needs Heard(Oar)");
        says(&scenario, "Hello", "on offer");
    }
    let hello = scenario.choices(&you).unwrap().remove(0);
    scenario.choose(&you, &hello).unwrap();
    says(&scenario, "Unlock it", "needs Has(Key)");

    fresh.begin("Hut", [""; 0]).unwrap();
    says(&fresh, "Unlock it", "needs Has(Key)");
}

#[test]
fn what_the_game_asked_for_counts_as_a_turn() {
    let script = "player You
character You
character Guard
  do Arrest to You
scene Talk
  Guard: Halt.
";
    let you: Name = "You".parse().unwrap();
    let mut scenario = Loader::new().read([("a.fatima", script)]).unwrap().scenario;
    scenario.set_recording(true);
    scenario.step(Some(&you)).unwrap();
    scenario.tick(49).unwrap();
    scenario.decide("Guard", None).unwrap();
    scenario.perceive_by(["Guard"], "Event(Action-Start, Guard, Arrest, You)").unwrap();
    scenario.step(Some(&you)).unwrap();
    scenario.act("Guard", "Arrest", "You").unwrap();

    let reason = scenario.why(None, "Arrest").unwrap()[0].to_string();
    assert!(reason.starts_with("At tick 50") && reason.contains("gives Arrest"), "{reason}");
}
