//! What each attribution rule adds to one agent's importance, or why it adds nothing.

use std::fmt;
use std::slice::from_ref;

use fatima_knowledge_base::{Failure, Name, SolveError, Solver};

use crate::SocialImportance;

/// How many of the rules that add nothing are put into words.
const MOST_IDLE_SHOWN: usize = 20;

/// The rules behind one value of `SI`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImportanceReport {
    /// The meta-belief that is explained, such as `SI(Bo)` or `ToM(Bo, SI(Ann))`.
    pub belief: String,
    /// Whose importance it is.
    pub target: Name,
    /// What the rules add up to.
    pub sum: f64,
    /// The value of `SI`: the sum, kept within its limits.
    pub value: f64,
    /// Every attribution rule, in its author's order.
    pub rules: Vec<AttributionReport>,
}

/// What became of one attribution rule.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AttributionReport {
    /// What the rule is called.
    pub label: String,
    /// What it added, if it held.
    pub added: Option<f64>,
    /// The condition that stopped it, if one did.
    pub failure: Option<Failure>,
    /// What it added or why it added nothing, in words.
    pub text: String,
}

impl SocialImportance {
    /// Whether there are no attribution rules, so that `SI` is 1 for everybody.
    #[doc(hidden)]
    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    /// Runs the rules as `SI(target)` would, and reports on each.
    #[doc(hidden)]
    pub fn explain(
        &self,
        solver: &mut Solver<'_>,
        target: &Name,
    ) -> Result<ImportanceReport, SolveError> {
        let mut rules = Vec::new();
        for (position, rule) in self.rules.iter().enumerate() {
            let label = rule.label(position);
            let pattern = from_ref(rule.target());
            let trace =
                solver.trace_with_inputs(&label, pattern, from_ref(target), rule.conditions())?;
            let added = self.added_by(&trace.rows, &trace.query.template(rule.value()));
            let text = match (added, &trace.failure) {
                (Some(added), _) => format!("adds {}", rounded(added)),
                (None, Some(failure)) => failure.to_string(),
                (None, None) if trace.rows.is_empty() => format!("is about {}", rule.target()),
                (None, None) => format!("adds nothing: {} is not a number", rule.value()),
            };
            rules.push(AttributionReport { label, added, failure: trace.failure, text });
        }
        let sum = rules.iter().filter_map(|rule| rule.added).fold(0.0, |sum, added| sum + added);
        Ok(ImportanceReport {
            belief: format!("SI({target})"),
            target: target.clone(),
            sum,
            value: self.within_limits(sum),
            rules,
        })
    }
}

fn rounded(number: f64) -> f64 {
    if number.fract() == 0.0 { number } else { (number * 1e4).round() / 1e4 }
}

impl fmt::Display for ImportanceReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is {}", self.belief, rounded(self.value))?;
        if self.sum != self.value {
            let limit = if self.sum < self.value { "least" } else { "most" };
            write!(f, ", the {limit} it can be; the rules add up to {}", rounded(self.sum))?;
        }
        let held = self.rules.iter().filter(|rule| rule.added.is_some());
        let mut idle = self.rules.iter().filter(|rule| rule.added.is_none());
        for rule in held.chain(idle.by_ref().take(MOST_IDLE_SHOWN)) {
            write!(f, "\n  {} {}", rule.label, rule.text)?;
        }
        match idle.count() {
            0 => Ok(()),
            more => write!(f, "\n  and {more} more that add nothing"),
        }
    }
}
