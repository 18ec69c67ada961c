//! One roll of an expression, die by die.

use std::{cmp::Reverse, fmt};

use serde::Serialize;

use super::{Roll, expression::Node, pool::Pool};

/// How an expression's dice fell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Throw {
    /// The result. A comparison gives 1 for yes and 0 for no.
    pub total: i64,
    /// The expression with faces for dice and values for names, such as `[6!2, 4, (1)] + 3`.
    pub working: String,
    /// Each `NdS`, from left to right.
    pub pools: Vec<ThrownPool>,
}

/// How the dice of one `NdS` fell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ThrownPool {
    /// Such as `4d6kh3`.
    pub pool: String,
    /// In the order rolled.
    pub dice: Vec<ThrownDie>,
}

/// How one die fell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ThrownDie {
    /// One face, or more if it exploded.
    pub faces: Vec<u32>,
    /// Whether it counts.
    pub kept: bool,
}

impl Throw {
    pub(super) fn of(root: &Node, values: &[i32], roll: &mut Roll) -> Self {
        let mut pools = Vec::new();
        let total = root.evaluate(values, &mut |pool| {
            let dice = throw_pool(pool, roll);
            let total = dice.iter().filter(|die| die.kept).map(ThrownDie::total).sum();
            pools.push(ThrownPool { pool: pool.to_string(), dice });
            total
        });
        let mut thrown = pools.iter();
        let working = root.write(&mut |leaf| match leaf {
            Node::Named(_, index) => Some(values[*index].to_string()),
            _ => thrown.next().map(ThrownPool::to_string),
        });
        Self { total, working, pools }
    }
}

impl ThrownDie {
    /// The sum of its faces.
    pub fn total(&self) -> i64 {
        self.faces.iter().copied().map(i64::from).sum()
    }
}

fn throw_pool(pool: &Pool, roll: &mut Roll) -> Vec<ThrownDie> {
    let mut throw_die = |_| {
        let mut faces = vec![roll.die(pool.sides)];
        while pool.explodes && faces.last() == Some(&pool.sides) {
            faces.push(roll.die(pool.sides));
        }
        ThrownDie { faces, kept: true }
    };
    let mut dice: Vec<ThrownDie> = (0..pool.count).map(&mut throw_die).collect();
    if let Some(keep) = pool.keep {
        let mut best_first: Vec<&mut ThrownDie> = dice.iter_mut().collect();
        best_first
            .sort_by_key(|die| Reverse(if keep.highest { die.total() } else { -die.total() }));
        best_first.into_iter().skip(keep.count as usize).for_each(|die| die.kept = false);
    }
    dice
}

impl fmt::Display for ThrownPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = |die: &ThrownDie| {
            let faces = die.faces.iter().map(u32::to_string).collect::<Vec<_>>().join("!");
            if die.kept { faces } else { format!("({faces})") }
        };
        write!(f, "[{}]", self.dice.iter().map(show).collect::<Vec<_>>().join(", "))
    }
}
