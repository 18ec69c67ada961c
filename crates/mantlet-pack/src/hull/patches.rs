//! Connected stretches of surface.

use super::draft::Facet;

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
    sides(facets).chunk_by(Side::meets).any(|meeting| meeting.len() == 1)
}

/// One side of one triangle.
struct Side {
    /// Its two vertices, the lesser in the high half.
    edge: u64,
    piece: u32,
    /// Three times its triangle's place, plus which of the sides it is.
    place: u32,
}

impl Side {
    fn meets(&self, other: &Self) -> bool {
        (self.edge, self.piece) == (other.edge, other.piece)
    }
}

/// A side's two vertices, as it runs.
fn ends(facet: &Facet, side: usize) -> [u32; 2] {
    [facet.vertices[side], facet.vertices[(side + 1) % 3]]
}

/// Each side of each triangle. Those that meet are neighbors.
fn sides(facets: &[Facet]) -> Vec<Side> {
    let side = |place: usize| {
        let facet = &facets[place / 3];
        let [from, to] = ends(facet, place % 3).map(u64::from);
        let edge = from.min(to) << 32 | from.max(to);
        Side { edge, piece: facet.piece as u32, place: place as u32 }
    };
    let mut sides: Vec<Side> = (0..3 * facets.len()).map(side).collect();
    sides.sort_unstable_by_key(|side| u128::from(side.edge) << 64 | u128::from(side.piece));
    sides
}

/// Across each edge of each triangle: the one neighbor, and whether it is wound the other way.
fn neighbors(facets: &[Facet]) -> Vec<[Option<(u32, bool)>; 3]> {
    let mut neighbors = vec![[None; 3]; facets.len()];
    for meeting in sides(facets).chunk_by(Side::meets) {
        if let [a, b] = meeting {
            let [a, b] = [a.place as usize, b.place as usize];
            // Neighbors that are wound alike run along their shared edge in opposite directions.
            let opposed = ends(&facets[a / 3], a % 3) == ends(&facets[b / 3], b % 3);
            neighbors[a / 3][a % 3] = Some((b as u32 / 3, opposed));
            neighbors[b / 3][b % 3] = Some((a as u32 / 3, opposed));
        }
    }
    neighbors
}
