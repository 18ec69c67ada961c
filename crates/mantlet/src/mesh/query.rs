//! The questions that a mesh answers about rays.

use fearless_simd::{Level, Simd, dispatch};

use super::memory::room;
use super::queue::{BATCH, unpack};
use super::sort::{Found, Sorter, Sorting};
use super::tree::Tree;
use super::walk::{Walk, struck};
use super::{Mesh, Ray};

/// Leaves even a grazing crossing with a sign.
const LEAST_COSINE: f32 = f32::MIN_POSITIVE;

/// Where a ray passes through a triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Crossing {
    /// From the ray's origin, exactly as [`Mesh::measure`] gives it.
    pub distance: f64,
    /// Its place in the list that the mesh was built from.
    pub triangle: u32,
    /// −direction·normal: positive where the ray meets the front face. It is never zero, and even
    /// at grazing angles a line meets a closed, consistently wound surface as often from the front
    /// as from the back.
    pub cosine: f32,
}

impl Found for Crossing {
    #[inline(always)]
    fn distance(&self) -> f64 {
        self.distance
    }

    #[inline(always)]
    fn tie(&self) -> u64 {
        self.triangle.into()
    }
}

/// The triangles that the lines of some rays pass through, in no order and not yet measured. Some
/// may lie behind a ray's origin.
pub(crate) struct Selection<'a> {
    tree: &'a Tree,
    hits: &'a [u32],
}

impl Selection<'_> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.hits.len()
    }

    /// The nth triangle, and the place of its ray.
    #[inline(always)]
    pub fn get(&self, nth: usize) -> (u32, usize) {
        let (hit, ray) = unpack::<BATCH>(self.hits[nth]);
        (struck(self.tree, hit).0, ray)
    }
}

/// The crossings of many rays. Ray i has `crossings[offsets[i]..offsets[i + 1]]`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crossings {
    /// One more than there are rays.
    pub offsets: Vec<usize>,
    /// Ray after ray, each ray's in order.
    pub crossings: Vec<Crossing>,
}

impl Crossings {
    /// The crossings of one ray.
    pub fn of(&self, ray: usize) -> &[Crossing] {
        &self.crossings[self.offsets[ray]..self.offsets[ray + 1]]
    }

    /// The crossings of each ray in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Crossing]> {
        self.offsets.windows(2).map(|ends| &self.crossings[ends[0]..ends[1]])
    }
}

/// Working memory for queries on any mesh. Keep one for each thread: once it has grown, a query
/// allocates nothing.
#[derive(Clone, Debug)]
pub struct Scratch {
    pub(crate) level: Level,
    walk: Walk,
    sorter: Sorter<Crossing>,
    sorted: Vec<Crossing>,
}

impl Default for Scratch {
    /// Uses the best SIMD level that this processor has.
    fn default() -> Scratch {
        Scratch::at(Level::new())
    }
}

impl Scratch {
    fn at(level: Level) -> Scratch {
        Scratch { level, walk: Walk::default(), sorter: Sorter::default(), sorted: Vec::new() }
    }

    /// One for each SIMD level that this processor has, best first, to check that all give the same
    /// bits.
    pub fn at_every_level() -> Vec<Scratch> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let lesser = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let lesser = [None; 0];
        let mut levels: Vec<_> = [best].into_iter().chain(lesser.into_iter().flatten()).collect();
        levels.push(Level::baseline());
        levels.dedup_by_key(|level| std::mem::discriminant(level));
        levels.into_iter().map(Scratch::at).collect()
    }
}

impl Mesh {
    /// Every crossing with 0 ≤ distance ≤ `reach`, which may be infinite, sorted by distance and
    /// then by triangle. A ray with a NaN in it or without a direction crosses nothing.
    pub fn crossings<'s>(&self, ray: Ray, reach: f64, scratch: &'s mut Scratch) -> &'s [Crossing] {
        let Scratch { level, walk, sorter, sorted } = scratch;
        dispatch!(*level, simd => {
            let hits = walk.one(simd, self, &ray, reach);
            let sorted = room(sorted, hits.len());
            let [end] = self.sort(simd, hits, &[ray], reach, sorter, sorted);
            &sorted[..end as usize]
        })
    }

    /// Whether [`Mesh::crossings`] would find anything. It stops at the first find, which suits
    /// lines of sight.
    pub fn blocks(&self, ray: Ray, reach: f64, scratch: &mut Scratch) -> bool {
        let counts = |hit| self.crossing(hit, &ray, reach).is_some();
        dispatch!(scratch.level, simd => scratch.walk.any(simd, &self.tree, &ray, reach, counts))
    }

    /// The same as [`Mesh::crossings`] with infinite reach for each ray, but faster. `out` is
    /// cleared and reused.
    pub fn crossings_batch(&self, rays: &[Ray], scratch: &mut Scratch, out: &mut Crossings) {
        let Scratch { level, walk, sorter, .. } = scratch;
        out.offsets.clear();
        out.offsets.push(0);
        let mut start = 0;
        for rays in rays.chunks(BATCH) {
            let ends: [u32; BATCH] = dispatch!(*level, simd => {
                let hits = walk.batch(simd, self, rays);
                let sorted = &mut room(&mut out.crossings, start + hits.len())[start..];
                self.sort(simd, hits, rays, f64::INFINITY, sorter, sorted)
            });
            out.offsets.extend(ends[..rays.len()].iter().map(|&end| start + end as usize));
            start += ends[BATCH - 1] as usize;
        }
        out.crossings.truncate(start);
    }

    /// The first step of a query alone, for up to [`BATCH`] rays.
    #[inline(never)]
    pub(crate) fn select<'s>(&'s self, rays: &[Ray], scratch: &'s mut Scratch) -> Selection<'s> {
        let Scratch { level, walk, .. } = scratch;
        let hits = match rays {
            [ray] => dispatch!(*level, simd => walk.one(simd, self, ray, f64::INFINITY)),
            _ => dispatch!(*level, simd => walk.batch(simd, self, rays)),
        };
        Selection { tree: &self.tree, hits }
    }

    /// Measures `hits`, writes those within reach to `out`, and returns where each ray's end.
    #[inline(always)]
    fn sort<S: Simd, const RAYS: usize>(
        &self,
        simd: S,
        hits: &[u32],
        rays: &[Ray],
        reach: f64,
        sorter: &mut Sorter<Crossing>,
        out: &mut [Crossing],
    ) -> [u32; RAYS] {
        let mut sorting = Sorting::new(sorter);
        sorting.extend(
            hits.len(),
            #[inline(always)]
            |nth| {
                let (hit, ray) = unpack::<RAYS>(hits[nth]);
                Some((self.crossing(hit, &rays[ray], reach)?, ray))
            },
        );
        sorting.finish(simd, out)
    }

    /// Measures a hit. None if it is behind the origin or out of reach.
    #[inline(always)]
    fn crossing(&self, hit: usize, ray: &Ray, reach: f64) -> Option<Crossing> {
        let (triangle, back) = struck(&self.tree, hit);
        let (distance, cosine) =
            self.planes[triangle as usize].measure(ray, || self.corners(triangle));
        // The side is the one that the kernel saw. At a grazing angle f64 may differ, and then
        // entries and exits would not pair up.
        let magnitude = (cosine as f32).abs().to_bits().max(LEAST_COSINE.to_bits());
        let cosine = f32::from_bits(u32::from(back) << 31 | magnitude);
        (0.0..=reach).contains(&distance).then_some(Crossing { distance, triangle, cosine })
    }
}
