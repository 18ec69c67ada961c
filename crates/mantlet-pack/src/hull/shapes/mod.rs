//! A pack's shapes as a draft: built, placed, repeated and mirrored.

mod outline;
mod solids;

use glam::DVec3;
use mantlet::frame::Frame;

use self::solids::Triangles;
use super::{
    HullRules, ShapeSpec,
    draft::{Armor, Draft, Facet, Names, ObjectNames, Piece, Stated},
    weld::weld,
};
use crate::{Fault, measure::vector, source::Admit};

/// The most triangles that a hull's shapes make.
const MAX_TRIANGLES: usize = 200_000;

pub(super) fn draft(
    shapes: &[ShapeSpec],
    rules: &HullRules,
    islands: bool,
    admit: &Admit,
) -> Result<Draft, Vec<Fault>> {
    let mut draft = Draft {
        facets: Vec::new(),
        pieces: Vec::new(),
        materials: Vec::new(),
        names: Names::default(),
    };
    let mut faults = Vec::new();
    for (n, shape) in shapes.iter().enumerate() {
        faults.extend(add(&mut draft, shape, rules).err().map(|fault| fault.at(n)));
        if draft.facets.len() > MAX_TRIANGLES {
            let fault = Fault::new(format!("the shapes make over {MAX_TRIANGLES} triangles"));
            faults.push(fault.fix("use fewer, or a model").at(n));
            break;
        }
    }
    faults.extend(admit(draft.facets.len() as u64).err());
    if !faults.is_empty() {
        return Err(faults);
    }
    weld(&mut draft.facets, &draft.materials, islands);
    Ok(draft)
}

/// It stops once the draft is over the limit.
fn add(draft: &mut Draft, shape: &ShapeSpec, rules: &HullRules) -> Result<(), Fault> {
    let part = shape.part.as_ref().map_or(Ok(0), |part| rules.part(part));
    let part = part.map_err(|fault| fault.at("part"))?;
    let triangles = triangles(shape)?;
    if shape.solid && shape.thickness.is_some() {
        let fault = Fault::new("a solid is as thick as it is drawn");
        return Err(fault.fix("remove `thickness` or `solid`").at("thickness"));
    }
    let is_closed = shape.plate.is_none() && shape.corners.is_none();
    let name = shape.name.as_deref().unwrap_or(&rules.parts[part].name);
    let armor = Armor {
        thickness: shape.thickness.map(|thickness| Stated::Mm(thickness.0)),
        material: shape.material.as_deref().cloned(),
        zone: shape.zone.as_deref().cloned(),
        spaced: shape.spaced.then_some(true),
        solid: shape.solid.then_some(true),
    };

    let turn = Frame::facing(DVec3::ZERO, shape.turn.unwrap_or_default().0);
    let at = vector(shape.at.unwrap_or_default());
    let (count, step) =
        shape.row.as_ref().map_or((1, DVec3::ZERO), |it| (it.count, vector(it.step)));
    let sides = [DVec3::ONE, DVec3::new(-1.0, 1.0, 1.0)];
    for &side in &sides[..1 + usize::from(shape.mirror)] {
        for origin in (0..count).map(|n| at + f64::from(n) * step) {
            if draft.facets.len() > MAX_TRIANGLES {
                return Ok(());
            }
            for corners in &triangles {
                draft.facets.push(Facet {
                    corners: corners.map(|corner| (origin + turn.point(corner)) * side),
                    vertices: [0; 3],
                    number: draft.facets.len() as u32,
                    piece: draft.pieces.len(),
                    material: None,
                    part,
                    island: DVec3::ZERO,
                    drawn: DVec3::ZERO,
                });
            }
            let skin = is_closed && !shape.separate;
            draft.pieces.push(Piece { name: name.clone(), armor: armor.clone(), skin });
            draft.names.objects.push(ObjectNames { own: name.clone(), mesh: None, parent: None });
        }
    }
    Ok(())
}

/// A shape's triangles about its own origin.
fn triangles(shape: &ShapeSpec) -> Result<Triangles, Fault> {
    let kinds = [
        ("box", shape.r#box.as_ref().map(solids::sloped_box)),
        ("profile", shape.profile.as_ref().map(solids::profile)),
        ("prism", shape.prism.as_ref().map(solids::prism)),
        ("cylinder", shape.cylinder.as_ref().map(solids::cylinder).map(Ok)),
        ("ellipsoid", shape.ellipsoid.as_ref().map(solids::ellipsoid).map(Ok)),
        ("plate", shape.plate.as_ref().map(solids::plate).map(Ok)),
        ("corners", shape.corners.as_deref().map(solids::sheet)),
    ];
    let keys = kinds.each_ref().map(|(key, _)| *key);
    let mut given = kinds.into_iter().filter_map(|(key, triangles)| Some((key, triangles?)));
    match (given.next(), given.next()) {
        (Some((key, triangles)), None) => triangles.map_err(|fault| fault.at(key)),
        _ => Err(Fault::new("a shape is of exactly one kind")
            .fix(format!("give one of `{}`", keys.join("`, `")))),
    }
}
