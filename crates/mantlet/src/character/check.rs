//! Checks: one die plus terms, against a difficulty or against someone else's.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{
    CheckId, Rulebook, Sheet,
    rulebook::Recipe,
    target::{Target, has_all},
};
use crate::{
    Invalid, Name,
    dice::Roll,
    stats::{Change, Explanation, Term},
};

/// What someone adds to the die for one check, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Check {
    /// Such as `persuasion`.
    pub name: Name,
    /// The attributes and skills that it adds, each with the effects on it.
    pub values: Vec<Explanation>,
    /// The effects on the check itself.
    pub effects: Vec<Term>,
    /// The sum of both.
    pub bonus: i32,
}

/// The chances of an opposed check. The higher total wins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Contest {
    /// That the first wins.
    pub win: f64,
    /// That neither does.
    pub tie: f64,
    /// That the second wins.
    pub loss: f64,
}

/// What comes of an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Counterstrike {
    /// They did not see that this was the moment.
    Unread,
    /// They saw it, and did not act.
    Hesitated,
    /// They strike. Whether that lands is up to their weapon skill and their body.
    Seized,
}

impl Rulebook {
    /// The chance that the die plus `bonus` is at or above `difficulty`.
    pub fn chance(&self, bonus: i32, difficulty: i32) -> f64 {
        let sides = f64::from(self.def().check_die);
        (sides + 1.0 + f64::from(bonus) - f64::from(difficulty)).clamp(0.0, sides) / sides
    }

    /// The chances of one who adds `bonus` against one who adds `against`.
    pub fn contest(&self, bonus: i32, against: i32) -> Contest {
        let (sides, lead) =
            (i64::from(self.def().check_die), i64::from(bonus) - i64::from(against));
        // The second die is d above the first in sides − |d| ways.
        let chance = |outcome: Ordering| {
            let gaps = (1 - sides..sides).filter(|gap| lead.cmp(gap) == outcome);
            gaps.map(|gap| sides - gap.abs()).sum::<i64>() as f64 / (sides * sides) as f64
        };
        Contest {
            win: chance(Ordering::Greater),
            tie: chance(Ordering::Equal),
            loss: chance(Ordering::Less),
        }
    }

    /// Rolls the die of a check.
    pub fn roll_die(&self, roll: &mut Roll) -> i32 {
        roll.die(self.def().check_die) as i32
    }
}

impl Sheet {
    /// The check that `typed` names, or the one that adds these terms: `timing + intuition`.
    pub fn check(&self, typed: &str) -> Result<Check, Invalid> {
        let rulebook = self.rulebook();
        if !typed.contains('+') {
            return Ok(self.follow(&rulebook.recipes()[rulebook.check_id(typed)?.index()]));
        }
        let terms = typed.split('+').map(str::trim);
        let name = Name::new(&terms.clone().collect::<Vec<_>>().join("+"));
        let recipe = rulebook.recipe(&name, terms, &[])?;
        // If just one check adds these, it is meant, and its own effects count.
        let sorted = |recipe: &Recipe| {
            let mut terms = recipe.terms.clone();
            terms.sort();
            terms
        };
        let alike: Vec<&Recipe> =
            rulebook.recipes().iter().filter(|known| sorted(known) == sorted(&recipe)).collect();
        Ok(self.follow(if let [only] = alike[..] { only } else { &recipe }))
    }

    /// Rolls a check, and gives the total.
    pub fn roll_check(&self, id: CheckId, roll: &mut Roll) -> i32 {
        self.rulebook().roll_die(roll) + self.bonus(id)
    }

    /// How many exchanges they can wait for an opening.
    pub fn patience(&self) -> u32 {
        self.value(self.rulebook().patience).max(0) as u32
    }

    /// Rolls to read an opening, and then to act on it.
    pub fn counterstrike(&self, difficulty: i32, roll: &mut Roll) -> Counterstrike {
        match self.rulebook().counterstrike.map(|id| self.roll_check(id, roll) >= difficulty) {
            [false, _] => Counterstrike::Unread,
            [true, false] => Counterstrike::Hesitated,
            [true, true] => Counterstrike::Seized,
        }
    }

    /// The chances to read an opening, and to act on one that was read.
    pub fn counterstrike_chances(&self, difficulty: i32) -> [f64; 2] {
        self.rulebook().counterstrike.map(|id| self.rulebook().chance(self.bonus(id), difficulty))
    }

    pub(super) fn follow(&self, recipe: &Recipe) -> Check {
        let values: Vec<Explanation> = recipe.terms.iter().map(|&id| self.explain(id)).collect();
        let effects = self.terms(
            |target| matches!(target, Target::Checks(wanted) if has_all(&recipe.labels, wanted)),
        );
        let sum =
            Explanation::plain(String::new(), values.iter().map(|term| term.value).sum(), effects);
        Check { name: recipe.name.clone(), values, bonus: sum.value as i32, effects: sum.terms }
    }
}

impl Check {
    /// Adds what the situation is worth, such as −2 for darkness.
    pub fn adjust(&mut self, amount: i32, reason: &str) {
        self.effects.push(Term { change: Change::Add(amount.into()), reason: reason.into() });
        self.bonus = self.bonus.saturating_add(amount);
    }
}
