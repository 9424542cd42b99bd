//! The actions `Recount` and `Claim`, and how far a hearer trusts a teller.

use fatima_rpc::{Heard, Testimony};
use fatima_wfn::{Event, Name, NameError, excerpt, symbol};

use crate::cast::Cast;
use crate::stage::Stage;
use crate::{Error, Happening};

/// The share of a teller's certainty that a hearer takes on, by how much it likes the teller.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trust {
    enemy: f64,
    stranger: f64,
    friend: f64,
}

/// 0.2 in an enemy, 0.7 in a stranger, and 0.95 in a friend.
impl Default for Trust {
    fn default() -> Trust {
        Trust { enemy: 0.2, stranger: 0.7, friend: 0.95 }
    }
}

impl Trust {
    /// The trust at a liking of −1, of 0 and of 1. Each must be from 0 to 1.
    pub fn new(enemy: f64, stranger: f64, friend: f64) -> Result<Trust, NameError> {
        match [enemy, stranger, friend].into_iter().find(|share| !(0.0..=1.0).contains(share)) {
            Some(share) => {
                Err(NameError::new(format!("trust cannot be {share}"), "give a number from 0 to 1"))
            }
            None => Ok(Trust { enemy, stranger, friend }),
        }
    }

    /// The trust at a liking from −1 to 1. It is linear on each side of 0.
    pub fn at(&self, liking: f64) -> f64 {
        let extreme = if liking < 0.0 { self.enemy } else { self.friend };
        (self.stranger + (extreme - self.stranger) * liking.abs().min(1.0)).clamp(0.0, 1.0)
    }
}

impl Cast {
    /// If an action is a `Recount` or a `Claim` in a town: the hearer's position and what it is
    /// told, or why that cannot happen.
    pub(super) fn telling(
        &self,
        teller: usize,
        action: &Name,
        target: &Name,
        at_any_distance: bool,
    ) -> Option<Result<(usize, Testimony), NameError>> {
        let (belief, claim) = match action.parts() {
            _ if !self.places.are_kept() => return None,
            [head, belief] if *head == symbol!("Recount") => (belief, None),
            [head, belief, value] if *head == symbol!("Claim") => (belief, Some(value)),
            _ => return None,
        };
        let tell = || {
            let me = &self.characters[teller];
            let target = target.with_self(me.name())?;
            let is_near = |&at: &usize| at_any_distance || self.are_together(teller, at);
            let can_hear = |at: &usize| *at != teller && self.is_present(*at) && is_near(at);
            let hearer = self.position_by_name(&target).filter(can_hear).ok_or_else(|| {
                let message = format!("`{}` is not here to be told", excerpt(&target));
                NameError::new(message, "do it `to` another character who is in the same place")
            })?;
            let claim = claim.map(|value| value.with_self(me.name())).transpose()?;
            Ok((hearer, me.testify(&belief.with_self(me.name())?, claim.as_ref())?))
        };
        Some(tell())
    }
}

impl Stage<'_> {
    /// If an action tells its target something, has the target weigh that. A telling that cannot
    /// happen teaches nobody anything.
    pub(crate) fn pass_on(
        &mut self,
        teller: usize,
        event: &Event,
        at_any_distance: bool,
    ) -> Result<(), Error> {
        let telling = self.cast.telling(teller, event.what(), event.target(), at_any_distance);
        let Some(Ok((hearer, testimony))) = telling else { return Ok(()) };
        self.with(teller, |me| me.assume_known(event.target(), &testimony))?;
        let liking = self.cast.characters[hearer].state().emotions.attitudes().get(event.subject());
        let trust = self.fixed.definition.trust.at(liking);
        match self.with(hearer, |me| me.hear(&testimony, trust))? {
            Heard::NothingNew => Ok(()),
            Heard::News(change, perception) => {
                if self.is_recording() {
                    self.note_hearsay(teller, hearer, &change);
                }
                self.note(|| Happening::Changed(change));
                self.note_appraisal(hearer, perception);
                self.note_stirrings(hearer);
                Ok(())
            }
            Heard::Lie(event) => {
                let who = self.cast.handle(hearer).clone();
                self.note(|| Happening::Stirred { who, event: event.clone() });
                self.show_one(hearer, &event)
            }
        }
    }
}
