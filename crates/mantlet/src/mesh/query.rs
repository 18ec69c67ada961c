//! The questions that a mesh answers about rays.

use fearless_simd::{Level, dispatch};

use super::queue::BATCH;
use super::sort::sort;
use super::walk::Walk;
use super::{Mesh, Ray};

/// Where a ray passes through a triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Crossing {
    /// From the ray's origin, exactly as [`Mesh::measure`] gives it.
    pub distance: f64,
    /// Its place in the list that the mesh was built from.
    pub triangle: u32,
    /// −direction·normal: positive where the ray meets the front face. It is never zero, and even at grazing angles a
    /// line meets a closed, consistently wound surface as often from the front as from the back.
    pub cosine: f32,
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

/// Working memory for queries on any mesh. Keep one for each thread: once it has grown, a query allocates nothing.
#[derive(Clone, Debug)]
pub struct Scratch {
    level: Level,
    walk: Walk,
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
        Scratch { level, walk: Walk::default(), sorted: Vec::new() }
    }

    /// One for each SIMD level that this processor has, best first, to check that all give the same bits.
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
    /// Every crossing with 0 ≤ distance ≤ `reach`, which may be infinite, sorted by distance and then by triangle.
    /// A ray with a NaN in it or without a direction crosses nothing.
    pub fn crossings<'s>(&self, ray: Ray, reach: f64, scratch: &'s mut Scratch) -> &'s [Crossing] {
        dispatch!(scratch.level, simd => scratch.walk.run(simd, self, &[ray], reach));
        sort(&mut scratch.walk.found);
        scratch.sorted.clear();
        scratch.sorted.extend(scratch.walk.found.iter().map(|found| found.1));
        &scratch.sorted
    }

    /// Whether [`Mesh::crossings`] would find anything. It stops at the first find, which suits lines of sight.
    pub fn blocks(&self, ray: Ray, reach: f64, scratch: &mut Scratch) -> bool {
        !self.crossings(ray, reach, scratch).is_empty()
    }

    /// The same as [`Mesh::crossings`] with infinite reach for each ray, but faster. `out` is cleared and reused.
    pub fn crossings_batch(&self, rays: &[Ray], scratch: &mut Scratch, out: &mut Crossings) {
        out.crossings.clear();
        out.offsets.clear();
        out.offsets.push(0);
        for rays in rays.chunks(BATCH) {
            dispatch!(scratch.level, simd => scratch.walk.run(simd, self, rays, f64::INFINITY));
            let found = &mut scratch.walk.found;
            sort(found);
            out.offsets.extend(
                (0..rays.len())
                    .map(|ray| out.crossings.len() + found.partition_point(|f| f.0 <= ray)),
            );
            out.crossings.extend(found.iter().map(|found| found.1));
        }
    }
}
