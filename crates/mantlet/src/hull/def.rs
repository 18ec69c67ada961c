//! What a hull is made from.

use std::sync::Arc;

use glam::DVec3;

use super::{Material, Volume};
use crate::Name;

/// A hull's parts at rest, all in one frame: meters, +Y up, +Z forward, +X to the left.
///
/// Its origin may be anywhere. At rest every gun points along +Z.
#[derive(Clone, Debug, Default)]
pub struct HullDef {
    /// The rigid parts. Plates that share a seam belong in one part, where the seam counts once.
    pub parts: Vec<PartDef>,
    /// One for each of the unit's guns, in the same order, whether or not a part follows it.
    pub swivels: Vec<Swivel>,
}

/// Triangles that move as one.
#[derive(Clone, Debug)]
pub struct PartDef {
    /// Such as `body` or `turret`.
    pub name: Name,
    /// What moves it.
    pub joint: Joint,
    /// Whether only a ray's first and last crossing count. A model made for looks needs this, as
    /// it is full of inner faces.
    pub skin: bool,
    /// In the hull's frame at rest, in meters.
    pub vertices: Vec<DVec3>,
    /// The triangles.
    pub faces: Vec<Face>,
    /// The kinds of armor that the faces refer to.
    pub plates: Vec<Plate>,
    /// The components inside it.
    pub volumes: Vec<Volume>,
}

/// One triangle of a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    /// Indices of vertices, counter-clockwise as seen from outside. Both sides stop a shot.
    pub corners: [u32; 3],
    /// An index into the part's plates.
    pub plate: u32,
    /// What a hit calls this triangle: its number in the model file, or among all the shapes.
    pub number: u32,
}

/// The armor on some of a part's triangles.
#[derive(Clone, Debug, PartialEq)]
pub struct Plate {
    /// The object or shape that it is on, such as `left-track`.
    pub piece: Name,
    /// Such as `front`. It decides which component a penetration damages.
    pub zone: Name,
    /// Along the normal, in millimeters.
    pub thickness_mm: f64,
    /// What passing it means.
    pub role: Role,
    /// What it is made of; none for armor steel.
    pub material: Option<Arc<Material>>,
    /// Whether its piece is a closed solid, as thick as a ray finds it from entry to exit. Its
    /// `thickness_mm` is then not used.
    pub solid: bool,
}

impl Plate {
    /// A sheet of armor steel.
    pub fn new(piece: Name, zone: Name, thickness_mm: f64, role: Role) -> Self {
        Self { piece, zone, thickness_mm, role, material: None, solid: false }
    }

    /// The millimeters of armor steel that one of its own is worth against a kind of shell.
    pub fn effectiveness(&self, kind: &Name) -> f64 {
        self.material.as_ref().map_or(1.0, |material| material.effectiveness_against(kind))
    }
}

/// What it means for a shot to pass a plate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The shot is inside: it damages the hull and what the zone guards.
    Armor,
    /// Spaced armor: it only costs penetration.
    Screen,
    /// A screen that is itself a component, such as a gun: it damages what the zone guards.
    Fitting,
    /// A fitting that ignores the angle, and whose piece counts once however often it is crossed.
    Track,
}

/// What moves a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    /// It is fixed to the hull.
    Fixed,
    /// It turns with the swivel of this index, as a turret does.
    Yaw(usize),
    /// It turns and elevates with the swivel of this index, as a barrel does.
    Pitch(usize),
}

/// The two pivots of a gun, in the hull's frame at rest, in meters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swivel {
    /// A point on the vertical axis that it turns about.
    pub yaw_pivot: DVec3,
    /// The point on the bore that it elevates about. Shells start here, so a barrel that pokes
    /// through a wall does not shoot from behind it.
    pub pitch_pivot: DVec3,
}
