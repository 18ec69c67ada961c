//! Checks a tree against a table's form, and gives its keys and names their one spelling.
//!
//! This finds every mistake in one pass, where deserializing would stop at the first.

use std::sync::Arc;

use super::{
    Finding, Map, Node, Place, Value, field_spelling,
    scalar::{Names, Scalars, choice},
};
use crate::{
    Fault,
    error::MOST_ERRORS,
    form::{Constraints, Type},
    nearest,
};

type Form = crate::form::Form<'static>;

pub(crate) struct Checker<'a> {
    scalars: Scalars<'a>,
    findings: &'a mut Vec<Finding>,
}

impl<'a> Checker<'a> {
    pub fn new(names: &'a Names, findings: &'a mut Vec<Finding>) -> Self {
        Self { scalars: Scalars::new(names), findings }
    }

    /// Checks all but missing keys, which may yet be inherited.
    pub fn check(&mut self, key: &str, node: &mut Node, form: &'static Form) {
        self.value(key, node, form, Constraints::default());
    }

    fn value(&mut self, key: &str, node: &mut Node, form: &'static Form, outer: Constraints<'_>) {
        if self.findings.len() >= MOST_ERRORS {
            node.value = Value::Refused;
            return;
        }
        node.whole |= form.is_whole;
        if !form.displaces.is_empty() {
            node.displaces = &form.displaces;
        }
        let constraints = outer.or(form.constraints);
        if let Some(variant) = variant_for(node, form) {
            return self.value(key, node, variant, constraints);
        }

        let outcome = match (&mut node.value, form.takes) {
            (Value::Table(entries), Some(Type::Table)) => {
                self.table(key, Arc::make_mut(entries), form, constraints);
                Ok(())
            }
            (Value::List(items), Some(Type::List)) => {
                self.list(key, Arc::make_mut(items), form, constraints)
            }
            (value, _) => self.scalars.check(key, value, form, constraints),
        };
        if let Err(fault) = outcome {
            self.findings.push((node.place, fault));
            node.value = Value::Refused;
        }
    }

    fn list(
        &mut self,
        key: &str,
        items: &mut [Node],
        form: &'static Form,
        outer: Constraints<'_>,
    ) -> Result<(), Fault> {
        let count = items.len() as u64;
        let (least, most) = (form.fewest_items.unwrap_or(0), form.most_items.unwrap_or(u64::MAX));
        if !(least..=most).contains(&count) {
            let needed = match (least == most, count < least) {
                (true, _) => least.to_string(),
                (false, true) => format!("at least {least}"),
                (false, false) => format!("at most {most}"),
            };
            let fault = Fault::new(format!("`{key}` lists {count}, but must list {needed}"));
            return Err(fault.fix(format!("write {}", form.describe())));
        }
        if let Some(form) = &form.items {
            items.iter_mut().for_each(|item| self.value(key, item, form, outer));
        }
        Ok(())
    }

    fn table(
        &mut self,
        name: &str,
        entries: &mut Map,
        form: &'static Form,
        outer: Constraints<'_>,
    ) {
        let mut meant = Vec::new();
        let spell = |(typed, node): (&Arc<str>, &mut Node)| match &form.items {
            Some(values) => {
                self.value(typed, node, values, outer);
                self.chosen_key(name, typed, node.key, form)
            }
            None => self.field(typed, node, form, &mut meant),
        };
        let keys: Vec<Option<Arc<str>>> = entries.iter_mut().map(spell).collect();
        if !keys.iter().map(Option::as_ref).eq(entries.keys().map(Some)) {
            self.respell(entries, keys);
        }
        for (index, (key, node)) in entries.iter().enumerate() {
            let is_above =
                |rival: &&&str| entries.get_index_of(**rival).is_some_and(|at| at < index);
            for rival in node.displaces.iter().filter(is_above) {
                let fault = Fault::new(format!("`{key}` and `{rival}` cannot both be given"));
                self.findings.push((node.key, fault.fix("remove one of them")));
            }
        }
        // A misspelled key is not also a missing one.
        for (key, place) in meant {
            entries.entry(key.into()).or_insert_with(|| Node::new(Value::Refused, place, place));
        }
    }

