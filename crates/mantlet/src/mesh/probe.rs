//! A ray as the f32 kernel sees it, and its tests against eight boxes and eight triangles.
//!
//! The triangle test is that of Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013), with a rule for
//! ties added. Only +, − and × are used, which round alike at every SIMD level.

use std::cmp::Ordering;

use fearless_simd::{f32x8, prelude::*};

use super::Ray;
use super::tree::{Leaf, Node, Tree};

/// A slope below this moves a ray by far less than a box's margin. Raising it keeps its inverse finite.
const LEAST_SLOPE: f32 = 1e-12;

/// A ray in the tree's frame. Call the axis along which it runs fastest w, and the next two u and v. The ray is then
/// the line (u, v) = offset + slope·w. The offset is found in f64 and is small, however far away the origin is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Probe {
    offset: [f32; 2],
    slope: [f32; 2],
    /// The same line solved for w: w = u·run − shift, and likewise for v.
    run: [f32; 2],
    shift: [f32; 2],
    /// The least and greatest w within reach.
    span: [f32; 2],
    /// Which of x, y and z are u, v and w.
    axes: [u8; 3],
    /// For u and v, the face of a box that the line meets at the lesser w.
    entries: [u8; 2],
    /// All ones if the ray runs toward greater w.
    rising: u8,
}

/// What a ray does to the triangles of a leaf, one bit a lane.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Crossed {
    pub lanes: u8,
    /// Of those, the ones that it meets from the front.
    pub fronts: u8,
}

impl Probe {
    /// None if the ray is not valid or passes far from the tree.
    #[inline(always)]
    pub fn new(tree: &Tree, ray: Ray, reach: f64) -> Option<Probe> {
        let (origin, direction) = (tree.place(ray.origin).to_array(), ray.direction.to_array());
        let speed = ray.direction.abs();
        let y_over_x = usize::from(speed.y > speed.x);
        let w = if speed.z > speed.x.max(speed.y) { 2 } else { y_over_x };
        let [u, v] = [[1, 2], [2, 0], [0, 1]][w];
        let slope = [direction[u] / direction[w], direction[v] / direction[w]];
        let offset = [origin[u] - slope[0] * origin[w], origin[v] - slope[1] * origin[w]];
        // A line through the cube from −1 to 1 with slopes up to 1 has offsets up to 2. NaN fails here too.
        if !(offset[0].abs() < 2.01
            && offset[1].abs() < 2.01
            && reach >= 0.0
            && speed.max_element().is_finite())
        {
            return None;
        }
        let (start, end) =
            (origin[w] as f32, (origin[w] + direction[w] * reach * tree.scale) as f32);
        let (offset, slope) = (offset.map(|x| x as f32), slope.map(|x| x as f32));
        let run = slope.map(|slope| 1.0 / slope.abs().max(LEAST_SLOPE).copysign(slope));
        Some(Probe {
            offset,
            slope,
            run,
            shift: [offset[0] * run[0], offset[1] * run[1]],
            span: [start.min(end), start.max(end)],
            axes: [u as u8, v as u8, w as u8],
            entries: [2 * u as u8 + u8::from(run[0] < 0.0), 2 * v as u8 + u8::from(run[1] < 0.0)],
            rising: if direction[w] > 0.0 { u8::MAX } else { 0 },
        })
    }

    /// The boxes that the ray meets within reach, one bit a lane.
    #[inline(always)]
    pub fn boxes<S: Simd>(&self, simd: S, node: &Node) -> u8 {
        let face = |face: u8| f32x8::load_array_ref(simd, &node.faces[usize::from(face)]);
        let ([u, v], w) = (self.entries, 2 * self.axes[2]);
        let enter =
            (face(u) * self.run[0] - self.shift[0]).max(face(v) * self.run[1] - self.shift[1]);
        let leave = (face(u ^ 1) * self.run[0] - self.shift[0])
            .min(face(v ^ 1) * self.run[1] - self.shift[1]);
        enter
            .max(face(w).max(self.span[0]))
            .simd_le(leave.min(face(w + 1).min(self.span[1])))
            .to_bitmask() as u8
    }

    /// The triangles that the ray's line crosses, at any distance.
    #[inline(always)]
    pub fn triangles<S: Simd>(&self, simd: S, leaf: &Leaf) -> Crossed {
        let (a, b, c) =
            (self.project(simd, leaf, 0), self.project(simd, leaf, 1), self.project(simd, leaf, 2));
        // On which side of each edge the ray passes. Rounding can make one of these zero, but never flips its sign.
        let (ab, bc, ca) =
            (a[0] * b[1] - a[1] * b[0], b[0] * c[1] - b[1] * c[0], c[0] * a[1] - c[1] * a[0]);
        let (least, greatest) = (ab.min(bc).min(ca), ab.max(bc).max(ca));
        let mut left = least.simd_gt(0.0).to_bitmask() as u8;
        let mut right = greatest.simd_lt(0.0).to_bitmask() as u8;
        let ties = (least.simd_eq(0.0) | greatest.simd_eq(0.0)).to_bitmask() as u8;
        if ties != 0 {
            let corners = [[*a[0], *a[1]], [*b[0], *b[1]], [*c[0], *c[1]]];
            let (more_left, more_right) = break_ties(&corners, ties);
            (left, right) = (left | more_left, right | more_right);
        }
        Crossed { lanes: left | right, fronts: left ^ self.rising }
    }

    /// One corner of each triangle, as (u, v) from the ray. Equal corners give equal results in any triangle.
    #[inline(always)]
    fn project<S: Simd>(&self, simd: S, leaf: &Leaf, corner: usize) -> [f32x8<S>; 2] {
        let along = |axis: usize| {
            f32x8::load_array_ref(simd, &leaf.corners[usize::from(self.axes[axis])][corner])
        };
        [
            along(0) - along(2) * self.slope[0] - self.offset[0],
            along(1) - along(2) * self.slope[1] - self.offset[1],
        ]
    }
}

/// Of the lanes in `ties`, those where the ray passes left of all three edges, and those where it passes right.
#[cold]
fn break_ties(corners: &[[[f32; 8]; 2]; 3], ties: u8) -> (u8, u8) {
    let (mut left, mut right) = (0, 0);
    for lane in (0..8).filter(|lane| ties >> lane & 1 == 1) {
        let [a, b, c] = corners.map(|corner| corner.map(|lanes| f64::from(lanes[lane])));
        let sides = [side(a, b), side(b, c), side(c, a)];
        left |= u8::from(sides == [Ordering::Greater; 3]) << lane;
        right |= u8::from(sides == [Ordering::Less; 3]) << lane;
    }
    (left, right)
}

/// The sign of (a − p) × (b − p) = a × b + ε·(a.v − b.v) + ε²·(b.u − a.u) at the point p = (ε, ε²), for infinitesimal ε
/// (Edelsbrunner and Mücke, "Simulation of Simplicity", 1990). That point lies on no edge, so every triangle holds it
/// or does not. Products of two f32 are exact in f64.
fn side(a: [f64; 2], b: [f64; 2]) -> Ordering {
    let terms = [a[0] * b[1] - a[1] * b[0], a[1] - b[1], b[0] - a[0]];
    terms.into_iter().find(|&term| term != 0.0).map_or(Ordering::Equal, |term| term.total_cmp(&0.0))
}
