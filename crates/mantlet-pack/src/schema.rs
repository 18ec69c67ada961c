//! The JSON Schema of pack files, for editors and other tools.

use serde_json::{Value as Json, json};

use crate::{FORMAT, field::REPLACED_WHOLE, form::Form, tables::KINDS};

/// Whether a pack has just one table of this kind, as it has of `rules`, and not many by name.
pub fn is_shared(kind: &str) -> bool {
    KINDS.iter().any(|it| it.key == kind && !it.named)
}

/// The JSON Schema of a pack file, for editors.
pub fn pack_schema() -> Json {
    let mut keys =
        json!({ "format": { "const": FORMAT, "description": "The version of the pack format." } });
    let mut defaults = json!({});
    let mut tables = json!({});
    for kind in &KINDS {
        let table = json!({ "$ref": format!("#/$defs/{}", kind.key) });
        tables[kind.key] = kind.schema().clone();
        allow_inheriting(&mut tables[kind.key]);
        if kind.named {
            keys[kind.key] = json!({ "type": "object", "additionalProperties": table });
            defaults[kind.key] = table;
        } else {
            keys[kind.key] = table;
        }
    }
    keys["defaults"] = json!({
        "description": "For each kind, the keys from which a definition starts if it extends none.",
        "type": "object", "properties": defaults, "additionalProperties": false,
    });
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Mantlet pack",
        "type": "object", "properties": keys, "required": ["format"], "additionalProperties": false,
        "$defs": tables,
    })
}

/// Requires no key of a table that is merged, since any may be inherited.
fn allow_inheriting(schema: &mut Json) {
    let Some(schema) = schema.as_object_mut().filter(|schema| !schema.contains_key(REPLACED_WHOLE))
    else {
        return;
    };
    schema.shift_remove("required");
    for (keyword, inner) in schema {
        match (keyword.as_str(), inner) {
            ("properties", Json::Object(fields)) => fields.values_mut().for_each(allow_inheriting),
            ("anyOf", Json::Array(variants)) => variants.iter_mut().for_each(allow_inheriting),
            ("additionalProperties", values) => allow_inheriting(values),
            _ => {}
        }
    }
}

/// What a value of this schema is, in words: `a length like "6.5 m"`.
pub fn describe(schema: &Json) -> String {
    Form::new(schema).describe()
}
