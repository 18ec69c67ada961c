//! Checks one value that is no table or list: its type, unit, range, or what it names.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use mantlet::{
    Name,
    quantity::{self, Dimension, LARGEST},
};
use serde_json::Number;

use super::{Value, field_spelling};
use crate::{
    Fault,
    form::{Constraints, Form, Type},
};

/// The names of all definitions, by kind and by family.
pub(crate) type Names = BTreeMap<&'static str, IndexSet<Name, RandomState>>;

pub(super) struct Scalars<'a> {
    names: &'a Names,
    /// The quantities read so far. Most of a pack's are repeats.
    amounts: HashMap<Arc<str>, (Dimension, f64), RandomState>,
}

impl<'a> Scalars<'a> {
    pub fn new(names: &'a Names) -> Self {
        Self { names, amounts: HashMap::default() }
    }

    pub fn check(
        &mut self,
        key: &str,
        value: &mut Value,
        form: &Form<'_>,
        constraints: Constraints<'_>,
    ) -> Result<(), Fault> {
        match (&mut *value, form.takes, form.dimension) {
            (Value::Text(text), _, Some(dimension)) => {
                let amount = self.amount(text, dimension)?;
                check_range(key, amount, constraints, Some(dimension))?;
                *value = Value::Quantity(text.clone(), amount);
            }
            // It lacks its unit, and this says so.
            (Value::Number(number), _, Some(dimension)) => {
                quantity::parse(&number.to_string(), dimension)?;
            }
            (Value::Text(text), ..) if !form.choices.is_empty() => {
                let known = form.choices.iter().copied();
                let unknown = || Fault::unknown(&format!("`{key}` value"), text, known);
                *text = choice(text, form).ok_or_else(unknown)?.into();
            }
            (Value::Text(text), ..) if form.is_name => {
                *text = self.name(text, constraints.refers_to)?.as_str().into();
            }
            (Value::Number(number), Some(takes @ (Type::Number | Type::Integer)), _) => {
                check_range(key, plain_number(key, number, takes)?, constraints, None)?;
            }
            (Value::Text(_), Some(Type::Text), _)
            | (Value::Flag(_), Some(Type::Flag), _)
            | (Value::Refused, ..) => {}
            (found, ..) => return Err(wrong_type(key, found, form)),
        }
        Ok(())
    }

    fn amount(&mut self, text: &Arc<str>, dimension: Dimension) -> Result<f64, Fault> {
        if let Some(&(_, amount)) = self.amounts.get(text).filter(|known| known.0 == dimension) {
            return Ok(amount);
        }
        let amount = quantity::parse(text, dimension)?;
        self.amounts.insert(text.clone(), (dimension, amount));
        Ok(amount)
    }

    fn name(&self, typed: &str, refers_to: Option<&str>) -> Result<Name, Fault> {
        let name = Name::new(typed);
        check_name(&name)?;
        match refers_to.map(|kind| (kind, &self.names[kind])) {
            Some((kind, known)) if !known.contains(&name) => {
                Err(Fault::unknown(&kind.replace('_', " "), typed, known.iter().map(Name::as_str)))
            }
            _ => Ok(name),
        }
    }
}

/// The fixed word of `form` that `typed` stands for.
pub(super) fn choice<'s>(typed: &str, form: &Form<'s>) -> Option<&'s str> {
    let words = || form.choices.iter().copied();
    let loosely = || words().find(|word| field_spelling(word) == field_spelling(typed));
    words().find(|word| *word == typed).or_else(loosely)
}

/// The amount of a number without a unit. A whole one that was written with a point loses it.
fn plain_number(key: &str, number: &mut Number, takes: Type) -> Result<f64, Fault> {
    let amount = number.as_f64().unwrap_or_default();
    if takes == Type::Integer && number.is_f64() {
        if amount.fract() != 0.0 {
            return Err(Fault::new(format!("`{key}` must be a whole number")));
        }
        *number = (amount as i64).into();
    }
    if takes == Type::Number && amount != 0.0 && !(1.0 / LARGEST..=LARGEST).contains(&amount.abs())
    {
        let fault = Fault::new(format!("`{key}` is out of range"));
        return Err(fault.fix("write a size from 1e-15 to 1e15"));
    }
    Ok(amount)
}

fn check_range(
    key: &str,
    value: f64,
    range: Constraints<'_>,
    dimension: Option<Dimension>,
) -> Result<(), Fault> {
    let broken = [
        ("more than", range.above.filter(|&above| value <= above)),
        ("at least", range.least.filter(|&least| value < least)),
        ("at most", range.most.filter(|&most| value > most)),
    ];
    let broken = broken.into_iter().find_map(|(relation, bound)| Some((relation, bound?)));
    let Some((relation, bound)) = broken else { return Ok(()) };
    let bound = dimension.map_or_else(|| quantity::tidy(bound), |it| quantity::show(bound, it));
    Err(Fault::new(format!("`{key}` must be {relation} {bound}")))
}

pub(crate) fn check_name(name: &Name) -> Result<(), Fault> {
    if name.is_empty() || name.contains(char::is_control) {
        return Err(Fault::new("this name is empty or holds a control character")
            .fix("use letters, digits and hyphens"));
    }
    Ok(())
}

fn wrong_type(key: &str, found: &Value, form: &Form<'_>) -> Fault {
    let is_number = |text: &str| text.parse::<f64>().is_ok_and(f64::is_finite);
    let found = match found {
        Value::Text(text) if !form.is(Type::List) && is_number(text) => "in quotes",
        Value::Text(_) | Value::Quantity(..) => "text",
        Value::Number(_) => "a number",
        Value::Flag(_) => "true or false",
        Value::List(_) => "a list",
        Value::Table(_) | Value::Refused => "a table",
    };
    Fault::new(format!("`{key}` cannot be {found}")).fix(format!("write {}", form.describe()))
}
