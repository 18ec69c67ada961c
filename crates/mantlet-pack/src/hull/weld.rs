//! Closes the cracks that rounding leaves, and forgets how the source was wound.

use std::collections::{HashMap, HashSet};

use glam::DVec3;

use super::{
    draft::{Armor, Facet, bounds},
    patches::patches,
};
use crate::model::polygon::{is_degenerate, key};

/// Corners about this share of the hull's size apart are one. That is a few steps of an f32.
const TOLERANCE: f64 = 1e-6;

/// Gives near corners equal coordinates, drops a face that its own piece already has in the same armor, and finds
/// the islands that the rest make.
///
/// Each triangle's corners come out in an order that depends only on where they are, so nothing
/// after this can depend on the source's winding.
pub(super) fn weld(facets: &mut Vec<Facet>, materials: &[Armor]) {
    let hull = bounds(&*facets);
    let cell_size = TOLERANCE * hull.size().max_element();
    let mut cells: HashMap<[i64; 3], DVec3> = HashMap::new();
    let mut snap = |point: DVec3| {
        let place = (point - hull.min) / cell_size;
        let own = place.round().as_i64vec3().to_array();
        let [x, y, z] = place.floor().as_i64vec3().to_array();
        let around = (0..8).map(|n| [x + (n & 1), y + (n >> 1 & 1), z + (n >> 2)]);
        let near = [own].into_iter().chain(around).find_map(|cell| cells.get(&cell).copied());
        *cells.entry(own).or_insert(near.unwrap_or(point))
    };

    let mut seen = HashSet::new();
    facets.retain_mut(|facet| {
        facet.drawn = facet.area_vector();
        facet.corners.sort_by_key(|&corner| key(corner));
        facet.corners = facet.corners.map(&mut snap);
        facet.corners.sort_by_key(|&corner| key(corner));
        let armor = facet.material.map(|material| &materials[material as usize]);
        let declared = (
            armor.and_then(|it| it.thickness_mm).map(f64::to_bits),
            armor.and_then(|it| it.spaced),
        );
        !is_degenerate(facet.corners)
            && seen.insert((facet.piece, declared, facet.corners.map(key)))
    });

    for patch in patches(facets) {
        let center = bounds(patch.members.iter().map(|&(place, _)| &facets[place])).center();
        patch.members.iter().for_each(|&(place, _)| facets[place].island = center);
    }
}
