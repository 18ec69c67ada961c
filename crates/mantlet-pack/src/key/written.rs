//! A definition's values as they were written, to be read in place.

use mantlet::Name;
use serde_json::Value as Json;

use super::{KindOf, text::is_spelled_alike};
use crate::{
    Pack,
    tree::{Node, Value},
};

/// A definition with all that it inherits, or a value within one. Unlike [`Pack::resolved`], it copies nothing.
#[derive(Clone, Copy, Debug)]
pub struct Written<'p>(&'p Node);

impl Pack {
    /// The definition of this kind and name, if there is one.
    pub fn written(&self, kind: KindOf, name: &Name) -> Option<Written<'_>> {
        self.find(kind.kind, name).map(|entry| Written(&entry.node))
    }

    /// What `[defaults.KIND]` holds in all packs together, if any has that table.
    pub fn defaults(&self, kind: KindOf) -> Option<Written<'_>> {
        self.loaded.defaults(kind.kind).map(Written)
    }
}

impl<'p> Written<'p> {
    /// The value under `key` of a table, however that is spelled: `100m` finds `100 m`.
    pub fn get(self, key: &str) -> Option<Self> {
        let table = self.0.table()?;
        let loosely = || table.iter().find(|(own, _)| is_spelled_alike(own, key)).map(|it| it.1);
        table.get(key).or_else(loosely).map(Self)
    }

    /// The keys of a table with their values, in order. Any other value has none.
    pub fn entries(self) -> impl Iterator<Item = (&'p str, Self)> + Clone {
        self.0.table().into_iter().flatten().map(|(key, node)| (&**key, Self(node)))
    }

    /// Its text, if it is text or a quantity.
    pub fn text(self) -> Option<&'p str> {
        self.0.text()
    }

    /// Its amount, if it is a number without a unit.
    pub fn number(self) -> Option<f64> {
        if let Value::Number(number) = &self.0.value { number.as_f64() } else { None }
    }

    /// Whether both are known to be equal without comparing them, as what two definitions inherit is.
    pub fn is_same(self, other: Self) -> bool {
        self.0.is_same(other.0)
    }

    /// A copy of it.
    pub fn to_json(self) -> Json {
        self.0.to_json()
    }
}
