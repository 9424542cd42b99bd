//! The reply to `why`.

use fatima_knowledge_base::Verdict;

use super::request::Why;
use super::shapes::{Text, replies};
use crate::printed::Printed;
use crate::{Error, Scenario, TrialKind};

replies! {
    /// What the record says.
    Reasons {
        /// The trials that bear on the question.
        trials: Vec<Trial>;
    }
    /// What became of one rule or line, at one moment.
    Trial {
        /// The character in whose mind it was tried or whose action set it off, or `-`.
        who: Text,
        /// When.
        tick: f64,
        /// A JSON pointer to the rule or the line.
        rule: String,
        /// What `about` is.
        kind: TrialKind,
        /// What it was tried for, or what it gave; or `-`.
        about: Text,
        /// `applied`; `held`, if its conditions did but it has not taken effect; or `failed`.
        verdict: String,
        /// All of it, for a person to read.
        text: String;
        /// The position of the condition that stopped it, if one did.
        condition: usize,
        /// Its file and line, if it was read from a script.
        source: String,
    }
}

impl Scenario {
    pub(super) fn answer_why(&self, Why { who, about }: &Why) -> Result<Reasons, Error> {
        let trials = match (who.as_deref(), about) {
            (who, Some(about)) => self.why(who, about)?,
            (Some(who), None) => self.latest_trials(who)?,
            (None, None) => {
                return Err(Error::Malformed("in `why`: give `who`, `about` or both".into()));
            }
        };
        let trials = trials.into_iter().map(|trial| Trial {
            text: trial.to_string(),
            source: self.definition().sources.get(&trial.rule).cloned(),
            who: Printed(trial.who),
            tick: trial.time.as_f64(),
            rule: trial.rule.to_string(),
            kind: trial.kind,
            about: Printed(trial.about),
            verdict: match trial.verdict {
                Verdict::Applied => "applied",
                Verdict::Held => "held",
                _ => "failed",
            }
            .to_owned(),
            condition: trial.condition,
        });
        Ok(Reasons { trials: trials.collect() })
    }
}
