//! The tables' JSON Schemas: made from their structs, read by the checker, given to editors.

use mantlet::quantity::Dimension;
use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::{
    FORMAT,
    field::{NAME, REFERS_TO, REPLACED_WHOLE},
    measure::DIMENSION,
    tables::KINDS,
};

/// The schema of one table, with nothing behind a `$ref`.
pub(crate) fn of<T: JsonSchema>() -> Json {
    let mut settings =
        SchemaSettings::draft2020_12().with_transform(RecursiveTransform(fit_to_toml));
    (settings.inline_subschemas, settings.meta_schema) = (true, None);
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.remove("title");
    schema.to_value()
}

/// TOML has no null, and a struct takes no key but its own.
fn fit_to_toml(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    if let Some(Json::Array(types)) = schema.get("type") {
        schema["type"] = types[0].clone();
    }
    if let Some(Json::Array(words)) = schema.get_mut("enum") {
        words.retain(|word| !word.is_null());
    }
    if schema.get("default").is_some_and(Json::is_null) {
        schema.shift_remove("default");
    }
    if let Some(Json::Array(variants)) = schema.get_mut("anyOf") {
        variants.retain(|variant| variant["type"] != "null");
        if let [Json::Object(only)] = &variants.clone()[..] {
            schema.shift_remove("anyOf");
            for (keyword, value) in only {
                schema.entry(keyword).or_insert(value.clone());
            }
        }
    }
    if schema.contains_key("properties") {
        schema.insert("additionalProperties".into(), false.into());
    }
}

/// Adds the keys that every named definition has.
pub(crate) fn with_inheritance(mut schema: Json, kind: &str) -> Json {
    let fields = &mut schema["properties"];
    fields["description"] =
        json!({ "type": "string", "description": "One line about it, shown in lists." });
    fields["extends"] = json!({
        "type": "string", NAME: true, REFERS_TO: kind,
        "description": "The definition whose keys this one starts from.",
    });
    fields["without"] = json!({
        "type": "array", "items": { "type": "string" },
        "description": "Inherited keys to leave out, such as \"components.optics\".",
    });
    schema
}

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

/// The strings of a JSON array, if it is one.
pub(crate) fn words(list: &Json) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Json::as_str)
}

pub(crate) fn variants(schema: &Json) -> &[Json] {
    schema["oneOf"].as_array().or(schema["anyOf"].as_array()).map_or(&[], Vec::as_slice)
}

/// The fixed words that a schema allows.
pub(crate) fn choices(schema: &Json) -> Vec<&str> {
    words(&schema["enum"])
        .chain(schema["const"].as_str())
        .chain(variants(schema).iter().flat_map(choices))
        .collect()
}

pub(crate) fn dimension(schema: &Json) -> Option<Dimension> {
    Dimension::deserialize(schema.get(DIMENSION)?).ok()
}

/// What a value of this schema is, in words: `a length like "6.5 m"`.
pub fn describe(schema: &Json) -> String {
    if let Some(dimension) = dimension(schema) {
        return format!("{} like \"{}\"", dimension.noun(), dimension.example());
    }
    if let Some(title) = schema["title"].as_str() {
        return format!("a {title}");
    }
    let open_variants =
        variants(schema).iter().filter(|variant| choices(variant).is_empty()).map(describe);
    let alternatives: Vec<_> =
        choices(schema).iter().map(|word| format!("\"{word}\"")).chain(open_variants).collect();
    if !alternatives.is_empty() {
        return alternatives.join(" or ");
    }
    match (schema["type"].as_str(), schema[REFERS_TO].as_str()) {
        (Some("array"), kind) => {
            let count = schema["minItems"].as_u64().filter(|&least| schema["maxItems"] == least);
            let count = count.map_or(String::new(), |count| format!(" of {count}"));
            let item = kind.map_or_else(|| describe(&schema["items"]), name_of);
            format!("a list{count} (each {item})")
        }
        (Some("object"), _) if schema.get("propertyNames").is_some() => format!(
            "a table from {} to {}",
            describe(&schema["propertyNames"]),
            describe(&schema["additionalProperties"])
        ),
        (Some("object"), _) => "a table".into(),
        (_, Some(kind)) => name_of(kind),
        (Some("string"), _) if schema[NAME] == true => "a name".into(),
        (Some("string"), _) => "text".into(),
        (Some("integer"), _) => "a whole number".into(),
        (Some("number"), _) => "a number".into(),
        (Some("boolean"), _) => "true or false".into(),
        _ => "a value".into(),
    }
}

fn name_of(kind: &str) -> String {
    format!("the name of a {}", kind.replace('_', " "))
}
