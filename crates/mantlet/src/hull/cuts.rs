//! Where rays cut the parts of a posed hull, in order: what [layers](super::Layer) are made from.
//!
//! One ray and a batch run the same code. Its loops go over all the rays, or over all the triangles
//! that they select, and so have few branches to mispredict.

use fearless_simd::dispatch;
use glam::DVec3;

use super::{Hull, Part, Pose};
use crate::mesh::{BATCH, Bounds, Found, Ray, Scratch, Sorter, Sorting, room};

/// How far beyond a part's box a ray may still cut it, as a share of the box's size. It is far
/// more than the ray kernel's rounding.
const BOX_SLACK: f64 = 1e-4;

/// A ray's crossing of one triangle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cut {
    /// Along the ray, in meters.
    pub distance_m: f64,
    /// −direction·normal: positive on the front face.
    pub cosine: f64,
    /// Places among the hull's parts, and among that part's plates and triangles.
    pub part: u32,
    pub plate: u32,
    pub triangle: u32,
    /// Whether the ray goes into the part here.
    pub entering: bool,
}

impl Found for Cut {
    #[inline(always)]
    fn distance(&self) -> f64 {
        self.distance_m
    }

    #[inline(always)]
    fn tie(&self) -> u64 {
        u64::from(self.part) << 32 | u64::from(self.triangle)
    }
}

/// The cuts of up to [`BATCH`] rays, and the memory for finding them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cuts {
    sorter: Sorter<Cut>,
    sorted: Vec<Cut>,
    /// Where each ray's end.
    ends: Vec<u32>,
}

impl Cuts {
    /// Those of the nth ray, nearest first.
    #[inline]
    pub fn of(&mut self, nth: usize) -> &mut [Cut] {
        let start = if nth == 0 { 0 } else { self.ends[nth - 1] };
        &mut self.sorted[start as usize..self.ends[nth] as usize]
    }

    /// Finds those of `rays`, which are in the world.
    pub fn find(&mut self, hull: &Hull, pose: &Pose, rays: &[Ray], scratch: &mut Scratch) {
        match rays {
            [] => {}
            [_] => self.find_up_to::<1>(hull, pose, rays, scratch),
            _ => self.find_up_to::<BATCH>(hull, pose, rays, scratch),
        }
    }

    /// Finds those of one ray, whose triangles are known: a view has rasterized them. They are
    /// pairs of a part and a place in its mesh, sorted by part.
    pub fn find_among(
        &mut self,
        (hull, pose): (&Hull, &Pose),
        ray: Ray,
        triangles: &[(u32, u32)],
        scratch: &Scratch,
    ) {
        let mut sorting = Sorting::<_, 1>::new(&mut self.sorter);
        for triangles in triangles.chunk_by(|a, b| a.0 == b.0) {
            let part = triangles[0].0;
            let local = [pose.parts[part as usize].local_ray(ray)];
            let near = Near { index: part, part: &hull.parts[part as usize], rays: &local };
            near.cut(&[0], triangles.len(), |nth| (triangles[nth].1, 0), &mut sorting);
        }
        let sorted = room(&mut self.sorted, sorting.len());
        [room(&mut self.ends, 1)[0]] =
            dispatch!(scratch.level, simd => sorting.finish(simd, sorted));
    }

    #[inline(never)]
    fn find_up_to<const RAYS: usize>(
        &mut self,
        hull: &Hull,
        pose: &Pose,
        rays: &[Ray],
        scratch: &mut Scratch,
    ) {
        let rays = if RAYS == 1 { &rays[..1] } else { &rays[..rays.len().min(RAYS)] };
        dispatch!(scratch.level, simd => {
            let mut sorting = Sorting::<_, RAYS>::new(&mut self.sorter);
            let (mut in_world, mut in_part) = (Columns::<RAYS>::ZERO, Columns::<RAYS>::ZERO);
            for (at, &ray) in rays.iter().enumerate() {
                in_world.set(at, ray);
            }
            let (mut near, mut places) = ([in_world.get(0); RAYS], [0; RAYS]);

            for (index, (part, frame)) in (0..).zip(hull.parts.iter().zip(&pose.parts)) {
                let (mut met, mut count) = (0, 0);
                let (frame, wrapping) = (*frame, part.wrapping);
                // Whole SIMD registers, without a tail.
                for at in 0..rays.len().next_multiple_of(8).min(RAYS) {
                    let local = frame.local_ray(in_world.get(at));
                    in_part.set(at, local);
                    met |= u64::from(wrapping.meets(local)) << at;
                }
                met &= u64::MAX >> (64 - rays.len());
                while met != 0 {
                    let at = met.trailing_zeros() as usize % RAYS;
                    (near[count], places[count]) = (in_part.get(at), at);
                    (met, count) = (met & (met - 1), count + 1);
                }
                if count > 0 {
                    let near = Near { index, part, rays: &near[..count] };
                    let selection = part.mesh.select(near.rays, scratch);
                    near.cut(&places, selection.len(), |nth| selection.get(nth), &mut sorting);
                }
            }
            let sorted = room(&mut self.sorted, sorting.len());
            room(&mut self.ends, RAYS).copy_from_slice(&sorting.finish(simd, sorted));
        });
    }
}

