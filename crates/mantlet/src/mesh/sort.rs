//! Puts crossings in order, by ray, distance and triangle.
//!
//! A ray has only a few, and a sort that compares them in pairs would spend its time on mispredicted branches. So each
//! crossing counts how many of its ray's are nearer, with SIMD, and that rank is its place.

use fearless_simd::{f32x8, prelude::*};

use super::Crossing;
use super::queue::{room, unpack};

/// The most crossings of one ray that can be ranked.
const RANKED: usize = 16;

#[repr(align(64))]
#[derive(Clone, Copy)]
struct Distances([f32; RANKED]);

#[derive(Clone, Debug, Default)]
pub(super) struct Sorter {
    found: Vec<(Crossing, usize)>,
}

impl Sorter {
    /// Writes the crossings that `measure(hit, ray)` gives to `out`, and returns where each ray's end.
    #[inline(always)]
    pub fn sort<S: Simd, const RAYS: usize>(
        &mut self,
        simd: S,
        hits: &[u32],
        measure: impl Fn(usize, usize) -> Option<Crossing>,
        out: &mut [Crossing],
    ) -> [u32; RAYS] {
        let found = room(&mut self.found, hits.len());
        let (mut distances, mut counts, mut total) =
            ([Distances([f32::INFINITY; RANKED]); RAYS], [0u32; RAYS], 0);
        for &entry in hits {
            let (hit, ray) = unpack::<RAYS>(entry);
            if let Some(crossing) = measure(hit, ray) {
                distances[ray].0[counts[ray] as usize % RANKED] = crossing.distance as f32;
                counts[ray] += 1;
                found[total] = (crossing, ray);
                total += 1;
            }
        }
        let found = &found[..total];
        let (mut starts, mut ends, mut end) = ([0; RAYS], [0; RAYS], 0);
        for ray in 0..RAYS {
            starts[ray] = end;
            end += counts[ray];
            ends[ray] = end;
        }

        let mut ranks_taken = [0u32; RAYS];
        for (crossing, ray) in found {
            let (ray, mut rank) = (ray % RAYS, 0);
            for others in distances[ray].0.as_chunks().0 {
                rank += f32x8::load_array_ref(simd, others)
                    .simd_lt(crossing.distance as f32)
                    .to_bitmask()
                    .count_ones();
            }
            out[(starts[ray] + rank) as usize] = *crossing;
            ranks_taken[ray] |= 1 << rank;
        }

        // Where two crossings took one rank, they are equally far in f32 or too many. Sort those rays the usual way.
        let mut unranked = 0u32;
        for ray in 0..RAYS {
            unranked |= u32::from(
                ranks_taken[ray] + 1 != 1 << counts[ray].min(31) || counts[ray] > RANKED as u32,
            ) << ray;
        }
        if unranked != 0 {
            sort_by_comparing(found, unranked, &starts, out);
        }
        ends
    }
}

/// Sorts the crossings of the rays whose bits are set in `rays`.
#[inline(never)]
fn sort_by_comparing<const RAYS: usize>(
    found: &[(Crossing, usize)],
    mut rays: u32,
    starts: &[u32; RAYS],
    out: &mut [Crossing],
) {
    let mut ends = *starts;
    for &(crossing, ray) in found.iter().filter(|(_, ray)| rays >> ray & 1 == 1) {
        out[ends[ray] as usize] = crossing;
        ends[ray] += 1;
    }
    while rays != 0 {
        let ray = rays.trailing_zeros() as usize;
        let crossings = &mut out[starts[ray] as usize..ends[ray] as usize];
        crossings.sort_unstable_by_key(|crossing| (crossing.distance.to_bits(), crossing.triangle));
        rays &= rays - 1;
    }
}
