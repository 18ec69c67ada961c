//! A ray as the f32 kernel sees it, and its tests against eight boxes and eight triangles.
//!
//! The triangle test is that of Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection"
//! (2013), with a rule for ties added. Only +, − and × are used, which round alike at every SIMD
//! level.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use fearless_simd::{f32x8, prelude::*};

use super::Ray;
use super::layout::{LAYOUTS, Layout};
use super::tree::{Leaf, Node, Tree, WIDTH};

/// Keeps the inverse of a slope finite. A slope of 1 in this moves a ray by far less than a box's
/// margin.
const LONGEST_RUN: f32 = 1e12;

/// A ray in the tree's frame. Call the axis along which it runs fastest w, and the next two u and
/// v. The ray is then the line (u, v) = offset + slope·w. The offset is found in f64 and is small,
/// however far away the origin is.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Probe {
    offset: [f32; 2],
    slope: [f32; 2],
    /// The same line solved for w: w = u·run − shift, and likewise for v.
    run: [f32; 2],
    shift: [f32; 2],
    /// The least and greatest w within reach.
    span: [f32; 2],
    layout: Layout,
    /// All ones if the ray runs toward greater w.
    rising: u8,
}

/// How a ray's line passes the triangles of a leaf, one bit a lane. (Bytes would tempt the compiler
/// to pack them.)
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Passes {
    /// Left of all three edges or on some, as far as f32 can tell.
    left: u32,
    /// The same on the right.
    right: u32,
    /// Strictly inside.
    clear: u32,
}

impl Probe {
    /// None if the ray is not valid or passes far from the tree.
    #[inline(always)]
    pub fn new(tree: &Tree, ray: &Ray, reach: f64) -> Option<Probe> {
        let speed = ray.direction.abs();
        let (y_over_x, z_over_both) =
            (speed.y > speed.x, (speed.z > speed.x) & (speed.z > speed.y));
        let w = select_unpredictable(z_over_both, 2, usize::from(y_over_x));
        let (u, v) = (
            select_unpredictable(w == 2, 0, w + 1),
            select_unpredictable(w == 0, 2, w.wrapping_sub(1)),
        );
        let (origin, direction) = (tree.place(ray.origin).to_array(), ray.direction.as_ref());
        let slope = [direction[u] / direction[w], direction[v] / direction[w]];
        let offset = [origin[u] - slope[0] * origin[w], origin[v] - slope[1] * origin[w]];
        // A line through the cube from −1 to 1 with slopes up to 1 has offsets up to 2. NaN fails
        // here too.
        if !(offset[0].abs() < 2.01
            && offset[1].abs() < 2.01
            && reach >= 0.0
            && direction[w].is_finite())
        {
            return None;
        }
        let (start, end) =
            (origin[w] as f32, (origin[w] + direction[w] * (reach * tree.scale)) as f32);
        let falls = |axis: usize| {
            usize::from(direction[axis].is_sign_negative() != direction[w].is_sign_negative())
        };
        let run = |axis: usize| {
            ((direction[w] / direction[axis]) as f32).clamp(-LONGEST_RUN, LONGEST_RUN)
        };
        let (offset, run) = ([offset[0] as f32, offset[1] as f32], [run(u), run(v)]);
        Some(Probe {
            offset,
            slope: [slope[0] as f32, slope[1] as f32],
            run,
            shift: [offset[0] * run[0], offset[1] * run[1]],
            span: [if start < end { start } else { end }, if start > end { start } else { end }],
            layout: LAYOUTS[w][falls(u) | falls(v) << 1],
            rising: if direction[w] > 0.0 { u8::MAX } else { 0 },
        })
    }

    /// The boxes that the ray meets within reach, one bit a lane.
    #[inline(always)]
    pub fn boxes<S: Simd>(&self, simd: S, node: &Node) -> u8 {
        let rows = node.faces.as_flattened();
        let [u, v, w] = &self.layout.faces;
        let enter_u = row(simd, rows, u[0] as usize) * self.run[0] - self.shift[0];
        let leave_u = row(simd, rows, u[1] as usize) * self.run[0] - self.shift[0];
        let enter_v = row(simd, rows, v[0] as usize) * self.run[1] - self.shift[1];
        let leave_v = row(simd, rows, v[1] as usize) * self.run[1] - self.shift[1];
        let enter = row(simd, rows, w[0] as usize).max(self.span[0]).max(enter_u).max(enter_v);
        let leave = row(simd, rows, w[1] as usize).min(self.span[1]).min(leave_u).min(leave_v);
        enter.simd_le(leave).to_bitmask() as u8
    }

