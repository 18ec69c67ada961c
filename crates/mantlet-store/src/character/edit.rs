//! Characters and traits as TOML, changed value by value so that comments and layout stay.

use std::{collections::BTreeMap, sync::Arc};

use mantlet::{
    Name,
    character::{Amount, Character, Sheet, Trait},
};
use toml_edit::{Array, Item, TableLike, Value};

use crate::document::{Document, set, spelling, table};

impl Document {
    pub fn of_traits(traits: &[Trait]) -> Self {
        let mut document = Self::empty();
        for special in traits {
            write_trait(table(document.toml.as_table_mut(), "trait"), special);
        }
        document
    }

    /// It lists every attribute that can be set, so that the file is a form to fill in.
    pub fn new_character(id: &Name, sheet: &Sheet, built_in: &[Arc<Trait>]) -> Self {
        let (mut document, character) = (Self::empty(), sheet.character());
        let own = document.character(id);
        set(own, "name", &character.name);
        set(own, "description", &character.description);
        set(own, "morals", character.morals.to_string());
        for (_, attribute) in sheet.rulebook().attributes().filter(|(_, it)| it.formula.is_none()) {
            set(table(own, "attributes"), &attribute.name, 0);
        }
        document.update(id, &Character::default(), character, built_in);
        document
    }

    /// Writes what differs from `old` to `new`.
    pub fn update(&mut self, id: &Name, old: &Character, new: &Character, built_in: &[Arc<Trait>]) {
        let own = self.character(id);
        let texts =
            |it: &Character| [it.name.clone(), it.description.clone(), it.morals.to_string()];
        for ((key, old), new) in
            ["name", "description", "morals"].into_iter().zip(texts(old)).zip(texts(new))
        {
            if old != new {
                set(own, key, new);
            }
        }
        update_numbers(own, "attributes", &old.attributes, &new.attributes, i64::from);
        update_numbers(own, "skills", &old.skills, &new.skills, i64::from);
        update_numbers(own, "practice", &old.practice, &new.practice, f64::from);
        update_list(own, "talents", &old.talents, &new.talents);

        // A trait that the file does not spell out is named, or comes from what it extends.
        let named = |character: &Character, own: &dyn TableLike| -> Vec<Name> {
            let copies = own.get(&spelling(own, "own_traits")).and_then(Item::as_table_like);
            let is_copied =
                |id: &Name| copies.is_some_and(|copies| copies.contains_key(&spelling(copies, id)));
            character
                .traits
                .iter()
                .map(|special| special.id.clone())
                .filter(|id| !is_copied(id))
                .collect()
        };
        let named_before = named(old, own);
        for special in old
            .traits
            .iter()
            .filter(|it| !new.traits.contains(it) && !named_before.contains(&it.id))
        {
            let copies = table(own, "own_traits");
            copies.remove(&spelling(copies, &special.id));
        }
        for special in new.traits.iter().filter(|it| !old.traits.contains(it)) {
            if !built_in.iter().any(|known| **known == *special) {
                write_trait(table(own, "own_traits"), special);
            }
        }
        let named_after = named(new, own);
        update_list(own, "traits", &named_before, &named_after);
    }

    fn character(&mut self, id: &Name) -> &mut dyn TableLike {
        table(table(self.toml.as_table_mut(), "character"), id)
    }
}

fn write_trait(parent: &mut dyn TableLike, special: &Trait) {
    let own = table(parent, &special.id);
    set(own, "name", &special.name);
    set(own, "category", &special.category);
    set(own, "description", &special.description);
    let effects = special.effects.iter().map(|effect| match &effect.amount {
        Amount::Points(points) => (effect.target.as_str(), Value::from(i64::from(*points))),
        amount => (effect.target.as_str(), Value::from(amount.to_string())),
    });
    set(own, "effects", effects.collect::<Value>());
}

/// A number that is gone becomes 0, since its line may carry a comment, or override another.
fn update_numbers<N: Copy + Default + PartialEq, V: Into<Value>>(
    own: &mut dyn TableLike,
    key: &str,
    old: &BTreeMap<Name, N>,
    new: &BTreeMap<Name, N>,
    value: fn(N) -> V,
) {
    for name in old.keys().chain(new.keys()) {
        let [old, new] = [old, new].map(|numbers| numbers.get(name).copied().unwrap_or_default());
        if old != new {
            set(table(own, key), name, value(new));
        }
    }
}

fn update_list(own: &mut dyn TableLike, key: &str, old: &[Name], new: &[Name]) {
    if old == new {
        return;
    }
    let key = spelling(own, key);
    let Some(list) = own.entry(&key).or_insert(Array::new().into()).as_array_mut() else { return };
    let name = |item: &Value| Name::new(item.as_str().unwrap_or_default());
    let remarks = |text: Option<&toml_edit::RawString>| {
        text.and_then(|text| text.as_str())
            .filter(|text| text.contains('#'))
            .unwrap_or_default()
            .to_owned()
    };
    // The comments around an item that goes are kept at the end of the list.
    let gone = list.iter().filter(|item| !new.contains(&name(item)));
    let kept: String =
        gone.map(|item| remarks(item.decor().prefix()) + &remarks(item.decor().suffix())).collect();
    list.set_trailing(kept + list.trailing().as_str().unwrap_or_default());
    list.retain(|item| new.contains(&name(item)));
    for wanted in new {
        if !list.iter().any(|item| name(item) == *wanted) {
            list.push(wanted.as_str());
        }
    }
}
