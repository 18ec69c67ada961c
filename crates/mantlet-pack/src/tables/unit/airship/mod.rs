//! `[airship.NAME]`

mod fitting;
mod flight;

use std::{collections::BTreeSet, f64::consts::PI, sync::Arc};

pub use fitting::{Engine, GunMount};
use mantlet::{
    Name,
    damage::{Anatomy, ComponentId, Guard},
    frame::wrap,
    hull::{Joint, Swivel},
    motion::{EngineDef, Motion},
    unit::UnitDef,
    weapon::MountDef,
};
use schemars::JsonSchema;
use serde::Deserialize;

use self::{fitting::Fitting, flight::Flight};
use super::{
    anatomy::Insides,
    common::{Basics, Outfit, Sight},
    mount::Mount,
};
use crate::{
    Fault,
    context::Context,
    fault::Failure,
    field::{Entries, Word, lacks, refers_to},
    hull::{HullRules, HullSpec},
    kind::Table,
    measure::{Angle, Point, positive, vector, within},
};

const BALLOON: &str = "balloon";
const UNUSED: &[&str] = &["pivots", "model.turret", "model.gun", "model.shield", "model.tracks"];

/// A ship under a balloon. Its hull has the parts `deck` and `balloon`, with its center of mass at the origin.
#[derive(Deserialize, JsonSchema)]
#[schemars(transform = lacks(UNUSED))]
pub struct Airship {
    #[serde(flatten)]
    flight: Flight,
    /// Each is also a component, a part and a zone of its name. Together they are `engines`.
    engines: Entries<Word, EnginePlace>,
    /// Each is also a component, a part and a zone of its name. Together they are `guns`.
    #[serde(default)]
    guns: Entries<Word, GunPlace>,
    /// What its pilot can use.
    #[schemars(length(max = 64), transform = refers_to("tool"))]
    tools: Vec<Word>,
    #[serde(flatten)]
    sight: Sight,
    #[serde(flatten)]
    insides: Insides,
    #[serde(flatten)]
    hull: HullSpec,
}

#[derive(Deserialize, JsonSchema)]
struct EnginePlace {
    /// Its type.
    #[schemars(transform = refers_to("engine"))]
    engine: Word,
    /// Its part of the thrust. The shares need not add up to 1.
    #[schemars(transform = positive)]
    share: f64,
    /// From the center of mass: to the left, up and forward. Off the center line, it also steers.
    at: Point,
}

#[derive(Deserialize, JsonSchema)]
struct GunPlace {
    /// The gun.
    #[schemars(transform = refers_to("gun"))]
    gun: Word,
    /// What carries it.
    #[schemars(transform = refers_to("mount"))]
    mount: Word,
    /// Its pivot: to the left, up and forward.
    at: Point,
    /// How far its mount is turned to the right.
    #[serde(default)]
    #[schemars(transform = within(-PI, PI))]
    facing: Angle,
}

impl Table for Airship {
    const KEY: &'static str = "airship";
    const FAMILY: &'static str = "unit";
    type Def = UnitDef;

    fn faults(&self) -> Vec<Fault> {
        let mut faults = self.flight.faults();
        if self.engines.iter().all(|(_, engine)| engine.at[0].0 == 0.0) {
            faults.push(
                Fault::new("an airship turns by an engine off its center line")
                    .fix("give one an x")
                    .at("engines"),
            );
        }
        let mut names: BTreeSet<&str> = self.insides.component_names().collect();
        let fitted = self
            .engines
            .names()
            .map(|it| ("engines", it))
            .chain(self.guns.names().map(|it| ("guns", it)));
        for (key, name) in fitted.filter(|&(_, name)| !names.insert(name)) {
            faults.push(
                Fault::new(format!("another component is called `{name}`"))
                    .fix("rename one")
                    .under(&[key, name]),
            );
        }
        faults.extend(self.insides.faults_among(&names));
        faults
    }

    fn build(&self, context: &Context<'_>) -> Result<UnitDef, Failure> {
        let rules = HullRules::fixed(&[("deck", &[]), (BALLOON, &["balloon", "envelope"])]);
        let mut hull = self.hull.build_in(&rules, &self.insides.volumes(), context)?;
        let mut insides = self.insides.clone();

        let mut engines = Vec::new();
        for (name, place) in self.engines.iter() {
            let (fitting, offset): (Arc<Fitting>, _) =
                (context.get("engine", &place.engine)?, vector(place.at));
            context.spend(&["engines", name, "engine"], fitting.triangles())?;
            fitting.fit(&mut hull, name, offset, Joint::Fixed);
            engines.push(EngineDef {
                component: insides.add(name, &fitting.component),
                share: place.share,
                offset,
            });
        }
        let mut mounts = Vec::new();
        for (name, place) in self.guns.iter() {
            let (fitting, mount) = &*context.get::<(Fitting, Mount)>("mount", &place.mount)?;
            let (pivot, carried) =
                (vector(place.at), mount.carrying(context.get("gun", &place.gun)?));
            context.spend(&["guns", name, "mount"], fitting.triangles())?;
            fitting.fit(&mut hull, name, pivot, Joint::Pitch(mounts.len()));
            hull.swivels.push(Swivel { yaw_pivot: pivot, pitch_pivot: pivot });
            let component = Some(insides.add(name, &fitting.component));
            mounts.push(MountDef {
                facing: wrap(carried.facing + place.facing.0),
                component,
                ..carried
            });
        }

        let faults = insides.faults();
        if !faults.is_empty() {
            return Err(faults.into());
        }
        let fitted = self.engines.names().chain(self.guns.names());
        insides.check_zones((&self.hull, &rules, &hull), fitted)?;

        let mut anatomy = insides.anatomy(context)?;
        engines.iter().for_each(|engine| enroll(&mut anatomy, engine.component, "engines", None));
        for (gun, id) in mounts.iter().filter_map(|mount| mount.component).enumerate() {
            enroll(&mut anatomy, id, "guns", Some(gun));
        }
        let no_balloon =
            || Fault::new("an airship needs a component called `balloon`").at("components");
        let balloon = anatomy.find(BALLOON).ok_or_else(no_balloon)?;

        let motion = Motion::Airship(self.flight.build(engines, balloon)?);
        let (mass_kg, tools) = (self.flight.mass.0, context.all("tool", &self.tools)?);
        Basics { hull, anatomy, motion, mass_kg, sight: &self.sight, insides: &insides }
            .with(Outfit { mounts, tools, ..Outfit::default() }, context)
    }
}

/// Puts a fitting in its `group` and behind its own zone. If it is a `gun`'s, it hampers only that.
fn enroll(anatomy: &mut Anatomy, id: ComponentId, group: &str, gun: Option<usize>) {
    let component = &mut anatomy.components[id.index()];
    component.group = Some(Name::new(group));
    component.effects.iter_mut().filter(|it| it.stat.is_per_gun()).for_each(|it| it.gun = gun);
    anatomy.guards.push(Guard { zone: component.name.clone(), component: id });
}
