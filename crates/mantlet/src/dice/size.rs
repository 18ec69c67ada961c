//! How large an expression's results are, and how much work its odds would be, before any is done.

use super::expression::{Node, Operator};
use crate::{Invalid, invalid::ensure};

/// No result or step on the way is larger. Whole numbers up to this are exact in JSON.
pub(super) const LARGEST: i64 = 1_000_000_000_000_000;
/// The most by which the results of one step may differ, if their odds are wanted.
const WIDEST: f64 = 1e6;
/// The most steps, of about a nanosecond each, that odds may take.
const MOST_STEPS: f64 = 2e9;

#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    /// No result is below it.
    pub low: i64,
    /// No result is above it, but for a negligible run of explosions.
    pub high: i64,
    /// The most whole numbers that any step spans.
    widest: f64,
    steps: f64,
}

impl Size {
    pub fn new(low: i64, high: i64, steps: f64) -> Self {
        Self { low, high, widest: high as f64 - low as f64 + 1.0, steps }
    }

    pub fn of(node: &Node, values: &[i32]) -> Result<Self, Invalid> {
        let size = match node {
            Node::Number(number) => Self::new(*number, *number, 0.0),
            Node::Named(name, index) => {
                ensure!(
                    *index < values.len(),
                    [],
                    "`{name}` has no value",
                    "give one for each name"
                );
                Self::new(values[*index].into(), values[*index].into(), 0.0)
            }
            Node::Pool(pool) => pool.size(),
            Node::Bracketed(inner) => Self::of(inner, values)?,
            Node::Negated(inner) => {
                let size = Self::of(inner, values)?;
                Self { low: -size.high, high: -size.low, steps: size.steps + size.span(), ..size }
            }
            Node::Binary(operator, sides) => {
                Self::of(&sides[0], values)?.join(*operator, Self::of(&sides[1], values)?)?
            }
        };
        ensure!(
            -LARGEST <= size.low && size.high <= LARGEST,
            [],
            "a result could pass the limit of {LARGEST:e}",
            "use smaller numbers"
        );
        Ok(size)
    }

    pub fn check_effort(&self) -> Result<(), Invalid> {
        let Self { widest, steps, .. } = *self;
        ensure!(
            widest <= WIDEST,
            [],
            "the results span {widest:.1e} numbers, and the limit for odds is {WIDEST:e}",
            "use fewer or smaller dice; it can still be rolled"
        );
        ensure!(
            steps <= MOST_STEPS,
            [],
            "these odds would take {steps:.1e} steps, and the limit is {MOST_STEPS:e}",
            "use or keep fewer dice, or smaller ones; it can still be rolled"
        );
        Ok(())
    }

    fn join(self, operator: Operator, right: Self) -> Result<Self, Invalid> {
        ensure!(
            operator != Operator::Divide || right.low > 0 || right.high < 0,
            [],
            "this could divide by zero",
            "divide by something that is always above 0, such as `max(1, …)`"
        );
        let (low, high) = bounds(operator, [self.low, self.high], [right.low, right.high]);
        let per_pair =
            if matches!(operator, Operator::Add | Operator::Subtract) { 0.5 } else { 4.0 };
        let joined = Self::new(low, high, per_pair * self.span() * right.span());
        Ok(Self {
            widest: joined.widest.max(self.widest).max(right.widest),
            steps: joined.steps + 4.0 * joined.span() + self.steps + right.steps,
            ..joined
        })
    }

    fn span(&self) -> f64 {
        self.high as f64 - self.low as f64 + 1.0
    }
}

/// The least and the most that `operator` gives between two ranges. Arithmetic has both at corners.
pub(super) fn bounds(operator: Operator, left: [i64; 2], right: [i64; 2]) -> (i64, i64) {
    if matches!(operator, Operator::Compare(_)) {
        return (0, 1);
    }
    let corners = left.into_iter().flat_map(|a| right.map(|b| operator.apply(a, b)));
    corners.fold((i64::MAX, i64::MIN), |(low, high), corner| (low.min(corner), high.max(corner)))
}
