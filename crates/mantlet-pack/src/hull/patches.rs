//! Connected stretches of surface.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::draft::{Facet, append};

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
                if !std::mem::replace(&mut seen[neighbor as usize], true) {
                    patch.members.push((neighbor as usize, flipped != opposed));
                }
            }
        }
        patches.push(patch);
    }
    patches
}

/// Whether some edge belongs to one triangle alone.
pub(super) fn has_rim(facets: &[Facet]) -> bool {
    edges(facets).iter().any(|edge| edge.count == 1)
}

/// The sides of one piece's triangles that join the same two vertices.
struct Edge {
    /// The first and the last, each as three times its triangle's place, plus which of the sides it is.
    sides: [u32; 2],
    count: u32,
}

/// A side's two vertices, as it runs.
fn ends(facet: &Facet, side: usize) -> [u32; 2] {
    [facet.vertices[side], facet.vertices[(side + 1) % 3]]
}

fn edges(facets: &[Facet]) -> Vec<Edge> {
    // As many as a closed surface has.
    let usual = 3 * facets.len() / 2;
    let mut edges: Vec<Edge> = Vec::with_capacity(usual);
    let mut places = HashMap::with_capacity_and_hasher(usual, RandomState::default());
    for (facet, first_side) in facets.iter().zip((0..).step_by(3)) {
        for side in 0..3 {
            let ([from, to], side) = (ends(facet, side), first_side + side as u32);
            let place = places.entry((from.min(to), from.max(to), facet.piece as u32));
            let place =
                place.or_insert_with(|| append(&mut edges, Edge { sides: [side; 2], count: 0 }));
            let edge = &mut edges[*place as usize];
            (edge.sides[1], edge.count) = (side, edge.count + 1);
        }
    }
    edges
}

/// Across each edge of each triangle: the one neighbor, and whether it is wound the other way.
fn neighbors(facets: &[Facet]) -> Vec<[Option<(u32, bool)>; 3]> {
    let mut neighbors = vec![[None; 3]; facets.len()];
    for edge in edges(facets).into_iter().filter(|edge| edge.count == 2) {
        let [a, b] = edge.sides.map(|side| side as usize);
        // Neighbors that are wound alike run along their shared edge in opposite directions.
        let opposed = ends(&facets[a / 3], a % 3) == ends(&facets[b / 3], b % 3);
        neighbors[a / 3][a % 3] = Some((b as u32 / 3, opposed));
        neighbors[b / 3][b % 3] = Some((a as u32 / 3, opposed));
    }
    neighbors
}
