//! What a table takes: its JSON Schema, made from its struct, and the same as a tree that is quick to ask.
//!
//! This knows what `schemars` writes for structs, enums, options, lists and maps, but not for a tuple, a
//! flattened enum or a recursive type.

use mantlet::quantity::Dimension;
use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::{
    field::{DISPLACES, NAME, REFERS_TO, REPLACED_WHOLE},
    measure::DIMENSION,
};

/// The schema of one table, with nothing behind a `$ref`.
pub(crate) fn schema_of<T: JsonSchema>() -> Json {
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
    let (mut is_struct, mut only_variant) = (false, None);
    schema.retain(|keyword, value| {
        match (keyword.as_str(), &mut *value) {
            ("type", Json::Array(types)) => *value = types.swap_remove(0),
            ("enum", Json::Array(words)) => words.retain(|word| !word.is_null()),
            ("default", Json::Null) => return false,
            ("anyOf", Json::Array(variants)) => {
                variants.retain(|variant| variant["type"] != "null");
                if let [Json::Object(only)] = &mut variants[..] {
                    only_variant = Some(std::mem::take(only));
                    return false;
                }
            }
            ("properties", _) => is_struct = true,
            _ => {}
        }
        true
    });
    for (keyword, value) in only_variant.into_iter().flatten() {
        is_struct |= keyword == "properties";
        schema.entry(keyword).or_insert(value);
    }
    if is_struct {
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

/// The types of TOML.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Type {
    #[serde(rename = "object")]
    Table,
    #[serde(rename = "array")]
    List,
    #[serde(rename = "string")]
    Text,
    Number,
    Integer,
    #[serde(rename = "boolean")]
    Flag,
}

/// What a field declares, which holds for each item if it is a list or a map.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Constraints<'s> {
    pub above: Option<f64>,
    pub least: Option<f64>,
    pub most: Option<f64>,
    /// A kind or a family.
    pub refers_to: Option<&'s str>,
}

impl Constraints<'_> {
    /// These, and the `inner` ones where these are silent.
    pub fn or(self, inner: Self) -> Self {
        Self {
            above: self.above.or(inner.above),
            least: self.least.or(inner.least),
            most: self.most.or(inner.most),
            refers_to: self.refers_to.or(inner.refers_to),
        }
    }
}

/// What one key or item takes.
#[derive(Debug, Default)]
pub(crate) struct Form<'s> {
    /// None if that is up to its variants.
    pub takes: Option<Type>,
    pub variants: Vec<Self>,
    /// Its fixed words, and those of its variants.
    pub choices: Vec<&'s str>,
    pub dimension: Option<Dimension>,
    pub is_name: bool,
    pub constraints: Constraints<'s>,
    /// A noun for it, where its choices are too many to list.
    title: Option<&'s str>,

    /// The keys of a struct, and those of them that must be there.
    pub fields: Vec<(&'s str, Self)>,
    pub required: Vec<&'s str>,
    /// The keys of a map.
    pub keys: Option<Box<Self>>,
    /// The values of a map, or the items of a list.
    pub items: Option<Box<Self>>,
    pub fewest_items: Option<u64>,
    pub most_items: Option<u64>,

    /// Whether it replaces what is inherited, and is not merged with it.
    pub is_whole: bool,
    /// The inherited keys that it drops: `key` beside it, or `table.key` in a table beside it.
    pub displaces: Vec<&'s str>,
}

impl<'s> Form<'s> {
    pub fn new(schema: &'s Json) -> Self {
        let list = |value: &'s Json| value.as_array().into_iter().flatten();
        let words = |value| list(value).filter_map(Json::as_str);
        let inner = |value: &'s Json| value.is_object().then(|| Box::new(Self::new(value)));
        let mut form = Self::default();
        for (keyword, value) in schema.as_object().into_iter().flatten() {
            match keyword.as_str() {
                "type" => form.takes = Type::deserialize(value).ok(),
                "oneOf" | "anyOf" => form.variants = list(value).map(Self::new).collect(),
                "enum" => form.choices.extend(words(value)),
                "const" => form.choices.extend(value.as_str()),
                DIMENSION => form.dimension = Dimension::deserialize(value).ok(),
                NAME => form.is_name = true,
                "exclusiveMinimum" => form.constraints.above = value.as_f64(),
                "minimum" => form.constraints.least = value.as_f64(),
                "maximum" => form.constraints.most = value.as_f64(),
                REFERS_TO => form.constraints.refers_to = value.as_str(),
                "title" => form.title = value.as_str(),
                "properties" => {
                    let fields = value.as_object().into_iter().flatten();
                    form.fields = fields.map(|(key, it)| (key.as_str(), Self::new(it))).collect();
                }
                "required" => form.required = words(value).collect(),
                "propertyNames" => form.keys = inner(value),
                "additionalProperties" | "items" => form.items = inner(value),
                "minItems" => form.fewest_items = value.as_u64(),
                "maxItems" => form.most_items = value.as_u64(),
                REPLACED_WHOLE => form.is_whole = true,
                DISPLACES => form.displaces = words(value).collect(),
                _ => {}
            }
        }
        form.choices.extend(form.variants.iter().flat_map(|variant| &variant.choices));
        // One variant's keys make no sense merged into another's.
        form.is_whole |= form.variants.iter().filter(|it| it.is(Type::Table)).count() > 1;
        form
    }

    pub fn is(&self, wanted: Type) -> bool {
        self.takes == Some(wanted)
    }

    /// The field of a struct that is spelled just so.
    pub fn field(&self, key: &str) -> Option<(&'s str, &Self)> {
        self.fields.iter().find(|(own, _)| *own == key).map(|(own, form)| (*own, form))
    }

    /// In words: `a length like "6.5 m"`.
    pub fn describe(&self) -> String {
        if let Some(dimension) = self.dimension {
            return format!("{} like \"{}\"", dimension.noun(), dimension.example());
        }
        if let Some(title) = self.title {
            return format!("a {title}");
        }
        let open = self.variants.iter().filter(|it| it.choices.is_empty()).map(Self::describe);
        let alternatives: Vec<_> =
            self.choices.iter().map(|word| format!("\"{word}\"")).chain(open).collect();
        if !alternatives.is_empty() {
            return alternatives.join(" or ");
        }
        let name_of = |kind: &str| format!("the name of a {}", kind.replace('_', " "));
        let item = || self.items.as_deref().map_or("a value".into(), Self::describe);
        match (self.takes, self.constraints.refers_to, &self.keys) {
            (Some(Type::List), kind, _) => {
                let count = self.fewest_items.filter(|_| self.fewest_items == self.most_items);
                let count = count.map_or(String::new(), |count| format!(" of {count}"));
                format!("a list{count} (each {})", kind.map_or_else(item, name_of))
            }
            (Some(Type::Table), _, Some(keys)) => {
                format!("a table from {} to {}", keys.describe(), item())
            }
            (Some(Type::Table), ..) => "a table".into(),
            (_, Some(kind), _) => name_of(kind),
            (Some(Type::Text), ..) if self.is_name => "a name".into(),
            (Some(Type::Text), ..) => "text".into(),
            (Some(Type::Integer), ..) => "a whole number".into(),
            (Some(Type::Number), ..) => "a number".into(),
            (Some(Type::Flag), ..) => "true or false".into(),
            (None, ..) => "a value".into(),
        }
    }
}
