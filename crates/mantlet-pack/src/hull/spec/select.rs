//! The ways to say which triangles are meant.

use glam::DVec3;
use mantlet::mesh::Bounds;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::measure::{Angle, Length};

/// One value, or a list of them.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum OneOrMore<T> {
    /// Just one.
    One(T),
    /// Any of these.
    More(#[schemars(length(max = 1000))] Vec<T>),
}

impl<T> OneOrMore<T> {
    /// The values.
    pub fn as_slice(&self) -> &[T] {
        match self {
            Self::One(one) => std::slice::from_ref(one),
            Self::More(more) => more,
        }
    }
}

/// A name, a region, or a list of both.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Picks {
    /// All of these. An empty list picks nothing.
    List(#[schemars(length(max = 1000))] Vec<Pick>),
    /// An object with its children, or a material. `*` stands for anything.
    Name(String),
    /// The triangles whose centers lie here.
    Region(Region),
}

/// A name or a region.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Pick {
    /// An object with its children, or a material. `*` stands for anything.
    Name(String),
    /// The triangles whose centers lie here.
    Region(Region),
}

impl Picks {
    /// The same as a list.
    pub fn to_vec(&self) -> Vec<Pick> {
        match self {
            Self::List(picks) => picks.clone(),
            Self::Name(name) => vec![Pick::Name(name.clone())],
            Self::Region(region) => vec![Pick::Region(*region)],
        }
    }
}

/// A box in the hull's frame, after a model is scaled and turned. A side left out is open.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Region {
    /// The least y.
    pub above: Option<Length>,
    /// The greatest y.
    pub below: Option<Length>,
    /// The least z.
    pub ahead_of: Option<Length>,
    /// The greatest z.
    pub behind: Option<Length>,
    /// The least x.
    pub left_of: Option<Length>,
    /// The greatest x.
    pub right_of: Option<Length>,
    /// Whether to take connected surfaces whole, by their centers, and not triangle by triangle.
    #[serde(default)]
    pub whole: bool,
}

impl Region {
    /// The box, infinite where it is open.
    pub fn bounds(&self) -> Bounds {
        let corner = |sides: [Option<Length>; 3], open| {
            DVec3::from(sides.map(|side| side.map_or(open, |side| side.0)))
        };
        Bounds {
            min: corner([self.left_of, self.above, self.ahead_of], f64::NEG_INFINITY),
            max: corner([self.right_of, self.below, self.behind], f64::INFINITY),
        }
    }
}

/// The way that a triangle faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Facing {
    Front,
    Back,
    Left,
    Right,
    Roof,
    Floor,
}

impl Facing {
    /// The zone of each, in order.
    pub(crate) const ZONES: [&str; 6] = ["front", "back", "left", "right", "roof", "floor"];

    /// How a triangle with this unit outward normal faces. At 45° to the side it is front or back.
    pub fn of(normal: DVec3, roof_angle: Angle) -> Self {
        Self::by_cosine(normal, libm::cos(roof_angle.0))
    }

    pub(in crate::hull) fn by_cosine(normal: DVec3, roof_cosine: f64) -> Self {
        /// Model files hold f32, so a normal that was drawn on a boundary is this much off.
        const SLACK: f64 = 1e-6;
        if normal.y.abs() + SLACK >= roof_cosine {
            if normal.y > 0.0 { Self::Roof } else { Self::Floor }
        } else if normal.z.abs() + SLACK >= normal.x.abs() {
            if normal.z > 0.0 { Self::Front } else { Self::Back }
        } else if normal.x > 0.0 {
            Self::Left
        } else {
            Self::Right
        }
    }
}
