//! What is there to choose from?

use std::fmt;

use mantlet::{
    Name,
    character::{Amount, Effect, Morals, Rulebook, SCALE},
};
use serde::Serialize;

use crate::text::{self, effects};

/// A rulebook as a player reads it.
#[derive(Clone, Debug, Serialize)]
pub struct Rules {
    /// What a new character may have.
    pub creation: String,
    /// The levels that can be given.
    pub limits: Limits,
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
    /// Each kind of morals.
    pub morals: Vec<Place>,
    /// What a special trait can change. Tags may be joined too, as in `spoken-social-skills`.
    pub prices: Vec<Price>,
}

/// The lowest and the highest level.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Limits {
    /// Of anything.
    pub scale: [i32; 2],
    /// Of a new character's attributes.
    pub new_attribute: [i32; 2],
    /// Of its skills.
    pub new_skill: [i32; 2],
}

/// One kind of morals on the grid. Those in the center share their place.
#[derive(Clone, Debug, Serialize)]
pub struct Place {
    /// Such as `autonomous/judgmental`.
    pub name: String,
    /// Its row.
    pub autonomy: &'static str,
    /// Its column.
    pub judgment: &'static str,
}

/// What an effect on one target is worth in a special trait.
#[derive(Clone, Debug, Serialize)]
pub struct Price {
    /// Such as `lift-checks`.
    pub target: Name,
    /// `+1`, or `+10%`.
    pub amount: String,
    /// What that amount is worth.
    pub points: f64,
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
            limits: Limits {
                scale: [*SCALE.start(), *SCALE.end()],
                new_attribute: [new.lowest_attribute, new.highest_attribute],
                new_skill: [*SCALE.start(), new.highest_skill],
            },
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
            morals: Morals::all().map(place).collect(),
            prices: rulebook.target_names().iter().filter_map(|it| price(rulebook, it)).collect(),
        }
    }
}

fn place(morals: Morals) -> Place {
    let (autonomy, judgment) = morals.axes();
    Place { name: morals.to_string(), autonomy: autonomy.name(), judgment: judgment.name() }
}

/// A target takes either whole amounts or percentages.
fn price(rulebook: &Rulebook, target: &Name) -> Option<Price> {
    [Amount::Points(1), Amount::Percent(0.1)].into_iter().find_map(|amount| {
        let effect = [Effect { target: target.clone(), amount }];
        let points = rulebook.points(&effect).ok()?[0];
        Some(Price { target: target.clone(), amount: effect[0].amount.to_string(), points })
    })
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
