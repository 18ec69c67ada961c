//! Closes the cracks that rounding leaves, and forgets how the source was wound.

use std::collections::{HashMap, HashSet};

use foldhash::fast::RandomState;
use glam::{DVec3, U64Vec3};

use super::{
    draft::{Armor, Facet, Stated, append, bounds},
    patches::patches,
};
use crate::model::polygon::{is_degenerate, key};

/// Corners about this share of the hull's size apart are one. That is a few steps of an f32.
const TOLERANCE: f64 = 1e-6;

/// Gives near corners equal coordinates, drops a face that its own piece already has in the same armor, and finds
/// the `islands` that the rest make, if those are wanted.
///
/// Each triangle's corners come out in an order that depends only on where they are, so nothing
/// after this can depend on the source's winding.
pub(super) fn weld(facets: &mut Vec<Facet>, materials: &[Armor], islands: bool) {
    let hull = bounds(&*facets);
    let cell_size = TOLERANCE * hull.size().max_element();
    // The vertex that stands for each cell. A cell's place takes 20 bits on each axis.
    let mut cells = HashMap::<u64, u32, _>::with_capacity_and_hasher(
        2 * facets.len() / 3,
        RandomState::default(),
    );
    let mut points = Vec::new();
    let packed = |cell: U64Vec3| cell.x << 42 | cell.y << 21 | cell.z;
    let mut snap = |point: DVec3| {
        let place = (point - hull.min) / cell_size;
        let below = place.as_uvec3();
        // This is `round`, which is a slow call on most x86 targets.
        let is_upper = (place - below.as_dvec3()).cmpge(DVec3::splat(0.5));
        let below = below.as_u64vec3();
        let own = packed(below + U64Vec3::from(is_upper));
        let vertex = cells.get(&own).copied().unwrap_or_else(|| {
            let mut around = (0..8).map(|n| below + U64Vec3::new(n & 1, n >> 1 & 1, n >> 2));
            let near = around.find_map(|cell| cells.get(&packed(cell)).copied());
            *cells.entry(own).or_insert(near.unwrap_or_else(|| append(&mut points, point)))
        });
        (points[vertex as usize], vertex)
    };

    let mut seen = HashSet::with_capacity_and_hasher(facets.len(), RandomState::default());
    facets.retain_mut(|facet| {
        facet.drawn = facet.area_vector();
        facet.corners.sort_by_key(|&corner| key(corner));
        let mut snapped = facet.corners.map(&mut snap);
        snapped.sort_by_key(|&(corner, _)| key(corner));
        (facet.corners, facet.vertices) = (snapped.map(|it| it.0), snapped.map(|it| it.1));
        let armor = facet.material.map(|material| &materials[material as usize]);
        let thickness = armor.and_then(|it| match it.thickness {
            Some(Stated::Mm(mm)) => Some(mm.to_bits()),
            _ => None,
        });
        let declared = (thickness, armor.and_then(|it| it.spaced));
        !is_degenerate(facet.corners) && seen.insert((facet.piece, declared, facet.vertices))
    });
    drop((seen, cells));

    for patch in if islands { patches(facets) } else { Vec::new() } {
        let center = bounds(patch.members.iter().map(|&(place, _)| &facets[place])).center();
        patch.members.iter().for_each(|&(place, _)| facets[place].island = center);
    }
}
