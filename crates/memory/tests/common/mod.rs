//! Short ways to write memories.

use fatima_emotional_appraisal::{EmotionType, EmotionalState};
use fatima_memory::{Action, EmotionalMemory, Profile, Setting, Situation, States, Trace};
use fatima_wfn::Name;

pub(crate) fn name(text: &str) -> Name {
    text.parse().unwrap()
}

pub(crate) fn mind(settings: &[(Setting, f64)]) -> (EmotionalMemory, EmotionalState) {
    let mut profile = Profile::default();
    for &(setting, value) in settings {
        profile.set(setting, value).unwrap();
    }
    (EmotionalMemory::new("Ann", profile).unwrap(), EmotionalState::default())
}

pub(crate) fn act(what: &str) -> Action {
    Action::new("Ann", what, "-").unwrap()
}

pub(crate) fn states(names: &str) -> States {
    States::new(names.split_whitespace().map(|name| (name, 1.0))).unwrap()
}

/// Joy or, if negative, distress.
pub(crate) fn felt(names: &str, feeling: f64) -> Situation {
    let kind = if feeling > 0.0 { EmotionType::Joy } else { EmotionType::Distress };
    Situation::new(states(names), [(kind, feeling.abs())].into_iter().collect())
}

pub(crate) fn step(from: &str, what: &str, to: Situation) -> Trace {
    Trace::new(states(from)).then(act(what), to)
}
