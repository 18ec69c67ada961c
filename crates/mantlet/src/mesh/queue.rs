//! Lists of work that take up to eight entries at a time without a branch.

use fearless_simd::{prelude::*, u32x8};

use super::tree::WIDTH;

/// An entry is an index (of a node, a leaf or a triangle's lane) above this many bits that name a ray of the batch.
pub(super) const RAY_BITS: u32 = 5;
/// The rays that walk the tree together.
pub(super) const BATCH: usize = 1 << RAY_BITS;

/// An entry's index and ray.
#[inline(always)]
pub(super) fn unpack(entry: u32) -> (usize, usize) {
    ((entry >> RAY_BITS) as usize, entry as usize % BATCH)
}

/// For each mask, the places of its set bits, shifted like an index.
static LANES: [[u32; WIDTH]; 256] = {
    let mut table = [[0; WIDTH]; 256];
    let mut mask = 0;
    while mask < 256 {
        let (mut rest, mut count) = (mask as u32, 0);
        while rest != 0 {
            table[mask][count] = rest.trailing_zeros() << RAY_BITS;
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        mask += 1;
    }
    table
};

#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    /// Only grows. What lies past `len` means nothing.
    slots: Vec<u32>,
    len: usize,
}

impl Queue {
    #[inline(always)]
    pub fn entries(&self) -> &[u32] {
        &self.slots[..self.len]
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Adds the index `first + i` for `ray`, for each bit i of `lanes`.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, first: u32, lanes: u8, ray: usize) {
        if self.slots.len() < self.len + WIDTH {
            self.grow();
        }
        let entries = u32x8::load_array_ref(simd, &LANES[usize::from(lanes)])
            + (first << RAY_BITS | ray as u32);
        entries.store_slice(&mut self.slots[self.len..self.len + WIDTH]);
        self.len += lanes.count_ones() as usize;
    }

    #[cold]
    fn grow(&mut self) {
        self.slots.resize(2 * (self.len + WIDTH), 0);
    }
}
