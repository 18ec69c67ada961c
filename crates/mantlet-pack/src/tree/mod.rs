//! TOML as a tree that remembers where each value was written, also after trees are merged.
//!
//! A clone shares its tables and lists, so a definition costs only what it changes of what it inherits.

mod check;
mod parse;
mod read;
mod scalar;

use std::{borrow::Cow, sync::Arc};

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use mantlet::Name;
use serde_json::Value as Json;

pub(crate) use check::{Checker, missing_keys};
pub(crate) use parse::{parse, parse_value};
pub(crate) use scalar::{Names, check_name};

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
    whole: bool,
    /// The inherited keys that it drops: `key` beside it, or `table.key` in a table beside it.
    displaces: &'static [&'static str],
}

pub(crate) type Map = IndexMap<Arc<str>, Node, RandomState>;

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Text(Arc<str>),
    /// Text that the check has read as this amount, in the engine's unit.
    Quantity(Arc<str>, f64),
    Number(serde_json::Number),
    Flag(bool),
    List(Arc<[Node]>),
    Table(Arc<Map>),
    /// Stands for a value whose mistake has been told, so that no second error follows from it.
    Refused,
}

/// A key as a struct spells it: `Top Speed` and `top-speed` are `top_speed`.
pub(crate) fn field_spelling(typed: &str) -> Cow<'_, str> {
    let is_spelled = typed.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
    if is_spelled { typed.into() } else { Name::new(typed).replace('-', "_").into() }
}

impl Node {
    pub fn new(value: Value, key: Place, place: Place) -> Self {
        Self { value, place, key, whole: false, displaces: &[] }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) | Value::Quantity(text, _) = &self.value {
            Some(text)
        } else {
            None
        }
    }

    pub fn items(&self) -> Option<&[Self]> {
        if let Value::List(items) = &self.value { Some(items) } else { None }
    }

    pub fn table(&self) -> Option<&Map> {
        if let Value::Table(entries) = &self.value { Some(entries) } else { None }
    }

    /// Its table, which from now on no other tree shares.
    pub fn table_mut(&mut self) -> Option<&mut Map> {
        if let Value::Table(entries) = &mut self.value {
            Some(Arc::make_mut(entries))
        } else {
            None
        }
    }

    /// The value under a key of a table, or an index of a list.
    pub fn get(&self, key: &str) -> Option<&Self> {
        match &self.value {
            Value::Table(entries) => entries.get(key),
            Value::List(items) => items.get(key.parse::<usize>().ok()?),
            _ => None,
        }
    }

    /// Takes a key out of a table.
    pub fn take(&mut self, key: &str) -> Option<Self> {
        self.table_mut()?.shift_remove(key)
    }

    /// The text to mark for a fault at `keys`: its value, or the key of the nearest table that is there.
    pub fn place_of(&self, keys: &[impl AsRef<str>]) -> Place {
        match keys.split_first().and_then(|(first, rest)| Some((self.get(first.as_ref())?, rest))) {
            Some((inner, rest)) => inner.place_of(rest),
            None if matches!(self.value, Value::Table(_) | Value::List(_)) => self.key,
            None => self.place,
        }
    }

    /// Whether both are one table or list, inherited unchanged, or the same text of one file.
    pub fn is_same(&self, other: &Self) -> bool {
        match (&self.value, &other.value) {
            (Value::Table(own), Value::Table(other)) => Arc::ptr_eq(own, other),
            (Value::List(own), Value::List(other)) => Arc::ptr_eq(own, other),
            (Value::Text(own), Value::Text(text)) => {
                own == text && self.place.file == other.place.file
            }
            _ => false,
        }
    }

    /// Lays `over` on this tree. Tables merge key by key; everything else is replaced.
    /// `on_replace` sees each value that gives way, and the one that takes its place.
    pub fn merge(&mut self, over: &Self, on_replace: &mut impl FnMut(&Self, &Self)) {
        let (Value::Table(base), Value::Table(entries), false) =
            (&mut self.value, &over.value, over.whole)
        else {
            on_replace(self, over);
            return self.clone_from(over);
        };
        (self.key, self.place) = (over.key, over.place);
        if entries.is_empty() {
            return;
        }
        let base = Arc::make_mut(base);
        for displaced in entries.values().flat_map(|node| node.displaces) {
            match displaced.split_once('.') {
                None => base.shift_remove(*displaced),
                Some((table, key)) => base.get_mut(table).and_then(|inner| inner.take(key)),
            };
        }
        for (name, node) in entries.iter() {
            match base.get_mut(name) {
                Some(inherited) => inherited.merge(node, on_replace),
                None => drop(base.insert(name.clone(), node.clone())),
            }
        }
    }

    /// How many values the tree holds. A long text counts as several.
    pub fn size(&self) -> usize {
        1 + match &self.value {
            Value::List(items) => items.iter().map(Self::size).sum(),
            Value::Table(entries) => {
                entries.iter().map(|(key, node)| key.len() / 100 + node.size()).sum()
            }
            _ => self.text().map_or(0, |text| text.len() / 100),
        }
    }

    /// Whether any value in it was refused.
    pub fn holds_refused(&self) -> bool {
        match &self.value {
            Value::List(items) => items.iter().any(Self::holds_refused),
            Value::Table(entries) => entries.values().any(Self::holds_refused),
            value => matches!(value, Value::Refused),
        }
    }

    /// The plain values.
    pub fn to_json(&self) -> Json {
        match &self.value {
            Value::Text(text) | Value::Quantity(text, _) => Json::from(&**text),
            Value::Number(number) => number.clone().into(),
            Value::Flag(flag) => (*flag).into(),
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Table(entries) => {
                entries.iter().map(|(key, node)| (&**key, node.to_json())).collect()
            }
            Value::Refused => Json::Null,
        }
    }
}
