//! Requests, read from JSON into typed values.

use std::str::FromStr;

use fatima_knowledge_base::{Condition, Conditions, Perspective};
use fatima_needs::Change;
use fatima_wfn::{Event, Name, Time};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::Error;
use crate::printed::{Printed, from_value};

/// One request of the session protocol, read and checked.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(transparent))]
pub struct Request(pub(super) Op);

type Text = Printed<Name>;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(tag = "op", inline))]
pub(super) enum Op {
    Describe {},
    Perceive {
        event: Printed<Event>,
        #[serde(default, deserialize_with = "witnesses")]
        #[cfg_attr(feature = "schema", schemars(with = "Option<super::schema::Witnesses>"))]
        who: Option<Vec<Name>>,
    },
    Act {
        who: Text,
        action: Text,
        #[serde(default)]
        target: Text,
    },
    Tick {
        #[serde(default, deserialize_with = "span")]
        #[cfg_attr(feature = "schema", schemars(with = "Option<f64>", range(min = 0)))]
        n: Option<Time>,
    },
    Tell {
        who: Text,
        belief: Text,
        value: Text,
        certainty: Option<f64>,
        perspective: Option<Printed<Perspective>>,
    },
    Ask {
        who: Text,
        belief: Text,
    },
    Query {
        who: Text,
        #[serde(deserialize_with = "conditions")]
        #[cfg_attr(feature = "schema", schemars(with = "Vec<String>"))]
        conditions: Conditions,
    },
    Decide {
        who: Text,
        layer: Option<Text>,
    },
    State {
        who: Text,
    },
    Memories {
        who: Text,
    },
    Consolidate {
        who: Text,
    },
    Needs {
        who: Text,
        change: Printed<Change>,
    },
    Identity {
        who: Text,
        category: Text,
        name: Option<Text>,
        salience: Option<f64>,
    },
    Explain {
        who: Text,
        layer: Option<Text>,
    },
    Save {},
    Load {
        snapshot: Box<crate::Snapshot>,
    },
    Start {},
    Step {
        player: Option<Text>,
    },
    Choices {
        who: Text,
    },
    Choose {
        who: Text,
        choice: u32,
    },
    Join {
        who: Text,
        like: Option<Text>,
    },
    Leave {
        who: Text,
    },
}

/// The most that a request can do to a scenario, for whoever must store what changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reach<'r> {
    /// It changes nothing.
    Reads,
    /// It puts a question to one character, whose rules may write beliefs and draw random numbers,
    /// and whose optional systems may do anything that they do. Nobody else changes.
    Consults(&'r Name),
    /// The story goes on: anything may change, but a remembered event can only be forgotten.
    Changes,
    /// The whole state may be another.
    Replaces,
}

const HINT: &str = r#"a request looks like {"op": "decide", "who": "Sam"}"#;

impl Request {
    /// The most that it can change.
    pub fn reach(&self) -> Reach<'_> {
        match &self.0 {
            Op::Describe {}
            | Op::State { .. }
            | Op::Memories { .. }
            | Op::Explain { .. }
            | Op::Choices { .. }
            | Op::Save {} => Reach::Reads,
            Op::Ask { who, .. } | Op::Query { who, .. } | Op::Decide { who, .. } => {
                Reach::Consults(who)
            }
            Op::Load { .. } => Reach::Replaces,
            _ => Reach::Changes,
        }
    }

    /// Reads a request from a JSON object. A field that is `null` counts as left out.
    pub fn from_json(value: Value) -> Result<Request, Error> {
        let Value::Object(mut fields) = value else {
            return Err(Error::refused("a request must be a JSON object", HINT));
        };
        let Some(Value::String(op)) = fields.remove("op") else {
            return Err(Error::refused("the request has no `op`", HINT));
        };
        fields.retain(|_, value| !value.is_null());
        // Tagged from outside, so that serde can say which field is at fault.
        let tagged = Value::Object(Map::from_iter([(op, Value::Object(fields))]));
        from_value(tagged)
            .map(Request)
            .map_err(|fault| Error::Malformed(fault.replace("unknown variant", "unknown op")))
    }
}

impl FromStr for Request {
    type Err = Error;

    fn from_str(json: &str) -> Result<Request, Error> {
        let value = serde_json::from_str(json);
        Request::from_json(
            value.map_err(|error| Error::refused(format!("not JSON: {error}"), HINT))?,
        )
    }
}

fn witnesses<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<Name>>, D::Error> {
    let all = match Value::deserialize(deserializer)? {
        Value::Array(several) => several,
        one => vec![one],
    };
    let names = all.into_iter().map(|who| Ok(Text::deserialize(who).map_err(D::Error::custom)?.0));
    let names = names.collect::<Result<Vec<Name>, D::Error>>()?;
    Ok(Some(names).filter(|names| *names != [Name::WILDCARD]))
}

fn span<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Time>, D::Error> {
    let number = serde_json::Number::deserialize(deserializer)?;
    let span = number.as_u64().map(Time::ticks).or_else(|| Time::from_f64(number.as_f64()?));
    span.map(Some)
        .ok_or_else(|| D::Error::custom(format!("{number} is not from 0 to {}", u64::MAX)))
}

fn conditions<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Conditions, D::Error> {
    let mut conditions = Conditions::default();
    for condition in Vec::<Printed<Condition>>::deserialize(deserializer)? {
        conditions.push(condition.0).map_err(D::Error::custom)?;
    }
    Ok(conditions)
}
