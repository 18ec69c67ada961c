//! All that a character's sheet shows.

use std::{fmt, ops::Deref};

use mantlet::{
    Name,
    character::{Combat, Effect, Morals, Sheet, TalentDef, Trait},
    stats::Explanation,
};
use serde::Serialize;

use super::working;
use crate::text::{self, effects};

/// A character, with every effect applied and explained.
#[derive(Clone, Debug, Serialize)]
pub struct Profile {
    /// As people read it.
    pub name: String,
    /// Who they are.
    pub description: String,
    /// It serializes as text, such as `autonomous/judgmental`.
    #[serde(serialize_with = "as_text")]
    pub morals: Morals,
    /// Group by group.
    pub attributes: Vec<AttributeLine>,
    /// Every skill of the rulebook.
    pub skills: Vec<SkillLine>,
    /// Every check that has a name of its own.
    pub checks: Vec<CheckLine>,
    /// Their talents.
    pub talents: Vec<Gift<TalentDef>>,
    /// Their special traits.
    pub traits: Vec<Gift<Trait>>,
    /// The combat values that something changes.
    pub combat: Vec<Explanation>,
    /// How many exchanges they can wait for an opening.
    pub patience: u32,
    /// The chance to read an opening.
    pub read_opening: f64,
    /// The chance to act on one that was read.
    pub seize_opening: f64,
    /// Those last four, as labels and values in words.
    pub in_a_fight: Vec<[String; 2]>,
    /// The sides of a check's die.
    pub check_die: u32,
    /// What those chances are against.
    pub difficulty: i32,
}

/// A talent or a special trait.
#[derive(Clone, Debug, Serialize)]
pub struct Gift<T> {
    /// Which.
    #[serde(flatten)]
    pub def: T,
    /// Its effects in words.
    pub summary: String,
}

impl<T> Deref for Gift<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.def
    }
}

/// One attribute.
#[derive(Clone, Debug, Serialize)]
pub struct AttributeLine {
    /// Its name.
    pub name: Name,
    /// Its group.
    pub group: Name,
    /// What it is derived from.
    pub formula: Option<String>,
    /// Its value, and why.
    #[serde(flatten)]
    pub value: Explanation,
    /// That in words, if anything changes it.
    pub working: String,
    /// All that it can grant.
    pub abilities: Vec<AbilityLine>,
}

/// One ability.
#[derive(Clone, Debug, Serialize)]
pub struct AbilityLine {
    /// The level that it takes.
    pub level: i32,
    /// As people read it.
    pub name: String,
    /// What it does.
    pub effects: Vec<Effect>,
    /// That in words.
    pub summary: String,
    /// Whether the character has it.
    pub granted: bool,
}

/// One skill.
#[derive(Clone, Debug, Serialize)]
pub struct SkillLine {
    /// Its name.
    pub name: Name,
    /// Its value, and why. The base is the level learned.
    #[serde(flatten)]
    pub value: Explanation,
    /// That in words, if anything changes it.
    pub working: String,
    /// The level learned, before any modifier.
    pub learned: i32,
    /// The rank of that level.
    pub rank: Name,
    /// How much of the next level is done, from 0 to 1.
    pub progress: f64,
    /// All that its check adds to the die.
    pub check_bonus: i32,
}

/// One check.
#[derive(Clone, Debug, Serialize)]
pub struct CheckLine {
    /// Its name.
    pub name: Name,
    /// All that it adds to the die.
    pub bonus: i32,
}

fn as_text<S: serde::Serializer>(morals: &Morals, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(morals)
}

