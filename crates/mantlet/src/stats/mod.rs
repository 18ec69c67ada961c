//! Stats, and the one mechanism by which anything changes them.
//!
//! ```text
//! value = (base + amounts) × (1 + percentages) × factors
//! ```
//!
//! Amounts add to the base. Percentages add to each other. Factors, which is how damage acts,
//! multiply last. A [`Tally`] computes that, and an [`Explanation`] also keeps the reasons.

mod explanation;
mod stat;

pub use explanation::{Explanation, Term};
use serde::{Deserialize, Serialize};
pub use stat::{Display, Stat};

/// One way of changing a value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    /// Adds this much, in the value's own unit, to the base.
    Add(f64),
    /// Adds this share, 0.25 for +25%, to the other percentages.
    #[serde(rename = "share")]
    Percent(f64),
    /// Multiplies the result.
    Factor(f64),
}

impl Change {
    /// Whether it leaves every value as it is.
    pub(crate) fn is_neutral(self) -> bool {
        matches!(self, Self::Add(0.0) | Self::Percent(0.0) | Self::Factor(1.0))
    }
}

/// A change to one of a unit's stats.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Modifier {
    /// What changes.
    pub stat: Stat,
    /// How.
    pub change: Change,
}

/// The changes to one value, gathered in any order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally {
    amount: f64,
    percent: f64,
    factor: f64,
}

impl Tally {
    /// No change yet.
    pub const EMPTY: Self = Self { amount: 0.0, percent: 0.0, factor: 1.0 };

    /// Counts one more change.
    pub fn push(&mut self, change: Change) {
        match change {
            Change::Add(amount) => self.amount += amount,
            Change::Percent(share) => self.percent += share,
            Change::Factor(factor) => self.factor *= factor,
        }
    }

    /// What becomes of `base`. Percentages stop at −100%.
    pub fn apply(&self, base: f64) -> f64 {
        (base + self.amount) * (1.0 + self.percent).max(0.0) * self.factor
    }
}
