//! How likely is each result?

use std::fmt;

use mantlet::{character::Sheet, quantity::tidy};
use mantlet_pack::Fault;
use serde::Serialize;

use crate::{Error, number::rounded, text};

/// A longer table has its thin ends joined.
const SHORT_ROWS: usize = 40;
/// If it is longer than this even then, neighbors are joined too.
const MOST_ROWS: usize = 100;
/// The chance that a joined end holds at most.
const THIN_END: f64 = 1e-3;
/// The longest bar, in characters.
const BAR_WIDTH: f64 = 40.0;

/// Asks for the exact odds of a dice expression.
#[derive(Clone, Debug)]
pub struct Odds {
    /// Such as `4d6kh3`.
    pub expression: String,
    /// Whether the table gives each value a row, however many there are.
    pub every_row: bool,
}

/// The answer to [`Odds`].
#[derive(Clone, Debug, Serialize)]
pub struct Chances {
    /// In its standard spelling.
    pub expression: String,
    /// The mean result.
    pub mean: f64,
    /// The standard deviation.
    pub deviation: f64,
    /// For a comparison, the chance of yes.
    pub chance: Option<f64>,
    /// Every value that can come up, from the lowest. A comparison gives 0 for no and 1 for yes.
    pub outcomes: Vec<Outcome>,
    #[serde(skip)]
    every_row: bool,
}

/// One result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Outcome {
    /// The total.
    pub value: i64,
    /// From 0 to 1.
    pub probability: f64,
}

impl Odds {
    /// Computes them. With a `sheet`, the expression may use its attributes and skills.
    pub fn answer(&self, sheet: Option<&Sheet>) -> Result<Chances, Error> {
        let (expression, values) = super::parse(&self.expression, sheet)?;
        let odds = expression.odds(values).map_err(Fault::from)?;
        Ok(Chances {
            expression: expression.to_string(),
            mean: odds.mean(),
            deviation: odds.deviation(),
            chance: expression.is_comparison().then(|| odds.chance_of(1)),
            outcomes: odds
                .outcomes()
                .map(|(value, probability)| Outcome { value, probability })
                .collect(),
            every_row: self.every_row,
        })
    }
}

impl Chances {
    /// The thin low end, the outcomes that matter, and the thin high end.
    pub(super) fn body(&self) -> [&[Outcome]; 3] {
        let all = &self.outcomes[..];
        if all.len() <= SHORT_ROWS {
            return [&[], all, &[]];
        }
        let thin = |outcomes: &mut dyn Iterator<Item = &Outcome>| {
            let mut sum = 0.0;
            outcomes
                .take_while(|outcome| {
                    sum += outcome.probability;
                    sum < THIN_END
                })
                .count()
        };
        let (start, end) = (thin(&mut all.iter()), all.len() - thin(&mut all.iter().rev()));
        [&all[..start], &all[start..end], &all[end..]]
    }

    fn rows(&self) -> Vec<&[Outcome]> {
        if self.every_row {
            return self.outcomes.chunks(1).collect();
        }
        let [low, body, high] = self.body();
        let joined = if body.len() > MOST_ROWS { body.len().div_ceil(SHORT_ROWS) } else { 1 };
        let rows = [low].into_iter().chain(body.chunks(joined)).chain([high]);
        rows.filter(|row| !row.is_empty()).collect()
    }

    pub(super) fn summary(&self) -> String {
        match self.chance {
            Some(chance) => text::chance(chance),
            None => {
                format!("mean {}, standard deviation {}", short(self.mean), short(self.deviation))
            }
        }
    }
}

/// With two decimals, so that a column lines up.
fn cell(chance: f64) -> String {
    let is_plain = chance == 1.0 || (5e-5..=0.9999).contains(&chance);
    if is_plain { text::percent(chance, 2) } else { text::chance(chance) }
}

fn short(value: f64) -> String {
    if value.abs() < 1e-9 {
        "0".into()
    } else if value.abs() < 1.0 {
        tidy(value)
    } else {
        rounded(value, 100.0).to_string()
    }
}

pub(super) fn total(outcomes: &[Outcome]) -> f64 {
    outcomes.iter().map(|outcome| outcome.probability).sum()
}

/// The sum of each chance and all that follow it.
pub(super) fn at_least(chances: &[f64]) -> Vec<f64> {
    let mut sums = chances.to_vec();
    (1..sums.len()).rev().for_each(|index| sums[index - 1] += sums[index]);
    sums
}

impl fmt::Display for Chances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", self.expression, self.summary())?;
        if self.chance.is_some() {
            return Ok(());
        }
        let rows = self.rows();
        let label = |row: &&[Outcome]| match row {
            [first, .., last] => format!("{} to {}", first.value, last.value),
            _ => row[0].value.to_string(),
        };
        let labels: Vec<String> = rows.iter().map(label).collect();
        let chances: Vec<f64> = rows.iter().map(|row| total(row)).collect();
        let width = labels.iter().map(String::len).fold("value".len(), usize::max);
        let tallest = chances.iter().copied().fold(0.0, f64::max);
        writeln!(f, "\n  {:>width$}  {:>9}  {:>9}", "value", "chance", "at least")?;
        for (index, (label, at_least)) in labels.iter().zip(at_least(&chances)).enumerate() {
            let at_least = if index == 0 { 1.0 } else { at_least.min(1.0 - 1e-9) };
            let bar = "█".repeat((BAR_WIDTH * chances[index] / tallest).round() as usize);
            let row = format!(
                "{label:>width$}  {:>9}  {:>9}  {bar}",
                cell(chances[index]),
                cell(at_least)
            );
            writeln!(f, "  {}", row.trim_end())?;
        }
        Ok(())
    }
}
