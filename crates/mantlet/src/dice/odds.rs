//! The chance of every result of an expression.

use super::{
    expression::{Node, Operator},
    size::bounds,
};

/// Less than this is left out of the odds of exploding dice, all pools together.
const LEFT_OUT: f64 = 1e-12;

/// The chance of each whole number.
///
/// Chances are only ever added and multiplied, never subtracted, so the rarest keep their digits.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// The value of the first chance. Each next is for one more.
    pub(super) low: i64,
    pub(super) chances: Vec<f64>,
}

impl Odds {
    /// Each value that can come up and its chance, from the lowest.
    pub fn outcomes(&self) -> impl Iterator<Item = (i64, f64)> + Clone {
        (self.low..).zip(self.chances.iter().copied()).filter(|&(_, chance)| chance > 0.0)
    }

    /// The chance of exactly `value`.
    pub fn chance_of(&self, value: i64) -> f64 {
        let index = usize::try_from(value.saturating_sub(self.low)).ok();
        index.and_then(|index| self.chances.get(index)).copied().unwrap_or(0.0)
    }

    /// The mean result.
    pub fn mean(&self) -> f64 {
        self.expect(|value| value)
    }

    /// The standard deviation of the results.
    pub fn deviation(&self) -> f64 {
        let mean = self.mean();
        self.expect(|value| (value - mean) * (value - mean)).sqrt()
    }

    fn expect(&self, of: impl Fn(f64) -> f64) -> f64 {
        let sum: f64 = self.outcomes().map(|(value, chance)| of(value as f64) * chance).sum();
        sum / self.chances.iter().sum::<f64>()
    }

    pub(super) fn of(root: &Node, values: &[i32]) -> Self {
        let explodes = |leaf: &&Node| matches!(leaf, Node::Pool(pool) if pool.explodes);
        let exploding = root.leaves().into_iter().filter(explodes).count();
        Self::of_node(root, values, LEFT_OUT / (exploding + 1) as f64)
    }

    /// `tail` is the chance that each exploding pool may leave out.
    fn of_node(node: &Node, values: &[i32], tail: f64) -> Self {
        let odds = |node| Self::of_node(node, values, tail);
        match node {
            Node::Number(number) => Self::certain(*number),
            Node::Named(_, index) => Self::certain(values[*index].into()),
            Node::Pool(pool) => pool.odds(tail),
            Node::Negated(inner) => odds(inner).negated(),
            Node::Bracketed(inner) => odds(inner),
            Node::Binary(operator, sides) => odds(&sides[0]).join(*operator, odds(&sides[1])),
        }
    }

    pub(super) fn certain(value: i64) -> Self {
        Self { low: value, chances: vec![1.0] }
    }

    pub(super) fn negated(mut self) -> Self {
        self.low = -self.high();
        self.chances.reverse();
        self
    }

    /// Drops the highest values, as long as their chances sum to less than `tail`.
    pub(super) fn trim(&mut self, mut tail: f64) {
        while let Some(dropped) = self.chances.pop_if(|last| *last < tail) {
            tail -= dropped;
        }
    }

    fn high(&self) -> i64 {
        self.low + self.chances.len() as i64 - 1
    }

    fn join(self, operator: Operator, right: Self) -> Self {
        match operator {
            Operator::Add => {
                Self { low: self.low + right.low, chances: convolve(&self.chances, &right.chances) }
            }
            Operator::Subtract => self.join(Operator::Add, right.negated()),
            _ => {
                let (low, high) =
                    bounds(operator, [self.low, self.high()], [right.low, right.high()]);
                let mut chances = vec![0.0; (high - low + 1) as usize];
                for (a, chance_a) in self.outcomes() {
                    for (b, chance_b) in right.outcomes() {
                        chances[(operator.apply(a, b) - low) as usize] += chance_a * chance_b;
                    }
                }
                // Rounding must not make a sure thing more than sure.
                chances.iter_mut().for_each(|chance| *chance = chance.min(1.0));
                Self { low, chances }
            }
        }
    }
}

/// The chances of the sum of two independent values.
pub(super) fn convolve(a: &[f64], b: &[f64]) -> Vec<f64> {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let mut sum = vec![0.0; short.len() + long.len() - 1];
    for (shift, &weight) in short.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
        sum[shift..].iter_mut().zip(long).for_each(|(sum, chance)| *sum += weight * chance);
    }
    sum
}
