//! Puts crossings in order, by ray, distance and triangle.
//!
//! A ray has only a few, and a sort that compares them in pairs would spend its time on
//! mispredicted branches. So each crossing counts how many of its ray's are nearer, eight at a
//! time, and that rank is its place.

use fearless_simd::{f32x8, prelude::*};

use super::Crossing;
use super::memory::{Aligned, room};
use super::queue::{BATCH, unpack};
use super::tree::WIDTH;

/// Ranking takes quadratic time, so rays with this many crossings are sorted the usual way.
const TOO_MANY: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Sorter {
    /// Each crossing with its ray.
    found: Vec<(Crossing, usize)>,
    /// Each ray's distances, rounded.
    distances: Box<Aligned<[[f32; TOO_MANY]; BATCH]>>,
}

impl Default for Sorter {
    fn default() -> Sorter {
        Sorter { found: Vec::new(), distances: Box::new(Aligned([[0.0; TOO_MANY]; BATCH])) }
    }
}

impl Sorter {
    /// Writes the crossings that `measure(hit, ray)` gives to `out`, and returns where each ray's
    /// end.
    #[inline(always)]
    pub fn sort<S: Simd, const RAYS: usize>(
        &mut self,
        simd: S,
        hits: &[u32],
        measure: impl Fn(usize, usize) -> Option<Crossing>,
        out: &mut [Crossing],
    ) -> [u32; RAYS] {
        let (found, distances) = (room(&mut self.found, hits.len()), &mut self.distances.0);
        let (mut counts, mut total) = ([0u32; RAYS], 0);
        for &entry in hits {
            let (hit, ray) = unpack::<RAYS>(entry);
            if let Some(crossing) = measure(hit, ray) {
                distances[ray][counts[ray] as usize % TOO_MANY] = crossing.distance as f32;
                counts[ray] += 1;
                found[total] = (crossing, ray);
                total += 1;
            }
        }
        let found = &mut found[..total];
        let (mut starts, mut ends, mut end, mut most) = ([0; RAYS], [0; RAYS], 0, 0);
        for ray in 0..RAYS {
            starts[ray] = end;
            end += counts[ray];
            ends[ray] = end;
            most = most.max(counts[ray] as usize);
        }
        match most {
            0..=8 => place_by_rank::<S, RAYS, 1>(simd, found, distances, &starts, &counts, out),
            9..=16 => place_by_rank::<S, RAYS, 2>(simd, found, distances, &starts, &counts, out),
            17..=32 => place_by_rank::<S, RAYS, 4>(simd, found, distances, &starts, &counts, out),
            33..TOO_MANY => {
                place_by_rank::<S, RAYS, 8>(simd, found, distances, &starts, &counts, out)
            }
            _ => {
                found.sort_unstable_by_key(|(crossing, ray)| (*ray, order(crossing)));
                out.iter_mut().zip(found).for_each(|(slot, (crossing, _))| *slot = *crossing);
            }
        }
        ends
    }
}

/// Places the crossings of rays that have no more than `ROWS` rows of eight.
#[inline(always)]
fn place_by_rank<S: Simd, const RAYS: usize, const ROWS: usize>(
    simd: S,
    found: &[(Crossing, usize)],
    distances: &[[f32; TOO_MANY]; BATCH],
    starts: &[u32; RAYS],
    counts: &[u32; RAYS],
    out: &mut [Crossing],
) {
    let mut ranks_taken = [0u64; RAYS];
    for (crossing, ray) in found {
        let (ray, mut nearer) = (ray % RAYS, 0);
        for (at, row) in distances[ray].as_chunks().0[..ROWS].iter().enumerate() {
            nearer +=
                f32x8::load_array_ref(simd, row).simd_lt(crossing.distance as f32).to_bitmask()
                    << (at * WIDTH);
        }
        let mut rank = (nearer & ((1 << counts[ray]) - 1)).count_ones();
        let mut place = (starts[ray] + rank) as usize;
        if ranks_taken[ray] >> rank & 1 == 1 {
            // Others are equally far in f32. The places after theirs are free, so insert this one
            // among them.
            let (first, equals) = (place, (ranks_taken[ray] >> rank).trailing_ones());
            (rank, place) = (rank + equals, place + equals as usize);
            while place > first && order(&out[place - 1]) > order(crossing) {
                out[place] = out[place - 1];
                place -= 1;
            }
        }
        out[place] = *crossing;
        ranks_taken[ray] |= 1 << rank;
    }
}

/// Distances are never negative, so their bits order as they do.
#[inline(always)]
fn order(crossing: &Crossing) -> (u64, u32) {
    (crossing.distance.to_bits(), crossing.triangle)
}
