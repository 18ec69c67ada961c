//! Makes sure that solid armor encloses something, and finds the cavities in it.

use std::collections::BTreeMap;

use glam::DVec3;
use mantlet::mesh::Bounds;

use super::{
    draft::{Draft, Facet, bounds},
    patches::{has_rim, patches},
};
use crate::Fault;

/// A cavity is looked for in this many of a piece's largest surfaces, which bounds the time.
const HOSTS: usize = 64;
/// A surface is open if more than this share of its area faces one way with nothing opposite.
const LEAK: f64 = 1e-3;

/// Turns the faces of each solid away from its metal. They all face outward so far, which is wrong
/// for the wall of a cavity, and a guess for a face that two blocks share.
pub(super) fn settle(draft: &mut Draft, is_solid: &[bool]) -> Result<(), Fault> {
    let mut pieces: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (place, facet) in draft.facets.iter().enumerate().filter(|&(place, _)| is_solid[place]) {
        pieces.entry(facet.piece).or_default().push(place);
    }
    for (piece, places) in pieces {
        let facets: Vec<Facet> = places.iter().map(|&place| draft.facets[place]).collect();
        let area: f64 = facets.iter().map(|it| it.area_vector().length()).sum();
        let leak = facets.iter().map(Facet::area_vector).sum::<DVec3>().length();
        if leak > LEAK * area && has_rim(&facets) {
            let name = &draft.pieces[piece].name;
            let it = if name.is_empty() { "the model".into() } else { format!("`{name}`") };
            return Err(Fault::new(format!("{it} is not closed, so it cannot be solid"))
                .fix("close it, or give it a thickness and `solid = false` in `plates`"));
        }
        for member in facing_the_metal(&facets) {
            draft.facets[places[member]].flip();
        }
    }
    Ok(())
}

/// The triangles of one piece that the source wound the other way, where that means something.
fn facing_the_metal(facets: &[Facet]) -> Vec<usize> {
    // A mirrored export has every face wound inward.
    let center = bounds(facets).center();
    let handedness: f64 = facets.iter().map(|it| it.drawn.dot(it.center() - center)).sum();

    let patches = patches(facets);
    let boxes =
        patches.iter().map(|it| bounds(it.members.iter().map(|&(place, _)| &facets[place])));
    let boxes: Vec<Bounds> = boxes.collect();
    let mut hosts = boxes.clone();
    hosts.sort_by(|a, b| b.size().element_product().total_cmp(&a.size().element_product()));
    hosts.truncate(HOSTS);

    let mut turned = Vec::new();
    for (patch, own) in patches.iter().zip(boxes) {
        let members = || patch.members.iter().map(|&(place, _)| place);
        let is_within =
            |host: &Bounds| host.min.cmplt(own.min).all() && own.max.cmplt(host.max).all();
        let is_reversed =
            |place: usize| handedness * facets[place].drawn.dot(facets[place].area_vector()) < 0.0;
        if (!patch.closed || hosts.iter().any(is_within)) && members().all(is_reversed) {
            turned.extend(members());
        }
    }
    turned
}
