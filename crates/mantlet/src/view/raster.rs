//! Fills tiles with crossings, eight pixels at a time.
//!
//! Only integers decide what is covered, and only + and × give the order, so every SIMD level
//! gives the same bits.

use fearless_simd::{Level, dispatch, f32x8, i32x8, prelude::*, u32x8};
use glam::UVec2;

use super::{
    Tile, View,
    project::Outline,
    tile::{LANES, Lists, Rank, STRIPS, STRIPS_ACROSS},
};

/// The nearness of what is infinitely far, which pads a list.
const NOTHING: f32 = -1.0;

/// An edge function beyond this keeps its sign across a tile, so it can be cut to fit 32 bits.
const DECIDED: i64 = 1 << 30;

/// Memory for rasterizing. Keep one for each thread.
#[derive(Clone, Debug)]
pub struct Rasterizer {
    level: Level,
    /// The outlines that may touch each tile of a band.
    bins: Vec<Vec<u32>>,
    lists: Lists,
}

impl Default for Rasterizer {
    /// Uses the best SIMD level that this processor has.
    fn default() -> Self {
        Self { level: Level::new(), bins: Vec::new(), lists: Lists::default() }
    }
}

impl Rasterizer {
    /// Gives the tiles of the [`Tile::HEIGHT`] rows from `top` on, from the left. Tiles that no
    /// triangle comes near are left out.
    pub fn band(&mut self, view: &View, top: u32, mut take: impl FnMut(Tile)) {
        let Self { level, bins, lists } = self;
        bins.resize_with(view.camera().size.x.div_ceil(Tile::WIDTH) as usize, Vec::new);
        bins.iter_mut().for_each(Vec::clear);
        for index in view.near_rows(top) {
            let Outline { first, last, .. } = view.outlines[index as usize];
            if first.y < top + Tile::HEIGHT && last.y >= top {
                let columns = (first.x / Tile::WIDTH) as usize..=(last.x / Tile::WIDTH) as usize;
                bins[columns].iter_mut().for_each(|bin| bin.push(index));
            }
        }
        for (column, bin) in (0..).zip(&*bins).filter(|(_, bin)| !bin.is_empty()) {
            let corner = UVec2::new(column * Tile::WIDTH, top);
            lists.lengths = [0; STRIPS];
            dispatch!(*level, simd => {
                for &index in bin {
                    draw(simd, &view.outlines[index as usize], index + 1, corner, lists);
                }
            });
            take(Tile { level: *level, view, lists, outlines: bin, corner });
        }
    }
}

/// Adds a triangle to the lists of the pixels that it covers in the tile at `corner`.
#[inline(always)]
fn draw<S: Simd>(simd: S, outline: &Outline, facet: u32, corner: UVec2, lists: &mut Lists) {
    let first = outline.first.saturating_sub(corner);
    let last = (outline.last - corner).min(UVec2::new(Tile::WIDTH - 1, Tile::HEIGHT - 1));
    let mut at_corner = [0; 3];
    for (value, edge) in at_corner.iter_mut().zip(&outline.edges) {
        let exact = edge.step.as_i64vec2().dot(corner.as_i64vec2()) + edge.offset;
        *value = exact.clamp(-DECIDED, DECIDED) as i32;
        let innermost = (edge.step * first.as_ivec2()).max(edge.step * last.as_ivec2());
        if *value + innermost.element_sum() < 0 {
            return;
        }
    }

    let [a, b, c] = outline.edges.map(|edge| edge.step);
    let to_first = (corner + first).as_dvec2() - outline.first.as_dvec2();
    let (nearness, slope) =
        ((outline.nearness + outline.slope.dot(to_first)) as f32, outline.slope.as_vec2());
    let facet = u32x8::splat(simd, facet);
    for column in first.x as usize / LANES..=last.x as usize / LANES {
        let x = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + (column * LANES) as i32;
        let in_box = i32x8::splat(simd, last.x as i32) - x;
        let mut along_a = x * a.x + (at_corner[0] + a.y * first.y as i32);
        let mut along_b = x * b.x + (at_corner[1] + b.y * first.y as i32);
        let mut along_c = x * c.x + (at_corner[2] + c.y * first.y as i32);
        let mut nearness = (x - first.x as i32).to_float::<f32x8<S>>() * slope.x + nearness;
        for row in first.y as usize..last.y as usize + 1 {
            let covered = (along_a | along_b | along_c | in_box).simd_gt(-1);
            if covered.any_true() {
                // Rounding in a sliver must not put it behind the padding.
                let nearness =
                    covered.select(nearness.max(NOTHING.next_up()), f32x8::splat(simd, NOTHING));
                let facets = covered.select(facet, u32x8::splat(simd, 0));
                insert(simd, lists, row * STRIPS_ACROSS + column, nearness, facets);
            }
            (along_a, along_b, along_c) = (along_a + a.y, along_b + b.y, along_c + c.y);
            nearness += slope.y;
        }
    }
}

/// One pass of an insertion sort, in eight lists at once: each rank keeps the nearer crossing and
/// hands the other on.
#[inline(always)]
fn insert<S: Simd>(
    simd: S,
    lists: &mut Lists,
    strip: usize,
    mut nearness: f32x8<S>,
    mut facets: u32x8<S>,
) {
    let length = lists.lengths[strip] as usize;
    if length == lists.ranks.len() {
        lists.grow();
    }
    for rank in &mut lists.ranks[..length] {
        let rank = &mut rank[strip];
        let held_nearness = f32x8::load_array_ref(simd, &rank.nearness);
        let held_facets = u32x8::load_array_ref(simd, &rank.facets);
        let nearer = nearness.simd_gt(held_nearness);
        nearness.max(held_nearness).store_array(&mut rank.nearness);
        nearer.select(facets, held_facets).store_array(&mut rank.facets);
        (nearness, facets) =
            (nearer.select(held_nearness, nearness), nearer.select(held_facets, facets));
    }
    lists.ranks[length][strip] = Rank { nearness: nearness.to_array(), facets: facets.to_array() };
    lists.lengths[strip] += u32::from(nearness.simd_gt(NOTHING).any_true());
}
