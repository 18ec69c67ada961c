//! The shape of a unit: rigid parts, and the armor on each triangle.
//!
//! A [`Hull`] never changes, and all units of a type share it. A [`Pose`] says where its parts are;
//! a ray is moved into each part's frame, so posing rebuilds nothing.

mod cuts;
mod def;
mod layers;
mod material;
mod pose;
mod rebound;
mod solids;
mod volume;

use std::collections::BTreeMap;

pub(crate) use cuts::Cuts;
use cuts::Wrapping;
pub use def::{Face, HullDef, Joint, PartDef, Plate, Role, Swivel};
use glam::DVec3;
pub use layers::{Layer, LayerRules, Probe, Spot};
pub(crate) use layers::{Layering, Layers};
pub use material::{Material, Resistance, Substance};
pub use pose::{Aim, Pose};
pub use rebound::Rebound;
pub use volume::{Volume, VolumeShape};

use crate::{
    Name,
    invalid::{Invalid, ensure},
    mesh::{Bounds, Mesh},
};

/// A unit's parts, ready to be hit.
#[derive(Clone, Debug)]
pub struct Hull {
    parts: Vec<Part>,
    swivels: Vec<Swivel>,
    bounds: Bounds,
    body_bounds: Bounds,
    reach_m: f64,
    has_solids: bool,
    track_count: usize,
}

/// Triangles that move as one.
#[derive(Clone, Debug)]
pub struct Part {
    name: Name,
    joint: Joint,
    skin: bool,
    mesh: Mesh,
    wrapping: Wrapping,
    /// The plate and the number of each of the mesh's triangles.
    faces: Vec<(u32, u32)>,
    plates: Vec<Plate>,
    /// For each plate, the number of its track among the hull's, from 1; or 0 if it is on none.
    tracks: Vec<u32>,
    volumes: Vec<Volume>,
}

impl Hull {
    /// Builds the search trees of a hull.
    pub fn new(def: HullDef) -> Result<Self, Invalid> {
        let swivels = def.swivels;
        let parts = def.parts.into_iter().filter(|part| !part.faces.is_empty());
        let mut tracks = BTreeMap::new();
        let parts = parts.map(|part| Part::new(part, &swivels, &mut tracks));
        let parts = parts.collect::<Result<Vec<_>, _>>()?;
        ensure!(!parts.is_empty(), "a hull needs at least one triangle");
        let finite =
            |swivel: &Swivel| swivel.yaw_pivot.is_finite() && swivel.pitch_pivot.is_finite();
        ensure!(swivels.iter().all(finite), "a swivel's pivots must be finite");

        let around = |keep: fn(Joint) -> bool| {
            let kept = parts.iter().filter(|part| keep(part.joint));
            kept.fold(Bounds::EMPTY, |bounds, part| bounds.union(part.mesh.bounds()))
        };
        let bounds = around(|_| true);
        let body_bounds = Some(around(|joint| !matches!(joint, Joint::Pitch(_))))
            .filter(|body| !body.is_empty())
            .unwrap_or(bounds);
        let has_solids = parts.iter().flat_map(|part| &part.plates).any(|plate| plate.solid);
        let mut hull = Self {
            parts,
            swivels,
            bounds,
            body_bounds,
            reach_m: 0.0,
            has_solids,
            track_count: tracks.len(),
        };
        hull.reach_m = hull.parts.iter().map(|part| hull.reach_of(part)).fold(0.0, f64::max);
        Ok(hull)
    }

    /// The parts that have triangles, in the order of the definition.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The pivots of its guns.
    pub fn swivels(&self) -> &[Swivel] {
        &self.swivels
    }

    /// The box around every part at rest, in the hull's frame.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The box around everything but the barrels, at rest, in the hull's frame.
    pub fn body_bounds(&self) -> Bounds {
        self.body_bounds
    }

    /// The middle of its underside, in the hull's frame. A battle places it by this point.
    pub fn foot(&self) -> DVec3 {
        self.body_bounds.center().with_y(self.body_bounds.min.y)
    }

    /// No point is farther from the [foot](Self::foot) than this, however the guns are aimed.
    pub fn reach_m(&self) -> f64 {
        self.reach_m
    }

