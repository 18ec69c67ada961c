//! Checks a tree against a table's schema, and gives its keys and names their one spelling.
//!
//! This finds every mistake in one pass, where deserializing would stop at the first. It knows what
//! `schemars` writes for structs, enums, options, lists and maps, but not for a flattened enum or a recursive type.

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};
use mantlet::Name;
use serde_json::{Map, Value as Json};

use super::{
    Finding, Node, Place, Value,
    scalar::{self, Constraints},
};
use crate::{
    Fault,
    error::MOST_ERRORS,
    field::{DISPLACES, REPLACED_WHOLE},
    nearest, schema,
};

/// The names of all definitions, by kind and by family.
pub(crate) type Names = BTreeMap<&'static str, IndexSet<Name>>;

pub(crate) struct Checker<'a> {
    pub names: &'a Names,
    pub findings: &'a mut Vec<Finding>,
}

/// A key as a struct spells it: `Top Speed` and `top-speed` are `top_speed`.
pub(crate) fn field_spelling(typed: &str) -> String {
    Name::new(typed).replace('-', "_")
}

impl Checker<'_> {
    /// Checks all but missing keys, which may yet be inherited.
    pub fn check(&mut self, key: &str, node: &mut Node, schema: &Json) {
        self.value(key, node, schema, Constraints::default());
    }

    fn value<'s>(&mut self, key: &str, node: &mut Node, schema: &'s Json, outer: Constraints<'s>) {
        if self.findings.len() >= MOST_ERRORS {
            node.value = Value::Refused;
            return;
        }
        node.whole |= schema[REPLACED_WHOLE] == true;
        node.displaces.extend(schema::words(&schema[DISPLACES]).map(String::from));
        let constraints = outer.and(schema);
        if let Some(variant) = variant_for(node, schema) {
            // One variant's keys make no sense merged into another's.
            node.whole |= schema::variants(schema)
                .iter()
                .filter(|variant| variant["type"] == "object")
                .count()
                > 1;
            return self.value(key, node, variant, constraints);
        }

        let outcome = match (&mut node.value, schema["type"].as_str()) {
            (Value::Table(entries), Some("object")) => {
                *entries = self.table(key, std::mem::take(entries), schema, constraints);
                Ok(())
            }
            (Value::List(items), Some("array")) => self.list(key, items, schema, constraints),
            (value, _) => scalar::check(key, value, schema, constraints, self.names),
        };
        if let Err(fault) = outcome {
            self.findings.push((node.place, fault));
            node.value = Value::Refused;
        }
    }

    fn list<'s>(
        &mut self,
        key: &str,
        items: &mut [Node],
        schema: &'s Json,
        outer: Constraints<'s>,
    ) -> Result<(), Fault> {
        let count = items.len() as u64;
        let least = schema["minItems"].as_u64().unwrap_or(0);
        let most = schema["maxItems"].as_u64().unwrap_or(u64::MAX);
        if !(least..=most).contains(&count) {
            let needed = match (least == most, count < least) {
                (true, _) => least.to_string(),
                (false, true) => format!("at least {least}"),
                (false, false) => format!("at most {most}"),
            };
            let fault = Fault::new(format!("`{key}` lists {count}, but must list {needed}"));
            return Err(fault.fix(format!("write {}", schema::describe(schema))));
        }
        for (index, item) in items.iter_mut().enumerate() {
            self.value(key, item, item_schema(schema, index), outer);
        }
        Ok(())
    }

    fn table<'s>(
        &mut self,
        table_key: &str,
        written: IndexMap<String, Node>,
        schema: &'s Json,
        outer: Constraints<'s>,
    ) -> IndexMap<String, Node> {
        let mut entries = IndexMap::with_capacity(written.len());
        let mut meant = Vec::new();
        for (typed, mut node) in written {
            let key = match schema["properties"].as_object() {
                Some(fields) => self.field(&typed, &mut node, fields, &mut meant),
                None => self.entry(table_key, typed, &mut node, schema, outer),
            };
            let Some(key) = key else { continue };
            if entries.contains_key(&key) {
                let fix = "remove one; letter case, spaces and hyphens do not tell keys apart";
                self.findings
                    .push((node.key, Fault::new(format!("`{key}` is written twice")).fix(fix)));
            }
            entries.insert(key, node);
        }
        for (index, (key, node)) in entries.iter().enumerate() {
            for rival in node
                .displaces
                .iter()
                .filter(|rival| entries.get_index_of(*rival).is_some_and(|at| at < index))
            {
                let fault = Fault::new(format!("`{key}` and `{rival}` cannot both be given"))
                    .fix("remove one of them");
                self.findings.push((node.key, fault));
            }
        }
        // A misspelled key is not also a missing one.
        for (key, place) in meant {
            entries.entry(key).or_insert_with(|| Node::new(Value::Refused, place, place));
        }
        entries
    }

    /// Checks one key of a struct, and gives its spelling if it is known.
    fn field(
        &mut self,
        typed: &str,
        node: &mut Node,
        fields: &Map<String, Json>,
        meant: &mut Vec<(String, Place)>,
    ) -> Option<String> {
        let key = field_spelling(typed);
        if let Some(schema) = fields.get(&key) {
            self.check(&key, node, schema);
            return Some(key);
        }
        if self.findings.len() < MOST_ERRORS {
            let known = || fields.keys().map(String::as_str);
            self.findings.push((node.key, Fault::unknown("key", typed, known())));
            meant.extend(nearest(&key, known()).map(|near| (near.to_owned(), node.key)));
        }
        None
    }

    /// Checks one key of a map and its value, and gives the key's spelling if it is valid.
    fn entry<'s>(
        &mut self,
        table_key: &str,
        typed: String,
        node: &mut Node,
        schema: &'s Json,
        outer: Constraints<'s>,
    ) -> Option<String> {
        self.value(&typed, node, &schema["additionalProperties"], outer);
        let mut key = Node::new(Value::Text(typed), node.key, node.key);
        if let Some(key_schema) = schema.get("propertyNames") {
            self.check(table_key, &mut key, key_schema);
        }
        key.text().map(String::from)
    }
}

