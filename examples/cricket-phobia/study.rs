//! The case study as data.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::Outcome;

pub(crate) type Numbers = BTreeMap<String, f64>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Study {
    version: u32,
    pub(crate) patient: String,
    pub(crate) feared: String,
    /// How many pairs of exposure and reinforcement make a session.
    pub(crate) trials: u8,
    pub(crate) personality: Numbers,
    pub(crate) settings: Numbers,
    pub(crate) attitudes: Numbers,
    pub(crate) valences: Numbers,
    pub(crate) praise: Numbers,
    /// In rising severity. Each is one stage of a treatment.
    pub(crate) exposures: Vec<Incident>,
    pub(crate) reinforcements: Vec<Incident>,
    pub(crate) false_belief: FalseBelief,
    pub(crate) treatments: Vec<Treatment>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Incident {
    pub(crate) label: String,
    #[serde(default)]
    pub(crate) sessions: u8,
    pub(crate) action: [String; 3],
    #[serde(default)]
    pub(crate) tags: Vec<String>,
    pub(crate) states: Numbers,
}

/// Every exposure is believed to have ended this way, so many times.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FalseBelief {
    pub(crate) outcome: String,
    pub(crate) distress: f64,
    pub(crate) times: u64,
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
    pub(crate) const BOB: &str = include_str!("bob.json");

    pub(crate) fn read(json: &str) -> Outcome<Study> {
        match serde_json::from_str::<Study>(json)? {
            Study { version: 2.. | 0, .. } => Err("only version 1 of a study can be read".into()),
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
