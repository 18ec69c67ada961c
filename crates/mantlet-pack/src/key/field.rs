//! What the schema says of one key, and how typed text becomes its value.

use mantlet::quantity::{self, Dimension};
use serde_json::Value as Json;

use crate::{
    Fault,
    form::{Form, Type},
    kind::Kind,
    tree::{field_spelling, parse_value},
};

/// A place in a kind of definition: the whole table, or any key or item within it.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    form: &'static Form<'static>,
    /// Declared on a list or a map, it holds for the items.
    refers_to: Option<&'static str>,
}

impl Field {
    pub(crate) fn of(kind: &'static Kind) -> Self {
        Self { form: kind.form(), refers_to: None }
    }

    /// The key or item that `typed` names within this one, if any, and its spelling.
    pub fn inner(self, typed: &str) -> Option<(String, Self)> {
        let item = |form| Self { form, refers_to: self.refers_to() };
        self.forms().find_map(|form| match (form.takes?, form.items.as_deref()) {
            (Type::List, items) => Some((typed.parse::<usize>().ok()?.to_string(), item(items?))),
            (_, Some(values)) => Some((typed.trim().into(), item(values))),
            (_, None) => {
                let (key, form) = form.field(&field_spelling(typed))?;
                Some((key.into(), Self { form, refers_to: None }))
            }
        })
    }

    /// As [`inner`](Self::inner), with a fault that gives the nearest key.
    pub(super) fn step(self, typed: &str) -> Result<(String, Self), Fault> {
        self.inner(typed).ok_or_else(|| match self.takes(Type::List) {
            true => Fault::new(format!("`{typed}` is no item of a list")).fix("count from 0"),
            false => Fault::unknown("key", typed, self.keys()),
        })
    }

    /// The fixed keys of a table. A table whose keys the user chooses has none.
    pub fn keys(self) -> impl Iterator<Item = &'static str> {
        self.forms().flat_map(|form| form.fields.iter().map(|(key, _)| *key))
    }

    /// What it measures, if it is a quantity.
    pub fn dimension(self) -> Option<Dimension> {
        self.forms().find_map(|form| form.dimension)
    }

    /// Whether it takes a number without a unit.
    pub fn is_plain_number(self) -> bool {
        self.takes(Type::Number) || self.takes(Type::Integer)
    }

    /// Whether it takes only whole numbers.
    pub fn is_whole_number(self) -> bool {
        self.takes(Type::Integer) && !self.takes(Type::Number)
    }

    /// Whether it takes nothing but a number or a quantity.
    pub fn is_only_numeric(self) -> bool {
        let is_text = |form: &Form<'_>| form.is(Type::Text) && form.dimension.is_none();
        (self.is_plain_number() || self.dimension().is_some()) && !self.forms().any(is_text)
    }

    /// Whether it takes a list, and no table.
    pub fn is_list(self) -> bool {
        self.takes(Type::List) && !self.takes(Type::Table)
    }

    /// The kind or family of definition that it names.
    pub fn refers_to(self) -> Option<&'static str> {
        self.forms().find_map(|form| form.constraints.refers_to).or(self.refers_to)
    }

    /// Whether a pack that writes it replaces all of the inherited one, as with a list.
    pub fn is_replaced_whole(self) -> bool {
        self.takes(Type::List) || self.forms().any(|form| form.is_whole)
    }

    /// The value that `text` stands for here. It needs no quotes, and a plain list no brackets.
    /// What does not fit stays text, for the pack's own checks to refuse.
    pub fn read(self, text: &str) -> Result<Json, Fault> {
        let text = text.trim();
        if text.starts_with(['[', '{']) && (self.takes(Type::List) || self.takes(Type::Table)) {
            return parse_value(text).map(|node| node.to_json()).map_err(|problem| {
                Fault::new(format!("`{text}` cannot be read: {problem}"))
                    .fix("write a list or a table as in a pack, with text in quotes")
            });
        }
        if self.takes(Type::List) && !self.takes(Type::Text) && !self.is_plain_number() {
            let items = text.split([',', ';']).filter(|item| !item.trim().is_empty());
            let (_, each) = self.step("0")?;
            return items.map(|item| each.read(item)).collect();
        }
        if self.is_plain_number() {
            match quantity::split(text) {
                Ok((number, "")) => return Ok(number_as_json(number)),
                Err(error) if self.is_only_numeric() => return Err(error.into()),
                _ => {}
            }
        }
        Ok(match self.takes(Type::Flag).then(|| text.to_lowercase()).as_deref() {
            Some("true" | "yes") => true.into(),
            Some("false" | "no") => false.into(),
            _ => text.into(),
        })
    }

    fn takes(self, wanted: Type) -> bool {
        self.forms().any(|form| form.is(wanted))
    }

    /// Its form, and each of that form's variants.
    fn forms(self) -> impl Iterator<Item = &'static Form<'static>> {
        let variants = &self.form.variants;
        [self.form].into_iter().chain(variants).chain(variants.iter().flat_map(|it| &it.variants))
    }
}

/// A whole number is written without a point.
fn number_as_json(number: f64) -> Json {
    let is_whole = number.fract() == 0.0 && number.abs() <= quantity::LARGEST;
    if is_whole { (number as i64).into() } else { number.into() }
}
