//! Takes rays through the tree.

use fearless_simd::prelude::*;

use super::probe::Probe;
use super::queue::{BATCH, Queue, unpack};
use super::tree::WIDTH;
use super::{Crossing, Mesh, Ray};

#[derive(Clone, Debug, Default)]
pub(super) struct Walk {
    probes: [Probe; BATCH],
    nodes: Queue,
    leaves: Queue,
    lanes: Queue,
    pub found: Vec<(usize, Crossing)>,
}

impl Walk {
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, mesh: &Mesh, rays: &[Ray], reach: f64) {
        let tree = &mesh.tree;
        self.nodes.clear();
        self.leaves.clear();
        self.lanes.clear();
        self.found.clear();
        for (at, &ray) in rays.iter().enumerate() {
            if let Some(probe) = Probe::new(tree, ray, reach) {
                self.probes[at] = probe;
                self.nodes.push(simd, 0, 1, at);
            }
        }
        let mut next = 0;
        while let Some(&entry) = self.nodes.entries().get(next) {
            let (node, ray) = unpack(entry);
            let node = &tree.nodes[node];
            let met = self.probes[ray].boxes(simd, node);
            self.nodes.push(simd, node.first_node, met & node.node_lanes, ray);
            self.leaves.push(simd, node.first_leaf, met & !node.node_lanes, ray);
            next += 1;
        }
        for &entry in self.leaves.entries() {
            let (leaf, ray) = unpack(entry);
            let crossed = self.probes[ray].triangles(simd, &tree.leaves[leaf]);
            let first = (leaf * 2 * WIDTH) as u32;
            self.lanes.push(simd, first, crossed.lanes & crossed.fronts, ray);
            self.lanes.push(simd, first + WIDTH as u32, crossed.lanes & !crossed.fronts, ray);
        }
        for &entry in self.lanes.entries() {
            let (lane, ray) = unpack(entry);
            let triangle = tree.leaves[lane / (2 * WIDTH)].triangles[lane % WIDTH];
            let (distance, cosine) = mesh.measure(rays[ray], triangle);
            let cosine = (cosine as f32).abs().max(f32::MIN_POSITIVE);
            if (0.0..=reach).contains(&distance) {
                let cosine = if lane & WIDTH == 0 { cosine } else { -cosine };
                self.found.push((ray, Crossing { distance, triangle, cosine }));
            }
        }
    }
}
