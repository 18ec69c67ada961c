//! Takes rays through the tree, to the triangles that their lines cross: the hits.
//!
//! Where every crossing is wanted, the order of visits does not matter, so work goes onto queues
//! without a branch.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::memory::{prefetch, room};
use super::probe::{Passes, Probe};
use super::queue::{BATCH, Queue, unpack};
use super::tree::{Tree, WIDTH};
use super::{Mesh, Ray};

/// How many leaves ahead of the one being tested a batch prefetches.
const LOOKAHEAD: usize = 8;

/// Whether prefetching pays. A tree of some 40 KB stays in the nearest cache.
#[inline(always)]
fn is_large(tree: &Tree) -> bool {
    tree.leaves.len() > 128
}

/// A hit's triangle, and whether it was met from the back.
#[inline(always)]
pub(super) fn struck(tree: &Tree, hit: usize) -> (u32, bool) {
    (tree.leaves[hit / (2 * WIDTH)].triangles[hit % WIDTH], hit & WIDTH != 0)
}

/// Each leaf has 16 possible hits: its lanes from the front, then from the back.
#[inline(always)]
fn push_hits<S: Simd>(simd: S, hits: &mut Queue, leaf: usize, sides: [u8; 2], ray: usize) {
    hits.push(simd, (2 * leaf * WIDTH) as u32, sides[0], ray);
    hits.push(simd, ((2 * leaf + 1) * WIDTH) as u32, sides[1], ray);
}

/// Prefetches the item of the first of `lanes`. With no lane it takes item 0, which is cheaper than
/// a branch.
#[inline(always)]
fn prefetch_first<T>(items: &[T], lanes: u8, item: impl FnOnce(usize) -> u32) {
    let first = item(lanes.trailing_zeros() as usize % WIDTH);
    prefetch(items, select_unpredictable(lanes != 0, first, 0) as usize);
}

/// The memory of the queues.
#[derive(Clone, Debug, Default)]
pub(super) struct Walk {
    probes: Box<[Probe; BATCH]>,
    nodes: Vec<u32>,
    next_nodes: Vec<u32>,
    boxes_met: Vec<u8>,
    leaves: Vec<u32>,
    passes: Vec<Passes>,
    hits: Vec<u32>,
}

impl Walk {
    /// The hits of one ray. It visits no node or leaf twice, which bounds its queues.
    #[inline(always)]
    pub fn one<S: Simd>(&mut self, simd: S, mesh: &Mesh, ray: &Ray, reach: f64) -> &[u32] {
        let is_large = is_large(&mesh.tree);
        let (all_nodes, all_leaves) = (&mesh.tree.nodes[..], &mesh.tree.leaves[..]);
        let mut nodes = Queue::new(&mut self.nodes, 0, all_nodes.len());
        let mut leaves = Queue::new(&mut self.leaves, 0, all_leaves.len());
        let Some(probe) = Probe::new(&mesh.tree, ray, reach) else { return &[] };
        let (mut node, mut next) = (&all_nodes[0], 0);
        loop {
            let met = probe.boxes(simd, node);
            let leaves_met = met & !node.node_lanes;
            nodes.push(simd, node.first_node, met & node.node_lanes, 0);
            leaves.push(simd, node.first_leaf, leaves_met, 0);
            if is_large {
                prefetch_first(all_leaves, leaves_met, |lane| {
                    node.first_leaf.wrapping_add(lane as u32)
                });
                prefetch_first(all_nodes, met & node.node_lanes, |lane| {
                    node.first_node + lane as u32
                });
            }
            let Some(entry) = nodes.get(next) else { break };
            (node, next) = (&all_nodes[unpack::<1>(entry).0], next + 1);
        }

        let leaves = leaves.into_entries();
        let mut hits = Queue::new(&mut self.hits, 0, leaves.len() * WIDTH);
        for &entry in leaves {
            let index = unpack::<1>(entry).0;
            let leaf = &all_leaves[index];
            let sides = probe.settle(simd, leaf, probe.triangles(simd, leaf));
            if is_large {
                prefetch_first(&mesh.planes, sides[0] | sides[1], |lane| leaf.triangles[lane]);
            }
            push_hits(simd, &mut hits, index, sides, 0);
        }
        hits.into_entries()
    }