    /// Gives the entries these `keys`, and drops those that get none.
    fn respell(&mut self, entries: &mut Map, keys: Vec<Option<Arc<str>>>) {
        for (node, key) in std::mem::take(entries).into_values().zip(keys) {
            let Some(key) = key else { continue };
            if entries.contains_key(&key) {
                let fix = "remove one; letter case, spaces and hyphens do not tell keys apart";
                let fault = Fault::new(format!("`{key}` is written twice")).fix(fix);
                self.findings.push((node.key, fault));
            }
            entries.insert(key, node);
        }
    }

    /// Checks one key of a struct and its value, and gives the key's spelling if it is known.
    fn field(
        &mut self,
        typed: &Arc<str>,
        node: &mut Node,
        table: &'static Form,
        meant: &mut Vec<(&'static str, Place)>,
    ) -> Option<Arc<str>> {
        let spelled = field_spelling(typed);
        if let Some((key, form)) = table.field(&spelled) {
            self.check(key, node, form);
            return Some(if *key == **typed { typed.clone() } else { key.into() });
        }
        if self.findings.len() < MOST_ERRORS {
            let known = || table.fields.iter().map(|(key, _)| *key);
            self.findings.push((node.key, Fault::unknown("key", typed, known())));
            meant.extend(nearest(&spelled, known()).map(|near| (near, node.key)));
        }
        None
    }

    /// Checks one key of a map, and gives its spelling if it is valid.
    fn chosen_key(
        &mut self,
        name: &str,
        typed: &Arc<str>,
        place: Place,
        map: &'static Form,
    ) -> Option<Arc<str>> {
        let mut key = Node::new(Value::Text(typed.clone()), place, place);
        if let Some(form) = &map.keys {
            self.check(name, &mut key, form);
        }
        if let Value::Text(key) | Value::Quantity(key, _) = key.value { Some(key) } else { None }
    }
}

/// Finds the keys that a checked tree, with all that it inherits, still lacks.
pub(crate) fn missing_keys(key: &str, node: &Node, form: &Form, findings: &mut Vec<Finding>) {
    if let Some(items) = node.items()
        && let Some(form) = &variant_for(node, form).unwrap_or(form).items
    {
        items.iter().for_each(|item| missing_keys(key, item, form, findings));
    }
    let Some(entries) = node.table() else { return };
    let form = variant_for(node, form).unwrap_or(form);
    let missing = form.required.iter().filter(|key| !entries.contains_key(**key));
    let (keys, hints): (Vec<_>, Vec<_>) = (missing.filter_map(|key| form.field(key)))
        .map(|(key, form)| (key, format!("`{key}` ({})", form.describe())))
        .unzip();
    if !keys.is_empty() {
        let fault = Fault::new(format!("`{key}` lacks `{}`", keys.join("`, `")));
        findings.push((node.key, fault.fix(format!("add {}", hints.join(", ")))));
    }
    for (key, inner) in entries {
        if matches!(inner.value, Value::Table(_) | Value::List(_))
            && let Some(form) = form.items.as_deref().or_else(|| Some(form.field(key)?.1))
        {
            missing_keys(key, inner, form, findings);
        }
    }
}

/// Of a form's variants, the one that `node` is meant as. A fixed word is left to [`Scalars::check`].
fn variant_for<'f>(node: &Node, form: &'f Form) -> Option<&'f Form> {
    if form.variants.is_empty() || node.text().is_some_and(|text| choice(text, form).is_some()) {
        return None;
    }
    let fit = |variant: &Form| match (&node.value, variant.takes?) {
        (Value::Table(entries), Type::Table) => {
            let known = entries.keys().filter_map(|key| variant.field(&field_spelling(key)));
            Some(2 + known.count())
        }
        (Value::List(_), Type::List) | (Value::Flag(_), Type::Flag) => Some(2),
        (Value::Number(_), Type::Number | Type::Integer) => Some(2),
        // A number here is most likely a quantity that lacks its unit.
        (Value::Text(_) | Value::Number(_), Type::Text) if variant.choices.is_empty() => Some(1),
        _ => None,
    };
    let fitting = form.variants.iter().rev().filter_map(|variant| Some((fit(variant)?, variant)));
    fitting.max_by_key(|&(fit, _)| fit).map(|(_, variant)| variant)
}
