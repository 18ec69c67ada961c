//! The keys that describe a hull. Their comments are the schema's.

mod model;
mod select;
mod shape;
mod volume;

pub use model::{Axis, ModelSpec};
use schemars::JsonSchema;
pub use select::{Facing, OneOrMore, Pick, Picks, Region};
use serde::Deserialize;
pub use shape::{
    BoxSpec, CylinderSpec, EllipsoidSpec, PlateSpec, PrismSpec, ProfileSpec, Row, ShapeSpec,
};
pub use volume::VolumeSpec;

use crate::{
    field::{Word, displaces, refers_to},
    measure::{Point, Thickness, not_negative, positive},
};

const MODEL: &[&str] = &["model"];
const SHAPES: &[&str] = &["shapes"];

/// The keys of a unit that describe its hull.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct HullSpec {
    /// The hull as a glTF, GLB, OBJ or STL file.
    #[schemars(transform = displaces(SHAPES))]
    pub model: Option<ModelSpec>,
    /// The hull as boxes, profiles, prisms, cylinders, ellipsoids and plates.
    #[schemars(transform = displaces(MODEL), length(max = 1000))]
    pub shapes: Vec<ShapeSpec>,
    /// The base thickness, wherever nothing gives an exact one. Front and turret get a multiple.
    #[schemars(transform = positive)]
    pub armor: Option<Thickness>,
    /// What it is made of, wherever no shape or rule says otherwise. Without it, armor steel.
    #[schemars(transform = refers_to("material"))]
    pub material: Option<Word>,
    /// Exact thicknesses, materials, zones and screens. Where several rules set one thing, the last holds.
    #[schemars(length(max = 1000))]
    pub plates: Vec<PlateRule>,
    /// What the turret and gun turn about, where the geometry misleads.
    pub pivots: Pivots,
}

impl HullSpec {
    /// Whether any of its regions takes connected surfaces whole.
    pub(super) fn takes_islands(&self) -> bool {
        let picks = self.model.iter().flat_map(ModelSpec::picks).flat_map(|(_, it)| it.to_vec());
        let picked = picks.filter_map(|it| if let Pick::Region(it) = it { Some(it) } else { None });
        self.plates.iter().filter_map(|rule| rule.region).chain(picked).any(|region| region.whole)
    }
}

/// Sets the armor of the triangles that meet all of its `name`, `part`, `facing` and `region`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PlateRule {
    /// Only these objects (with their children), materials or shapes. `*` stands for anything.
    pub name: Option<OneOrMore<String>>,
    /// Only this part, such as `turret`.
    pub part: Option<Word>,
    /// Only triangles that face one of these ways.
    pub facing: Option<OneOrMore<Facing>>,
    /// Only triangles whose centers lie here.
    pub region: Option<Region>,
    /// Their exact thickness.
    #[schemars(transform = not_negative)]
    pub thickness: Option<Thickness>,
    /// What they are made of.
    #[schemars(transform = refers_to("material"))]
    pub material: Option<Word>,
    /// Their zone, which decides the component that a penetration damages.
    pub zone: Option<Word>,
    /// Whether they are a screen, which costs a shell penetration and takes no damage.
    pub spaced: Option<bool>,
    /// Whether they enclose solid armor, as thick as a shot finds it from entry to exit.
    pub solid: Option<bool>,
}

/// Points in the hull's frame, after a model is scaled and turned.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Pivots {
    /// A point on the turret's axis. By default, the middle of its base.
    pub turret: Option<Point>,
    /// The point on the bore that the gun elevates about. By default, its rear end.
    pub gun: Option<Point>,
}
