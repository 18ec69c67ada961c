//! `[tank.NAME]`

use mantlet::{unit::UnitDef, weapon::MountDef};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    anatomy::Insides,
    common::{Basics, Outfit, Sight},
    drive::Drive,
    mount::Mount,
};
use crate::{
    Fault,
    context::Context,
    fault::Failure,
    field::{Word, lacks, refers_to},
    hull::{HullRules, HullSpec},
    kind::Table,
    measure::{Angle, Mass, Thickness, not_negative, positive, within},
};

const UNUSED: &[&str] = &["model.balloon"];

/// A vehicle on tracks.
#[derive(Deserialize, JsonSchema)]
#[schemars(transform = lacks(UNUSED))]
pub struct Tank {
    /// It decides who gives way in a collision.
    #[schemars(transform = positive)]
    mass: Mass,
    #[serde(flatten)]
    drive: Drive,
    #[serde(flatten)]
    sight: Sight,

    /// Its gun. Without one it is unarmed. It cannot fire while a component called `gun` is broken.
    #[schemars(transform = refers_to("gun"))]
    gun: Option<Word>,
    /// How that gun turns.
    mount: Mount,

    #[serde(flatten)]
    insides: Insides,
    /// How `armor` is spread over the hull.
    plating: Plating,
    #[serde(flatten)]
    hull: HullSpec,
}

#[derive(Deserialize, JsonSchema)]
struct Plating {
    /// How many times the base thickness the front and the turret are.
    #[schemars(transform = positive)]
    front_and_turret: f64,
    /// A triangle whose outward normal is within this angle of vertical is roof or floor.
    #[schemars(transform = within(0.0, 89f64.to_radians()))]
    roof_angle: Angle,
    /// The thickness of a track, where nothing gives an exact one.
    #[schemars(transform = not_negative)]
    tracks: Thickness,
    /// The thickness of the gun, where nothing gives an exact one.
    #[schemars(transform = not_negative)]
    gun: Thickness,
}

impl Table for Tank {
    const KEY: &'static str = "tank";
    const FAMILY: &'static str = "unit";
    type Def = UnitDef;

    fn faults(&self) -> Vec<Fault> {
        self.insides.faults().into_iter().chain(self.drive.fault()).collect()
    }

    fn build(&self, context: &Context<'_>) -> Result<UnitDef, Failure> {
        let Self { mass, drive, sight, insides, .. } = self;
        let gun = self.gun.as_ref().map(|gun| context.get("gun", gun)).transpose()?;
        let anatomy = insides.anatomy(context)?;
        let mount =
            gun.map(|gun| MountDef { component: anatomy.find("gun"), ..self.mount.carrying(gun) });

        let Plating { front_and_turret, roof_angle, tracks, gun } = self.plating;
        let rules = HullRules::tank(front_and_turret, roof_angle, tracks, gun);
        let hull = self.hull.build_in(&rules, &insides.volumes(), context)?;
        insides.check_zones((&self.hull, &rules, &hull), std::iter::empty())?;

        Basics { hull, anatomy, motion: drive.build(1.0), mass_kg: mass.0, sight, insides }
            .with(Outfit { mounts: Vec::from_iter(mount), ..Outfit::default() }, context)
    }
}
