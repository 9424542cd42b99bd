//! Emotions from outside the appraisal rules, and attitudes.

use fatima_emotional_appraisal::EmotionType::{Distress, Fear, Joy};
use fatima_emotional_appraisal::{
    AppraisalRules, Attitudes, EmotionalState, Impulse, Mood, Temperament,
};
use fatima_knowledge_base::{Registry, Semantics};
use fatima_wfn::{Name, Time};

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

#[test]
fn an_impulse_meets_the_mood_and_the_threshold_and_says_so() {
    let mut temperament = Temperament::default();
    temperament.set_threshold(Distress, 1.0).unwrap();
    let mut state = EmotionalState::new(temperament);
    state.set_mood(Mood::new(-5.0).unwrap(), Time::ZERO);
    let impulse = Impulse::new(Distress, 3.0).of_subtype(name("Homesick")).because("a goal", "3");
    assert_eq!(state.feel(impulse, Time::ZERO), Some(3.5));
    assert_eq!(state.mood(Time::ZERO).get(), -6.05);

    let felt = state.strongest(Time::ZERO).unwrap();
    assert_eq!(felt.to_string(), "Distress (Homesick) 3.5");
    let rules = AppraisalRules::new(&Registry::default(), [], Semantics::Paper);
    let steps = felt.account(&rules).unwrap().steps;
    assert_eq!(steps[1], "intensity = 3 + 1.5 from the mood - threshold 1 = 3.5");

    for nothing in [0.0, -1.0, f64::NAN] {
        assert_eq!(state.feel(Impulse::new(Distress, nothing), Time::ZERO), None);
    }
    assert_eq!(state.feel(Impulse::new(Joy, 1.0), Time::ZERO), None);
}

#[test]
fn a_fear_replaces_the_same_fear_and_leaves_the_mood() {
    let mut state = EmotionalState::default();
    for (potential, about) in [(6.0, "Fall"), (4.0, "Drown"), (2.0, "Fall")] {
        state.feel(Impulse::new(Fear, potential).about(name(about)), Time::ZERO);
    }
    let peaks: Vec<f64> = state.emotions(Time::ZERO).map(|fear| fear.peak()).collect();
    assert_eq!((peaks, state.mood(Time::ZERO).get()), (vec![4.0, 2.0], 0.0));
}

#[test]
fn attitudes_stay_in_range_and_in_number() {
    let mut attitudes = Attitudes::default();
    assert!(attitudes.set(name("Tea"), 1.5).is_err() && attitudes.set(name("[x]"), 0.5).is_err());
    attitudes.set(name("Tea"), 0.01).unwrap();
    attitudes.shift(&name("Rain"), -3.0);
    assert_eq!(attitudes.get(&name("rain")), -1.0);
    (1..Attitudes::CAPACITY).for_each(|at| attitudes.shift(&name(&format!("T{at}")), 0.5));
    assert_eq!(attitudes.iter().count(), Attitudes::CAPACITY);
    assert_eq!(attitudes.get(&name("Tea")), 0.0);
}
