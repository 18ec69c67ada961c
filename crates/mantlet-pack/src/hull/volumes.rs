//! Components as volumes: cut out of the draft by name, or boxes placed in its parts.

use glam::DVec3;
use mantlet::{
    Invalid, Name,
    hull::{Joint, PartDef, Role, Volume, VolumeShape},
    mesh::Bounds,
};

use super::{
    HullRules, VolumeSpec, all,
    draft::{Draft, Facet, mesh},
    names::Marks,
};
use crate::{Fault, measure::vector};

/// Each component's name, and its `volumes`.
pub type VolumeSpecs<'a> = [(&'a Name, &'a [VolumeSpec])];

/// A volume that waits for the parts to be assembled.
pub(super) struct Room<'a> {
    component: &'a Name,
    /// Its place in the component's list.
    index: usize,
    /// A place in the rules' parts.
    part: usize,
    extent: Extent,
}

enum Extent {
    Shares(Bounds),
    Meters(Bounds),
    Triangles(Vec<Facet>),
}

/// Reads every volume, and takes those that are named out of the draft.
pub(super) fn cut_out<'a>(
    specs: &VolumeSpecs<'a>,
    rules: &HullRules,
    draft: &mut Draft,
) -> Result<Vec<Room<'a>>, Vec<Fault>> {
    let each =
        specs.iter().flat_map(|&(name, specs)| specs.iter().enumerate().map(move |it| (name, it)));
    all(each.map(|(component, (index, spec))| {
        let read = extent(spec, draft).and_then(|extent| {
            let part = match (&spec.part, &extent) {
                (Some(part), _) => rules.part(part).map_err(|fault| fault.at("part"))?,
                (None, Extent::Triangles(facets)) => facets[0].part,
                (None, _) => 0,
            };
            Ok(Room { component, index, part, extent })
        });
        read.map_err(|fault| fault_in(component, index, fault))
    }))
}

fn extent(spec: &VolumeSpec, draft: &mut Draft) -> Result<Extent, Fault> {
    match (spec.from, spec.to, spec.at, spec.size, &spec.name) {
        (Some(from), Some(to), None, None, None) => {
            let shares = Bounds::of([from, to].map(|corner| corner.map(|it| it.0).into()));
            let flat = || {
                Fault::new("this box is flat").fix("make `from` and `to` differ on all three axes")
            };
            (shares.size().min_element() > 0.0).then_some(Extent::Shares(shares)).ok_or_else(flat)
        }
        (None, None, Some(at), Some(size), None) => {
            let (at, half) = (vector(at), vector(size) / 2.0);
            Ok(Extent::Meters(Bounds { min: at - half, max: at + half }))
        }
        (None, None, None, None, Some(names)) => {
            let marks = Marks::named(&draft.names, names.as_slice()).map_err(|it| it.at("name"))?;
            let facets: Vec<_> = draft.facets.extract_if(.., |it| marks.of(it).is_some()).collect();
            match (facets.is_empty(), draft.facets.is_empty()) {
                (false, false) => Ok(Extent::Triangles(facets)),
                (true, _) => {
                    Err(Fault::new("this has no triangles, or is ignored, or is another volume"))
                }
                (_, true) => Err(Fault::new("this leaves the hull no armor")),
            }
            .map_err(|fault| fault.fix("name other objects").at("name"))
        }
        _ => Err(Fault::new("a volume is given in exactly one way")
            .fix("give `from` and `to`, or `at` and `size`, or `name`")),
    }
}

/// Puts each volume into its part. What belongs in a part that the hull lacks goes into the first.
pub(super) fn place(
    rooms: Vec<Room>,
    rules: &HullRules,
    parts: &mut [PartDef],
) -> Result<(), Vec<Fault>> {
    let boxes: Vec<Bounds> = rules.parts.iter().map(|it| armor_bounds(parts, &it.name)).collect();
    let hull = Bounds::of(parts.iter().flat_map(|part| part.vertices.iter().copied()));
    let placed = rooms.into_iter().map(|Room { component, index, part, extent }| {
        let fixed = || parts.iter().position(|it| it.joint == Joint::Fixed);
        let own = parts.iter().position(|it| it.name == rules.parts[part].name);
        let (home, around) = (own.or_else(fixed).unwrap_or(0), boxes[own.map_or(0, |_| part)]);
        let shape = match extent {
            // A lone plate has no inside.
            Extent::Shares(_) if around.size().min_element() == 0.0 => return Ok(()),
            Extent::Shares(Bounds { min, max }) => {
                VolumeShape::Box(Bounds::of([min, max].map(|it| around.min + it * around.size())))
            }
            Extent::Meters(bounds) if hull.contains(bounds.center()) => VolumeShape::Box(bounds),
            Extent::Meters(_) => {
                let fault =
                    Fault::new(format!("this volume of `{component}` lies outside the hull"))
                        .fix("move it, or give it by `from` and `to`, which fit any hull");
                return Err(fault_in(component, index, fault.at("at")));
            }
            Extent::Triangles(facets) => {
                let fault = |error: Invalid| fault_in(component, index, error.into());
                VolumeShape::Mesh(Box::new(mesh(&facets).map_err(fault)?))
            }
        };
        parts[home].volumes.push(Volume { component: component.clone(), shape });
        Ok(())
    });
    all(placed).map(drop)
}

/// The box around a part's armor, without its screens.
fn armor_bounds(parts: &[PartDef], name: &Name) -> Bounds {
    let corners = |part: &PartDef| -> Vec<DVec3> {
        let armor =
            part.faces.iter().filter(|it| part.plates[it.plate as usize].role != Role::Screen);
        armor.flat_map(|face| face.corners.map(|it| part.vertices[it as usize])).collect()
    };
    Bounds::of(parts.iter().filter(|part| part.name == *name).flat_map(corners))
}

fn fault_in(component: &Name, index: usize, fault: Fault) -> Fault {
    fault.at(index).under(&["components", component, "volumes"])
}
