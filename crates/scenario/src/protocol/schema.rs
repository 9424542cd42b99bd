//! JSON Schemas of the parts of the protocol that are not read or written by a derive.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::Entries;
use crate::Snapshot;
use crate::printed::Printed;

/// One name, or a list of them.
pub(super) struct Witnesses;

macro_rules! described {
    ($type:ty, $name:literal, $schema:tt) => {
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                $name.into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

described!(Witnesses, "Witnesses", { "type": ["string", "array"], "items": { "type": "string" } });
described!(Snapshot, "Snapshot", {
    "description": "What `save` gives and `load` takes. Its contents have a version of their own.",
    "type": "object",
    "properties": { "fatima_save": { "type": "integer" } },
    "required": ["fatima_save"],
    "additionalProperties": true,
});

impl<T: JsonSchema> JsonSchema for Entries<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        BTreeMap::<String, T>::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        BTreeMap::<String, T>::json_schema(generator)
    }
}

impl<T> JsonSchema for Printed<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        String::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        String::json_schema(generator)
    }
}