/// A part, and the rays that come near it, in its frame.
struct Near<'a> {
    index: u32,
    part: &'a Part,
    rays: &'a [Ray],
}

impl Near<'_> {
    /// Measures `count` triangles. `selected(n)` gives the nth with its ray, whose place among all
    /// rays is in `places`.
    #[inline(always)]
    fn cut<const RAYS: usize>(
        &self,
        places: &[usize; RAYS],
        count: usize,
        selected: impl Fn(usize) -> (u32, usize),
        sorting: &mut Sorting<Cut, RAYS>,
    ) {
        let mesh = &self.part.mesh;
        if !self.part.skin {
            return sorting.extend(
                count,
                #[inline(always)]
                |nth| {
                    let (triangle, ray) = selected(nth);
                    let (distance_m, cosine) = mesh.measure(&self.rays[ray], triangle);
                    (distance_m >= 0.0)
                        .then(|| (self.at(triangle, distance_m, cosine), places[ray]))
                },
            );
        }

        // Of a skin, only the first and the last count. As one number, a crossing orders by
        // distance and then by triangle.
        let mut ends = [[u128::MAX, 0]; RAYS];
        for nth in 0..count {
            let (triangle, ray) = selected(nth);
            let (distance_m, _) = mesh.measure(&self.rays[ray], triangle);
            let crossing = u128::from(distance_m.to_bits()) << 64 | u128::from(triangle);
            if distance_m >= 0.0 {
                let [first, last] = &mut ends[ray % RAYS];
                (*first, *last) = (crossing.min(*first), crossing.max(*last));
            }
        }
        sorting.extend(
            2 * self.rays.len(),
            #[inline(always)]
            |nth| {
                let (ray, is_first) = (nth / 2, nth % 2 == 0);
                let [first, last] = ends[ray];
                if first > last || first == last && !is_first {
                    return None;
                }
                let crossing = if is_first { first } else { last };
                let (distance_m, triangle) =
                    (f64::from_bits((crossing >> 64) as u64), crossing as u32);
                let cosine = -mesh.normal(triangle).dot(self.rays[ray].direction);
                let cut = self.at(triangle, distance_m, cosine);
                let entering = if first < last { is_first } else { cut.entering };
                Some((Cut { entering, ..cut }, places[ray]))
            },
        );
    }

    #[inline(always)]
    fn at(&self, triangle: u32, distance_m: f64, cosine: f64) -> Cut {
        let (plate, _) = self.part.faces[triangle as usize];
        Cut { distance_m, cosine, part: self.index, plate, triangle, entering: cosine > 0.0 }
    }
}

/// Rays with each coordinate in an array of its own, so that a loop over them becomes SIMD.
/// Aligned, none of its loads straddles two cache lines.
#[repr(align(32))]
struct Columns<const RAYS: usize>([[f64; RAYS]; 6]);

impl<const RAYS: usize> Columns<RAYS> {
    const ZERO: Self = Self([[0.0; RAYS]; 6]);

    #[inline(always)]
    fn get(&self, at: usize) -> Ray {
        let [x, y, z, u, v, w] = &self.0;
        Ray { origin: DVec3::new(x[at], y[at], z[at]), direction: DVec3::new(u[at], v[at], w[at]) }
    }

    #[inline(always)]
    fn set(&mut self, at: usize, Ray { origin, direction }: Ray) {
        let [x, y, z, u, v, w] = &mut self.0;
        (x[at], y[at], z[at]) = origin.into();
        (u[at], v[at], w[at]) = direction.into();
    }
}

/// A box a little larger than a part, which turns most rays away before they walk its tree.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wrapping {
    center: DVec3,
    half: DVec3,
}

impl Wrapping {
    pub fn around(bounds: Bounds) -> Self {
        let size = bounds.size();
        Self { center: bounds.center(), half: 0.5 * size + BOX_SLACK * size.max_element() }
    }

    /// By separating axes, which takes no division: a ray misses a box if it starts beyond a face
    /// and runs away from it, or if it passes outside the box's outline as seen along an axis.
    #[inline(always)]
    fn meets(&self, Ray { origin, direction }: Ray) -> bool {
        let (from, half, speed) = (origin - self.center, self.half, direction.abs());
        let (passes, beyond, outward) = (from.cross(direction).abs(), from.abs(), from * direction);
        (passes.x <= half.y * speed.z + half.z * speed.y)
            & (passes.y <= half.z * speed.x + half.x * speed.z)
            & (passes.z <= half.x * speed.y + half.y * speed.x)
            & ((beyond.x <= half.x) | (outward.x < 0.0))
            & ((beyond.y <= half.y) | (outward.y < 0.0))
            & ((beyond.z <= half.z) | (outward.z < 0.0))
    }
}
