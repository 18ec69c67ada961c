//! Hulls as meshes.

use bevy::{asset::RenderAssetUsages, mesh::PrimitiveTopology, prelude::*};
use mantlet::{
    hull::{Hull, Part, Plate, Pose},
    sketch::{self, Triangle},
};

use crate::{HullPart, ToBevy};

/// A flat-shaded mesh for each part of `hull`, with the component that a child which shows it needs.
/// `paint` gives each plate its vertex color.
pub fn part_meshes(hull: &Hull, paint: impl Fn(&Part, &Plate) -> Color) -> Vec<(HullPart, Mesh)> {
    let triangles: Vec<_> = sketch::triangles(hull, &Pose::rest(hull)).collect();
    let mesh_of = |triangles: &[Triangle]| {
        let index = triangles[0].part as usize;
        let part = &hull.parts()[index];
        let color = |it: &Triangle| paint(part, &part.plates()[it.plate as usize]).to_linear();
        let corners = triangles.iter().flat_map(|it| it.corners.map(ToBevy::to_bevy));
        let normals = triangles.iter().flat_map(|it| [it.normal.to_bevy(); 3]);
        let colors = triangles.iter().flat_map(|it| [color(it).to_f32_array(); 3]);
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::from_iter(corners))
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, Vec::from_iter(normals))
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, Vec::from_iter(colors));
        (HullPart(index), mesh)
    };
    triangles.chunk_by(|a, b| a.part == b.part).map(mesh_of).collect()
}
