//! Keeps `docs/pack-keys.md` in step with the tables. Run with `TRYCMD=overwrite` to write it anew.

use std::{env, fs};

use mantlet_pack::{
    Pack,
    schema::{describe, is_shared, pack_schema},
};
use serde_json::Value as Json;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/pack-keys.md");

#[test]
fn the_key_reference_is_current() {
    let page = page();
    if env::var("TRYCMD").is_ok_and(|mode| mode == "overwrite") {
        fs::write(PAGE, &page).unwrap();
    }
    assert!(
        fs::read_to_string(PAGE).unwrap() == page,
        "run `TRYCMD=overwrite cargo test` to update docs/pack-keys.md"
    );
}

fn page() -> String {
    let mut page = String::from(
        "# Pack keys\n\n\
         Every key of a [pack](packs.md). Each named definition also takes `description`, `extends` and `without`.\n\
         `*` stands for a name of your choice, and `[]` for an item of a list. A test generates this page from the schema.\n\n",
    );
    let stats = mantlet::stats::Stat::ALL.map(|stat| format!("`{}`", stat.name()));
    page += &format!("A stat is one of {}.\n", stats.join(", "));

    let schema = pack_schema();
    for (kind, table) in schema["$defs"].as_object().unwrap() {
        let header = if is_shared(kind) { kind.clone() } else { format!("{kind}.NAME") };
        page += &format!("\n## `[{header}]`\n\n{}\n", meaning(table));
        let mut rows = String::new();
        add_rows(&mut rows, "", table, &defaults(kind));
        if !rows.is_empty() {
            page += &format!("\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n{rows}");
        }
    }
    page
}

/// What the built-in packs give a kind.
fn defaults(kind: &str) -> Json {
    let sources = Pack::built_in().sources("tank-duel").unwrap();
    let mut files =
        sources.folders[0].files.values().map(|text| toml::from_str::<Json>(text).unwrap());
    let path = if is_shared(kind) { format!("/{kind}") } else { format!("/defaults/{kind}") };
    files.find_map(|file| file.pointer(&path).cloned()).unwrap_or_default()
}

fn add_rows(rows: &mut String, path: &str, schema: &Json, defaults: &Json) {
    let fields = || schema["properties"].as_object().into_iter().flatten();
    for (key, field) in fields() {
        if path.is_empty() && ["description", "extends", "without"].contains(&key.as_str()) {
            continue;
        }
        let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
        let default = &defaults[key];
        let shown = if default.is_null() || default.is_object() {
            String::new()
        } else {
            format!("`{default}`")
        };
        assert!(!meaning(field).is_empty(), "`{path}` needs a doc comment");
        *rows += &format!("| `{path}` | {} | {shown} | {} |\n", describe(field), meaning(field));
        // Several keys take the same table, which is spelled out for the first alone.
        let first = fields().find(|(_, other)| other.get("anyOf") == field.get("anyOf"));
        match first.filter(|(other, _)| *other != key && field.get("anyOf").is_some()) {
            Some((other, _)) => *rows += &format!("| `{path}.…` | | | As for `{other}`. |\n"),
            None => add_rows(rows, &path, field, default),
        }
    }
    // A table that may stand alone or in a list is spelled out once.
    let table = schema["anyOf"]
        .as_array()
        .into_iter()
        .flatten()
        .find(|variant| variant["type"] == "object");
    let inner =
        [("", table), ("[]", schema.get("items")), (".*", schema.get("additionalProperties"))];
    for (step, inner) in inner.into_iter().filter_map(|(step, inner)| Some((step, inner?))) {
        add_rows(rows, &format!("{path}{step}"), inner, &Json::Null);
    }
}

fn meaning(schema: &Json) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ")
}
