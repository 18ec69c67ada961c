//! The 8-wide tree of boxes, laid out for SIMD: each array of eight holds one number of eight boxes
//! or triangles.

use glam::{DVec3, Vec3A};

use super::Bounds;
use super::collapse::Collapse;
use super::split::{Extent, Item, split};

/// Boxes in a node, and triangles in a leaf.
pub(super) const WIDTH: usize = 8;

/// How far each box reaches beyond its triangles, in the tree's frame. A box test and a triangle
/// test together err by less than 20 roundings of 2⁻²⁴ there, so no box turns away a ray that one
/// of its triangles would take.
const MARGIN: f32 = 32.0 / (1 << 24) as f32;

/// Up to eight boxes: first those of nodes, then those of leaves.
#[derive(Clone)]
#[repr(C, align(32))]
pub(super) struct Node {
    /// Least x, greatest x, least y and so on. A spare lane is inside out, so nothing meets it.
    pub faces: [[f32; WIDTH]; 6],
    /// Lane i holds the node `first_node + i`...
    pub first_node: u32,
    /// ...or the leaf `first_leaf + i`, with wrapping.
    pub first_leaf: u32,
    /// One bit for each lane that holds a node.
    pub node_lanes: u8,
}

/// Up to eight triangles.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Leaf {
    /// By axis, then by corner. A spare lane is NaN, so nothing crosses it.
    pub corners: [[[f32; WIDTH]; 3]; 3],
    pub triangles: [u32; WIDTH],
}

/// The tree has its own frame, in which the mesh fits the cube from −1 to 1. That is where f32
/// serves best.
#[derive(Clone)]
pub(super) struct Tree {
    /// The root is first.
    pub nodes: Vec<Node>,
    pub leaves: Vec<Leaf>,
    center: DVec3,
    /// Lengths in the tree's frame per length in the mesh's.
    pub scale: f64,
}

impl Tree {
    pub fn new(vertices: &[DVec3], triangles: &[[u32; 3]], bounds: Bounds) -> Tree {
        let scale = 2.0 / bounds.size().max_element().max(1e-50);
        let mut tree =
            Tree { nodes: Vec::new(), leaves: Vec::new(), center: bounds.center(), scale };
        let points: Vec<Vec3A> =
            vertices.iter().map(|&vertex| tree.place(vertex).as_vec3a()).collect();
        let corners =
            |triangle: u32| triangles[triangle as usize].map(|index| points[index as usize]);
        let item = |triangle| Item { extent: Extent::of(corners(triangle)), triangle };
        let mut items: Vec<Item> = (0..triangles.len() as u32).map(item).collect();

        let branches = split(&mut items);
        let collapse = Collapse::new(&branches);
        tree.leaves.reserve_exact(branches.len().div_ceil(2));
        // The branch that each node is made of. Nodes are laid out level by level, so siblings are
        // neighbors.
        let mut sources = vec![0];
        let mut children = Vec::new();
        while let Some(&source) = sources.get(tree.nodes.len()) {
            children.clear();
            collapse.children(source, &mut children);
            children.sort_by_key(|&child| branches[child].children.is_none());
            let (nodes, leaves) =
                children.split_at(children.partition_point(|&c| branches[c].children.is_some()));
            tree.nodes.push(Node {
                faces: faces(children.iter().map(|&child| branches[child].extent)),
                first_node: sources.len() as u32,
                first_leaf: (tree.leaves.len() as u32).wrapping_sub(nodes.len() as u32),
                node_lanes: ((1u32 << nodes.len()) - 1) as u8,
            });
            sources.extend(nodes);
            tree.leaves.extend(
                leaves.iter().map(|&leaf| Leaf::new(&items[branches[leaf].items.clone()], corners)),
            );
        }
        tree.nodes.shrink_to_fit();
        tree
    }

    /// A point of the mesh's frame in the tree's.
    #[inline(always)]
    pub fn place(&self, point: DVec3) -> DVec3 {
        (point - self.center) * self.scale
    }
}

fn faces(extents: impl Iterator<Item = Extent>) -> [[f32; WIDTH]; 6] {
    let mut faces =
        std::array::from_fn(|face| [[f32::INFINITY, f32::NEG_INFINITY][face % 2]; WIDTH]);
    for (lane, extent) in extents.enumerate() {
        for axis in 0..3 {
            faces[2 * axis][lane] = extent.min[axis] - MARGIN;
            faces[2 * axis + 1][lane] = extent.max[axis] + MARGIN;
        }
    }
    faces
}

impl Leaf {
    fn new(items: &[Item], corners: impl Fn(u32) -> [Vec3A; 3]) -> Leaf {
        let mut leaf = Leaf { corners: [[[f32::NAN; WIDTH]; 3]; 3], triangles: [0; WIDTH] };
        for (lane, item) in items.iter().enumerate() {
            leaf.triangles[lane] = item.triangle;
            for (corner, point) in corners(item.triangle).into_iter().enumerate() {
                for axis in 0..3 {
                    leaf.corners[axis][corner][lane] = point[axis];
                }
            }
        }
        leaf
    }
}
