//! The reply to `explain`.

use fatima_decision_making::{RowReport, RuleReport};
use fatima_emotional_appraisal::EmotionType;
use fatima_knowledge_base::Failure;
use fatima_rpc::EmotionReport;
use fatima_wfn::Event;
use serde::Serialize;

use super::Bindings;
use super::shapes::{Text, replies};
use crate::printed::Printed;

replies! {
    /// A character's reasons.
    Explanation {
        /// `Busy(action)`, if it is in the middle of something and so heeds no rule.
        busy: Option<Text>,
        /// What each decision rule gives, or why it gives nothing.
        rules: Vec<ExplainedRule>,
        /// The rules behind each `SI`.
        importance: Vec<ExplainedImportance>,
        /// Where each emotion came from.
        emotions: Vec<ExplainedEmotion>,
        /// How each optional system and component stands, in lines of text.
        faculties: super::Entries<String>,
        /// All of it, for a person to read.
        text: String;
        /// How its latest line in a scene was picked, and how the next would be, each in lines of text.
        lines: Vec<String>,
    }
    /// What one decision rule gives.
    ExplainedRule {
        /// The rule's name, or its number and action.
        rule: String,
        /// The first of the ways in which it holds.
        rows: Vec<ExplainedRow>,
        /// How many more there are.
        omitted: usize,
        /// The condition that left it with none.
        failed: Option<FailedCondition>;
    }
    /// One way in which a decision rule holds.
    ExplainedRow {
        /// The values of its variables.
        bindings: Bindings,
        /// The action, unless the row gives no decision.
        action: Option<Text>,
        /// The target, unless the row gives no decision.
        target: Option<Text>,
        /// The utility, unless the row gives no decision.
        utility: Option<f64>,
        /// How its decision ranks.
        standing: Standing,
        /// The same, for a person to read.
        text: String;
    }
    /// A condition that did not hold.
    FailedCondition {
        /// Its position among the rule's conditions, from 0.
        position: usize,
        /// The condition.
        condition: String,
        /// The first few things that it looked at.
        found: Vec<Found>,
        /// The same, for a person to read.
        text: String;
    }
    /// Something that a condition looked at.
    Found {
        /// The belief or the variable.
        name: Text,
        /// Its value, or `-` if it had none.
        value: Text;
    }
    /// How one social importance adds up.
    ExplainedImportance {
        /// The meta-belief, such as `SI(Bo)`.
        belief: String,
        /// Whose importance it is.
        target: Text,
        /// Its value.
        value: f64,
        /// Each attribution rule that is about the target.
        rules: Vec<Attribution>;
    }
    /// What one attribution rule adds.
    Attribution {
        /// The rule's name or number.
        rule: String,
        /// What it adds, if it holds.
        added: Option<f64>,
        /// The condition that kept it from holding.
        failed: Option<FailedCondition>,
        /// The same, for a person to read.
        text: String;
    }
    /// Where one emotion came from.
    ExplainedEmotion {
        /// One of the 22 types, such as `Joy`.
        #[serde(rename = "type")]
        kind: Printed<EmotionType>,
        /// How strong it is now.
        intensity: f64,
        /// Whom it is toward, or `-`.
        target: Text,
        /// The event that caused it.
        cause: Option<Printed<Event>>,
        /// The rules whose values were used.
        rules: Vec<String>,
        /// The sums, one step each.
        arithmetic: Vec<String>;
    }
}

/// How the decision of one row ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Standing {
    /// Nothing outranks it.
    Best,
    /// Another decision does.
    Outranked,
    /// The row leaves its action, target or priority without a value.
    Incomplete,
}

impl From<&fatima_rpc::Explanation> for Explanation {
    fn from(explanation: &fatima_rpc::Explanation) -> Explanation {
        let importance = explanation.importance.iter().map(|report| {
            let rules = report.rules.iter().map(|rule| Attribution {
                rule: rule.label.clone(),
                added: rule.added,
                failed: rule.failure.as_ref().map(failed),
                text: rule.text.clone(),
            });
            ExplainedImportance {
                belief: report.belief.clone(),
                target: Printed(report.target.clone()),
                value: report.value,
                rules: rules.collect(),
            }
        });
        Explanation {
            busy: explanation.busy.as_ref().map(|busy| Printed(busy.action.clone())),
            rules: explanation.rules.iter().map(rule).collect(),
            importance: importance.collect(),
            emotions: explanation.emotions.iter().map(emotion).collect(),
            faculties: explanation.faculties.iter().cloned().collect(),
            text: explanation.to_string(),
            lines: Some(explanation.lines.clone()).filter(|lines| !lines.is_empty()),
        }
    }
}

fn failed(failure: &Failure) -> FailedCondition {
    let found = failure.found.iter().map(|(name, value)| Found {
        name: name.into(),
        value: Printed(value.clone().unwrap_or_default()),
    });
    FailedCondition {
        position: failure.position,
        condition: failure.condition.to_string(),
        found: found.collect(),
        text: failure.to_string(),
    }
}

fn rule(report: &RuleReport) -> ExplainedRule {
    ExplainedRule {
        rule: report.label.clone(),
        rows: report.rows.iter().map(row).collect(),
        omitted: report.omitted,
        failed: report.failure.as_ref().map(failed),
    }
}

fn row(report: &RowReport) -> ExplainedRow {
    let decision = report.decision.as_ref();
    ExplainedRow {
        bindings: Bindings(report.bindings.clone()),
        action: decision.map(|decision| Printed(decision.action.clone())),
        target: decision.map(|decision| Printed(decision.target.clone())),
        utility: decision.map(|decision| decision.utility),
        standing: match report.standing {
            fatima_decision_making::Standing::Best => Standing::Best,
            fatima_decision_making::Standing::Outranked(_) => Standing::Outranked,
            _ => Standing::Incomplete,
        },
        text: report.to_string(),
    }
}

fn emotion(EmotionReport { emotion, intensity, account, .. }: &EmotionReport) -> ExplainedEmotion {
    ExplainedEmotion {
        kind: Printed(emotion.kind()),
        intensity: *intensity,
        target: emotion.target().into(),
        cause: emotion.cause().map(Printed::from),
        rules: account.as_ref().map(|account| account.rules.clone()).unwrap_or_default(),
        arithmetic: account.as_ref().map(|account| account.steps.clone()).unwrap_or_default(),
    }
}
