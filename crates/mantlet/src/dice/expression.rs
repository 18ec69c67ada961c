//! A dice expression as a tree.

use std::{fmt, str::FromStr};

use super::{Odds, Roll, Throw, parse, pool::Pool, size::Size};
use crate::{Invalid, Name};

/// Dice, whole numbers and names, joined by arithmetic and comparisons: `4d6kh3 + strength >= 12`.
///
/// It prints in one standard spelling.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression(Node);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Node {
    Number(i64),
    /// A name, and its index among those that the parser was given.
    Named(Name, usize),
    Pool(Pool),
    Negated(Box<Node>),
    Bracketed(Box<Node>),
    Binary(Operator, Box<[Node; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    Min,
    Max,
    /// Gives 1 if the left side is below, equal to or above the right as marked, and else 0.
    Compare([bool; 3]),
}

/// Every way to write a comparison, the standard one first, and a longer before its prefix.
pub(super) const COMPARISONS: [(&str, [bool; 3]); 11] = [
    (">=", [false, true, true]),
    ("<=", [true, true, false]),
    ("==", [false, true, false]),
    ("!=", [true, false, true]),
    ("<>", [true, false, true]),
    (">", [false, false, true]),
    ("<", [true, false, false]),
    ("=", [false, true, false]),
    ("≥", [false, true, true]),
    ("≤", [true, true, false]),
    ("≠", [true, false, true]),
];

impl Operator {
    /// Saturates. [`Size`] has ruled out a divisor of 0.
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => left.saturating_mul(right.signum()).div_euclid(right.saturating_abs()),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Compare(holds) => holds[(left.cmp(&right) as i8 + 1) as usize].into(),
        }
    }

    pub fn write(self, left: &str, right: &str) -> String {
        let symbol = match self {
            Self::Min => return format!("min({left}, {right})"),
            Self::Max => return format!("max({left}, {right})"),
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Compare(holds) => {
                COMPARISONS.iter().find(|known| known.1 == holds).map_or("?", |known| known.0)
            }
        };
        format!("{left} {symbol} {right}")
    }
}

impl Node {
    /// The text, with each name and pool as `leaf` writes it, from left to right.
    pub fn write(&self, leaf: &mut impl FnMut(&Self) -> Option<String>) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Named(name, _) => leaf(self).unwrap_or_else(|| name.to_string()),
            Self::Pool(pool) => leaf(self).unwrap_or_else(|| pool.to_string()),
            Self::Negated(inner) => format!("-{}", inner.write(leaf)),
            Self::Bracketed(inner) => format!("({})", inner.write(leaf)),
            Self::Binary(operator, sides) => {
                let left = sides[0].write(leaf);
                operator.write(&left, &sides[1].write(leaf))
            }
        }
    }

    /// The value, with each pool's total from `total`, from left to right.
    pub fn evaluate(&self, values: &[i32], total: &mut impl FnMut(&Pool) -> i64) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Named(_, index) => values[*index].into(),
            Self::Pool(pool) => total(pool),
            Self::Negated(inner) => inner.evaluate(values, total).saturating_neg(),
            Self::Bracketed(inner) => inner.evaluate(values, total),
            Self::Binary(operator, sides) => {
                let left = sides[0].evaluate(values, total);
                operator.apply(left, sides[1].evaluate(values, total))
            }
        }
    }

    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Negated(inner) | Self::Bracketed(inner) => inner.leaves(),
            Self::Binary(_, sides) => sides.iter().flat_map(Self::leaves).collect(),
            leaf => vec![leaf],
        }
    }
}

impl Expression {
    /// Reads `text`, which may use these `names`. Their values are given later, in the same order.
    pub fn parse(text: &str, names: &[Name]) -> Result<Self, Invalid> {
        parse::parse(text, names).map(Self)
    }

    /// The chance of every result: computed, not sampled. Exploding dice are followed until less
    /// than 10⁻¹² is left.
    pub fn odds(&self, values: &[i32]) -> Result<Odds, Invalid> {
        Size::of(&self.0, values)?.check_effort()?;
        Ok(Odds::of(&self.0, values))
    }

    /// Rolls the dice.
    pub fn throw(&self, values: &[i32], roll: &mut Roll) -> Result<Throw, Invalid> {
        Size::of(&self.0, values)?;
        Ok(Throw::of(&self.0, values, roll))
    }

    /// Whether it asks yes or no, and so gives 1 or 0.
    pub fn is_comparison(&self) -> bool {
        let mut node = &self.0;
        while let Node::Bracketed(inner) = node {
            node = inner;
        }
        matches!(node, Node::Binary(Operator::Compare(_), _))
    }

    /// The names that it uses, each with its index, from left to right.
    pub fn names(&self) -> impl Iterator<Item = (&Name, usize)> {
        self.0.leaves().into_iter().filter_map(|leaf| match leaf {
            Node::Named(name, index) => Some((name, *index)),
            _ => None,
        })
    }

    pub(crate) fn has_dice(&self) -> bool {
        self.0.leaves().iter().any(|leaf| matches!(leaf, Node::Pool(_)))
    }

    /// The value of an expression without dice.
    pub(crate) fn value(&self, values: &[i32]) -> Result<i64, Invalid> {
        Size::of(&self.0, values)?;
        Ok(self.0.evaluate(values, &mut |_| 0))
    }
}

/// Reads an expression without names.
impl FromStr for Expression {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        Self::parse(text, &[])
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.write(&mut |_| None))
    }
}
