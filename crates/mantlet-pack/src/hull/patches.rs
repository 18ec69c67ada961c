//! Connected stretches of surface.

use std::collections::HashMap;

use super::draft::Facet;
use crate::model::polygon::key;

/// Triangles of one piece that hang together by edges at which exactly two meet.
pub(super) struct Patch {
    /// Each triangle's place, and whether to flip it so that it is wound as its neighbors are.
    pub members: Vec<(usize, bool)>,
    /// Whether it has no rim, and so encloses a volume.
    pub closed: bool,
}

/// The patches that `facets` make.
pub(super) fn patches(facets: &[Facet]) -> Vec<Patch> {
    let neighbors = neighbors(facets);
    let mut seen = vec![false; facets.len()];
    let mut patches = Vec::new();
    for seed in 0..facets.len() {
        if std::mem::replace(&mut seen[seed], true) {
            continue;
        }
        let mut patch = Patch { members: vec![(seed, false)], closed: true };
        let mut next = 0;
        while let Some(&(facet, flipped)) = patch.members.get(next) {
            next += 1;
            patch.closed &= neighbors[facet].iter().all(Option::is_some);
            for &(neighbor, opposed) in neighbors[facet].iter().flatten() {
                if !std::mem::replace(&mut seen[neighbor], true) {
                    patch.members.push((neighbor, flipped != opposed));
                }
            }
        }
        patches.push(patch);
    }
    patches
}

/// Whether some edge belongs to one triangle alone.
pub(super) fn has_rim(facets: &[Facet]) -> bool {
    edges(facets).chunk_by(|a, b| a.0 == b.0).any(|meeting| meeting.len() == 1)
}

/// Each side of each triangle, sorted: its vertices, the triangle, which side, and which way it runs.
fn edges(facets: &[Facet]) -> Vec<([u32; 2], usize, u8, bool)> {
    let mut vertices = HashMap::new();
    let mut edges = Vec::with_capacity(3 * facets.len());
    for (place, facet) in facets.iter().enumerate() {
        let corners = facet.corners.map(|corner| {
            let next = vertices.len() as u32;
            *vertices.entry((facet.piece, key(corner))).or_insert(next)
        });
        for side in 0..3_u8 {
            let (from, to) = (corners[usize::from(side)], corners[usize::from(side + 1) % 3]);
            edges.push(([from.min(to), from.max(to)], place, side, from < to));
        }
    }
    edges.sort_unstable();
    edges
}

/// Across each edge of each triangle: the one neighbor, and whether it is wound the other way.
fn neighbors(facets: &[Facet]) -> Vec<[Option<(usize, bool)>; 3]> {
    let mut neighbors = vec![[None; 3]; facets.len()];
    for meeting in edges(facets).chunk_by(|a, b| a.0 == b.0) {
        if let [(_, a, a_side, a_rises), (_, b, b_side, b_rises)] = *meeting {
            // Neighbors that are wound alike run along their shared edge in opposite directions.
            neighbors[a][usize::from(a_side)] = Some((b, a_rises == b_rises));
            neighbors[b][usize::from(b_side)] = Some((a, a_rises == b_rises));
        }
    }
    neighbors
}
