//! Plated triangles as the engine's parts.

use std::collections::{BTreeMap, HashMap};

use foldhash::fast::RandomState;
use mantlet::hull::{Face, PartDef, Role};

use super::{
    HullRules, PartRules,
    draft::{Draft, Facet, append},
    plating::PlateOf,
};

/// The triangles of a part among which only the first and last crossing count, or all do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shell {
    Whole,
    Skin,
    /// Apart from the skin, which a skirt would otherwise hide.
    ScreenSkin,
}

/// One definition for each part, or several of one name if only some of it is a skin.
pub(super) fn parts(draft: &Draft, plates: &[PlateOf<'_>], rules: &HullRules) -> Vec<PartDef> {
    let mut groups: BTreeMap<(usize, Shell), Vec<(&Facet, &PlateOf<'_>)>> = BTreeMap::new();
    for (facet, plate) in draft.facets.iter().zip(plates) {
        let shell = match (draft.pieces[facet.piece].skin && !plate.solid, plate.role) {
            // Each track counts once anyway.
            (false, _) | (_, Role::Track) => Shell::Whole,
            (true, Role::Screen) => Shell::ScreenSkin,
            (true, _) => Shell::Skin,
        };
        groups.entry((facet.part, shell)).or_default().push((facet, plate));
    }
    let parts = groups.into_iter();
    parts.map(|((n, shell), faces)| part(&rules.parts[n], shell != Shell::Whole, &faces)).collect()
}

fn part(rules: &PartRules, skin: bool, plated: &[(&Facet, &PlateOf<'_>)]) -> PartDef {
    let (mut vertices, mut plates) = (Vec::new(), Vec::new());
    let most = plated.iter().flat_map(|(facet, _)| facet.vertices).max().unwrap_or(0);
    let mut vertex_places = vec![None; most as usize + 1];
    let mut plate_places: HashMap<_, u32, RandomState> = HashMap::default();
    let mut faces = Vec::with_capacity(plated.len());
    for run in plated.chunk_by(|a, b| a.1.identity() == b.1.identity()) {
        let place = plate_places.entry(run[0].1.identity());
        let plate = *place.or_insert_with(|| append(&mut plates, run[0].1.to_plate()));
        faces.extend(run.iter().map(|(facet, _)| {
            let corners = [0, 1, 2].map(|at| {
                let place = &mut vertex_places[facet.vertices[at] as usize];
                *place.get_or_insert_with(|| append(&mut vertices, facet.corners[at]))
            });
            Face { corners, plate, number: facet.number }
        }));
    }
    PartDef {
        name: rules.name.clone(),
        joint: rules.joint,
        skin,
        vertices,
        faces,
        plates,
        volumes: Vec::new(),
    }
}
