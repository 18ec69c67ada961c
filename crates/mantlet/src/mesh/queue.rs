//! Lists of work that take up to eight entries at a time without a branch.

use fearless_simd::{prelude::*, u32x8};

use super::memory::{Aligned, room};
use super::tree::WIDTH;

/// An entry is an index (of a node, a leaf or a hit) above this many bits that name a ray of the
/// batch.
pub(super) const RAY_BITS: u32 = 5;
/// The rays that walk the tree together.
pub(crate) const BATCH: usize = 1 << RAY_BITS;

/// An entry's index, and which of `RAYS` rays it is for.
#[inline(always)]
pub(super) fn unpack<const RAYS: usize>(entry: u32) -> (usize, usize) {
    ((entry >> RAY_BITS) as usize, entry as usize % RAYS)
}

/// For each mask, the places of its set bits, shifted like an index.
static LANES: Aligned<[[u32; WIDTH]; 256]> = {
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
    Aligned(table)
};

/// A list of entries in borrowed memory.
pub(super) struct Queue<'a> {
    /// What lies past `len` means nothing.
    slots: &'a mut [u32],
    /// At most 2²⁸: each triangle once for each ray.
    len: u32,
}

impl<'a> Queue<'a> {
    /// Keeps the first `len` entries in `memory`, and makes room for `more`. Writes are
    /// bounds-checked all the same.
    #[inline(always)]
    pub fn new(memory: &'a mut Vec<u32>, len: usize, more: usize) -> Self {
        Queue { slots: room(memory, len + more + WIDTH), len: len as u32 }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> Option<u32> {
        (at < self.len()).then(|| self.slots[at])
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        Some(self.slots[self.len()])
    }

    #[inline(always)]
    pub fn into_entries(self) -> &'a [u32] {
        &self.slots[..self.len as usize]
    }

    /// Adds the index `first + i` for `ray`, for each bit i of `lanes`.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, first: u32, lanes: u8, ray: usize) {
        let entries = u32x8::load_array_ref(simd, &LANES.0[usize::from(lanes)])
            + (first << RAY_BITS | ray as u32);
        let end = self.len();
        entries.store_slice(&mut self.slots[end..end + WIDTH]);
        self.len += lanes.count_ones();
    }
}