    /// How the ray's line passes each triangle, at any distance. [`Probe::settle`] finishes the
    /// test.
    #[inline(always)]
    pub fn triangles<S: Simd>(&self, simd: S, leaf: &Leaf) -> Passes {
        let (a, b, c) =
            (self.project(simd, leaf, 0), self.project(simd, leaf, 1), self.project(simd, leaf, 2));
        // On which side of each edge the ray passes. Rounding can make one of these zero, but never
        // flips its sign.
        let (ab, bc, ca) =
            (a[0] * b[1] - a[1] * b[0], b[0] * c[1] - b[1] * c[0], c[0] * a[1] - c[1] * a[0]);
        let (least, greatest) = (ab.min(bc).min(ca), ab.max(bc).max(ca));
        Passes {
            left: least.simd_ge(0.0).to_bitmask() as u32,
            right: greatest.simd_le(0.0).to_bitmask() as u32,
            clear: (least.simd_gt(0.0) | greatest.simd_lt(0.0)).to_bitmask() as u32,
        }
    }

    /// The triangles that the line crosses from the front and from the back, one bit a lane.
    #[inline(always)]
    pub fn settle<S: Simd>(&self, simd: S, leaf: &Leaf, passes: Passes) -> [u8; 2] {
        let (left, right, clear) = (passes.left as u8, passes.right as u8, passes.clear as u8);
        let (left, right) = if left | right == clear {
            (left, right)
        } else {
            self.break_ties(simd, leaf, left | right)
        };
        let (crossed, fronts) = (left | right, left ^ self.rising);
        [crossed & fronts, crossed & !fronts]
    }

    /// One corner of each triangle, as (u, v) from the ray. Equal corners give equal results in any
    /// triangle.
    #[inline(always)]
    fn project<S: Simd>(&self, simd: S, leaf: &Leaf, corner: usize) -> [f32x8<S>; 2] {
        let (rows, [u, v, w]) = (leaf.corners.as_flattened().as_flattened(), &self.layout.axes);
        let w = row(simd, rows, *w as usize + corner * WIDTH);
        [
            (row(simd, rows, *u as usize + corner * WIDTH) - self.offset[0]) - w * self.slope[0],
            (row(simd, rows, *v as usize + corner * WIDTH) - self.offset[1]) - w * self.slope[1],
        ]
    }

    /// Of `lanes`, exactly those where the ray passes left of all three edges, and those where it
    /// passes right.
    #[cold]
    fn break_ties<S: Simd>(self, simd: S, leaf: &Leaf, lanes: u8) -> (u8, u8) {
        let corners = [0, 1, 2].map(|corner| self.project(simd, leaf, corner));
        let (mut left, mut right) = (0, 0);
        for lane in (0..WIDTH).filter(|lane| lanes >> lane & 1 == 1) {
            let [a, b, c] = corners.map(|corner| corner.map(|lanes| f64::from(lanes[lane])));
            let sides = [side(a, b), side(b, c), side(c, a)];
            left |= u8::from(sides == [Ordering::Greater; 3]) << lane;
            right |= u8::from(sides == [Ordering::Less; 3]) << lane;
        }
        (left, right)
    }
}

#[inline(always)]
fn row<S: Simd>(simd: S, rows: &[f32], start: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &rows[start..start + WIDTH])
}

/// The sign of (a − p) × (b − p) = a × b + ε·(a.v − b.v) + ε²·(b.u − a.u) at the point p = (ε, ε²),
/// for infinitesimal ε (Edelsbrunner and Mücke, "Simulation of Simplicity", 1990). That point lies
/// on no edge, so every triangle holds it or does not. Products of two f32 are exact in f64.
fn side(a: [f64; 2], b: [f64; 2]) -> Ordering {
    let terms = [a[0] * b[1] - a[1] * b[0], a[1] - b[1], b[0] - a[0]];
    terms.into_iter().find(|&term| term != 0.0).map_or(Ordering::Equal, |term| term.total_cmp(&0.0))
}
