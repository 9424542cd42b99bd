//! The reply to `explain`.

use fatima_decision_making::{RowReport, RuleReport, Standing};
use fatima_knowledge_base::Failure;
use fatima_rpc::{EmotionReport, Explanation};
use serde_json::{Map, Value, json};

pub(super) fn explained(explanation: &Explanation) -> Value {
    json!({
        "busy": explanation.busy.as_ref().map(|busy| busy.action.to_string()),
        "rules": explanation.rules.iter().map(rule).collect::<Value>(),
        "importance": importance(explanation),
        "emotions": explanation.emotions.iter().map(emotion).collect::<Value>(),
        "faculties": explanation.faculties.iter().map(|(name, text)| (*name, text.as_str())).collect::<Value>(),
        "text": explanation.to_string(),
    })
}

fn failed(failure: &Failure) -> Value {
    let found = failure.found.iter().map(|(name, value)| {
        let value = value.clone().unwrap_or_default();
        json!({ "name": name.to_string(), "value": value.to_string() })
    });
    json!({
        "position": failure.position,
        "condition": failure.condition.to_string(),
        "found": found.collect::<Value>(),
        "text": failure.to_string(),
    })
}

fn importance(explanation: &Explanation) -> Value {
    let reports = explanation.importance.iter().map(|report| {
        let rules = report.rules.iter().map(|rule| {
            json!({
                "rule": rule.label,
                "added": rule.added,
                "failed": rule.failure.as_ref().map(failed),
                "text": rule.text,
            })
        });
        json!({
            "belief": report.belief,
            "target": report.target.to_string(),
            "value": report.value,
            "rules": rules.collect::<Value>(),
        })
    });
    reports.collect()
}

fn rule(report: &RuleReport) -> Value {
    let failed = report.failure.as_ref().map(failed);
    json!({ "rule": report.label, "rows": report.rows.iter().map(row).collect::<Value>(), "omitted": report.omitted, "failed": failed })
}

fn row(report: &RowReport) -> Value {
    let bindings: Map<String, Value> = report
        .bindings
        .iter()
        .map(|(variable, value)| (variable.to_owned(), value.to_string().into()))
        .collect();
    let standing = match report.standing {
        Standing::Best => "best",
        Standing::Outranked(_) => "outranked",
        _ => "incomplete",
    };
    let decision = report.decision.as_ref();
    json!({
        "bindings": bindings,
        "action": decision.map(|decision| decision.action.to_string()),
        "target": decision.map(|decision| decision.target.to_string()),
        "utility": decision.map(|decision| decision.utility),
        "standing": standing,
        "text": report.to_string(),
    })
}

fn emotion(EmotionReport { emotion, intensity, account, .. }: &EmotionReport) -> Value {
    json!({
        "type": emotion.kind().to_string(),
        "intensity": intensity,
        "target": emotion.target().to_string(),
        "cause": emotion.cause().map(ToString::to_string),
        "rules": account.as_ref().map_or(&[][..], |account| &account.rules),
        "arithmetic": account.as_ref().map_or(&[][..], |account| &account.steps),
    })
}
