//! Takes rays through the tree, to the triangles that their lines cross.
//!
//! Every crossing is wanted, so the order of visits does not matter, and work goes onto queues without a branch.

use fearless_simd::prelude::*;

use super::Ray;
use super::probe::{Passes, Probe};
use super::queue::{BATCH, Queue, room, unpack};
use super::tree::{Tree, WIDTH};

/// The triangle of a hit, and whether it was met from the back. A hit's index is made of leaf, side and lane.
#[inline(always)]
pub(super) fn struck(tree: &Tree, hit: usize) -> (u32, bool) {
    (tree.leaves[hit / (2 * WIDTH)].triangles[hit % WIDTH], hit & WIDTH != 0)
}

/// The memory of the queues.
#[derive(Clone, Debug, Default)]
pub(super) struct Walk {
    probes: [Probe; BATCH],
    nodes: Vec<u32>,
    next_nodes: Vec<u32>,
    boxes_met: Vec<u8>,
    leaves: Vec<u32>,
    passes: Vec<Passes>,
    hits: Vec<u32>,
}

impl Walk {
    /// The hits of one ray.
    #[inline(always)]
    pub fn one<S: Simd>(&mut self, simd: S, tree: &Tree, ray: &Ray, reach: f64) -> &[u32] {
        let mut nodes = Queue::new(&mut self.nodes, 0, tree.nodes.len());
        let mut leaves = Queue::new(&mut self.leaves, 0, tree.leaves.len());
        let Some(probe) = Probe::new(tree, ray, reach) else { return &[] };
        let (mut node, mut next) = (&tree.nodes[0], 0);
        loop {
            let met = probe.boxes(simd, node);
            nodes.push(simd, node.first_node, met & node.node_lanes, 0);
            leaves.push(simd, node.first_leaf, met & !node.node_lanes, 0);
            let Some(entry) = nodes.get(next) else { break };
            (node, next) = (&tree.nodes[unpack::<1>(entry).0], next + 1);
        }
        let leaves = leaves.into_entries();
        let mut hits = Queue::new(&mut self.hits, 0, leaves.len() * WIDTH);
        for &entry in leaves {
            let leaf = unpack::<1>(entry).0;
            let passes = probe.triangles(simd, &tree.leaves[leaf]);
            push_hits(simd, &mut hits, leaf, probe.settle(simd, || &tree.leaves[leaf], passes), 0);
        }
        hits.into_entries()
    }

    /// The hits of up to [`BATCH`] rays, in no order. They descend a level at a time, with all tests before all
    /// pushes: short loops of independent steps keep the processor full.
    #[inline(always)]
    pub fn batch<S: Simd>(&mut self, simd: S, tree: &Tree, rays: &[Ray]) -> &[u32] {
        let (mut this_level, mut next_level) = (&mut self.nodes, &mut self.next_nodes);
        let mut roots = Queue::new(this_level, 0, BATCH);
        for (at, (ray, slot)) in rays.iter().zip(&mut self.probes).enumerate() {
            if let Some(probe) = Probe::new(tree, ray, f64::INFINITY) {
                *slot = probe;
                roots.push(simd, 0, 1, at);
            }
        }
        let (mut node_count, mut leaf_count) = (roots.len(), 0);
        let (all_nodes, all_leaves) = (&tree.nodes[..], &tree.leaves[..]);
        while node_count > 0 {
            let (level, boxes_met) =
                (&this_level[..node_count], room(&mut self.boxes_met, node_count));
            for (&entry, met) in level.iter().zip(&mut *boxes_met) {
                let (node, ray) = unpack::<BATCH>(entry);
                *met = self.probes[ray].boxes(simd, &all_nodes[node]);
            }
            let mut nodes = Queue::new(next_level, 0, node_count * WIDTH);
            let mut leaves = Queue::new(&mut self.leaves, leaf_count, node_count * WIDTH);
            for (&entry, &met) in level.iter().zip(&*boxes_met) {
                let (node, ray) = unpack::<BATCH>(entry);
                let node = &all_nodes[node];
                nodes.push(simd, node.first_node, met & node.node_lanes, ray);
                leaves.push(simd, node.first_leaf, met & !node.node_lanes, ray);
            }
            (node_count, leaf_count) = (nodes.len(), leaves.len());
            std::mem::swap(&mut this_level, &mut next_level);
        }

        let (leaves, passes) = (&self.leaves[..leaf_count], room(&mut self.passes, leaf_count));
        for (&entry, passes) in leaves.iter().zip(&mut *passes) {
            let (leaf, ray) = unpack::<BATCH>(entry);
            *passes = self.probes[ray].triangles(simd, &all_leaves[leaf]);
        }
        let mut hits = Queue::new(&mut self.hits, 0, leaf_count * WIDTH);
        for (&entry, &passes) in leaves.iter().zip(&*passes) {
            let (leaf, ray) = unpack::<BATCH>(entry);
            push_hits(
                simd,
                &mut hits,
                leaf,
                self.probes[ray].settle(simd, || &all_leaves[leaf], passes),
                ray,
            );
        }
        hits.into_entries()
    }
}

#[inline(always)]
fn push_hits<S: Simd>(
    simd: S,
    hits: &mut Queue,
    leaf: usize,
    [fronts, backs]: [u8; 2],
    ray: usize,
) {
    hits.push(simd, (2 * leaf * WIDTH) as u32, fronts, ray);
    hits.push(simd, ((2 * leaf + 1) * WIDTH) as u32, backs, ray);
}
