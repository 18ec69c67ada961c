//! New characters: bought with points, or filled in by chance.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Character, Creation, Morals, Rulebook, SCALE};
use crate::{
    Invalid, Name,
    dice::{Dice, Purpose, Roll},
    invalid::ensure,
};

/// What a new character has not used. Below 0, it has too much.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Spending {
    /// Points for attributes.
    pub attribute_points_left: i32,
    /// Points for skills.
    pub skill_points_left: i32,
    /// Talents.
    pub talents_left: i32,
}

impl Rulebook {
    /// Checks that a new character keeps to the points and limits, and says what is left.
    pub fn buy(&self, character: &Character) -> Result<Spending, Invalid> {
        let Creation {
            attribute_points,
            lowest_attribute,
            highest_attribute,
            skill_points,
            highest_skill,
            talents,
        } = self.def().creation;
        for (name, value) in &character.attributes {
            ensure!(
                (lowest_attribute..=highest_attribute).contains(value),
                ["attributes", name],
                "a new character cannot have {name} {value}",
                "attributes start from {lowest_attribute} to {highest_attribute}"
            );
        }
        for (name, value) in &character.skills {
            ensure!(
                (*SCALE.start()..=highest_skill).contains(value),
                ["skills", name],
                "a new character cannot have {name} {value}",
                "skills start at {highest_skill} or below, and grow by training"
            );
        }
        let spending = self.spending(character);
        for (table, budget, left) in [
            ("attributes", attribute_points, spending.attribute_points_left),
            ("skills", skill_points, spending.skill_points_left),
        ] {
            let (cost, over) = (budget - left, -left);
            ensure!(
                left >= 0,
                [table],
                "these {table} cost {cost} points, and a new character has {budget}",
                "lower them by {over} in all"
            );
        }
        let chosen = character.talents.len();
        ensure!(
            spending.talents_left >= 0,
            ["talents"],
            "that is {chosen} talents, and a new character has {talents}",
            "choose fewer"
        );
        Ok(spending)
    }

    /// Spends by chance what a character has left, on attributes and skills that it does not state.
    /// The same seed gives the same character everywhere.
    pub fn fill_at_random(&self, character: &mut Character, seed: u64) {
        let (creation, left) = (self.def().creation, self.spending(character));
        let mut dice = Dice::new(seed, 0, Purpose::Creation);

        // Two weaknesses make a person, and pay for more strengths.
        let bought = self.def().attributes.iter().filter(|attribute| attribute.formula.is_none());
        let mut open = unstated(bought.map(|attribute| &attribute.name), &character.attributes);
        let (mut roll, mut points) = (dice.roll(), left.attribute_points_left);
        for _ in 0..2.min(open.len() / 4) {
            let weakness = roll.below(creation.lowest_attribute.min(0).unsigned_abs() + 1) as i32;
            character.attributes.insert(draw(&mut open, &mut roll), -weakness);
            points += weakness;
        }
        spread(points, creation.highest_attribute, open, &mut character.attributes, &mut roll);

        let open = unstated(self.def().skills.iter().map(|skill| &skill.name), &character.skills);
        spread(
            left.skill_points_left,
            creation.highest_skill,
            open,
            &mut character.skills,
            &mut dice.roll(),
        );

        let talents = self.def().talents.iter().map(|talent| talent.name.clone());
        let mut open: Vec<Name> =
            talents.filter(|name| !character.talents.contains(name)).collect();
        let mut roll = dice.roll();
        for _ in 0..left.talents_left.min(open.len() as i32) {
            character.talents.push(draw(&mut open, &mut roll));
        }
        character.morals = draw(&mut Morals::all().collect(), &mut dice.roll());
    }

    /// What a new character has left, within the limits or not. A skill below 0 gives nothing back:
    /// that would be free points for never using it.
    pub fn spending(&self, character: &Character) -> Spending {
        let creation = &self.def().creation;
        let cost = |levels: &BTreeMap<Name, i32>, least: i32| -> i32 {
            levels.values().map(|level| *level.clamp(&least, SCALE.end())).sum()
        };
        Spending {
            attribute_points_left: creation.attribute_points
                - cost(&character.attributes, *SCALE.start()),
            skill_points_left: creation.skill_points - cost(&character.skills, 0),
            talents_left: creation.talents as i32 - character.talents.len() as i32,
        }
    }
}

fn unstated<'a>(names: impl Iterator<Item = &'a Name>, stated: &BTreeMap<Name, i32>) -> Vec<Name> {
    names.filter(|name| !stated.contains_key(*name)).cloned().collect()
}

/// Takes one of `open`, which is not empty.
fn draw<T>(open: &mut Vec<T>, roll: &mut Roll) -> T {
    open.remove(roll.below(open.len() as u32) as usize)
}

/// Gives one of `open` after another a level from 1 to `highest`, until the points are spent.
fn spread(
    mut points: i32,
    highest: i32,
    mut open: Vec<Name>,
    levels: &mut BTreeMap<Name, i32>,
    roll: &mut Roll,
) {
    while points > 0 && highest > 0 && !open.is_empty() {
        let name = draw(&mut open, roll);
        let beyond_the_rest = points - highest * open.len() as i32;
        let level = (roll.die(highest as u32) as i32).max(beyond_the_rest).min(highest).min(points);
        levels.insert(name, level);
        points -= level;
    }
}
