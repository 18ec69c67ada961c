//! The keys of `shapes`.

use schemars::{JsonSchema, Schema};
use serde::Deserialize;

use super::Axis;
use crate::{
    field::{Word, refers_to},
    measure::{Angle, Length, Point, Thickness, not_negative, positive, within},
};

/// One of `box`, `profile`, `prism`, `cylinder`, `ellipsoid`, `plate` and `corners`, with its place and armor.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ShapeSpec {
    /// A box, whose walls may lean.
    pub r#box: Option<BoxSpec>,
    /// A side view, drawn out across the width: a hull with its glacis, or a track.
    pub profile: Option<ProfileSpec>,
    /// A view from above, drawn upward with leaning walls: a turret.
    pub prism: Option<PrismSpec>,
    /// A cylinder or a cone: a barrel, a cupola or a wheel.
    pub cylinder: Option<CylinderSpec>,
    /// A stretched sphere: a balloon.
    pub ellipsoid: Option<EllipsoidSpec>,
    /// A single rectangular sheet.
    pub plate: Option<PlateSpec>,
    /// A single sheet, by its corners in order.
    #[schemars(length(min = 3, max = 100))]
    pub corners: Option<Vec<Point>>,

    /// The center of a box, cylinder, ellipsoid or plate; for the others, where their points count from.
    pub at: Option<Point>,
    /// Turns the shape to the right about `at`.
    pub turn: Option<Angle>,
    /// Repeats the shape along a line.
    pub row: Option<Row>,
    /// Whether a mirror image stands on the other side of x = 0.
    pub mirror: bool,

    /// What hits and `plates` call it. By default, its part's name.
    pub name: Option<Word>,
    /// A tank's `body` (the default), `turret`, `gun`, `shield` or `tracks`; an airship's `deck` (the default) or `balloon`.
    pub part: Option<Word>,
    /// Its exact thickness, in place of the one that follows from `armor`.
    #[schemars(transform = not_negative)]
    pub thickness: Option<Thickness>,
    /// What it is made of.
    #[schemars(transform = refers_to("material"))]
    pub material: Option<Word>,
    /// Its zone, in place of the one that follows from its part and facing.
    pub zone: Option<Word>,
    /// Whether it is a screen, which costs a shell penetration and takes no damage.
    pub spaced: bool,
    /// Whether it is armor all through, as thick as a shot finds it from entry to exit.
    pub solid: bool,
    /// Whether all walls of this closed shape count. Otherwise a part's closed shapes fuse into one outer skin.
    pub separate: bool,
}

/// A box. A wall leans in at the top by a positive angle, and at the bottom by a negative one.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct BoxSpec {
    /// Width, height and length.
    #[schemars(transform = positive)]
    pub size: [Length; 3],
    /// The front wall's angle from vertical.
    #[schemars(transform = slope)]
    pub front: Option<Angle>,
    /// The back wall's angle from vertical.
    #[schemars(transform = slope)]
    pub back: Option<Angle>,
    /// Both side walls' angle from vertical.
    #[schemars(transform = slope)]
    pub sides: Option<Angle>,
}

/// A side view, drawn out equally to the left and right.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct ProfileSpec {
    /// Its corners in order, each as z (forward) and y (up).
    #[schemars(length(min = 3, max = 100))]
    pub points: Vec<[Length; 2]>,
    /// Its width at its lowest point.
    #[schemars(transform = positive)]
    pub width: Length,
    /// The side walls' angle from vertical. A positive one narrows it toward the top.
    #[schemars(transform = slope)]
    pub sides: Option<Angle>,
}

/// A view from above, drawn upward.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct PrismSpec {
    /// The corners of its base in order, each as x (left) and z (forward).
    #[schemars(length(min = 2, max = 100))]
    pub points: Vec<[Length; 2]>,
    /// Whether the points are one half, from one end to the other, of a symmetric outline.
    #[serde(default)]
    pub symmetric: bool,
    /// From its base to its top.
    #[schemars(transform = positive)]
    pub height: Length,
    /// Every wall's angle from vertical. A positive one narrows it toward the top.
    #[schemars(transform = slope)]
    pub slope: Option<Angle>,
}

/// A cylinder, or a cone without its tip.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct CylinderSpec {
    /// Across it, at the end that `axis` points away from.
    #[schemars(transform = positive)]
    pub diameter: Length,
    /// Across it at the other end, if that differs.
    #[schemars(transform = positive)]
    pub end_diameter: Option<Length>,
    /// From end to end.
    #[schemars(transform = positive)]
    pub length: Length,
    /// The way that it points: `y` (the default) for a cupola, `z` for a barrel, `x` for a wheel.
    pub axis: Option<Axis>,
    /// How many flat sides make it round. By default, 12.
    #[schemars(range(min = 3, max = 100))]
    pub sides: Option<u32>,
}

/// A sphere, stretched along each axis.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct EllipsoidSpec {
    /// Width, height and length.
    #[schemars(transform = positive)]
    pub size: [Length; 3],
    /// How many flat sides make it round. By default, 12.
    #[schemars(range(min = 4, max = 100))]
    pub sides: Option<u32>,
}

/// A sheet that stands upright across the hull, until it is sloped and turned.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct PlateSpec {
    /// Its width and height, along the sheet.
    #[schemars(transform = positive)]
    pub size: [Length; 2],
    /// Its angle from vertical. A positive one leans its top back, and 90° lays it flat.
    pub slope: Option<Angle>,
}

/// Copies of a shape at even steps.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Row {
    /// How many there are, the first included.
    #[schemars(range(min = 1, max = 100))]
    pub count: u32,
    /// From each to the next.
    pub step: Point,
}

fn slope(schema: &mut Schema) {
    let steepest = 89_f64.to_radians();
    within(-steepest, steepest)(schema);
}
