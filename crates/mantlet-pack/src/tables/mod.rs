//! The tables of a pack, one file or folder for each kind of definition.
//!
//! A table's doc comments are its users' reference: they become the JSON Schema and `docs/pack-keys.md`.

mod arms;
mod bot;
mod character;
mod condition;
mod damage_type;
mod expect;
mod gun;
mod map;
mod material;
mod payload;
mod rules;
mod scenario;
mod shell;
mod shell_kind;
mod stat;
mod tool;
mod unit;

pub use character::read_amount;
pub use expect::{Expectation, Penetrates, Wins};

use crate::{Fault, kind::Kind, tree::field_spelling};

/// Every kind of definition. One may use those above it.
pub(crate) static KINDS: [Kind; 30] = [
    Kind::of::<rules::RulesTable>(),
    Kind::of::<damage_type::DamageType>(),
    Kind::of::<shell_kind::ShellKindTable>(),
    Kind::of::<material::MaterialTable>(),
    Kind::of::<arms::ArmsTable>(),
    Kind::of::<arms::Sword>(),
    Kind::of::<arms::Axe>(),
    Kind::of::<arms::Club>(),
    Kind::of::<arms::Spear>(),
    Kind::of::<arms::Arrow>(),
    Kind::of::<arms::BowKindTable>(),
    Kind::of::<arms::Bow>(),
    Kind::of::<arms::Armor>(),
    Kind::of::<shell::Shell>(),
    Kind::of::<gun::Gun>(),
    Kind::of::<condition::Condition>(),
    Kind::of::<tool::Tool>(),
    Kind::of::<unit::Tank>(),
    Kind::of::<unit::Engine>(),
    Kind::of::<unit::GunMount>(),
    Kind::of::<unit::Airship>(),
    Kind::of::<unit::Fencing>(),
    Kind::of::<unit::Person>(),
    Kind::of::<bot::Bot>(),
    Kind::of::<map::Map>(),
    Kind::of::<character::RulebookTable>(),
    Kind::of::<character::TraitTable>(),
    Kind::of::<character::CharacterTable>(),
    Kind::of::<scenario::ScenarioTable>(),
    Kind::of::<Expectation>(),
];

/// A kind's place in [`KINDS`].
pub(crate) fn index_of(kind: &Kind) -> usize {
    KINDS.element_offset(kind).expect("every kind is listed")
}

/// The kind that is spelled so in a pack file, in any letter case.
pub(crate) fn kind_called(typed: &str) -> Option<&'static Kind> {
    let word = field_spelling(typed);
    KINDS.iter().find(|kind| kind.key == word)
}

/// The kind that `[defaults.KIND]` may name.
pub(crate) fn kind_with_defaults(typed: &str) -> Result<&'static Kind, Fault> {
    let named = KINDS.iter().filter(|kind| kind.named).map(|kind| kind.key);
    kind_called(typed).filter(|kind| kind.named).ok_or_else(|| Fault::unknown("kind", typed, named))
}

/// The one kind, or all those of the family, that `typed` names in the singular or the plural.
pub(crate) fn kinds_called(typed: &str) -> Result<Vec<&'static Kind>, Fault> {
    let word = field_spelling(typed);
    let means = |key: &str| {
        word == key || word.strip_suffix('s') == Some(key) || (&*word, key) == ("people", "person")
    };
    let kinds: Vec<_> = KINDS.iter().filter(|kind| means(kind.key) || means(kind.family)).collect();
    if kinds.is_empty() {
        Err(Fault::unknown("kind", typed, KINDS.iter().map(|kind| kind.key)))
    } else {
        Ok(kinds)
    }
}
