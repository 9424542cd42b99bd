//! From motivations to goals, from goals to plans, and from plans to atomic actions.
//!
//! This layer knows a body only as a list of [`Drive`](crate::Drive)s. In each cycle, call
//! [`Agenda::deliberate`] and then [`Agenda::next`]. A closure can be the [`Selector`], the
//! [`Planner`] or the [`Resolver`], and borrows whatever it must know of the world.
//!
//! ```
//! use fatima_needs::goals::{Agenda, ByPriority, Goal, Step};
//! use fatima_needs::{Drive, Urge};
//!
//! let goals = [Goal::new("Drink")?.supports("Thirst", 1.0)?];
//! let drives = [Drive::new("Thirst", 5.4, Urge::Active)?];
//! let mut planner = |_: &Goal, _: &[Drive]| Some(vec!["walk to the well", "drink"]);
//! let mut resolver = |action: &&'static str| match *action {
//!     "walk to the well" => Some(vec!["north", "east"]),
//!     atomic => Some(vec![atomic]),
//! };
//!
//! let mut agenda = Agenda::default();
//! agenda.deliberate(&drives, &goals, &mut ByPriority::default(), &mut planner);
//! assert_eq!(agenda.next(&mut resolver), Step::Act("north"));
//! # Ok::<(), fatima_needs::NameError>(())
//! ```

mod agenda;
mod goal;
mod plugins;

pub use agenda::{Agenda, Note, Plan, Step, Verdict};
pub use goal::Goal;
pub use plugins::{ByPriority, Planner, Resolver, Selector};
