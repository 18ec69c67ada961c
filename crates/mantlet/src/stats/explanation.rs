//! Why a value is what it is.

use std::fmt;

use serde::Serialize;

use super::{Change, Display, Tally};

/// A value with its base and every change to it.
///
/// It prints as `top speed 31 km/h = 48 × 0.65, engine at 65%`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Explanation {
    /// What the value is called.
    pub label: String,
    /// The result, in the engine's units.
    pub value: f64,
    /// The value before any change, in the engine's units.
    pub base: f64,
    /// The changes that are in force.
    pub terms: Vec<Term>,
    /// How the numbers are printed.
    #[serde(skip)]
    pub display: Display,
}

/// One change, and where it comes from.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Term {
    /// What it does.
    pub change: Change,
    /// Its cause, such as `engine at 65%`.
    pub reason: String,
}

impl Explanation {
    /// What `terms` make of a plain number. Those that change nothing are left out.
    pub fn plain(label: String, base: f64, mut terms: Vec<Term>) -> Self {
        terms.retain(|term| !term.change.is_neutral());
        let mut tally = Tally::EMPTY;
        terms.iter().for_each(|term| tally.push(term.change));
        Self { label, value: tally.apply(base), base, terms, display: Display::PLAIN }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Display { unit, scale } = self.display;
        let value = crate::quantity::join(&rounded(self.value * scale), unit);
        write!(f, "{} {}", self.label, value.trim_end())?;
        if self.terms.is_empty() {
            return Ok(());
        }

        // The arithmetic and the reasons are both listed in the order that the changes apply.
        let [mut amounts, mut percents, mut factors] = [const { String::new() }; 3];
        let mut reasons = [const { String::new() }; 3];
        for Term { change, reason } in &self.terms {
            let (stage, sum, text) = match *change {
                Change::Add(amount) => (0, &mut amounts, signed(amount * scale)),
                Change::Percent(share) => (1, &mut percents, signed(share)),
                Change::Factor(factor) => (2, &mut factors, format!(" × {}", rounded(factor))),
            };
            sum.push_str(&text);
            reasons[stage].push_str(&format!(", {reason}"));
        }
        let mut sum = rounded(self.base * scale) + &amounts;
        let is_multiplied = !percents.is_empty() || !factors.is_empty();
        if is_multiplied && !amounts.is_empty() {
            sum = format!("({sum})");
        }
        if !percents.is_empty() {
            percents = format!(" × (1{percents})");
        }
        write!(f, " = {sum}{percents}{factors}{}", reasons.concat())
    }
}

fn signed(value: f64) -> String {
    format!(" {} {}", if value < 0.0 { '−' } else { '+' }, rounded(value.abs()))
}

/// Whole numbers from 20 up, and two decimals at most below.
fn rounded(value: f64) -> String {
    let steps = if value.abs() >= 20.0 { 1.0 } else { 100.0 };
    // Adding zero turns −0 into 0.
    (libm::round(value * steps) / steps + 0.0).to_string()
}
