//! `[engine.NAME]` and `[mount.NAME]`: components with a shape, which many ships share.

use glam::DVec3;
use mantlet::{
    Name,
    hull::{Face, HullDef, Joint, PartDef, Plate},
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Fault,
    fault::Failure,
    hull::{HullRules, HullSpec},
    kind::Table,
    pack::Context,
    tables::unit::{anatomy::Component, mount::Mount},
};

/// A type of airship engine. Its hull is drawn about its own middle.
#[derive(Deserialize, JsonSchema)]
pub struct Engine {
    #[serde(flatten)]
    component: Component,
    #[serde(flatten)]
    hull: HullSpec,
}

/// What carries a gun on an airship. Its hull is drawn about its pivot, pointing along +Z.
#[derive(Deserialize, JsonSchema)]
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
        if component.has_volumes() {
            let fault = Fault::new("an engine or a mount is hit by its own shape");
            return Err(fault.fix("remove `volumes`").at("volumes").into());
        }
        let rules = HullRules::fixed(&[("body", &[])]);
        let def = hull.build_in(&rules, &[], context)?;
        Ok(Self { component: component.clone(), parts: def.parts })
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
