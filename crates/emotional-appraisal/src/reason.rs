//! The arithmetic of an emotion: computed as numbers, and put into words only when asked.

use std::fmt;
use std::sync::Arc;

use fatima_wfn::Name;

use crate::AppraisalRules;
use crate::goal::rounded;
use crate::shaping::Shaping;

/// Why an emotion is as strong as it was when it began.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Account {
    /// The rules whose values were used.
    pub rules: Vec<String>,
    /// The sums, one step to a line.
    pub steps: Vec<String>,
}

impl Account {
    /// An account in words.
    pub fn new(rules: Vec<String>, steps: Vec<String>) -> Account {
        Account { rules, steps }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Reason {
    Given,
    Derived(Derivation),
    Noted(Arc<Note>),
}

/// What few emotions have, kept apart so that the rest stay small.
#[derive(Clone, Debug, Default)]
pub(crate) struct Note {
    pub(crate) told: Told,
    pub(crate) subtype: Name,
}

/// How an emotion arose, if no appraisal rule can say.
#[derive(Clone, Debug, Default)]
pub(crate) enum Told {
    #[default]
    Nothing,
    /// It was loaded, and the rules may since have changed.
    InWords(Account),
    Worked(Working),
}

/// What proposed an impulse, and the numbers that made an emotion of it.
#[derive(Clone, Debug)]
pub(crate) struct Working {
    /// The source and then the sum, in one allocation.
    pub(crate) words: Box<str>,
    pub(crate) sum_starts: usize,
    pub(crate) potential: f64,
    pub(crate) shaping: Shaping,
}

impl Reason {
    pub(crate) fn noted(working: Option<Working>, subtype: Name) -> Reason {
        if working.is_none() && subtype.is_nil() {
            return Reason::Given;
        }
        Reason::Noted(Arc::new(Note { told: working.map_or(Told::Nothing, Told::Worked), subtype }))
    }

    /// The potential, and how that was shaped, unless the emotion was given as it is.
    pub(crate) fn worked_out(&self) -> Option<(f64, Shaping)> {
        match self {
            Reason::Derived(derivation) => Some((derivation.basis.potential(), derivation.shaping)),
            Reason::Noted(note) => match &note.told {
                Told::Worked(working) => Some((working.potential, working.shaping)),
                _ => None,
            },
            Reason::Given => None,
        }
    }

    pub(crate) fn shaping_mut(&mut self) -> Option<&mut Shaping> {
        match self {
            Reason::Derived(derivation) => Some(&mut derivation.shaping),
            Reason::Noted(note) => match &mut Arc::make_mut(note).told {
                Told::Worked(working) => Some(&mut working.shaping),
                _ => None,
            },
            Reason::Given => None,
        }
    }

    /// What proposed the emotion, and the sum that gave its potential.
    pub(crate) fn origin(&self) -> Option<(String, String)> {
        match self {
            Reason::Derived(Derivation { basis, .. }) => {
                Some((format!("appraisal rule {}", basis.rules[0] + 1), basis.in_words()))
            }
            Reason::Noted(note) => match &note.told {
                Told::Worked(working) => {
                    let (source, sum) = working.words.split_at(working.sum_starts);
                    Some((source.to_owned(), sum.to_owned()))
                }
                _ => None,
            },
            Reason::Given => None,
        }
    }
}

impl Told {
    pub(crate) fn account(&self, intensity: f64) -> Option<Account> {
        match self {
            Told::Nothing => None,
            Told::InWords(account) => Some(account.clone()),
            Told::Worked(Working { words, sum_starts, potential, shaping }) => {
                let (source, sum) = words.split_at(*sum_starts);
                let steps = shaping.in_words(sum, *potential, intensity);
                Some(Account::new(vec![source.to_owned()], steps))
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Formula {
    Fortune,
    ForOthers,
    Compound,
    Attribution,
    Attraction,
    WellBeing,
    Rising,
    Falling,
    Reversal,
    Unchanged,
    /// A prospect that a reaction causes with no goal.
    Direct,
}

/// A formula with its inputs: one or two appraisal variables, or a goal's likelihood before and
/// after and its significance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Basis {
    formula: Formula,
    inputs: [f64; 3],
    rules: [u32; 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Derivation {
    pub(crate) basis: Basis,
    pub(crate) shaping: Shaping,
}

pub(crate) const ATTRACTION: f64 = 0.7;
/// Keeps Relief and Disappointment below the confirmed emotion that may come with them.
const REVERSAL: f64 = 0.8;

impl Basis {
    #[inline]
    pub(crate) fn new(formula: Formula, inputs: [f64; 3], rules: [u32; 2]) -> Basis {
        Basis { formula, inputs, rules }
    }

    #[inline]
    pub(crate) fn potential(&self) -> f64 {
        let [a, b, significance] = self.inputs;
        match self.formula {
            Formula::Fortune => (a.abs() + b.abs()) / 2.0,
            Formula::Compound => (a + b).abs() / 2.0,
            Formula::ForOthers | Formula::Attribution | Formula::WellBeing => a.abs(),
            Formula::Attraction => ATTRACTION * a.abs(),
            Formula::Rising => b * significance,
            Formula::Falling => (1.0 - b) * significance,
            Formula::Reversal => REVERSAL * rounded(b - a).abs() * significance,
            Formula::Unchanged => 0.0,
            Formula::Direct => a,
        }
    }

    fn in_words(&self) -> String {
        let [a, b, s] = self.inputs.map(Short);
        match self.formula {
            Formula::Fortune => format!("(|desirability {a}| + |desirability for others {b}|) / 2"),
            Formula::ForOthers => format!("|desirability for others {a}|"),
            Formula::Compound => format!("|desirability {a} + praiseworthiness {b}| / 2"),
            Formula::Attribution => format!("|praiseworthiness {a}|"),
            Formula::WellBeing => format!("|desirability {a}|"),
            Formula::Attraction => format!("{ATTRACTION} × |like {a}|"),
            Formula::Rising => format!("likelihood {b} (was {a}) × significance {s}"),
            Formula::Falling => format!("(1 - likelihood {b} (was {a})) × significance {s}"),
            Formula::Reversal => format!("{REVERSAL} × |likelihood {b} - {a}| × significance {s}"),
            Formula::Unchanged => format!("no change in likelihood {b}"),
            Formula::Direct => format!("the reaction's {a}"),
        }
    }
}

impl Derivation {
    pub(crate) fn account(&self, rules: &AppraisalRules, intensity: f64) -> Account {
        let label = |&at: &u32| Some(rules.rules().get(at as usize)?.label(at as usize));
        let mut labels: Vec<String> = self.basis.rules.iter().filter_map(label).collect();
        labels.dedup();
        let steps =
            self.shaping.in_words(&self.basis.in_words(), self.basis.potential(), intensity);
        Account { rules: labels, steps }
    }
}

/// A number that prints with at most three decimals, as those in an [`Account`] do.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Short(pub f64);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let thousandths = (self.0 * 1000.0).round();
        let is_plain = f.width().is_none() && f.precision().is_none() && !f.sign_plus();
        if !is_plain || !(-1e12..1e12).contains(&thousandths) {
            return (thousandths / 1000.0 + 0.0).fmt(f);
        }
        // Integers print several times faster than floats.
        let sign = if thousandths < 0.0 { "-" } else { "" };
        let whole = thousandths.abs() as u64 / 1000;
        match thousandths.abs() as u64 % 1000 {
            0 => write!(f, "{sign}{whole}"),
            rest if rest % 100 == 0 => write!(f, "{sign}{whole}.{}", rest / 100),
            rest if rest % 10 == 0 => write!(f, "{sign}{whole}.{:02}", rest / 10),
            rest => write!(f, "{sign}{whole}.{rest:03}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Short;

    #[test]
    fn a_short_number_prints_as_the_rounded_float_does() {
        let numbers = (-12_000..12_000).map(|count| f64::from(count) * 0.000_737);
        for number in numbers.chain([-0.0, 1e9 - 0.001, 1e15, f64::NAN, f64::NEG_INFINITY]) {
            let rounded = (number * 1000.0).round() / 1000.0 + 0.0;
            assert_eq!(Short(number).to_string(), rounded.to_string());
        }
    }
}
