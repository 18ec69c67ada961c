//! The keys of `model`.

use std::borrow::Cow;

use glam::DVec3;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use super::Picks;
use crate::{
    field::displaces,
    measure::{Length, positive},
};

// The three ways to give a size rule each other out.
const NOT_LENGTH: &[&str] = &["unit", "scale"];
const NOT_UNIT: &[&str] = &["length", "scale"];
const NOT_SCALE: &[&str] = &["length", "unit"];

/// A model file, and how to take it. It is scaled and turned about its origin, and never moved.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct ModelSpec {
    /// A .glb, .gltf, .obj or .stl file, by its path from this pack file.
    pub file: String,
    /// Scales the model to this length along `forward`, the gun included.
    #[schemars(transform = positive, transform = displaces(NOT_LENGTH))]
    pub length: Option<Length>,
    /// How long one unit of the file is, such as `1 mm` or `1 in`. By default, a meter.
    #[schemars(transform = positive, transform = displaces(NOT_UNIT))]
    pub unit: Option<Length>,
    /// Scales the model by this factor.
    #[schemars(transform = positive, transform = displaces(NOT_SCALE))]
    pub scale: Option<f64>,
    /// The way that the model faces in the file. By default `+z`, or `-y` if `up` is along z.
    pub forward: Option<Axis>,
    /// The way that is up in the file. By default `+y`, or `+z` if `forward` is along y.
    pub up: Option<Axis>,
    /// Whether only the outer skin of each part is armor. A model made for looks needs this.
    #[serde(default)]
    pub skin: bool,
    /// Whether its armor is drawn as closed solids, which are as thick as a shot finds them from entry to exit.
    #[serde(default)]
    pub solid: bool,
    /// What stays in the body, whatever its name or place suggests.
    pub body: Option<Picks>,
    /// What makes the turret. By default, objects with `turret` in their names.
    pub turret: Option<Picks>,
    /// What makes the gun. By default, objects with `gun`, `barrel` or `cannon` in their names.
    pub gun: Option<Picks>,
    /// What makes the gun shield, a screen that moves with the gun. By default, objects with `shield` in their names.
    pub shield: Option<Picks>,
    /// What makes the tracks. By default, objects with `track`, `tread` or `wheel` in their names.
    pub tracks: Option<Picks>,
    /// What makes the balloon. By default, objects with `balloon` or `envelope` in their names.
    pub balloon: Option<Picks>,
    /// What is left out, such as a ground plane or an antenna.
    pub ignore: Option<Picks>,
}

impl ModelSpec {
    /// Those of its keys that pick triangles and are given.
    pub(in crate::hull) fn picks(&self) -> impl Iterator<Item = (&'static str, &Picks)> {
        let keys = [
            ("tracks", &self.tracks),
            ("turret", &self.turret),
            ("gun", &self.gun),
            ("shield", &self.shield),
            ("balloon", &self.balloon),
            ("body", &self.body),
            ("ignore", &self.ignore),
        ];
        keys.into_iter().filter_map(|(key, picks)| Some((key, picks.as_ref()?)))
    }
}

/// A direction along one of the three axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Axis {
    #[serde(rename = "+x", alias = "x")]
    X,
    #[serde(rename = "+y", alias = "y")]
    Y,
    #[serde(rename = "+z", alias = "z")]
    Z,
    #[serde(rename = "-x")]
    NegX,
    #[serde(rename = "-y")]
    NegY,
    #[serde(rename = "-z")]
    NegZ,
}

impl Axis {
    /// Its unit vector.
    pub fn vector(self) -> DVec3 {
        match self {
            Self::X => DVec3::X,
            Self::Y => DVec3::Y,
            Self::Z => DVec3::Z,
            Self::NegX => DVec3::NEG_X,
            Self::NegY => DVec3::NEG_Y,
            Self::NegZ => DVec3::NEG_Z,
        }
    }
}

// By hand, as the derived schema would lack the aliases.
impl JsonSchema for Axis {
    fn schema_name() -> Cow<'static, str> {
        "Axis".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let words = ["+x", "-x", "+y", "-y", "+z", "-z", "x", "y", "z"];
        json_schema!({ "type": "string", "enum": words })
    }
}
