//! The schedule of the case study, as data.

use serde::Deserialize;

use crate::Outcome;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Study {
    pub(crate) patient: String,
    pub(crate) feared: String,
    /// How many pairs of exposure and reinforcement make a session.
    pub(crate) trials: u8,
    pub(crate) ticks_after: Pauses,
    /// In rising severity. Each is one stage of a treatment.
    pub(crate) exposures: Vec<Incident>,
    pub(crate) reinforcements: Vec<Incident>,
    pub(crate) treatments: Vec<Treatment>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Incident {
    pub(crate) label: String,
    #[serde(default)]
    pub(crate) sessions: u8,
    /// What the patient perceives. With none, nothing happens.
    pub(crate) event: Option<String>,
}

/// The ticks that pass after each part of a treatment.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pauses {
    pub(crate) exposure: u64,
    pub(crate) trial: u64,
    pub(crate) session: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Treatment {
    pub(crate) label: String,
    pub(crate) false_belief: bool,
    /// One for each stage. The last serves for the rest.
    pub(crate) reinforcements: Vec<String>,
}

impl Study {
    pub(crate) const THESIS: &str = include_str!("study.json");

    pub(crate) fn read(json: &str) -> Outcome<Study> {
        match serde_json::from_str::<Study>(json)? {
            study if study.stages().next().is_none() || study.treatments.is_empty() => {
                Err("a study needs a treatment, and an exposure with sessions".into())
            }
            study => Ok(study),
        }
    }

    pub(crate) fn reinforcement(&self, label: &str) -> Outcome<&Incident> {
        let found = self.reinforcements.iter().find(|it| it.label.eq_ignore_ascii_case(label));
        found.ok_or_else(|| {
            let known: Vec<&str> = self.reinforcements.iter().map(|it| it.label.as_str()).collect();
            format!("there is no reinforcement `{label}`; use one of {}", known.join(", ")).into()
        })
    }

    /// The stage of each session.
    pub(crate) fn stages(&self) -> impl Iterator<Item = usize> {
        let each = self.exposures.iter().enumerate();
        each.flat_map(|(stage, exposure)| std::iter::repeat_n(stage, exposure.sessions.into()))
    }
}
