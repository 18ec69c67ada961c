//! TOML as a tree that remembers where each value was written, also after trees are merged.

mod check;
mod parse;
mod scalar;

use indexmap::IndexMap;
use serde_json::Value as Json;

pub(crate) use check::{Checker, Names, field_spelling, missing_keys};
pub(crate) use parse::parse;
pub(crate) use scalar::check_name;

use crate::Fault;

/// A run of bytes in one of the pack's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

/// A fault, and the text that it is about.
pub(crate) type Finding = (Place, Fault);

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub value: Value,
    /// Where the value stands.
    pub place: Place,
    /// Where its key stands; for an item of a list, the item.
    pub key: Place,
    /// Whether this table replaces an inherited one, instead of merging with it.
    pub whole: bool,
    /// The inherited keys that it drops: `key` beside it, or `table.key` in a table beside it.
    pub displaces: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Text(String),
    Number(serde_json::Number),
    Flag(bool),
    List(Vec<Node>),
    Table(IndexMap<String, Node>),
    /// Stands for a value whose mistake has been told, so that no second error follows from it.
    Refused,
}

impl Node {
    pub fn new(value: Value, key: Place, place: Place) -> Self {
        Self { value, place, key, whole: false, displaces: Vec::new() }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// The value under a key of a table, or an index of a list.
    pub fn get(&self, key: &str) -> Option<&Node> {
        match &self.value {
            Value::Table(entries) => entries.get(key),
            Value::List(items) => items.get(key.parse::<usize>().ok()?),
            _ => None,
        }
    }

    /// Takes a key out of a table.
    pub fn take(&mut self, key: &str) -> Option<Node> {
        if let Value::Table(entries) = &mut self.value { entries.shift_remove(key) } else { None }
    }

    /// The text to mark for a fault at `keys`: its value, or the key of the nearest table that is there.
    pub fn place_of(&self, keys: &[impl AsRef<str>]) -> Place {
        match keys.split_first().and_then(|(first, rest)| Some((self.get(first.as_ref())?, rest))) {
            Some((inner, rest)) => inner.place_of(rest),
            None if matches!(self.value, Value::Table(_) | Value::List(_)) => self.key,
            None => self.place,
        }
    }

    /// Lays `over` on this tree. Tables merge key by key; everything else is replaced.
    /// `on_replace` sees each value that gives way, and the one that takes its place.
    pub fn merge(&mut self, over: Node, on_replace: &mut impl FnMut(&Node, &Node)) {
        match (&mut self.value, over) {
            (
                Value::Table(base),
                Node { value: Value::Table(entries), whole: false, key, place, .. },
            ) => {
                for displaced in entries.values().flat_map(|node| &node.displaces) {
                    match displaced.split_once('.') {
                        None => drop(base.shift_remove(displaced)),
                        Some((table, key)) => {
                            if let Some(Node { value: Value::Table(inner), .. }) =
                                base.get_mut(table)
                            {
                                inner.shift_remove(key);
                            }
                        }
                    }
                }
                for (name, node) in entries {
                    match base.get_mut(&name) {
                        Some(inherited) => inherited.merge(node, on_replace),
                        None => drop(base.insert(name, node)),
                    }
                }
                (self.key, self.place) = (key, place);
            }
            (_, over) => {
                on_replace(self, &over);
                *self = over;
            }
        }
    }

    /// How many values the tree holds. A long text counts as several.
    pub fn size(&self) -> usize {
        1 + match &self.value {
            Value::List(items) => items.iter().map(Node::size).sum(),
            Value::Table(entries) => {
                entries.iter().map(|(key, node)| key.len() / 100 + node.size()).sum()
            }
            Value::Text(text) => text.len() / 100,
            _ => 0,
        }
    }

    /// The plain values, or `None` if one was refused.
    pub fn to_json(&self) -> Option<Json> {
        match &self.value {
            Value::Text(text) => Some(text.as_str().into()),
            Value::Number(number) => Some(number.clone().into()),
            Value::Flag(flag) => Some((*flag).into()),
            Value::List(items) => items.iter().map(Node::to_json).collect(),
            Value::Table(entries) => {
                entries.iter().map(|(key, node)| Some((key.as_str(), node.to_json()?))).collect()
            }
            Value::Refused => None,
        }
    }
}
