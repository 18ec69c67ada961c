//! What is there to choose from?

use std::fmt;

use mantlet::{Name, character::Rulebook};
use serde::Serialize;

use super::effects;
use crate::text;

/// A rulebook as a player reads it.
#[derive(Clone, Debug, Serialize)]
pub struct Rules {
    /// What a new character may have.
    pub creation: String,
    /// Each attribute, its group, and its formula if it is derived.
    pub attributes: Vec<[String; 3]>,
    /// Each ability's attribute and level, its name, and its effects.
    pub abilities: Vec<[String; 3]>,
    /// Each skill, the attribute that its check adds, its tags and its stations.
    pub skills: Vec<[String; 4]>,
    /// Each check with a name of its own, its terms and its tags.
    pub checks: Vec<[String; 3]>,
    /// Each talent and its effects.
    pub talents: Vec<[String; 2]>,
}

impl Rules {
    /// Lists them.
    pub fn of(rulebook: &Rulebook) -> Self {
        let (def, new) = (rulebook.def(), rulebook.def().creation);
        let word = |name: &Option<Name>| name.as_deref().unwrap_or_default().to_owned();
        let abilities = def.attributes.iter().flat_map(|attribute| {
            let abilities = attribute.abilities.iter();
            abilities.map(|it| {
                [format!("{} {}", attribute.name, it.level), it.name.clone(), effects(&it.effects)]
            })
        });
        Self {
            creation: format!(
                "{} points for attributes from {} to {}, {} for skills up to {}, and {}",
                new.attribute_points,
                new.lowest_attribute,
                new.highest_attribute,
                new.skill_points,
                new.highest_skill,
                text::counted(new.talents as usize, "talent"),
            ),
            attributes: (def.attributes.iter())
                .map(|it| {
                    [
                        it.name.to_string(),
                        it.group.to_string(),
                        it.formula.clone().unwrap_or_default(),
                    ]
                })
                .collect(),
            abilities: abilities.collect(),
            skills: (def.skills.iter())
                .map(|it| {
                    [
                        it.name.to_string(),
                        word(&it.attribute),
                        it.tags.join(", "),
                        it.stations.join(", "),
                    ]
                })
                .collect(),
            checks: def
                .checks
                .iter()
                .map(|it| [it.name.to_string(), it.terms.join(" + "), it.tags.join(", ")])
                .collect(),
            talents: def
                .talents
                .iter()
                .map(|it| [it.name.to_string(), effects(&it.effects)])
                .collect(),
        }
    }
}

fn table<const N: usize>(header: [&str; N], rows: &[[String; N]]) -> String {
    text::columns(&header, rows.iter().map(|row| row.to_vec()))
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tables = [
            table(["ATTRIBUTE", "group", "formula"], &self.attributes),
            table(["ABILITY", "name", "effects"], &self.abilities),
            table(["SKILL", "check adds", "tags", "stations"], &self.skills),
            table(["CHECK", "adds", "tags"], &self.checks),
            table(["TALENT", "effects"], &self.talents),
        ];
        write!(f, "A new character has {}.\n\n{}", self.creation, tables.join("\n"))
    }
}
