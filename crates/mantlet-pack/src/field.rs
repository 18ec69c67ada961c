//! Names and maps as the fields of a table, and what a field may declare about itself.
//!
//! A declaration is a schema transform: `#[schemars(transform = refers_to("shell"))]`.

use std::{borrow::Cow, fmt, marker::PhantomData, ops::Deref};

use mantlet::Name;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::{Value as Json, json};

use crate::Fault;

pub(crate) const NAME: &str = "x-name";
pub(crate) const REFERS_TO: &str = "x-refers-to";
pub(crate) const REPLACED_WHOLE: &str = "x-replaced-whole";
pub(crate) const DISPLACES: &str = "x-displaces";

/// A [`Name`] in a table.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(transparent)]
pub struct Word(pub Name);

impl Deref for Word {
    type Target = Name;

    fn deref(&self) -> &Name {
        &self.0
    }
}

impl JsonSchema for Word {
    fn schema_name() -> Cow<'static, str> {
        "Name".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", NAME: true })
    }
}

/// A table whose keys the user chooses, in the order written. A key is a [`Word`], a quantity or any `String`.
#[derive(Clone, Debug, PartialEq)]
pub struct Entries<K, V>(pub Vec<(K, V)>);

impl<K, V> Default for Entries<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K, V> Deref for Entries<K, V> {
    type Target = [(K, V)];

    fn deref(&self) -> &[(K, V)] {
        &self.0
    }
}

impl<V> Entries<Word, V> {
    /// The keys.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// The place of `name`, or the fault of an unknown `noun`.
    pub fn index_of(&self, noun: &str, name: &Word) -> Result<usize, Fault> {
        let index = self.0.iter().position(|(own, _)| own == name);
        index.ok_or_else(|| Fault::unknown(noun, name, self.names()))
    }

    /// Each name, with what `make` makes of its value.
    pub fn by_name<T, C: FromIterator<(Name, T)>>(&self, make: impl Fn(&V) -> T) -> C {
        self.0.iter().map(|(name, value)| (name.0.clone(), make(value))).collect()
    }
}

pub fn names(words: &[Word]) -> Vec<Name> {
    words.iter().map(|word| word.0.clone()).collect()
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Entries<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct InOrder<K, V>(PhantomData<(K, V)>);

        impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for InOrder<K, V> {
            type Value = Entries<K, V>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a table")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .collect::<Result<_, _>>()
                    .map(Entries)
            }
        }

        deserializer.deserialize_map(InOrder(PhantomData))
    }
}

impl<K: JsonSchema, V: JsonSchema> JsonSchema for Entries<K, V> {
    fn schema_name() -> Cow<'static, str> {
        format!("{}_by_{}", V::schema_name(), K::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "object",
            "propertyNames": generator.subschema_for::<K>(),
            "additionalProperties": generator.subschema_for::<V>(),
        })
    }
}

/// Declares that a [`Word`], or each in a list, names a definition of this kind or family (`shell`, `unit`).
pub fn refers_to(kind: &'static str) -> impl Fn(&mut Schema) {
    move |schema| drop(schema.insert(REFERS_TO.into(), kind.into()))
}

/// Declares that each key of [`Entries`] names a definition of this kind.
pub fn keys_refer_to(kind: &'static str) -> impl Fn(&mut Schema) {
    move |schema| {
        drop(schema.insert(
            "propertyNames".into(),
            json!({ "type": "string", NAME: true, REFERS_TO: kind }),
        ))
    }
}

/// Declares that a table replaces the inherited one and is not merged with it.
pub fn replaced_whole(schema: &mut Schema) {
    schema.insert(REPLACED_WHOLE.into(), true.into());
}

/// Declares that a key drops these inherited keys of the same table, and cannot be written beside them.
pub fn displaces(keys: &'static [&'static str]) -> impl Fn(&mut Schema) {
    move |schema| drop(schema.insert(DISPLACES.into(), keys.into()))
}

/// Declares that a table does not take these dotted keys of the structs that it shares with other kinds,
/// as they would do nothing in it. A key reaches through lists and maps into their items.
pub fn lacks(keys: &'static [&'static str]) -> impl Fn(&mut Schema) {
    fn remove(fields: &mut Json, dotted: &str) -> Option<Json> {
        let Some((first, rest)) = dotted.split_once('.') else {
            return fields.as_object_mut()?.shift_remove(dotted);
        };
        let inner = fields.get_mut(first)?;
        let ways = ["/properties", "/items/properties", "/additionalProperties/properties"];
        let way = ways.into_iter().find(|way| inner.pointer(way).is_some())?;
        remove(inner.pointer_mut(way)?, rest)
    }
    move |schema| {
        for key in keys {
            let removed = schema.get_mut("properties").and_then(|fields| remove(fields, key));
            debug_assert!(removed.is_some(), "there is no key `{key}`");
        }
    }
}