impl Profile {
    /// Reads it off a sheet.
    pub fn of(sheet: &Sheet) -> Self {
        let (rulebook, def, character) =
            (sheet.rulebook(), sheet.rulebook().def(), sheet.character());
        let bonus = |name: &Name| rulebook.check_id(name).map_or(0, |id| sheet.bonus(id));
        let in_groups = def
            .groups
            .iter()
            .flat_map(|group| rulebook.attributes().filter(|(_, it)| it.group == group.name));
        let attributes = in_groups.map(|(id, attribute)| AttributeLine {
            name: attribute.name.clone(),
            group: attribute.group.clone(),
            formula: attribute.formula.clone(),
            value: sheet.explain(id),
            working: working(&sheet.explain(id)),
            abilities: (attribute.abilities.iter())
                .map(|ability| AbilityLine {
                    level: ability.level,
                    name: ability.name.clone(),
                    effects: ability.effects.clone(),
                    summary: effects(&ability.effects),
                    granted: sheet.value(id) >= ability.level,
                })
                .collect(),
        });
        let skills = rulebook.skills().map(|(id, skill)| SkillLine {
            name: skill.name.clone(),
            value: sheet.explain(id),
            working: working(&sheet.explain(id)),
            learned: character.learned(&skill.name),
            rank: rulebook.rank(character.learned(&skill.name)).name.clone(),
            progress: rulebook.progress(character, &skill.name),
            check_bonus: bonus(&skill.name),
        });
        let combat = Combat::ALL.map(|combat| sheet.explain_combat(combat));
        let [read_opening, seize_opening] = sheet.counterstrike_chances(def.difficulty);
        let profile = Self {
            name: character.name.clone(),
            description: character.description.clone(),
            morals: character.morals,
            attributes: attributes.collect(),
            skills: skills.collect(),
            checks: def
                .checks
                .iter()
                .map(|check| CheckLine { name: check.name.clone(), bonus: bonus(&check.name) })
                .collect(),
            talents: def
                .talents
                .iter()
                .filter(|talent| character.talents.contains(&talent.name))
                .map(|it| Gift { summary: effects(&it.effects), def: it.clone() })
                .collect(),
            traits: (character.traits.iter())
                .map(|it| Gift { summary: effects(&it.effects), def: it.clone() })
                .collect(),
            combat: combat.into_iter().filter(|value| !value.terms.is_empty()).collect(),
            patience: sheet.patience(),
            read_opening,
            seize_opening,
            in_a_fight: Vec::new(),
            check_die: def.check_die,
            difficulty: def.difficulty,
        };
        Self { in_a_fight: profile.fight_lines(), ..profile }
    }

    /// The abilities that they have, each with its attribute.
    pub(super) fn abilities(&self) -> impl Iterator<Item = (&AttributeLine, &AbilityLine)> {
        let all = self
            .attributes
            .iter()
            .flat_map(|line| line.abilities.iter().map(move |ability| (line, ability)));
        all.filter(|(_, ability)| ability.granted)
    }

    fn fight_lines(&self) -> Vec<[String; 2]> {
        let fixed = [
            ["Waits for an opening".into(), text::counted(self.patience as usize, "exchange")],
            ["Reads it".into(), text::chance(self.read_opening)],
            ["Then seizes it".into(), text::chance(self.seize_opening)],
        ];
        let changed = self.combat.iter().map(|it| {
            let value =
                if it.base == 0.0 { it.value.to_string() } else { text::percent(it.value, 0) };
            [it.label.clone(), value]
        });
        fixed.into_iter().chain(changed).collect()
    }
}

impl SkillLine {
    pub(super) fn is_blank(&self) -> bool {
        self.value.base == 0.0 && self.value.terms.is_empty() && self.progress == 0.0
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} ({})", text::printable(&self.name), self.morals)?;
        if !self.description.is_empty() {
            writeln!(f, "{}", text::printable(&self.description))?;
        }
        let mut section = |title: &str, header: &[&str], rows: Vec<Vec<String>>| {
            if rows.is_empty() {
                Ok(())
            } else {
                write!(f, "\n{title}\n{}", text::columns(header, rows))
            }
        };
        for group in self.attributes.chunk_by(|a, b| a.group == b.group) {
            let row = |line: &AttributeLine| {
                let why = [line.formula.clone().unwrap_or_default(), line.working.clone()];
                let why =
                    why.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" = ");
                vec![line.name.title(), format!("{:>3}", line.value.value), why]
            };
            section(&group[0].group.title(), &[], group.iter().map(row).collect())?;
        }
        let skill = |line: &SkillLine| {
            let progress = if line.progress > 0.0 {
                format!(", {}% to the next", (100.0 * line.progress) as u32)
            } else {
                String::new()
            };
            let is_modified = line.value.value != f64::from(line.learned);
            let learned =
                if is_modified { format!(" ({} learned)", line.learned) } else { String::new() };
            let check = format!("check {:+}", line.check_bonus);
            vec![
                line.name.title(),
                format!("{:>3}", line.value.value),
                line.rank.title() + &learned + &progress,
                check,
                line.working.clone(),
            ]
        };
        section(
            "Skills",
            &[],
            self.skills.iter().filter(|line| !line.is_blank()).map(skill).collect(),
        )?;
        let abilities = self.abilities().map(|(line, it)| {
            vec![it.name.clone(), format!("{} {}", line.name.title(), it.level), it.summary.clone()]
        });
        section("Abilities", &[], abilities.collect())?;
        section(
            "Talents",
            &[],
            self.talents.iter().map(|it| vec![it.name.title(), it.summary.clone()]).collect(),
        )?;
        section(
            "Special traits",
            &[],
            self.traits.iter().map(|it| vec![it.name.clone(), it.summary.clone()]).collect(),
        )?;
        section("In a fight", &[], self.in_a_fight.iter().map(|line| line.to_vec()).collect())
    }
}
