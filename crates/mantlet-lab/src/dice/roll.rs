//! How do these dice fall?

use std::fmt;

use mantlet::{
    character::Sheet,
    dice::{Dice, Purpose, Throw},
};
use mantlet_pack::Fault;
use serde::Serialize;

use crate::Error;

const MOST_TIMES: u32 = 10_000;
/// In all rolls together.
const MOST_DICE: usize = 1_000_000;

/// Asks for dice to be rolled.
#[derive(Clone, Debug)]
pub struct Roll {
    /// Such as `4d6kh3`.
    pub expression: String,
    /// The same seed gives the same rolls.
    pub seed: u64,
    /// How often to roll it.
    pub times: u32,
}

/// The answer to [`Roll`].
#[derive(Clone, Debug, Serialize)]
pub struct Rolled {
    /// In its standard spelling.
    pub expression: String,
    /// As asked.
    pub seed: u64,
    /// Whether each total is 1 for yes or 0 for no.
    pub comparison: bool,
    /// In order.
    pub rolls: Vec<Throw>,
}

impl Roll {
    /// Rolls. With a `sheet`, the expression may use its attributes and skills.
    pub fn answer(&self, sheet: Option<&Sheet>) -> Result<Rolled, Error> {
        let (expression, values) = super::parse(&self.expression, sheet)?;
        let mut dice = Dice::new(self.seed, 0, Purpose::Check);
        let mut throw = |_| expression.throw(values, &mut dice.roll()).map_err(Fault::from);
        let first = throw(0)?;
        let count: usize = first.pools.iter().map(|pool| pool.dice.len().max(1)).sum();
        if !(1..=MOST_TIMES).contains(&self.times) || count * self.times as usize > MOST_DICE {
            let fault = Fault::new(format!("cannot roll this {} times", self.times));
            return Err(fault
                .fix(format!("roll 1 to {MOST_TIMES} times, and at most {MOST_DICE} dice in all"))
                .into());
        }
        Ok(Rolled {
            expression: expression.to_string(),
            seed: self.seed,
            comparison: expression.is_comparison(),
            rolls: [Ok(first)]
                .into_iter()
                .chain((1..self.times).map(throw))
                .collect::<Result<_, _>>()?,
        })
    }
}

impl fmt::Display for Rolled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} (seed {})", self.expression, self.seed)?;
        for Throw { total, working, .. } in &self.rolls {
            match (self.comparison, total) {
                (false, _) => writeln!(f, "  {working} = {total}")?,
                (true, 0) => writeln!(f, "  {working}: no")?,
                (true, _) => writeln!(f, "  {working}: yes")?,
            }
        }
        Ok(())
    }
}
