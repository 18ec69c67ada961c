//! Does this character manage it, and how likely was that?

use std::{cmp::Ordering, fmt};

use mantlet::{
    character::{self as engine, Contest, Sheet},
    dice::{Dice, Purpose},
};
use mantlet_pack::Fault;
use serde::Serialize;

use super::{amount, working};
use crate::{Error, text};

/// Asks for a check.
#[derive(Clone, Debug, Default)]
pub struct Check {
    /// An attribute, a skill, a check with a name of its own, or terms such as `timing + intuition`.
    pub check: String,
    /// What the total must reach, if not the rulebook's.
    pub difficulty: Option<i32>,
    /// What the situation adds.
    pub modifier: i32,
    /// The check of an opponent, if not the same.
    pub opposing_check: Option<String>,
    /// The same seed gives the same roll.
    pub seed: u64,
    /// The face of a die that was rolled at the table, in place of ours.
    pub die: Option<i32>,
}

/// The answer to [`Check`].
#[derive(Clone, Debug, Serialize)]
pub struct Checked {
    /// The character's side.
    #[serde(flatten)]
    pub attempt: Attempt,
    /// What it had to beat.
    #[serde(flatten)]
    pub opposition: Opposition,
    /// Of success, from 0 to 1.
    pub chance: f64,
    /// The same once the die has shown each of its faces, from 1 up.
    pub chance_by_face: Vec<f64>,
    /// `success`, `failure`, or in a contest `tie`.
    pub outcome: &'static str,
    /// The total, less the difficulty or the opponent's total.
    pub margin: i64,
    /// As asked.
    pub seed: u64,
    /// The sides of the die.
    pub sides: u32,
}

/// One character's roll.
#[derive(Clone, Debug, Serialize)]
pub struct Attempt {
    /// Their name.
    pub character: String,
    /// What is added to the die, and why.
    pub check: engine::Check,
    /// That in words: each amount, and its reason.
    pub terms: Vec<[String; 2]>,
    /// The face rolled.
    pub die: i32,
    /// The face plus the bonus.
    pub total: i64,
}

/// What a check is up against.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Opposition {
    /// A number to reach.
    Difficulty {
        /// The number.
        difficulty: i32,
    },
    /// Someone to outdo.
    Opponent {
        /// Their roll.
        opponent: Attempt,
        /// The chances of each outcome.
        contest: Contest,
    },
}

impl Check {
    /// Rolls it, against the `opponent` if there is one.
    pub fn answer(&self, sheet: &Sheet, opponent: Option<&Sheet>) -> Result<Checked, Error> {
        let (rulebook, sides) = (sheet.rulebook(), sheet.rulebook().def().check_die);
        if let Some(die) = self.die.filter(|die| !(1..=sides as i32).contains(die)) {
            return Err(Fault::new(format!("a d{sides} cannot show {die}"))
                .fix(format!("give 1 to {sides}"))
                .into());
        }
        let attempt = |owner: u32, sheet: &Sheet, typed: &str, modifier: i32, die: Option<i32>| {
            let mut check = sheet.check(typed)?;
            if modifier != 0 {
                check.adjust(modifier, "the situation");
            }
            let die = die.unwrap_or_else(|| {
                rulebook.roll_die(&mut Dice::new(self.seed, owner, Purpose::Check).roll())
            });
            let total = i64::from(die) + i64::from(check.bonus);
            let character = sheet.character().name.clone();
            Ok::<_, Fault>(Attempt { character, terms: terms(&check), check, die, total })
        };
        let own = attempt(0, sheet, &self.check, self.modifier, self.die)?;
        let (opposition, chance, target) = match opponent {
            None => {
                let difficulty = self.difficulty.unwrap_or(rulebook.def().difficulty);
                (
                    Opposition::Difficulty { difficulty },
                    rulebook.chance(own.check.bonus, difficulty),
                    difficulty.into(),
                )
            }
            Some(other) => {
                let opponent = attempt(
                    1,
                    other,
                    self.opposing_check.as_ref().unwrap_or(&self.check),
                    0,
                    None,
                )?;
                let (contest, total) =
                    (rulebook.contest(own.check.bonus, opponent.check.bonus), opponent.total);
                (Opposition::Opponent { opponent, contest }, contest.win, total)
            }
        };
        let outcome = match own.total.cmp(&target) {
            Ordering::Less => "failure",
            Ordering::Equal if opponent.is_some() => "tie",
            _ => "success",
        };
        let chance_with = |face: i32| {
            let total = own.check.bonus.saturating_add(face);
            match &opposition {
                Opposition::Difficulty { difficulty } => f64::from(total >= *difficulty),
                Opposition::Opponent { opponent, .. } => {
                    1.0 - rulebook.chance(opponent.check.bonus, total)
                }
            }
        };
        Ok(Checked {
            chance_by_face: (1..=sides as i32).map(chance_with).collect(),
            margin: own.total - target,
            attempt: own,
            opposition,
            chance,
            outcome,
            seed: self.seed,
            sides,
        })
    }
}

impl Attempt {
    fn write(&self, f: &mut fmt::Formatter<'_>, sides: u32) -> fmt::Result {
        let engine::Check { name, bonus, .. } = &self.check;
        let name = name
            .split('+')
            .map(|term| mantlet::Name::new(term).title())
            .collect::<Vec<_>>()
            .join(" + ");
        writeln!(
            f,
            "{}, {name}: 1d{sides} {} {}",
            text::printable(&self.character),
            sign(*bonus),
            bonus.unsigned_abs()
        )?;
        f.write_str(&text::columns(&[], self.terms.iter().map(|term| term.to_vec())))
    }

    fn sum(&self) -> String {
        format!(
            "{} {} {} = {}",
            self.die,
            sign(self.check.bonus),
            self.check.bonus.unsigned_abs(),
            self.total
        )
    }
}

fn terms(check: &engine::Check) -> Vec<[String; 2]> {
    let values = check.values.iter().map(|value| {
        let working = Some(working(value)).filter(|working| !working.is_empty());
        let working = working.map_or(String::new(), |working| format!(" ({working})"));
        [format!("{:+}", value.value), value.label.clone() + &working]
    });
    values.chain(check.effects.iter().map(|term| [amount(term), term.reason.clone()])).collect()
}

fn sign(number: i32) -> char {
    if number < 0 { '-' } else { '+' }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { attempt, outcome, .. } = self;
        attempt.write(f, self.sides)?;
        match &self.opposition {
            Opposition::Difficulty { difficulty } => {
                writeln!(f, "Chance to reach {difficulty}: {}", text::chance(self.chance))?;
                writeln!(f, "Rolled {}: {outcome}", attempt.sum())
            }
            Opposition::Opponent { opponent, contest } => {
                opponent.write(f, self.sides)?;
                let [win, tie, loss] = [contest.win, contest.tie, contest.loss].map(text::chance);
                writeln!(f, "Chance to win: {win}, to tie: {tie}, to lose: {loss}")?;
                writeln!(f, "Rolled {} against {}: {outcome}", attempt.sum(), opponent.sum())
            }
        }
    }
}
