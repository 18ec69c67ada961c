//! A model file as a draft: read, turned, scaled and divided into parts.

mod parts;

use glam::{DMat3, DVec3};
use mantlet::Name;

use self::parts::Division;
use super::{
    Axis, HullRules, ModelSpec,
    draft::{Armor, Draft, Facet, Names, ObjectNames, Piece, Stated, bounds},
    names,
    weld::weld,
};
use crate::{
    Fault,
    model::{Label, Model, Object},
    source::{Admit, Fetch, read_admitted_model},
};

pub(super) fn draft(
    spec: &ModelSpec,
    rules: &HullRules,
    islands: bool,
    fetch: &Fetch,
    admit: &Admit,
) -> Result<Draft, Vec<Fault>> {
    let model = read_admitted_model(&spec.file, fetch, admit);
    let model = model.map_err(|fault| vec![Fault { keys: vec!["file".into()], ..fault }])?;
    let turn = turn(spec).map_err(|fault| vec![fault])?;
    let names = names_of(&model);
    let division = Division::new(spec, rules, &model, &names)?;

    let mut facets = Vec::with_capacity(model.triangles().len());
    for (piece, object) in model.objects().iter().enumerate() {
        facets.extend(model.triangles()[object.triangles.clone()].iter().map(|triangle| Facet {
            corners: triangle.corners.map(|corner| turn * corner),
            vertices: [0; 3],
            number: triangle.number,
            piece,
            material: triangle.material,
            part: 0,
            island: DVec3::ZERO,
            drawn: DVec3::ZERO,
        }));
    }
    // What is ignored by name does not count toward `length`. Regions need the scale first.
    division.drop_ignored(&mut facets)?;
    let scale = scale(spec, &facets).map_err(|fault| vec![fault])?;
    for facet in &mut facets {
        facet.corners = facet.corners.map(|corner| corner * scale);
    }
    let materials: Vec<_> = model.materials().iter().map(armor_of).collect();
    let pieces = pieces(&model, spec);
    drop(model);
    weld(&mut facets, &materials, islands);
    division.assign(&mut facets)?;

    Ok(Draft { facets, pieces, materials, names })
}

/// The rotation from the file's frame to the hull's.
fn turn(spec: &ModelSpec) -> Result<DMat3, Fault> {
    let (forward, up) = (spec.forward.map(Axis::vector), spec.up.map(Axis::vector));
    let up = up.unwrap_or(if forward.is_some_and(|it| it.y != 0.0) { DVec3::Z } else { DVec3::Y });
    let forward = forward.unwrap_or(if up.z == 0.0 { DVec3::Z } else { DVec3::NEG_Y });
    if forward.dot(up) != 0.0 {
        return Err(Fault::new("`forward` and `up` lie along one axis").fix("change one").at("up"));
    }
    Ok(DMat3::from_cols(up.cross(forward), up, forward).transpose())
}

/// Meters for each unit of the file.
fn scale(spec: &ModelSpec, turned: &[Facet]) -> Result<f64, Fault> {
    let Some(length) = spec.length else {
        return Ok(spec.unit.map(|unit| unit.0).or(spec.scale).unwrap_or(1.0));
    };
    let size = bounds(turned).size();
    if size.z <= 1e-6 * size.max_element() {
        let fault = Fault::new("the model is flat along `forward`, so it has no length to scale");
        return Err(fault.fix("give `unit` or `scale`, or another `forward`").at("length"));
    }
    Ok(length.0 / size.z)
}

fn names_of(model: &Model) -> Names {
    let objects = model.objects().iter().map(|object| ObjectNames {
        own: Name::new(&object.label.name),
        mesh: Some(Name::new(&object.mesh.name)),
        parent: object.parent,
    });
    let materials = model.materials().iter().map(|material| Name::new(&material.name));
    Names { objects: objects.collect(), materials: materials.collect() }
}

fn pieces(model: &Model, spec: &ModelSpec) -> Vec<Piece> {
    let whole = Armor { solid: spec.solid.then_some(true), ..Armor::default() };
    // What each object passes on to its children, which leaves out what its mesh says.
    let mut passed_on: Vec<Armor> = Vec::new();
    let piece = |object: &Object| {
        let above = object.parent.map_or_else(|| whole.clone(), |parent| passed_on[parent].clone());
        let own = armor_of(&object.label);
        passed_on.push(own.clone().or(&above));
        let named = if object.label.name.is_empty() { &object.mesh } else { &object.label };
        Piece {
            name: Name::new(&named.name),
            armor: own.or(&armor_of(&object.mesh)).or(&above),
            skin: spec.skin,
        }
    };
    model.objects().iter().map(piece).collect()
}

fn armor_of(label: &Label) -> Armor {
    let name = Name::new(&label.name);
    Armor {
        thickness: label.thickness_mm.map(Stated::Mm).or_else(|| names::thickness(&name)),
        spaced: (name.contains("spaced") && !name.contains("unspaced")).then_some(true),
        ..Armor::default()
    }
}