    /// The part that `spot` is on.
    pub fn part(&self, spot: Spot) -> &Part {
        &self.parts[spot.part as usize]
    }

    /// The plate that `spot` is on.
    pub fn plate(&self, spot: Spot) -> &Plate {
        &self.part(spot).plates[spot.plate as usize]
    }

    /// Whether `point`, in the world, is within the box around the part that `spot` is on.
    fn surrounds(&self, pose: &Pose, spot: Spot, point: DVec3) -> bool {
        self.part(spot).mesh.bounds().contains(pose.parts[spot.part as usize].local_point(point))
    }

    fn reach_of(&self, part: &Part) -> f64 {
        let Bounds { min, max } = part.mesh.bounds();
        let farthest = |from: DVec3| (max - from).abs().max((min - from).abs()).length();
        match part.joint {
            Joint::Fixed => farthest(self.foot()),
            Joint::Yaw(swivel) | Joint::Pitch(swivel) => {
                let Swivel { yaw_pivot, pitch_pivot } = self.swivels[swivel];
                let arm = self.foot().distance(yaw_pivot) + yaw_pivot.distance(pitch_pivot);
                arm + farthest(pitch_pivot)
            }
        }
    }
}

impl Part {
    /// `tracks` numbers the pieces that are tracks.
    fn new(
        def: PartDef,
        swivels: &[Swivel],
        tracks: &mut BTreeMap<Name, u32>,
    ) -> Result<Self, Invalid> {
        let PartDef { name, joint, skin, vertices, faces, plates, volumes } = def;
        if let Joint::Yaw(swivel) | Joint::Pitch(swivel) = joint {
            ensure!(swivel < swivels.len(), "part `{name}` follows a swivel that the hull lacks");
        }
        let has_plate = |face: &Face| (face.plate as usize) < plates.len();
        ensure!(faces.iter().all(has_plate), "a face of part `{name}` names a plate that it lacks");
        let is_thick = |plate: &Plate| (0.0..f64::INFINITY).contains(&plate.thickness_mm);
        ensure!(plates.iter().all(is_thick), "part `{name}` needs thicknesses of 0 mm or more");
        ensure!(
            !(skin && plates.iter().any(|it| it.solid)),
            "part `{name}` is a skin, so it has no solids"
        );

        let mesh = Mesh::new(vertices, faces.iter().map(|face| face.corners).collect())
            .map_err(|error| Invalid::new(format!("part `{name}`: {error}")))?;
        let faces = faces.iter().map(|face| (face.plate, face.number)).collect();
        let track = |plate: &Plate| {
            let next = tracks.len() as u32 + 1;
            if plate.role == Role::Track {
                *tracks.entry(plate.piece.clone()).or_insert(next)
            } else {
                0
            }
        };
        let (tracks, wrapping) =
            (plates.iter().map(track).collect(), Wrapping::around(mesh.bounds()));
        Ok(Self { name, joint, skin, mesh, wrapping, faces, plates, tracks, volumes })
    }

    /// Such as `body` or `turret`.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Whether only a ray's first and last crossing of it count.
    pub(crate) fn is_skin(&self) -> bool {
        self.skin
    }

    /// What moves it.
    pub fn joint(&self) -> Joint {
        self.joint
    }

    /// Its triangles at rest, in the hull's frame.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// The kinds of armor on it.
    pub fn plates(&self) -> &[Plate] {
        &self.plates
    }

    /// The components inside it.
    pub fn volumes(&self) -> &[Volume] {
        &self.volumes
    }

    /// The armor on a triangle of its [mesh](Self::mesh).
    pub fn plate_of(&self, triangle: u32) -> &Plate {
        &self.plates[self.plate_index(triangle)]
    }

    /// A number for the track that a triangle is on, if of that track only a ray's first crossing counts.
    pub(crate) fn track_of(&self, triangle: u32) -> Option<u32> {
        let plate = self.plate_index(triangle);
        Some(self.tracks[plate]).filter(|&track| track != 0 && !self.plates[plate].solid)
    }

    /// The position of that in [`plates`](Self::plates).
    pub fn plate_index(&self, triangle: u32) -> usize {
        self.faces[triangle as usize].0 as usize
    }
}
