//! A* (Hart, Nilsson and Raphael, 1968) on a square lattice. Libraries allocate for each search,
//! which a tick must not.

use std::{
    cmp::{Ordering, Reverse},
    collections::{BinaryHeap, HashMap},
    hash::{BuildHasherDefault, DefaultHasher},
    iter::successors,
};

use glam::{DVec2, IVec2};

/// A search that has tried this many places settles for the one that is nearest the goal.
const MOST_PLACES: u32 = 20_000;
/// Overrating the distance left by this much finds a way far sooner, and at most this much longer.
const HASTE: f64 = 1.3;
/// From within this many steps, it tries to go straight to the goal.
const LAST_LEG: f64 = 1.5;

const STEPS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(0, 1),
    IVec2::new(-1, 0),
    IVec2::new(0, -1),
    IVec2::new(1, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, -1),
    IVec2::new(1, -1),
];

/// Places `spacing` meters apart. They are laid from `from` and turned toward `goal`, so that no
/// compass direction is favored.
pub(super) struct Lattice {
    pub from: DVec2,
    pub goal: DVec2,
    pub spacing: f64,
}

/// Memory that searches reuse. Costs are whole hundredths of a step.
#[derive(Debug, Default)]
pub(in crate::bot) struct Search {
    /// For each node that has been reached, the least cost so far and the node before it.
    reached: HashMap<IVec2, (u64, Option<IVec2>), BuildHasherDefault<DefaultHasher>>,
    open: BinaryHeap<Open>,
    way: Vec<DVec2>,
}

/// It holds nothing between searches, and may be large, so a copy starts empty.
impl Clone for Search {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A node that is still to be tried. The greatest has the least estimate, and is then the farthest on.
#[derive(Debug)]
struct Open {
    estimate: u64,
    cost: u64,
    node: IVec2,
}

impl Ord for Open {
    fn cmp(&self, other: &Self) -> Ordering {
        (Reverse(self.estimate), self.cost).cmp(&(Reverse(other.estimate), other.cost))
    }
}

impl PartialOrd for Open {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Open {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Open {}

impl Search {
    /// The places from the start toward the goal, and whether they get there. It asks whether it
    /// `can_step` from one place to the next, and whether it `can_finish` from one near the goal.
    pub(super) fn run(
        &mut self,
        Lattice { from, goal, spacing }: Lattice,
        can_step: impl Fn(DVec2, DVec2) -> bool,
        can_finish: impl Fn(DVec2) -> bool,
    ) -> (&[DVec2], bool) {
        let Self { reached, open, way } = self;
        let forward = (goal - from).normalize_or(DVec2::X) * spacing;
        let place = |node: IVec2| from + forward.rotate(node.as_dvec2());
        let steps_left = |node: IVec2| place(node).distance(goal) / spacing;
        let price = |steps: f64| (100.0 * steps) as u64;

        reached.clear();
        reached.insert(IVec2::ZERO, (0, None));
        open.clear();
        open.push(Open { estimate: 0, cost: 0, node: IVec2::ZERO });
        let (mut tried, mut end, mut arrives) = (0, IVec2::ZERO, false);
        while tried < MOST_PLACES
            && let Some(Open { cost, node, .. }) = open.pop()
        {
            if cost > reached[&node].0 {
                continue;
            }
            tried += 1;
            arrives = steps_left(node) < LAST_LEG && can_finish(place(node));
            if arrives || steps_left(node) < steps_left(end) {
                end = node;
            }
            if arrives {
                break;
            }
            for step in STEPS {
                let (next, cost) = (node + step, cost + price(step.as_dvec2().length()));
                let is_shorter = reached.get(&next).is_none_or(|&(least, _)| cost < least);
                if is_shorter && can_step(place(node), place(next)) {
                    reached.insert(next, (cost, Some(node)));
                    let estimate = cost.saturating_add(price(HASTE * steps_left(next)));
                    open.push(Open { estimate, cost, node: next });
                }
            }
        }

        way.clear();
        way.extend(arrives.then_some(goal));
        way.extend(successors(Some(end), |node| reached[node].1).map(place));
        way.reverse();
        (way, arrives)
    }
}