    /// Whether one ray has a hit that `counts`. It goes depth first, to reach triangles soon.
    #[inline(always)]
    pub fn any<S: Simd>(
        &mut self,
        simd: S,
        tree: &Tree,
        ray: &Ray,
        reach: f64,
        counts: impl Fn(usize) -> bool,
    ) -> bool {
        let mut nodes = Queue::new(&mut self.nodes, 0, tree.nodes.len());
        let Some(probe) = Probe::new(tree, ray, reach) else { return false };
        let mut node = &tree.nodes[0];
        loop {
            let met = probe.boxes(simd, node);
            nodes.push(simd, node.first_node, met & node.node_lanes, 0);
            for lane in set_bits((met & !node.node_lanes).into()) {
                let index = node.first_leaf.wrapping_add(lane) as usize;
                let leaf = &tree.leaves[index];
                let sides =
                    u16::from_le_bytes(probe.settle(simd, leaf, probe.triangles(simd, leaf)));
                if set_bits(sides).any(|hit| counts(2 * index * WIDTH + hit as usize)) {
                    return true;
                }
            }
            let Some(entry) = nodes.pop() else { return false };
            node = &tree.nodes[unpack::<1>(entry).0];
        }
    }

    /// The hits of up to [`BATCH`] rays, in no order. All tests of a step come before all its
    /// pushes, because short loops of independent work keep the processor full.
    #[inline(always)]
    pub fn batch<S: Simd>(&mut self, simd: S, mesh: &Mesh, rays: &[Ray]) -> &[u32] {
        let is_large = is_large(&mesh.tree);
        let count = self.descend(simd, &mesh.tree, rays);
        let (probes, all_leaves) = (&*self.probes, &mesh.tree.leaves[..]);
        let (leaves, passes) = (&self.leaves[..count], room(&mut self.passes, count));
        for (at, (&entry, passes)) in leaves.iter().zip(&mut *passes).enumerate() {
            if is_large {
                prefetch(all_leaves, unpack::<BATCH>(leaves[(at + LOOKAHEAD).min(count - 1)]).0);
            }
            let (leaf, ray) = unpack::<BATCH>(entry);
            *passes = probes[ray].triangles(simd, &all_leaves[leaf]);
        }

        let mut hits = Queue::new(&mut self.hits, 0, count * WIDTH);
        for (&entry, &passes) in leaves.iter().zip(&*passes) {
            let (leaf, ray) = unpack::<BATCH>(entry);
            let sides = probes[ray].settle(simd, &all_leaves[leaf], passes);
            push_hits(simd, &mut hits, leaf, sides, ray);
        }
        let hits = hits.into_entries();
        if is_large {
            for &entry in hits {
                prefetch(&mesh.planes, struck(&mesh.tree, unpack::<BATCH>(entry).0).0 as usize);
            }
        }
        hits
    }

    /// Takes a batch down the tree a level at a time, queues the leaves whose boxes it meets, and
    /// counts them.
    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, tree: &Tree, rays: &[Ray]) -> usize {
        let (probes, all_nodes) = (&mut *self.probes, &tree.nodes[..]);
        let (mut this_level, mut next_level) = (&mut self.nodes, &mut self.next_nodes);
        let mut roots = Queue::new(this_level, 0, BATCH);
        for (at, (ray, slot)) in rays.iter().zip(&mut *probes).enumerate() {
            if let Some(probe) = Probe::new(tree, ray, f64::INFINITY) {
                *slot = probe;
                roots.push(simd, 0, 1, at);
            }
        }

        let (mut count, mut leaf_count) = (roots.len(), 0);
        while count > 0 {
            let (level, boxes_met) = (&this_level[..count], room(&mut self.boxes_met, count));
            for (&entry, met) in level.iter().zip(&mut *boxes_met) {
                let (node, ray) = unpack::<BATCH>(entry);
                *met = probes[ray].boxes(simd, &all_nodes[node]);
            }
            let mut nodes = Queue::new(next_level, 0, count * WIDTH);
            let mut leaves = Queue::new(&mut self.leaves, leaf_count, count * WIDTH);
            for (&entry, &met) in level.iter().zip(&*boxes_met) {
                let (node, ray) = unpack::<BATCH>(entry);
                let node = &all_nodes[node];
                nodes.push(simd, node.first_node, met & node.node_lanes, ray);
                leaves.push(simd, node.first_leaf, met & !node.node_lanes, ray);
            }
            (count, leaf_count) = (nodes.len(), leaves.len());
            std::mem::swap(&mut this_level, &mut next_level);
        }
        leaf_count
    }
}

/// The places of the set bits, lowest first.
#[inline(always)]
fn set_bits(mut bits: u16) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        place
    })
}
