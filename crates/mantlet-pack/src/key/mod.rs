//! Any value of a pack by its dotted key, such as `tank.heavy.top_speed`: to read it, or to override it.

mod field;
mod set;
mod text;
mod written;

use std::fmt;

pub use field::Field;
use mantlet::Name;
use serde_json::Value as Json;
pub use set::Edit;
use text::is_spelled_alike;
pub use text::{split_path, toml_path, toml_value};
pub use written::Written;

pub use crate::pack::Setting;
use crate::{
    Fault, Pack, PackError,
    kind::Kind,
    pack::Entry,
    tables::{KINDS, kind_called, kind_with_defaults, kinds_called},
    tree::{Node, field_spelling},
};

/// A definition, or a value within one. It displays in full, as [`Pack::key`] reads it.
#[derive(Clone)]
pub struct Key {
    kind: &'static Kind,
    /// The definition's, or none for the kind's defaults.
    name: Option<Name>,
    path: Vec<String>,
    /// What the schema says of it.
    pub field: Field,
    /// Its value in force, if it has one.
    pub value: Option<Json>,
}

impl Key {
    /// The header of its table in a pack file, step by step.
    fn table(&self) -> Vec<String> {
        match &self.name {
            None => vec!["defaults".into(), self.kind.key.into()],
            Some(name) if self.kind.named => vec![self.kind.key.into(), name.to_string()],
            Some(_) => vec![self.kind.key.into()],
        }
    }

    fn inner(&self, typed: &str) -> Result<Self, Fault> {
        let (step, field) = self.field.step(typed)?;
        let own = self.value.as_ref().and_then(|table| spelled(table, &step));
        let step = own.map_or(step, String::from);
        let value = self.value.as_ref().and_then(|outer| child(outer, &step)).cloned();
        if let (Some(Json::Array(items)), None) = (&self.value, &value) {
            let fault = Fault::new(format!("`{self}` has no item {step}"));
            return Err(fault.fix(format!("it lists {}, counted from 0", items.len())));
        }
        let path = [&self.path[..], &[step]].concat();
        Ok(Self { kind: self.kind, name: self.name.clone(), path, field, value })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = self.table().into_iter().chain(self.path.iter().cloned());
        let quoted = |step: String| if step.contains('.') { format!("\"{step}\"") } else { step };
        f.write_str(&steps.map(quoted).collect::<Vec<_>>().join("."))
    }
}

/// One kind of definition.
#[derive(Clone, Copy, Debug)]
pub struct KindOf {
    /// Its key in a pack file, such as `shell`.
    pub key: &'static str,
    /// Whether a pack holds many, by name, or just one.
    pub named: bool,
    /// Its table.
    pub table: Field,
    kind: &'static Kind,
}

impl KindOf {
    /// The one kind that `typed` names, such as `tank` or `Tanks`.
    pub fn called(typed: &str) -> Result<Self, Fault> {
        let kinds = kinds_called(typed)?;
        let own = kinds.iter().find(|kind| field_spelling(typed).starts_with(kind.key));
        match (own, &kinds[..]) {
            (Some(kind), _) | (None, [kind]) => {
                Ok(Self { key: kind.key, named: kind.named, table: Field::of(kind), kind })
            }
            _ => Err(Fault::new(format!("`{typed}` is several kinds")).fix(format!(
                "name one: {}",
                kinds.iter().map(|kind| kind.key).collect::<Vec<_>>().join(", ")
            ))),
        }
    }
}

impl Pack {
    /// What a dotted key names. Its kind may be left out where the name is unique, and it may
    /// lead through a name into that definition: `heavy.gun.reload` is `gun.100mm.reload`.
    pub fn key(&self, typed: &str) -> Result<Key, PackError> {
        let steps = split_path(typed);
        let (mut key, rest) = self.table_of(&steps)?;
        for step in rest {
            key = self.referent(&key).unwrap_or(key).inner(step).map_err(|fault| Fault {
                problem: format!("in `{typed}`: {}", fault.problem),
                ..fault
            })?;
        }
        Ok(key)
    }

    /// Every number and quantity under `key` and in the definitions that it names, each once.
    /// Those within a list, which are mostly shapes, are left out.
    pub fn numbers(&self, key: &Key) -> Vec<Key> {
        let (mut numbers, mut seen) = (Vec::new(), vec![key.to_string()]);
        self.find_numbers(key, false, &mut seen, &mut numbers);
        numbers
    }

