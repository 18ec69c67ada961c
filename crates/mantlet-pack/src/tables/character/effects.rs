//! The `effects` of an ability, a talent or a special trait.

use mantlet::{
    Name,
    character::{Amount, Effect},
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Fault,
    field::{Entries, Word},
    measure::Ratio,
};

pub type Effects = Entries<Word, Written>;

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Written {
    Whole(#[schemars(range(min = -1000, max = 1000))] i32),
    Text(String),
}

pub fn read(effects: &Effects) -> Result<Vec<Effect>, Fault> {
    let effect = |(target, written): &(Word, Written)| {
        let amount = written.amount().map_err(|fault| fault.under(&["effects", target]))?;
        Ok(Effect { target: target.0.clone(), amount })
    };
    effects.iter().map(effect).collect()
}

impl Written {
    fn amount(&self) -> Result<Amount, Fault> {
        match self {
            Self::Whole(points) => Ok(Amount::Points(*points)),
            Self::Text(text) => read_amount(text),
        }
    }
}

/// An effect's amount as it is typed: `2`, `-25%` or `+instinct`.
pub fn read_amount(typed: &str) -> Result<Amount, Fault> {
    let text = typed.trim().replace(['−', '–'], "-");
    if text.ends_with('%') {
        return Ok(Amount::Percent(text.parse::<Ratio>()?.0));
    }
    if let Ok(points) = text.parse() {
        return Ok(Amount::Points(points));
    }
    Ok(match text.strip_prefix('-') {
        Some(name) => Amount::Minus(Name::new(name)),
        None => Amount::Plus(Name::new(text.trim_start_matches('+'))),
    })
}
