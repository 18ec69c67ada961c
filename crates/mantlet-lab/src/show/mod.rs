//! What does a definition come to, with all that it inherits?

mod unit;

use std::fmt;

use mantlet::Name;
use mantlet_pack::{Fault, Pack, Summary, key::toml_path, schema::is_shared};
use serde::Serialize;
use serde_json::Value as Json;
pub use unit::{Component, Damage, Part, StatValue, UnitFacts, Zone};

use crate::{Error, text};

/// Asks for one definition.
#[derive(Clone, Debug, Default)]
pub struct Show {
    /// Its name, or `KIND.NAME` where two kinds share one.
    pub name: String,
    /// For a unit, the damage to show it with.
    pub hp: Vec<Damage>,
}

/// The answer to [`Show`].
#[derive(Clone, Debug, Serialize)]
pub struct Shown {
    /// What it is, and where it comes from.
    #[serde(flatten)]
    pub summary: Summary,
    /// Its keys as they were written, inherited ones included.
    pub definition: Json,
    /// For a unit, what those keys make.
    #[serde(flatten)]
    pub unit: Option<UnitFacts>,
}

impl Show {
    /// Looks it up and, if it is a unit, builds it.
    pub fn answer(&self, pack: &Pack) -> Result<Shown, Error> {
        let summary = self.find(pack.list(None)?)?;
        let unit = if pack.list(Some("unit"))?.contains(&summary) {
            Some(UnitFacts::of(pack.unit(&summary.name)?, &self.hp)?)
        } else if self.hp.is_empty() {
            None
        } else {
            return Err(Fault::new(format!(
                "`{}` is no unit, so it has no HP to set",
                summary.name
            ))
            .into());
        };
        Ok(Shown { definition: pack.resolved(summary.kind, &summary.name)?, summary, unit })
    }

    fn find(&self, all: Vec<Summary>) -> Result<Summary, Fault> {
        let name = Name::new(&self.name);
        let in_full = |summary: &Summary| format!("{}.{}", summary.kind, summary.name);
        let found: Vec<&Summary> =
            all.iter().filter(|it| it.name == name || in_full(it) == *name).collect();
        match found[..] {
            [only] => Ok(only.clone()),
            [] => Err(Fault::unknown(
                "definition",
                &self.name,
                all.iter().map(|summary| summary.name.as_str()),
            )),
            _ => {
                let choices: Vec<String> = found.into_iter().map(in_full).collect();
                let fault =
                    Fault::new(format!("{} definitions are called `{name}`", choices.len()));
                Err(fault.fix(format!("ask for {}", choices.join(" or "))))
            }
        }
    }
}

/// The definition as TOML that a pack can take, and then what it makes.
impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary { kind, name, description, extends, file, .. } = &self.summary;
        if let Some(description) = description {
            writeln!(f, "# {}", text::printable(description))?;
        }
        let parent =
            extends.as_ref().map_or(String::new(), |parent| format!(", with the keys of {parent}"));
        writeln!(f, "# From {}{parent}", text::printable(file))?;
        let steps = if is_shared(kind) { &[*kind][..] } else { &[*kind, name] };
        writeln!(f, "[{}]", toml_path(steps))?;

        for (key, value) in self.definition.as_object().into_iter().flatten() {
            let lines = match value.as_object() {
                Some(tables) if !tables.is_empty() && tables.values().all(Json::is_object) => {
                    tables.iter().map(|(name, it)| text::toml_entry(&[key, name], it)).collect()
                }
                _ => text::toml_entry(&[key], value),
            };
            f.write_str(&lines)?;
        }
        self.unit.as_ref().map_or(Ok(()), |unit| write!(f, "\n{unit}"))
    }
}
