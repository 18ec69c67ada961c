//! What the schema says of one key, and how typed text becomes its value.

use mantlet::quantity::{self, Dimension};
use serde_json::Value as Json;

use crate::{
    Fault,
    field::{REFERS_TO, REPLACED_WHOLE},
    kind::Kind,
    schema,
    tree::field_spelling,
};

/// A place in a kind of definition: the whole table, or any key or item within it.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    schema: &'static Json,
    /// Declared on a list or a map, it holds for the items.
    refers_to: Option<&'static str>,
}

impl Field {
    pub(crate) fn of(kind: &'static Kind) -> Self {
        Self { schema: kind.schema(), refers_to: None }
    }

    /// The key or item that `typed` names within this one, and its spelling.
    pub fn step(self, typed: &str) -> Result<(String, Self), Fault> {
        let word = field_spelling(typed);
        let found = self.forms().find_map(|form| match typed.parse::<usize>() {
            Ok(index) if form["type"] == "array" => {
                Some((index.to_string(), form["prefixItems"].get(index).or(form.get("items"))?))
            }
            _ if form["additionalProperties"].is_object() => {
                Some((typed.trim().to_owned(), &form["additionalProperties"]))
            }
            _ => Some((word.clone(), form["properties"].get(&word)?)),
        });
        let (step, schema) = found.ok_or_else(|| match self.takes("array") {
            true => Fault::new(format!("`{typed}` is no item of a list")).fix("count from 0"),
            false => Fault::unknown("key", typed, self.keys()),
        })?;
        let outer = self.refers_to().filter(|_| !self.keys().any(|key| key == step));
        Ok((step, Self { schema, refers_to: outer }))
    }

    /// The fixed keys of a table. A table whose keys the user chooses has none.
    pub fn keys(self) -> impl Iterator<Item = &'static str> {
        let fields = self.forms().filter_map(|form| form["properties"].as_object());
        fields.flat_map(|fields| fields.keys().map(String::as_str))
    }

    /// What it measures, if it is a quantity.
    pub fn dimension(self) -> Option<Dimension> {
        self.forms().find_map(schema::dimension)
    }

    /// Whether it takes a number without a unit.
    pub fn is_plain_number(self) -> bool {
        self.takes("number") || self.takes("integer")
    }

    /// Whether it takes only whole numbers.
    pub fn is_whole_number(self) -> bool {
        self.takes("integer") && !self.takes("number")
    }

    /// Whether it takes nothing but a number or a quantity.
    pub fn is_only_numeric(self) -> bool {
        let is_text = |form: &Json| form["type"] == "string" && schema::dimension(form).is_none();
        (self.is_plain_number() || self.dimension().is_some()) && !self.forms().any(is_text)
    }

    /// Whether it takes a list, and no table.
    pub fn is_list(self) -> bool {
        self.takes("array") && !self.takes("object")
    }

    /// The kind or family of definition that it names.
    pub fn refers_to(self) -> Option<&'static str> {
        self.forms().find_map(|form| form[REFERS_TO].as_str()).or(self.refers_to)
    }

    /// Whether a pack that writes it replaces all of the inherited one, as with a list.
    pub fn is_replaced_whole(self) -> bool {
        self.takes("array")
            || self.forms().any(|form| form[REPLACED_WHOLE] == true)
            || self.forms().filter(|form| form["type"] == "object").count() > 1
    }

    /// The value that `text` stands for here. It needs no quotes, and a plain list no brackets.
    /// What does not fit stays text, for the pack's own checks to refuse.
    pub fn read(self, text: &str) -> Result<Json, Fault> {
        let text = text.trim();
        if text.starts_with(['[', '{']) && (self.takes("array") || self.takes("object")) {
            let value = text.parse::<toml::Value>().map_err(|error| {
                Fault::new(format!("`{text}` cannot be read: {}", error.message()))
                    .fix("write a list or a table as in a pack, with text in quotes")
            })?;
            return Ok(serde_json::to_value(value).unwrap_or_default());
        }
        if self.takes("array") && !self.takes("string") && !self.is_plain_number() {
            let items = text.split([',', ';']).filter(|item| !item.trim().is_empty());
            let item = |(index, item): (usize, _)| self.step(&index.to_string())?.1.read(item);
            return items.enumerate().map(item).collect();
        }
        if self.is_plain_number() {
            match quantity::split(text) {
                Ok((number, "")) => return Ok(number_as_json(number)),
                Err(error) if self.is_only_numeric() => return Err(error.into()),
                _ => {}
            }
        }
        Ok(match text.to_lowercase().as_str() {
            "true" | "yes" if self.takes("boolean") => true.into(),
            "false" | "no" if self.takes("boolean") => false.into(),
            _ => text.into(),
        })
    }

    fn takes(self, kind: &str) -> bool {
        self.forms().any(|form| form["type"] == kind)
    }

    /// Its schema, and each of that schema's alternatives.
    fn forms(self) -> impl Iterator<Item = &'static Json> {
        let variants = schema::variants(self.schema);
        [self.schema].into_iter().chain(variants).chain(variants.iter().flat_map(schema::variants))
    }
}

/// A whole number is written without a point.
fn number_as_json(number: f64) -> Json {
    let is_whole = number.fract() == 0.0 && number.abs() <= quantity::LARGEST;
    if is_whole { (number as i64).into() } else { number.into() }
}
