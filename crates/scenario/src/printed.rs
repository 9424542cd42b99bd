//! Names, events and conditions in JSON: strings in their printed form.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A value that JSON holds in its printed form, such as a name or an event. It dereferences to the
/// value. A JSON number or boolean reads as its text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Printed<T>(pub(crate) T);

impl<T> Printed<T> {
    /// Wraps a value.
    pub fn new(value: T) -> Printed<T> {
        Printed(value)
    }
}

impl<T: fmt::Display> fmt::Display for Printed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: Clone> From<&T> for Printed<T> {
    fn from(value: &T) -> Printed<T> {
        Printed(value.clone())
    }
}

impl<T> std::ops::Deref for Printed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: fmt::Display> Serialize for Printed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: fmt::Display>> Deserialize<'de> for Printed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Printed<T>, D::Error> {
        deserializer.deserialize_any(Text(PhantomData)).map(Printed)
    }
}

struct Text<T>(PhantomData<T>);

impl<T: FromStr<Err: fmt::Display>> Visitor<'_> for Text<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_bool<E: Error>(self, truth: bool) -> Result<T, E> {
        self.visit_str(&truth.to_string())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}

/// Reads JSON into a type, and says in any error which field was at fault.
pub(crate) fn from_value<T: serde::de::DeserializeOwned>(
    value: serde_json::Value,
) -> Result<T, String> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        // serde quotes the offending value in full.
        let message: String = error.inner().to_string().chars().take(600).collect();
        match error.path().iter().next() {
            Some(_) => format!("in `{}`: {message}", fatima_wfn::excerpt(error.path())),
            None => message,
        }
    })
}
