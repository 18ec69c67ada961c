//! Special traits: a blessing and its price, which sum to zero.

use serde::{Deserialize, Serialize};

use super::{Amount, Character, Effect, Rulebook, resolve::resolve, target::Aimed};
use crate::{Invalid, Name, invalid::ensure, quantity::tidy};

/// Sums of prices are rounded to this part of a point, so that 0.1 + 0.2 − 0.3 is 0.
const STEPS_PER_POINT: f64 = 1e9;

/// Something out of the ordinary, from heritage or gained in play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trait {
    /// What files and commands call it.
    pub id: Name,
    /// As people read it.
    pub name: String,
    /// Such as `Heritage`.
    pub category: String,
    /// Its story.
    pub description: String,
    /// What it does. Their points sum to zero.
    pub effects: Vec<Effect>,
}

impl Trait {
    /// Whether they differ in nothing but the order of their effects.
    pub fn is_same(&self, other: &Self) -> bool {
        let sorted = |special: &Self| {
            let mut special = special.clone();
            special.effects.sort_by(|a, b| a.target.cmp(&b.target));
            special
        };
        sorted(self) == sorted(other)
    }
}

impl Rulebook {
    /// What each effect is worth, in points: its amount times the price of what it changes.
    pub fn points(&self, effects: &[Effect]) -> Result<Vec<f64>, Invalid> {
        Ok(self.aim(effects)?.iter().map(|effect| self.worth(effect)).collect())
    }

    /// Checks that a trait means something, sums to zero and does not depend on itself.
    pub fn check_trait(&self, special: &Trait) -> Result<(), Invalid> {
        resolve(self, &Character { traits: vec![special.clone()], ..Character::default() })
            .map(drop)
    }

    pub(super) fn aim_balanced(&self, special: &Trait) -> Result<Vec<Aimed>, Invalid> {
        let Trait { name, category, effects, .. } = special;
        for (key, text) in [("name", name), ("category", category)] {
            ensure!(!text.trim().is_empty(), [key], "a trait's {key} cannot be empty", "write one");
        }
        ensure!(
            !effects.is_empty(),
            ["effects"],
            "`{name}` has no effects",
            "give it a benefit and a drawback"
        );
        let aimed = self.aim(effects)?;
        let sum = rounded(aimed.iter().map(|effect| self.worth(effect)).sum());
        if sum == 0.0 {
            return Ok(aimed);
        }
        let terms = effects
            .iter()
            .zip(&aimed)
            .map(|(effect, aimed)| format!("{} {}", effect.target, signed(self.worth(aimed))));
        let terms = terms.collect::<Vec<_>>().join(", ");
        let problem =
            format!("the effects of `{name}` sum to {} points, not 0 ({terms})", signed(sum));
        Err(Invalid::with_fix(problem, self.mend(effects, &aimed, sum)).under(&["effects"]))
    }

    fn worth(&self, effect: &Aimed) -> f64 {
        rounded(effect.amount.number(self.def().prices.reference) * effect.price)
    }

    /// The changes to one amount that would take `sum` away, and what a new effect must be worth.
    fn mend(&self, effects: &[Effect], aimed: &[Aimed], sum: f64) -> String {
        let changes = effects.iter().zip(aimed).filter_map(|(Effect { target, amount }, aimed)| {
            let needed = rounded(amount.number(0.0) - sum / aimed.price);
            let is_whole = |number: f64| rounded(number).fract() == 0.0;
            match amount {
                _ if amount.follows().is_some() => None,
                _ if needed == 0.0 => (effects.len() > 1).then(|| format!("remove `{target}`")),
                Amount::Points(_) if is_whole(needed) => {
                    Some(format!("set `{target}` to {needed}"))
                }
                Amount::Percent(_) if is_whole(100.0 * needed) => {
                    Some(format!("set `{target}` to \"{}\"", Amount::Percent(needed)))
                }
                _ => None,
            }
        });
        let kind = if sum > 0.0 { "drawback" } else { "benefit" };
        let addition = format!("add a {kind} worth {}", signed(-sum));
        changes.take(3).chain([addition]).collect::<Vec<_>>().join(", or ")
    }
}

fn rounded(points: f64) -> f64 {
    // Adding zero turns −0 into 0.
    libm::round(points * STEPS_PER_POINT) / STEPS_PER_POINT + 0.0
}

fn signed(points: f64) -> String {
    format!("{}{}", if points > 0.0 { "+" } else { "" }, tidy(points))
}
