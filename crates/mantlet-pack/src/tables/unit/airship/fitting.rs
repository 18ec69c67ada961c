//! `[engine.NAME]` and `[mount.NAME]`: components with a shape, which many ships share.

use glam::DVec3;
use mantlet::{
    Name,
    hull::{Face, HullDef, Joint, PartDef, Plate},
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    context::Context,
    fault::Failure,
    field::lacks,
    hull::{HullRules, HullSpec},
    kind::Table,
    tables::unit::{anatomy::Component, mount::Mount},
};

/// A fitting is one part and one zone, which is hit by its own shape.
const UNUSED: &[&str] = &[
    "volumes",
    "pivots",
    "model.body",
    "model.turret",
    "model.gun",
    "model.shield",
    "model.tracks",
    "model.balloon",
    "shapes.part",
    "shapes.zone",
    "plates.part",
    "plates.zone",
];

/// A type of airship engine. Its hull is drawn about its own middle.
#[derive(Deserialize, JsonSchema)]
#[schemars(transform = lacks(UNUSED))]
pub struct Engine {
    #[serde(flatten)]
    component: Component,
    #[serde(flatten)]
    hull: HullSpec,
}

/// What carries a gun on an airship. Its hull is drawn about its pivot, pointing along +Z.
#[derive(Deserialize, JsonSchema)]
#[schemars(transform = lacks(UNUSED))]
pub struct GunMount {
    #[serde(flatten)]
    mount: Mount,
    #[serde(flatten)]
    component: Component,
    #[serde(flatten)]
    hull: HullSpec,
}

/// A component and its shape.
pub struct Fitting {
    pub component: Component,
    parts: Vec<PartDef>,
}

impl Table for Engine {
    const KEY: &'static str = "engine";
    type Def = Fitting;

    fn build(&self, context: &Context<'_>) -> Result<Fitting, Failure> {
        Fitting::new(&self.component, &self.hull, context)
    }
}

impl Table for GunMount {
    const KEY: &'static str = "mount";
    type Def = (Fitting, Mount);

    fn build(&self, context: &Context<'_>) -> Result<Self::Def, Failure> {
        Ok((Fitting::new(&self.component, &self.hull, context)?, self.mount))
    }
}

impl Fitting {
    fn new(component: &Component, hull: &HullSpec, context: &Context<'_>) -> Result<Self, Failure> {
        let rules = HullRules::fixed(&[("body", &[])]);
        let def = hull.build_in(&rules, &[], context)?;
        Ok(Self { component: component.clone(), parts: def.parts })
    }

    pub fn triangles(&self) -> u64 {
        self.parts.iter().map(|part| part.faces.len() as u64).sum()
    }

    /// Adds its shape to `hull` at `offset`, as a part and a zone called `name`.
    pub fn fit(&self, hull: &mut HullDef, name: &Name, offset: DVec3, joint: Joint) {
        let faces = hull.parts.iter().flat_map(|part| &part.faces);
        let first = faces.map(|face| face.number + 1).max().unwrap_or(0);
        let named =
            |plate: &Plate| Plate { piece: name.clone(), zone: name.clone(), ..plate.clone() };
        hull.parts.extend(self.parts.iter().map(|part| {
            PartDef {
                name: name.clone(),
                joint,
                skin: part.skin,
                volumes: Vec::new(),
                vertices: part.vertices.iter().map(|&vertex| vertex + offset).collect(),
                faces: part
                    .faces
                    .iter()
                    .map(|&face| Face { number: first + face.number, ..face })
                    .collect(),
                plates: part.plates.iter().map(named).collect(),
            }
        }));
    }
}
