//! The first step of a build: a binary tree, split by the binned surface area heuristic (Wald,
//! 2007).

use std::ops::Range;

use glam::Vec3A;

use super::tree::WIDTH;

/// Candidate planes lie between this many bins on each axis.
const BINS: usize = 16;

/// A box in the tree's frame.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Extent {
    const EMPTY: Extent = Extent { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    pub fn of([a, b, c]: [Vec3A; 3]) -> Extent {
        Extent { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    fn union(self, other: Extent) -> Extent {
        Extent { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn center(self) -> Vec3A {
        (self.min + self.max) * 0.5
    }

    /// Half the surface, to which the chance that a random ray meets the box is proportional.
    pub fn area(self) -> f32 {
        let size = self.max - self.min;
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}

/// A triangle being sorted into the tree.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub extent: Extent,
    pub triangle: u32,
}

/// A node of the binary tree.
pub(super) struct Branch {
    pub extent: Extent,
    /// The items below it.
    pub items: Range<usize>,
    /// Both come later in the list than their parent. A leaf has none.
    pub children: Option<[usize; 2]>,
}

/// Reorders `items` and returns the tree over them, root first. No leaf holds more than [`WIDTH`].
pub(super) fn split(items: &mut [Item]) -> Vec<Branch> {
    let leaf = |items: &[Item], range: Range<usize>| Branch {
        extent: items[range.clone()]
            .iter()
            .fold(Extent::EMPTY, |extent, item| extent.union(item.extent)),
        items: range,
        children: None,
    };
    let mut branches = vec![leaf(items, 0..items.len())];
    let mut pending = vec![0];
    while let Some(parent) = pending.pop() {
        let Range { start, end } = branches[parent].items;
        if end - start > WIDTH {
            let middle = start + partition(&mut items[start..end]);
            let children = [branches.len(), branches.len() + 1];
            branches[parent].children = Some(children);
            branches.extend([leaf(items, start..middle), leaf(items, middle..end)]);
            pending.extend(children);
        }
    }
    branches
}

/// The triangles in a bin, or in several.
#[derive(Clone, Copy)]
struct Bin {
    extent: Extent,
    count: usize,
}

impl Bin {
    const EMPTY: Bin = Bin { extent: Extent::EMPTY, count: 0 };

    fn add(&mut self, other: Bin) {
        *self = Bin { extent: self.extent.union(other.extent), count: self.count + other.count };
    }

    /// A leaf takes as long to test with one triangle as with eight, so whole leaves are counted. A
    /// ray visits only some of them, so the cost grows more slowly than their number: the power ¾
    /// did best on models of tanks.
    fn cost(self) -> f32 {
        let root = (self.count.div_ceil(WIDTH) as f32).sqrt();
        self.extent.area() * root * root.sqrt()
    }
}

/// Moves the items on one side of the cheapest plane to the front and counts them. Neither side is
/// empty.
fn partition(items: &mut [Item]) -> usize {
    let centers = items.iter().map(|item| item.extent.center());
    let spread = centers
        .fold(Extent::EMPTY, |spread, center| spread.union(Extent { min: center, max: center }));
    let scale = (BINS as f32 - 0.01) / (spread.max - spread.min).max(Vec3A::splat(1e-9));
    let bins_of = |item: &Item| ((item.extent.center() - spread.min) * scale).as_uvec3();

    let mut bins = [[Bin::EMPTY; BINS]; 3];
    for item in items.iter() {
        for (bins, bin) in bins.iter_mut().zip(bins_of(item).to_array()) {
            bins[bin as usize].add(Bin { extent: item.extent, count: 1 });
        }
    }
    // Where all centers coincide, any halves are as good as any others.
    let Some((axis, last)) = cheapest_plane(&bins, items.len()) else { return items.len() / 2 };
    let mut front = 0;
    for at in 0..items.len() {
        let before = bins_of(&items[at])[axis] as usize <= last;
        items.swap(front, at);
        front += usize::from(before);
    }
    front
}

/// The axis of the cheapest plane, and the last bin before it.
fn cheapest_plane(bins: &[[Bin; BINS]; 3], count: usize) -> Option<(usize, usize)> {
    let (mut least, mut cheapest) = (f32::INFINITY, None);
    for (axis, bins) in bins.iter().enumerate() {
        let (mut before, mut after, mut cost_after) = (Bin::EMPTY, Bin::EMPTY, [0.0; BINS]);
        for last in (0..BINS - 1).rev() {
            after.add(bins[last + 1]);
            cost_after[last] = after.cost();
        }
        for last in 0..BINS - 1 {
            before.add(bins[last]);
            let cost = before.cost() + cost_after[last];
            if cost < least && (1..count).contains(&before.count) {
                (least, cheapest) = (cost, Some((axis, last)));
            }
        }
    }
    cheapest
}
