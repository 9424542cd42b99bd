#![doc = include_str!("../README.md")]

mod character;
mod error;
mod explain;
mod faculties;
mod foresight;
mod group;
mod identity;
mod journal;
mod needs;
mod perceive;
mod rules;
mod speech;
mod state;
mod tok;

pub use character::Character;
pub use error::Error;
pub use explain::{EmotionReport, Explanation};
pub use faculties::Faculties;
pub use fatima_cif_ck::SocialExchange;
pub use fatima_decision_making::{Decision, DecisionRule};
pub use fatima_dialogue::Line;
pub use fatima_emotional_appraisal::AppraisalRule;
pub use fatima_social_importance::AttributionRule;
pub use group::group_based;
pub use identity::Identity;
pub use journal::{Journal, Stirring, Transaction};
pub use needs::{Embodiment, NeedsProfile};
pub use perceive::Perception;
pub use rules::{Empathy, RuleSet, Rules, RulesBuilder};
pub use state::State;