/// Finds the keys that a checked tree, with all that it inherits, still lacks.
pub(crate) fn missing_keys(key: &str, node: &Node, schema: &Json, findings: &mut Vec<Finding>) {
    let schema = variant_for(node, schema).unwrap_or(schema);
    match &node.value {
        Value::Table(entries) => {
            let missing: Vec<&str> = schema::words(&schema["required"])
                .filter(|key| !entries.contains_key(*key))
                .collect();
            if !missing.is_empty() {
                let hints = missing.iter().map(|key| {
                    format!("`{key}` ({})", schema::describe(&schema["properties"][key]))
                });
                let fault = Fault::new(format!("`{key}` lacks `{}`", missing.join("`, `")));
                findings.push((
                    node.key,
                    fault.fix(format!("add {}", hints.collect::<Vec<_>>().join(", "))),
                ));
            }
            for (key, inner) in entries {
                missing_keys(
                    key,
                    inner,
                    schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]),
                    findings,
                );
            }
        }
        Value::List(items) => {
            for (index, item) in items.iter().enumerate() {
                missing_keys(key, item, item_schema(schema, index), findings);
            }
        }
        _ => {}
    }
}

fn item_schema(list: &Json, index: usize) -> &Json {
    list["prefixItems"].get(index).unwrap_or(&list["items"])
}

/// Of a schema's alternatives, the one that `node` is meant as. A fixed word is left to [`scalar::check`].
fn variant_for<'s>(node: &Node, schema: &'s Json) -> Option<&'s Json> {
    if node.text().is_some_and(|text| scalar::choice(text, schema).is_some()) {
        return None;
    }
    let fit = |variant: &Json| match (&node.value, variant["type"].as_str()) {
        (Value::Table(entries), Some("object")) => {
            let fields = entries.iter().filter_map(|(key, node)| {
                Some((variant["properties"].get(field_spelling(key))?, node))
            });
            let is_tag = |field, node: &Node| {
                node.text().is_some_and(|text| scalar::choice(text, field).is_some())
            };
            Some(
                2 + fields
                    .map(|(field, node)| if is_tag(field, node) { 100 } else { 1 })
                    .sum::<usize>(),
            )
        }
        (Value::List(_), Some("array")) | (Value::Flag(_), Some("boolean")) => Some(2),
        (Value::Number(_), Some("number" | "integer")) => Some(2),
        // A number here is most likely a quantity that lacks its unit.
        (Value::Text(_) | Value::Number(_), Some("string"))
            if schema::choices(variant).is_empty() =>
        {
            Some(1)
        }
        _ => None,
    };
    let fitting =
        schema::variants(schema).iter().rev().filter_map(|variant| Some((fit(variant)?, variant)));
    fitting.max_by_key(|&(fit, _)| fit).map(|(_, variant)| variant)
}
