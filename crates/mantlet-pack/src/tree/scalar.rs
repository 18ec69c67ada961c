//! Checks one value that is no table or list: its type, unit, range, or what it names.

use mantlet::{
    Name,
    quantity::{self, Dimension, LARGEST},
};
use serde_json::Value as Json;

use super::{Names, Value, field_spelling};
use crate::{
    Fault,
    field::{NAME, REFERS_TO},
    schema,
};

/// What a field declares, which holds for each item if it is a list or a map.
#[derive(Clone, Copy, Default)]
pub(super) struct Constraints<'s> {
    above: Option<f64>,
    least: Option<f64>,
    most: Option<f64>,
    refers_to: Option<&'s str>,
}

impl<'s> Constraints<'s> {
    /// These, and those of `schema` where these are silent.
    pub fn and(self, schema: &'s Json) -> Self {
        Self {
            above: self.above.or(schema["exclusiveMinimum"].as_f64()),
            least: self.least.or(schema["minimum"].as_f64()),
            most: self.most.or(schema["maximum"].as_f64()),
            refers_to: self.refers_to.or(schema[REFERS_TO].as_str()),
        }
    }

    fn check_range(self, key: &str, value: f64, dimension: Option<Dimension>) -> Result<(), Fault> {
        let broken = [
            ("more than", self.above.filter(|&above| value <= above)),
            ("at least", self.least.filter(|&least| value < least)),
            ("at most", self.most.filter(|&most| value > most)),
        ];
        let Some((relation, bound)) =
            broken.into_iter().find_map(|(relation, bound)| Some((relation, bound?)))
        else {
            return Ok(());
        };
        let bound = dimension
            .map_or_else(|| quantity::tidy(bound), |dimension| quantity::show(bound, dimension));
        Err(Fault::new(format!("`{key}` must be {relation} {bound}")))
    }
}

/// The fixed word of `schema` that `typed` stands for.
pub(super) fn choice<'s>(typed: &str, schema: &'s Json) -> Option<&'s str> {
    schema::choices(schema).into_iter().find(|word| field_spelling(word) == field_spelling(typed))
}

pub(super) fn check(
    key: &str,
    value: &mut Value,
    schema: &Json,
    constraints: Constraints<'_>,
    names: &Names,
) -> Result<(), Fault> {
    let choices = schema::choices(schema);
    let measure = |text: &str, dimension| {
        let amount = quantity::parse(text, dimension)?;
        constraints.check_range(key, amount, Some(dimension))
    };
    match (&mut *value, schema["type"].as_str(), schema::dimension(schema)) {
        (Value::Text(text), _, Some(dimension)) => measure(text, dimension),
        (Value::Number(number), _, Some(dimension)) => measure(&number.to_string(), dimension),
        (Value::Text(text), ..) if !choices.is_empty() => {
            let word = choice(text, schema)
                .ok_or_else(|| Fault::unknown(&format!("`{key}` value"), text, choices))?;
            *text = word.into();
            Ok(())
        }
        (Value::Text(text), ..) if schema[NAME] == true => {
            *text = name(text, constraints.refers_to, names)?.to_string();
            Ok(())
        }
        (Value::Number(number), Some(kind @ ("number" | "integer")), _) => {
            let amount = number.as_f64().unwrap_or_default();
            if kind == "integer" && number.is_f64() {
                if amount.fract() != 0.0 {
                    return Err(Fault::new(format!("`{key}` must be a whole number")));
                }
                *number = (amount as i64).into();
            }
            if kind == "number"
                && (amount.abs() > LARGEST || (amount != 0.0 && amount.abs() < 1.0 / LARGEST))
            {
                return Err(Fault::new(format!("`{key}` is out of range"))
                    .fix("write a size from 1e-15 to 1e15"));
            }
            constraints.check_range(key, amount, None)
        }
        (Value::Text(_), Some("string"), _)
        | (Value::Flag(_), Some("boolean"), _)
        | (Value::Refused, ..) => Ok(()),
        (found, ..) => Err(wrong_type(key, found, schema)),
    }
}

fn name(typed: &str, refers_to: Option<&str>, names: &Names) -> Result<Name, Fault> {
    let name = Name::new(typed);
    check_name(&name)?;
    match refers_to {
        Some(kind) if !names[kind].contains(&name) => Err(Fault::unknown(
            &kind.replace('_', " "),
            typed,
            names[kind].iter().map(Name::as_str),
        )),
        _ => Ok(name),
    }
}

pub(crate) fn check_name(name: &Name) -> Result<(), Fault> {
    if name.is_empty() || name.contains(char::is_control) {
        return Err(Fault::new("this name is empty or holds a control character")
            .fix("use letters, digits and hyphens"));
    }
    Ok(())
}

fn wrong_type(key: &str, found: &Value, schema: &Json) -> Fault {
    let found = match found {
        Value::Text(text)
            if schema["type"] != "array" && text.parse::<f64>().is_ok_and(f64::is_finite) =>
        {
            "in quotes"
        }
        Value::Text(_) => "text",
        Value::Number(_) => "a number",
        Value::Flag(_) => "true or false",
        Value::List(_) => "a list",
        Value::Table(_) | Value::Refused => "a table",
    };
    Fault::new(format!("`{key}` cannot be {found}"))
        .fix(format!("write {}", schema::describe(schema)))
}
