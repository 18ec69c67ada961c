//! Sets of a tile's pixels whose rays cross the same triangles in the same order.

use fearless_simd::{Level, dispatch, prelude::*, u32x8};
use glam::UVec2;

use super::{
    Tile,
    tile::{LANES, STRIPS, STRIPS_ACROSS},
};

const ROWS: usize = Tile::HEIGHT as usize;

/// Some of a tile's pixels: a bit for each, row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Patch(pub [u32; ROWS]);

impl Patch {
    /// Replaces `patches` with those of a tile. Pixels without a crossing are in none.
    pub fn find_all(level: Level, tile: &Tile, patches: &mut Vec<Self>) {
        dispatch!(level, simd => find_all(simd, tile, patches));
    }

    /// Its pixels that lie farthest toward the tile's four corners, if it has any.
    pub fn corners(&self) -> Option<[UVec2; 4]> {
        // Each score holds the pixel in its low bits.
        let mut best = [0; 4];
        for (y, &row) in (0..).zip(&self.0).filter(|&(_, &row)| row != 0) {
            let (left, right, above) = (row.trailing_zeros(), row.ilog2(), Tile::HEIGHT - y);
            let before = Tile::WIDTH - left;
            let scores = [
                (before + above, left),
                (right + y + 1, right),
                (right + above, right),
                (before + y, left),
            ];
            for (best, (score, x)) in best.iter_mut().zip(scores) {
                *best = (score << 16 | y << 8 | x).max(*best);
            }
        }
        (best[0] != 0).then(|| best.map(|score| UVec2::new(score & 0xff, score >> 8 & 0xff)))
    }

    /// Its parts on either side of the middle between two different pixels, cut across the longer way.
    pub fn halves(&self, least: UVec2, most: UVec2) -> [Self; 2] {
        let (span, middle) = (most - least, (least + most) / 2);
        let first: [u32; ROWS] = if span.x >= span.y {
            self.0.map(|row| row & ((2 << middle.x) - 1))
        } else {
            std::array::from_fn(|y| if y as u32 <= middle.y { self.0[y] } else { 0 })
        };
        [Self(first), Self(std::array::from_fn(|y| self.0[y] & !first[y]))]
    }

    /// Its stretches of pixels side by side, as the first pixel and the length.
    #[inline]
    pub fn for_each_run(&self, mut take: impl FnMut(UVec2, u32)) {
        for (y, &row) in (0..).zip(&self.0) {
            let mut left = row;
            while left != 0 {
                let x = left.trailing_zeros();
                take(UVec2::new(x, y), (left >> x).trailing_ones());
                left &= left.wrapping_add(1 << x);
            }
        }
    }
}

#[inline(always)]
fn find_all<S: Simd>(simd: S, tile: &Tile, patches: &mut Vec<Patch>) {
    // Lists are told apart by a 32-bit hash, and an empty one has 0.
    let mut keys = [[0; LANES]; STRIPS];
    let mut left = Patch::default();
    for (strip, keys) in keys.iter_mut().enumerate() {
        let mut key = u32x8::splat(simd, 0);
        for rank in tile.lists.of(strip) {
            let facets = u32x8::load_array_ref(simd, &rank.facets);
            let mixed = (key ^ facets) * 0x9e37_79b1;
            key = facets.simd_eq(0).select(key, (mixed ^ (mixed >> 15)) | 1 << 31);
        }
        key.store_array(keys);
        left.0[strip / STRIPS_ACROSS] |=
            ((!key.simd_eq(0)).to_bitmask() as u32) << (strip % STRIPS_ACROSS * LANES);
    }

    patches.clear();
    let rows = keys.as_chunks::<STRIPS_ACROSS>().0;
    for top in 0..ROWS {
        while left.0[top] != 0 {
            let key = rows[top].as_flattened()[left.0[top].trailing_zeros() as usize];
            let mut patch = Patch::default();
            for (y, row) in rows.iter().enumerate().skip(top) {
                for (column, keys) in row.iter().enumerate() {
                    let same = u32x8::load_array_ref(simd, keys).simd_eq(key);
                    patch.0[y] |= (same.to_bitmask() as u32) << (column * LANES);
                }
                left.0[y] &= !patch.0[y];
            }
            patches.push(patch);
        }
    }
}