    fn find_numbers(&self, key: &Key, listed: bool, seen: &mut Vec<String>, found: &mut Vec<Key>) {
        let (steps, listed): (Vec<String>, _) = match &key.value {
            Some(Json::Object(entries)) => (entries.keys().cloned().collect(), listed),
            Some(Json::Array(items)) => ((0..items.len()).map(|it| it.to_string()).collect(), true),
            Some(value) => {
                if let Some(named) = self.referent(key) {
                    if !seen.contains(&named.to_string()) {
                        seen.push(named.to_string());
                        self.find_numbers(&named, false, seen, found);
                    }
                } else if !listed && (value.is_number() || key.field.dimension().is_some()) {
                    found.push(key.clone());
                }
                return;
            }
            None => return,
        };
        for inner in steps.iter().filter_map(|step| key.inner(step).ok()) {
            self.find_numbers(&inner, listed, seen, found);
        }
    }

    /// The definition that the value at `key` names.
    fn referent(&self, key: &Key) -> Option<Key> {
        self.entry(key.field.refers_to()?, key.value.as_ref()?.as_str()?).ok().map(whole)
    }

    /// The table with which `steps` start, and the steps within it.
    fn table_of<'s>(&self, steps: &'s [String]) -> Result<(Key, &'s [String]), PackError> {
        match (kind_called(&steps[0]), steps) {
            (_, [first, typed, rest @ ..]) if field_spelling(first) == "defaults" => {
                let kind = kind_with_defaults(typed)?;
                let (field, value) =
                    (Field::of(kind), self.loaded.defaults(kind).map(Node::to_json));
                Ok((Key { kind, name: None, path: Vec::new(), field, value }, rest))
            }
            (Some(kind), [_, rest @ ..]) if !kind.named => {
                Ok((whole(self.entry(kind.key, kind.key)?), rest))
            }
            (Some(kind), [_, rest @ ..]) if !rest.is_empty() => {
                self.named_by(rest, Some(kind)).or_else(|it| self.named_by(steps, None).or(Err(it)))
            }
            _ => self.named_by(steps, None),
        }
    }

    /// The definition whose name, which may hold dots, is the start of `steps`.
    fn named_by<'s>(
        &self,
        steps: &'s [String],
        kind: Option<&Kind>,
    ) -> Result<(Key, &'s [String]), PackError> {
        let kinds = || KINDS.iter().filter(|it| kind.is_none_or(|kind| it.key == kind.key));
        for length in (1..=steps.len()).rev() {
            let (name, rest) = (Name::new(&steps[..length].join(".")), &steps[length..]);
            let mut found: Vec<Key> =
                kinds().filter_map(|it| self.find(it, &name)).map(whole).collect();
            let has_key = |key: &Key| rest.first().is_some_and(|step| key.inner(step).is_ok());
            let has_a_like_key = |key: &Key| {
                rest.first().is_some_and(|step| crate::nearest(step, key.field.keys()).is_some())
            };
            if found.iter().any(has_key) {
                found.retain(has_key);
            } else if found.iter().any(has_a_like_key) {
                found.retain(has_a_like_key);
            }
            if found.len() > 1 {
                let choices: Vec<String> = found.iter().map(Key::to_string).collect();
                let fault = Fault::new(format!("{} definitions are called `{name}`", found.len()));
                return Err(fault.fix(format!("start with {}", choices.join(" or "))).into());
            }
            if let Some(key) = found.pop() {
                return Ok((key, rest));
            }
        }
        let names = kinds().flat_map(|kind| self.entries(kind).keys()).map(Name::as_str);
        let known = names.chain(KINDS.iter().map(|it| it.key).filter(|_| kind.is_none()));
        Err(Fault::unknown(kind.map_or("definition", |it| it.key), &steps[0], known).into())
    }
}

fn whole(entry: &Entry) -> Key {
    let (kind, name) = (entry.kind, Some(entry.name.clone()));
    Key { kind, name, path: Vec::new(), field: Field::of(kind), value: Some(entry.node.to_json()) }
}

/// How `table` spells `key`, if it has it: `100m` finds `100 m`.
pub fn spelled<'j>(table: &'j Json, key: &str) -> Option<&'j str> {
    let table = table.as_object()?;
    let loosely = || table.keys().find(|own| is_spelled_alike(own, key));
    table.get_key_value(key).map(|(own, _)| own).or_else(loosely).map(String::as_str)
}

fn child<'j>(outer: &'j Json, step: &str) -> Option<&'j Json> {
    outer.get(step).or_else(|| outer.get(step.parse::<usize>().ok()?))
}

/// Puts `value` at `path` within `outer`, and makes the tables on the way.
pub fn put(outer: &mut Json, path: &[String], value: Json) {
    let Some((step, rest)) = path.split_first() else { return *outer = value };
    let inner = match (step.parse::<usize>(), outer) {
        (Ok(index), Json::Array(items)) if index < items.len() => &mut items[index],
        (_, outer) => {
            if !outer.is_object() {
                *outer = Json::Object(Default::default());
            }
            &mut outer[step]
        }
    };
    put(inner, rest, value);
}
