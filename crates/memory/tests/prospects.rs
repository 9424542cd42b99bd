//! Hope and fear, choosing by memory, and what consolidation teaches.

mod common;

use common::*;
use fatima_emotional_appraisal::{EmotionalState, Mood};
use fatima_memory::{Action, Aspect, EmotionalMemory, Profile, Setting, Trait};
use fatima_wfn::Time;

fn feelings(memory: &EmotionalMemory, emotions: &EmotionalState) -> Vec<String> {
    emotions.emotions(memory.now()).map(|it| format!("{} {:.1}", it.kind(), it.peak())).collect()
}

/// Three climbs in four ended in a fall, and the other in a view.
fn climber(profile: Profile) -> (EmotionalMemory, EmotionalState) {
    let (mut memory, mut emotions) =
        (EmotionalMemory::new("Ann", profile).unwrap(), EmotionalState::default());
    let climb = step("Home", "Climb", felt("High", 0.0));
    memory.implant(&climb.clone().then(act("Fall"), felt("Hurt", -8.0)), 3);
    memory.implant(&climb.then(act("Look"), felt("View", 4.0)), 1);
    memory.witness(act("Climb"), felt("High", 0.0), &mut emotions);
    memory.anticipate(&mut emotions);
    (memory, emotions)
}

#[test]
fn fear_is_probability_times_badness_and_personality_amplifies_it() {
    let (memory, emotions) = climber(Profile::default());
    assert_eq!(feelings(&memory, &emotions), ["Hope 1.0", "Fear 6.0"]);
    let mut profile = Profile::default();
    profile.set_personality(Trait::Neuroticism, 1.0).unwrap();
    profile.set_personality(Trait::Extraversion, -1.0).unwrap();
    let (memory, emotions) = climber(profile);
    assert_eq!(feelings(&memory, &emotions), ["Hope 0.5", "Fear 9.0"]);
}

#[test]
fn a_sad_mood_expects_worse() {
    let (memory, _) = climber(Profile::default());
    let fear =
        |mood| memory.expect(&states("Home"), &act("Climb"), Mood::new(mood).unwrap()).fear();
    assert!(fear(-8.0) > fear(0.0) && fear(0.0) > fear(8.0));
}

#[test]
fn a_prospect_is_confirmed_disconfirmed_or_given_up() {
    let ending = |outcome: Option<f64>| {
        let (mut memory, mut emotions) = climber(Profile::default());
        match outcome {
            Some(feeling) => memory.witness(act("Next"), felt("Done", feeling), &mut emotions),
            None => memory.advance_to(Time::ticks(10), &mut emotions),
        }
        assert!(memory.awaited().is_none());
        emotions.emotions(memory.now()).map(|it| it.kind().to_string()).collect::<Vec<_>>()
    };
    assert_eq!(ending(Some(-8.0)), ["Disappointment", "Fears-Confirmed"]);
    assert_eq!(ending(Some(4.0)), ["Satisfaction", "Relief"]);
    assert_eq!(ending(None), ["Disappointment", "Relief"]);
}

#[test]
fn relief_is_the_fear_that_was_disconfirmed() {
    let (mut memory, mut emotions) = climber(Profile::default());
    memory.witness(act("Slip"), felt("Grazed", -6.0), &mut emotions);
    let felt = memory.present().feelings;
    let parts = [fatima_memory::Affect::FearsConfirmed, fatima_memory::Affect::Relief]
        .map(|it| felt.get(it));
    assert!((parts[0] - 4.5).abs() < 1e-9 && (parts[1] - 1.5).abs() < 1e-9, "{parts:?}");
}

#[test]
fn the_action_with_the_best_remembered_outcomes_is_chosen() {
    let (mut memory, _) = climber(Profile::default());
    memory.implant(&step("Home", "Read", felt("Calm", 2.0)), 1);
    memory.implant(&step("Fair", "Ride", felt("Thrill", 9.0)), 1);
    let best = memory.best_action(&states("Home"), Mood::default()).unwrap();
    assert_eq!((best.0, best.1.worth()), (act("Read"), 0.2));
    let options = [act("Climb"), act("Unknown")];
    assert_eq!(*memory.best_of(&states("Home"), &options, Mood::default()).unwrap().0, options[1]);
}

#[test]
fn an_adjective_changes_what_an_action_is_worth() {
    let mut profile = Profile::default();
    profile.set_value(Aspect::Praise, "Kill", -0.6).unwrap();
    profile.set_value(Aspect::Adjective, "ToSaveLives", 0.8).unwrap();
    let memory = EmotionalMemory::new("Ann", profile).unwrap();
    let judged = |action: Action| {
        let mut emotions = EmotionalState::default();
        memory.appraise(Some(&action), &states(""), &mut emotions);
        feelings(&memory, &emotions)
    };
    assert_eq!(judged(act("Kill(Wolf)")), ["Remorse 3.0"]);
    assert_eq!(
        judged(act("Kill(Wolf)").described_as(["ToSaveLives"]).unwrap()),
        ["Gratification 1.0"]
    );
    assert_eq!(judged(Action::new("Bo", "Kill(Wolf)", "-").unwrap()), ["Reproach 3.0"]);
}

#[test]
fn consolidation_moves_attitudes_and_relations_as_far_as_the_limit() {
    let after_blows = |limit| {
        let (mut memory, mut emotions) = mind(&[(Setting::DriftLimit, limit)]);
        emotions.attitudes_mut().set(name("Bo"), 0.5).unwrap();
        for _ in 0..30 {
            memory.witness(
                Action::new("Bo", "Hit", "Ann").unwrap(),
                felt("Hurt", -10.0),
                &mut emotions,
            );
            memory.consolidate(&mut emotions);
        }
        let aspects = [Aspect::Liking, Aspect::Dominance, Aspect::Solidarity, Aspect::Familiarity];
        aspects
            .map(|it| (memory.value(it, &name("Bo"), emotions.attitudes()) * 100.0).round() / 100.0)
    };
    assert_eq!(after_blows(2.0), [-1.0, -1.0, -1.0, 1.0]);
    assert_eq!(after_blows(0.3), [0.2, -0.3, -0.3, 0.3]);
}

#[cfg(feature = "serde")]
#[test]
fn a_save_of_version_1_opens_and_a_damaged_one_is_refused() {
    const SAVED: &str = include_str!("fixtures/memory-v1.json");
    let restore = |json: &str| {
        EmotionalMemory::restore(
            &Default::default(),
            &name("Ann"),
            &serde_json::from_str(json).unwrap(),
        )
    };
    let (mut memory, mut emotions) = (restore(SAVED).unwrap(), EmotionalState::default());
    for (from, to) in [
        ("\"version\":1", "\"version\":3"),
        ("\"to\":1", "\"to\":99"),
        ("\"confidence\":1.0", "\"confidence\":7"),
    ] {
        assert!(restore(&SAVED.replace(from, to)).is_err());
    }
    memory.witness(act("Fall"), felt("Hurt", -8.0), &mut emotions);
    assert_eq!(feelings(&memory, &emotions).last().unwrap(), "Fears-Confirmed 6.0");
}
