//! What stands on a map: boxes, and the objects of model files.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};
use mantlet::{
    Frame, Name,
    frame::lift,
    world::{Obstacle, Terrain},
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Fault,
    field::{Entries, Word},
    measure::{Angle, Length, Ratio, on_plan, positive, share, vector},
    model::Model,
};

#[derive(Deserialize, JsonSchema)]
pub struct Block {
    /// Its middle, as x and z.
    at: [Length; 2],
    /// Its width, height and length.
    #[schemars(transform = positive)]
    size: [Length; 3],
    /// How far it is turned to the right.
    #[serde(default)]
    heading: Angle,
    /// Makes it foliage, which stops nothing and hides this share of what is in or behind it.
    #[schemars(transform = share)]
    conceals: Option<Ratio>,
}

impl Block {
    pub fn place(&self) -> DVec2 {
        on_plan(self.at)
    }

    /// The box, and if `twinned` also its image after a half turn about the origin.
    pub fn obstacles(
        &self,
        name: &Name,
        terrain: &Terrain,
        twinned: bool,
    ) -> impl Iterator<Item = Obstacle> {
        let size = vector(self.size);
        let block = |place, heading| Obstacle {
            conceals: self.conceals.map(|share| share.0),
            ..Obstacle::block(name.clone(), terrain, place, size, heading)
        };
        // A box at the origin is its own image.
        let twin = (twinned && self.place() != DVec2::ZERO)
            .then(|| block(-self.place(), self.heading.0 + PI));
        std::iter::once(block(self.place(), self.heading.0)).chain(twin)
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Scenery {
    /// A glTF, GLB, OBJ or STL file with +Y up, by its path from this pack file. Each object in it is an obstacle.
    pub file: String,
    /// The x and z at which its origin stands on the ground. Without it, the file's coordinates are the map's.
    at: Option<[Length; 2]>,
    /// How far it is turned to the right.
    #[serde(default)]
    heading: Angle,
    /// The length of the file's unit, if not a meter.
    #[schemars(transform = positive)]
    unit: Option<Length>,
    /// Objects with one of these words in their names are foliage, and hide this share: `{ bush = "60%" }`.
    #[serde(default)]
    #[schemars(transform = share)]
    foliage: Entries<Word, Ratio>,
}

impl Scenery {
    pub fn obstacles(
        &self,
        name: &Name,
        model: &Model,
        terrain: &Terrain,
    ) -> Result<Vec<Obstacle>, Fault> {
        let origin =
            self.at.map(on_plan).map_or(DVec3::ZERO, |place| lift(place, terrain.height(place)));
        let frame = Frame::facing(origin, self.heading.0);
        let scale = self.unit.map_or(1.0, |unit| unit.0);
        let mut is_used = vec![false; self.foliage.len()];
        let mut obstacles = Vec::new();
        for object in model.objects().iter().filter(|object| !object.triangles.is_empty()) {
            let names: Vec<Name> =
                model.labels(object).map(|label| Name::new(&label.name)).collect();
            let mut conceals = None;
            for ((word, share), is_used) in self.foliage.iter().zip(&mut is_used) {
                if names.iter().any(|name| name.contains(word.as_str())) {
                    (conceals, *is_used) = (Some(share.0), true);
                }
            }
            let triangles = &model.triangles()[object.triangles.clone()];
            let corners = triangles.iter().flat_map(|triangle| triangle.corners);
            obstacles.push(Obstacle {
                name: names.iter().find(|name| !name.is_empty()).unwrap_or(name).clone(),
                vertices: corners.map(|corner| frame.point(scale * corner)).collect(),
                triangles: (0..triangles.len() as u32)
                    .map(|index| [3 * index, 3 * index + 1, 3 * index + 2])
                    .collect(),
                conceals,
            });
        }
        match self.foliage.names().zip(is_used).find(|&(_, is_used)| !is_used) {
            Some((word, _)) => {
                let known = obstacles.iter().map(|obstacle| obstacle.name.as_str());
                Err(Fault::unknown("object", word, known).under(&["foliage", word]))
            }
            None => Ok(obstacles),
        }
    }
}
