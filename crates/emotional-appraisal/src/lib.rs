#![doc = include_str!("../README.md")]

mod appraisal;
mod attitudes;
mod derive;
mod emotion;
mod emotion_type;
mod goal;
mod impulse;
mod meta;
mod reason;
mod rule;
mod state;
mod temperament;

pub use appraisal::{Appraisal, AppraisalRules};
pub use attitudes::Attitudes;
pub use emotion::{Emotion, Feeling, Mood};
pub use emotion_type::{EmotionGroup, EmotionSet, EmotionType};
pub use goal::Goal;
pub use impulse::Impulse;
pub use meta::{ModelledEmotions, register};
pub use reason::{Account, Short};
pub use rule::{AppraisalRule, AppraisalVariable, Assignment};
pub use state::{EmotionalState, Reaction};
pub use temperament::{Setting, Temperament};

use fatima_wfn::NameError;

/// `value`, if it lies in `range`; else an error that names the setting.
fn checked(what: &str, value: f64, range: std::ops::RangeInclusive<f64>) -> Result<f64, NameError> {
    if range.contains(&value) {
        return Ok(value);
    }
    let hint = format!("use a number from {} to {}", range.start(), range.end());
    Err(NameError::new(format!("{what} cannot be {value}"), hint))
}
