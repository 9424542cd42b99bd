#![doc = include_str!("../README.md")]

mod blueprint;
mod body;
mod change;
mod course;
mod drive;
pub mod goals;
mod hierarchy;
mod human;
mod level;
mod meta;
mod motivation;
mod needs;
mod physiology;
mod regulate;
mod report;
#[cfg(feature = "serde")]
pub mod saved;
mod span;
mod validate;
mod zones;

pub use blueprint::{Blueprint, Consumable};
pub use body::{Activity, Body, Measure, Sex};
pub use change::Change;
pub use drive::{Drive, Urge};
pub use fatima_wfn::{Name, NameError};
pub use hierarchy::{Category, Hierarchy, Progression, Tier};
pub use level::{Law, Level, Regulation, When};
pub use meta::register;
pub use motivation::{Motivation, Rhythm, SetPoint, Zone};
pub use needs::{Crossing, Needs};
pub use physiology::Physiology;
pub use report::{NeedReport, Report};
pub use span::Span;
