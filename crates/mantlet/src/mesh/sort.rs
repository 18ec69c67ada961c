//! Puts crossings in order, by ray, distance and triangle.
//!
//! A ray has only a few, and a sort that compares them in pairs would spend its time on
//! mispredicted branches. So each crossing counts how many of its ray's are nearer, eight at a
//! time, and that rank is its place.

use fearless_simd::{f32x8, prelude::*};

use super::memory::room;
use super::tree::WIDTH;

/// Ranking takes quadratic time, so rays with this many crossings are sorted the usual way.
const TOO_MANY: usize = 64;

/// What is found along a ray.
pub(crate) trait Found: Copy + Default {
    /// From the ray's origin. It is never negative, not even −0, so its bits order as it does.
    fn distance(&self) -> f64;
    /// Orders those that are equally far.
    fn tie(&self) -> u64;

    #[inline(always)]
    fn order(&self) -> (u64, u64) {
        (self.distance().to_bits(), self.tie())
    }
}

/// Memory for sorting.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sorter<T> {
    /// Each crossing with its ray.
    found: Vec<(T, usize)>,
    /// Each ray's distances, rounded.
    distances: Vec<Distances>,
}

#[derive(Clone, Debug)]
#[repr(align(32))]
struct Distances([f32; TOO_MANY]);

impl Default for Distances {
    fn default() -> Self {
        Self([0.0; TOO_MANY])
    }
}

/// The crossings of `RAYS` rays, as they come in.
pub(crate) struct Sorting<'a, T, const RAYS: usize> {
    sorter: &'a mut Sorter<T>,
    counts: [u32; RAYS],
    total: usize,
}

impl<'a, T: Found, const RAYS: usize> Sorting<'a, T, RAYS> {
    #[inline(always)]
    pub fn new(sorter: &'a mut Sorter<T>) -> Self {
        Self { sorter, counts: [0; RAYS], total: 0 }
    }

    /// Takes `count` candidates. `candidate(n)` gives the nth with its ray, or none to drop it.
    #[inline(always)]
    pub fn extend(&mut self, count: usize, candidate: impl Fn(usize) -> Option<(T, usize)>) {
        let Sorter { found, distances } = self.sorter;
        let (found, mut total) = (room(found, self.total + count), self.total);
        let distances = room(distances, RAYS);
        for at in 0..count {
            let Some((crossing, ray)) = candidate(at) else { continue };
            let ray = ray % RAYS;
            distances[ray].0[self.counts[ray] as usize % TOO_MANY] = crossing.distance() as f32;
            found[total] = (crossing, ray);
            self.counts[ray] += 1;
            total += 1;
        }
        self.total = total;
    }

    /// How many are kept.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.total
    }

    /// Writes them to `out`, and returns where each ray's end.
    #[inline(always)]
    pub fn finish<S: Simd>(self, simd: S, out: &mut [T]) -> [u32; RAYS] {
        let Self { sorter, counts, total } = self;
        let (found, distances) = (&mut sorter.found[..total], &*room(&mut sorter.distances, RAYS));
        let (mut starts, mut ends, mut end, mut most) = ([0; RAYS], [0; RAYS], 0, 0);
        for ray in 0..RAYS {
            starts[ray] = end;
            end += counts[ray];
            ends[ray] = end;
            most = most.max(counts[ray] as usize);
        }
        match most {
            0..=8 => place_by_rank::<S, T, RAYS, 1>(simd, found, distances, &starts, &counts, out),
            9..=16 => place_by_rank::<S, T, RAYS, 2>(simd, found, distances, &starts, &counts, out),
            17..=32 => {
                place_by_rank::<S, T, RAYS, 4>(simd, found, distances, &starts, &counts, out)
            }
            33..TOO_MANY => {
                place_by_rank::<S, T, RAYS, 8>(simd, found, distances, &starts, &counts, out)
            }
            _ => {
                found.sort_unstable_by_key(|(crossing, ray)| (*ray, crossing.order()));
                out.iter_mut().zip(found).for_each(|(slot, (crossing, _))| *slot = *crossing);
            }
        }
        ends
    }
}

/// Places the crossings of rays that have no more than `ROWS` rows of eight.
#[inline(always)]
fn place_by_rank<S: Simd, T: Found, const RAYS: usize, const ROWS: usize>(
    simd: S,
    found: &[(T, usize)],
    distances: &[Distances],
    starts: &[u32; RAYS],
    counts: &[u32; RAYS],
    out: &mut [T],
) {
    let mut ranks_taken = [0u64; RAYS];
    for (crossing, ray) in found {
        let (ray, mut nearer) = (ray % RAYS, 0);
        for (at, row) in distances[ray].0.as_chunks().0[..ROWS].iter().enumerate() {
            nearer +=
                f32x8::load_array_ref(simd, row).simd_lt(crossing.distance() as f32).to_bitmask()
                    << (at * WIDTH);
        }
        let mut rank = (nearer & ((1 << counts[ray]) - 1)).count_ones();
        let mut place = (starts[ray] + rank) as usize;
        if ranks_taken[ray] >> rank & 1 == 1 {
            // Others are equally far in f32. The places after theirs are free, so insert this one
            // among them.
            let (first, equals) = (place, (ranks_taken[ray] >> rank).trailing_ones());
            (rank, place) = (rank + equals, place + equals as usize);
            while place > first && out[place - 1].order() > crossing.order() {
                out[place] = out[place - 1];
                place -= 1;
            }
        }
        out[place] = *crossing;
        ranks_taken[ray] |= 1 << rank;
    }
}
