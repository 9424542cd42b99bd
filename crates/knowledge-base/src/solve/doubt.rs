//! The uncertain beliefs that a row rests on.

use std::rc::Rc;

use crate::Certainty;

/// Empty, and free to copy, for a row that rests on certain beliefs alone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Doubt(Option<Rc<Doubts>>);

#[derive(Clone, Debug)]
struct Doubts {
    /// A key for each belief, so that one used twice counts once.
    beliefs: Vec<u64>,
    product: f64,
    /// The lowest certainty among beliefs whose value bound a variable.
    lowest_credited: f64,
}

impl Doubt {
    pub(crate) const NONE: Doubt = Doubt(None);

    /// This and one more belief.
    pub(crate) fn with(&self, key: u64, certainty: Certainty, credited: bool) -> Doubt {
        let certain = || Doubts { beliefs: Vec::new(), product: 1.0, lowest_credited: 1.0 };
        let mut doubts = self.0.as_deref().map_or_else(certain, Doubts::clone);
        if !doubts.beliefs.contains(&key) {
            doubts.beliefs.push(key);
            doubts.product *= certainty.get();
        }
        if credited {
            doubts.lowest_credited = doubts.lowest_credited.min(certainty.get());
        }
        Doubt(Some(Rc::new(doubts)))
    }

    /// These beliefs, with none credited that `earlier` did not credit.
    pub(crate) fn with_credits_of(&self, earlier: &Doubt) -> Doubt {
        let lowest_credited = earlier.lowest_credited();
        Doubt(self.0.as_deref().map(|doubts| Rc::new(Doubts { lowest_credited, ..doubts.clone() })))
    }

    #[inline]
    pub(crate) fn product(&self) -> f64 {
        self.0.as_ref().map_or(1.0, |doubts| doubts.product)
    }

    #[inline]
    pub(crate) fn lowest_credited(&self) -> f64 {
        self.0.as_ref().map_or(1.0, |doubts| doubts.lowest_credited)
    }

    #[inline]
    pub(crate) fn is_same_as(&self, other: &Doubt) -> bool {
        self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr)
    }

    pub(crate) fn is_surer_than(&self, other: &Doubt) -> bool {
        (self.product(), self.lowest_credited()) > (other.product(), other.lowest_credited())
    }
}
