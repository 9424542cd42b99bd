//! A saved memory as a map of its version and that version's fields, which may come in any order.

use std::fmt;

use serde::de::{Error, IgnoredAny, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Form, SavedMemory, v1, v2};

/// Declares the `Saved` of one version, and a `Partial` that gathers its fields as they are read.
/// No two versions may have a field of the same name, since the version may come last.
macro_rules! versioned_fields {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub(super) struct Saved {
            $($(#[$doc])* $field: $type,)*
        }

        #[derive(Default)]
        pub(super) struct Partial {
            $($field: Option<$type>,)*
        }

        impl Saved {
            pub(super) const FIELDS: &[&str] = &[$(stringify!($field)),*];

            pub(super) fn write_fields<M: serde::ser::SerializeMap>(
                &self,
                map: &mut M,
            ) -> Result<(), M::Error> {
                $(map.serialize_entry(stringify!($field), &self.$field)?;)*
                Ok(())
            }
        }

        impl Partial {
            /// Reads the value of a field, or skips it if this version has no such field.
            pub(super) fn read_field<'de, M: serde::de::MapAccess<'de>>(
                &mut self,
                key: &str,
                map: &mut M,
            ) -> Result<(), M::Error> {
                match key {
                    $(stringify!($field) if self.$field.is_some() => {
                        return Err(serde::de::Error::duplicate_field(stringify!($field)));
                    })*
                    $(stringify!($field) => self.$field = Some(map.next_value()?),)*
                    _ => map.next_value().map(|serde::de::IgnoredAny| ())?,
                }
                Ok(())
            }

            pub(super) fn complete<E: serde::de::Error>(self) -> Result<Saved, E> {
                Ok(Saved {
                    $($field: self.$field.ok_or_else(|| E::missing_field(stringify!($field)))?,)*
                })
            }
        }
    };
}
pub(super) use versioned_fields;

impl Serialize for SavedMemory {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (version, fields) = match &self.0 {
            Form::One(_) => (1, v1::Saved::FIELDS.len()),
            Form::Two(_) => (2, v2::Saved::FIELDS.len()),
            Form::Unknown(version) => (*version, 0),
        };
        let mut map = serializer.serialize_map(Some(1 + fields))?;
        map.serialize_entry("version", &version)?;
        match &self.0 {
            Form::One(saved) => saved.write_fields(&mut map)?,
            Form::Two(saved) => saved.write_fields(&mut map)?,
            Form::Unknown(_) => {}
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for SavedMemory {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<SavedMemory, D::Error> {
        deserializer.deserialize_map(FormVisitor).map(SavedMemory)
    }
}

struct FormVisitor;

impl<'de> Visitor<'de> for FormVisitor {
    type Value = Form;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved memory")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Form, M::Error> {
        let mut version: Option<u32> = None;
        let mut one = v1::Partial::default();
        let mut two = v2::Partial::default();
        let mut keys = Vec::new();
        while let Some(key) = map.next_key::<String>()? {
            match (key.as_str(), version) {
                ("version", Some(_)) => return Err(Error::duplicate_field("version")),
                ("version", None) => version = Some(map.next_value()?),
                (_, Some(0 | 3..)) => map.next_value().map(|IgnoredAny| ())?,
                (key, _) if v1::Saved::FIELDS.contains(&key) => one.read_field(key, &mut map)?,
                (key, _) => two.read_field(key, &mut map)?,
            }
            keys.push(key);
        }
        match version {
            None => Err(Error::missing_field("version")),
            Some(1) => {
                refuse_unknown(&keys, v1::Saved::FIELDS)?;
                Ok(Form::One(Box::new(one.with_defaults().complete()?)))
            }
            Some(2) => {
                refuse_unknown(&keys, v2::Saved::FIELDS)?;
                Ok(Form::Two(Box::new(two.complete()?)))
            }
            Some(unknown) => Ok(Form::Unknown(unknown)),
        }
    }
}

fn refuse_unknown<E: Error>(keys: &[String], fields: &'static [&'static str]) -> Result<(), E> {
    let unknown = keys.iter().find(|key| *key != "version" && !fields.contains(&key.as_str()));
    unknown.map_or(Ok(()), |key| Err(E::unknown_field(key, fields)))
}
