//! What the engine has to say about a document, and about itself, for the editors.

use std::sync::Arc;

use fatima::analysis::{forecast, review};
use fatima::formats::Document;
use fatima::knowledge_base::{Diagnostic, Place};
use fatima::memory::Setting;
use fatima::{EmotionType, Loader, Rules, Scenario};
use serde_json::{Map, Value, json};

use crate::fault::Outcome;

#[derive(Debug)]
pub(crate) struct Review {
    /// It is there unless the document has errors.
    pub(crate) scenario: Option<Arc<Scenario>>,
    pub(crate) findings: Value,
}

impl Review {
    pub(crate) fn of(document: &Document) -> Review {
        let reviewed = review(Loader::new().draft_document(document.clone()));
        let scenario = reviewed.scenario.map(Arc::new);
        let diagnostics: Value =
            reviewed.problems.iter().map(|problem| diagnostic(&problem.diagnostic)).collect();
        let findings = json!({ "diagnostics": diagnostics, "forecasts": forecasts(document) });
        Review { scenario, findings }
    }
}

fn diagnostic(Diagnostic { severity, code, place, message, hint, .. }: &Diagnostic) -> Value {
    json!({
        "severity": severity.to_string(), "code": code, "place": place.as_str(),
        "message": message, "hint": hint,
    })
}

/// The emotions of each appraisal rule, by its place.
fn forecasts(document: &Document) -> Map<String, Value> {
    let mut all = Map::new();
    for (at, set) in document.rules.iter().enumerate() {
        for (number, rule) in set.appraisal.iter().enumerate() {
            let felt = forecast(document, rule).into_iter();
            let felt =
                felt.map(|it| json!({ "type": it.kind.to_string(), "intensity": it.intensity }));
            let place = Place::new("rules").at(at).at("appraisal").at(number);
            all.insert(place.to_string(), felt.collect());
        }
    }
    all
}

/// The schema, and the engine's own words with their docs.
pub(crate) fn reference() -> Outcome {
    let registry = Rules::standard_registry();
    let meta = registry.signatures().map(|it| {
        let params: Value = it.params().map(|(name, _)| name).collect();
        json!({ "name": it.name(), "params": params, "doc": it.doc() })
    });
    let emotions = EmotionType::ALL.iter().map(|it| {
        json!({ "name": it.to_string(), "valence": it.valence(), "group": format!("{:?}", it.group()) })
    });
    let settings = Setting::ALL.iter().map(|it| {
        json!({ "name": it.to_string(), "doc": format!("{} Default: {}.", it.doc(), it.default_value()) })
    });
    Ok(json!({
        "schema": serde_json::from_str::<Value>(&Document::json_schema())?,
        "meta_beliefs": meta.collect::<Value>(),
        "emotions": emotions.collect::<Value>(),
        "settings": settings.collect::<Value>(),
    }))
}
