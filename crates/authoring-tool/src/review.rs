//! What the engine has to say about a document, and about itself, for the editors.

use std::sync::Arc;

use fatima::analysis::{forecast, review};
use fatima::formats::Document;
use fatima::knowledge_base::{self, Place};
use fatima::memory::Setting;
use fatima::{EmotionType, Loader, Rules, Scenario};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::fault::Outcome;

#[derive(Debug)]
pub(crate) struct Review {
    /// It is there unless the document has errors.
    pub(crate) scenario: Option<Arc<Scenario>>,
    pub(crate) findings: Findings,
}

/// What the engine finds in a document.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "Review")]
pub(crate) struct Findings {
    diagnostics: Vec<Diagnostic>,
    /// The emotions of each appraisal rule, by its place.
    forecasts: IndexMap<String, Vec<Forecast>>,
}

/// Something wrong or doubtful in a document.
#[derive(Clone, Debug, Serialize, JsonSchema)]
struct Diagnostic {
    severity: Severity,
    code: &'static str,
    /// A JSON pointer into the document.
    place: String,
    message: String,
    hint: String,
}

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Severity {
    Error,
    Warning,
    Note,
}

/// An emotion that an appraisal rule causes in a character of neutral mood.
#[derive(Clone, Debug, Serialize, JsonSchema)]
struct Forecast {
    #[serde(rename = "type")]
    kind: String,
    /// How strong it is, unless that depends on the value of a variable.
    intensity: Option<f64>,
}

/// The document's schema, and the engine's own words with their docs.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Reference {
    #[schemars(extend("tsType" = "Schema"))]
    schema: Value,
    meta_beliefs: Vec<MetaBeliefDoc>,
    emotions: Vec<EmotionDoc>,
    settings: Vec<SettingDoc>,
}

/// A meta-belief that rules can use.
#[derive(Debug, Serialize, JsonSchema)]
struct MetaBeliefDoc {
    name: String,
    params: Vec<String>,
    doc: String,
}

/// A type of emotion.
#[derive(Debug, Serialize, JsonSchema)]
struct EmotionDoc {
    name: String,
    /// Above 0 if it is pleasant.
    valence: f64,
    group: String,
}

/// A setting of the emotional memory.
#[derive(Debug, Serialize, JsonSchema)]
struct SettingDoc {
    name: String,
    doc: String,
}

impl Review {
    pub(crate) fn of(document: &Document) -> Review {
        let reviewed = review(Loader::new().draft_document(document.clone()));
        let scenario = reviewed.scenario.map(Arc::new);
        let diagnostics =
            reviewed.problems.iter().map(|problem| diagnostic(&problem.diagnostic)).collect();
        Review { scenario, findings: Findings { diagnostics, forecasts: forecasts(document) } }
    }
}

fn diagnostic(found: &knowledge_base::Diagnostic) -> Diagnostic {
    Diagnostic {
        severity: match found.severity {
            knowledge_base::Severity::Error => Severity::Error,
            knowledge_base::Severity::Warning => Severity::Warning,
            _ => Severity::Note,
        },
        code: found.code,
        place: found.place.as_str().to_owned(),
        message: found.message.clone(),
        hint: found.hint.clone(),
    }
}

fn forecasts(document: &Document) -> IndexMap<String, Vec<Forecast>> {
    let mut all = IndexMap::new();
    for (at, set) in document.rules.iter().enumerate() {
        for (number, rule) in set.appraisal.iter().enumerate() {
            let felt = forecast(document, rule).into_iter().map(|emotion| Forecast {
                kind: emotion.kind.to_string(),
                intensity: emotion.intensity,
            });
            let place = Place::new("rules").at(at).at("appraisal").at(number);
            all.insert(place.to_string(), felt.collect());
        }
    }
    all
}

pub(crate) fn reference() -> Outcome<Reference> {
    let registry = Rules::standard_registry();
    let meta_beliefs = registry.signatures().map(|signature| MetaBeliefDoc {
        name: signature.name().to_owned(),
        params: signature.params().map(|(name, _)| name.to_owned()).collect(),
        doc: signature.doc().to_owned(),
    });
    let emotions = EmotionType::ALL.iter().map(|kind| EmotionDoc {
        name: kind.to_string(),
        valence: kind.valence(),
        group: format!("{:?}", kind.group()),
    });
    let settings = Setting::ALL.iter().map(|setting| SettingDoc {
        name: setting.to_string(),
        doc: format!("{} Default: {}.", setting.doc(), setting.default_value()),
    });
    Ok(Reference {
        schema: serde_json::from_str(&Document::json_schema())?,
        meta_beliefs: meta_beliefs.collect(),
        emotions: emotions.collect(),
        settings: settings.collect(),
    })
}
