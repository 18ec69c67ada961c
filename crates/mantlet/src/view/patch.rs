//! Sets of a tile's pixels whose rays cross the same triangles in the same order.

use std::cmp::Reverse;

use fearless_simd::{dispatch, mask32x8, prelude::*, u32x8};
use glam::UVec2;

use super::{
    Facet, Tile,
    tile::{LANES, STRIPS, STRIPS_ACROSS},
};
use crate::hull::Hull;

const ROWS: usize = Tile::HEIGHT as usize;

/// Each wall costs a pass over every list. One that is left out only makes for smaller patches.
const MOST_WALLS: usize = 8;

/// Facets with numbers in a row, of which a shell meets only the nearest, as of a track, or the
/// nearest and the farthest, as of a skin. The others tell no rays apart.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wall {
    first: u32,
    count: u32,
    is_skin: bool,
}

impl Wall {
    /// The largest among the `facets` of a view of `hull`, which are numbered from 1.
    pub fn find_all(hull: &Hull, facets: &[Facet]) -> Vec<Self> {
        let wall_of = |facet: &Facet| {
            let part = &hull.parts()[facet.part as usize];
            (facet.part, part.is_skin(), part.track_of(facet.triangle).filter(|_| !part.is_skin()))
        };
        let (mut walls, mut first) = (Vec::new(), 1);
        for run in facets.chunk_by(|a, b| wall_of(a) == wall_of(b)) {
            let ((_, is_skin, track), count) = (wall_of(&run[0]), run.len() as u32);
            if is_skin || track.is_some() {
                walls.push(Self { first, count, is_skin });
            }
            first += count;
        }
        walls.sort_by_key(|wall| Reverse(wall.count));
        walls.truncate(MOST_WALLS);
        walls
    }

    fn is_among(&self, outlines: &[u32]) -> bool {
        outlines.iter().any(|outline| (outline + 1).wrapping_sub(self.first) < self.count)
    }

    #[inline(always)]
    fn holds<S: Simd>(&self, facets: u32x8<S>) -> mask32x8<S> {
        (facets - self.first).simd_lt(self.count)
    }
}

/// Pixels of a tile with one list of crossings: a bit for each, row by row.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Patch {
    rows: [u32; ROWS],
    /// A bit for each row that has any.
    filled: u32,
}

/// The pixels of a patch that lie in some of the tile's rows and columns.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    patch: &'a Patch,
    /// A bit for each.
    rows: u32,
    columns: u32,
}

impl Patch {
    /// Replaces `patches` with those of a tile. Pixels without a crossing are in none.
    pub fn find_all(tile: &Tile, patches: &mut Vec<Self>) {
        let (mut near, mut count) = ([Wall::default(); MOST_WALLS], 0);
        for wall in tile.view.walls.iter().filter(|wall| wall.is_among(tile.outlines)) {
            near[count] = *wall;
            count += 1;
        }
        dispatch!(tile.level, simd => find_all(simd, tile, &near[..count], patches));
    }

    pub fn whole(&self) -> Piece<'_> {
        Piece { patch: self, rows: self.filled, columns: u32::MAX }
    }
}

impl Piece<'_> {
    /// Its pixels that lie farthest toward the tile's four corners, if it has any.
    #[inline]
    pub fn corners(self) -> Option<[UVec2; 4]> {
        // Each score holds the pixel in its low bits.
        let mut best = [0; 4];
        for (y, row) in self.rows().filter(|&(_, row)| row != 0) {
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
    pub fn halves(self, least: UVec2, most: UVec2) -> [Self; 2] {
        let (span, middle) = (most - least, (least + most) / 2);
        let sides = |last: u32| [(2 << last) - 1, !((2 << last) - 1)];
        if span.x >= span.y {
            sides(middle.x).map(|side| Self { columns: self.columns & side, ..self })
        } else {
            sides(middle.y).map(|side| Self { rows: self.rows & side, ..self })
        }
    }

    /// Its stretches of pixels side by side, as the first pixel and the length.
    #[inline]
    pub fn for_each_run(self, mut take: impl FnMut(UVec2, u32)) {
        for (y, mut left) in self.rows() {
            while left != 0 {
                let x = left.trailing_zeros();
                take(UVec2::new(x, y), (left >> x).trailing_ones());
                left &= left.wrapping_add(1 << x);
            }
        }
    }

    /// Each of its rows, with a bit for each of its pixels there.
    #[inline(always)]
    fn rows(self) -> impl Iterator<Item = (u32, u32)> {
        bits(self.rows).map(move |y| (y as u32, self.patch.rows[y] & self.columns))
    }
}

/// The places of the bits that are set, from the lowest.
#[inline(always)]
fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// A 32-bit hash of each list of a strip. An empty one has 0.
#[inline(always)]
fn hash<S: Simd>(simd: S, tile: &Tile, walls: &[Wall], strip: usize) -> u32x8<S> {
    let none = u32x8::splat(simd, 0);
    let mut key = none;
    for wall in walls {
        let (mut first, mut last) = (none, none);
        for rank in tile.lists.of(strip) {
            let facets = u32x8::load_array_ref(simd, &rank.facets);
            last = wall.holds(facets).select(facets, last);
            first = first.simd_eq(0).select(last, first);
        }
        key = mix(mix(key, first), if wall.is_skin { last } else { none });
    }
    for (depth, rank) in tile.lists.of(strip).enumerate() {
        let mut facets = u32x8::load_array_ref(simd, &rank.facets);
        // The nearest always counts, as it is what a picture shows.
        for wall in if depth > 0 { walls } else { &[] } {
            facets = wall.holds(facets).select(none, facets);
        }
        key = mix(key, facets);
    }
    key
}

/// `key` with `facets` stirred in, where there are any.
#[inline(always)]
fn mix<S: Simd>(key: u32x8<S>, facets: u32x8<S>) -> u32x8<S> {
    let mixed = (key ^ facets) * 0x9e37_79b1;
    facets.simd_eq(0).select(key, (mixed ^ (mixed >> 15)) | 1 << 31)
}

#[inline(always)]
fn find_all<S: Simd>(simd: S, tile: &Tile, walls: &[Wall], patches: &mut Vec<Patch>) {
    let mut keys = [[0; LANES]; STRIPS];
    // The pixels that are in no patch yet.
    let mut left = Patch::default();
    for (strip, keys) in keys.iter_mut().enumerate() {
        if tile.lists.lengths[strip] == 0 {
            continue;
        }
        let (key, y) = (hash(simd, tile, walls, strip), strip / STRIPS_ACROSS);
        key.store_array(keys);
        left.rows[y] |= ((!key.simd_eq(0)).to_bitmask() as u32) << (strip % STRIPS_ACROSS * LANES);
        left.filled |= u32::from(left.rows[y] != 0) << y;
    }

    patches.clear();
    let rows = keys.as_chunks::<STRIPS_ACROSS>().0;
    while let Some(top) = bits(left.filled).next() {
        let key = rows[top].as_flattened()[left.rows[top].trailing_zeros() as usize];
        let mut patch = Patch::default();
        for y in bits(left.filled) {
            let mut row = 0;
            for (column, keys) in rows[y].iter().enumerate() {
                let same = u32x8::load_array_ref(simd, keys).simd_eq(key);
                row |= (same.to_bitmask() as u32) << (column * LANES);
            }
            patch.rows[y] = row;
            patch.filled |= u32::from(row != 0) << y;
            left.rows[y] &= !row;
            left.filled &= !(u32::from(left.rows[y] == 0) << y);
        }
        patches.push(patch);
    }
}
