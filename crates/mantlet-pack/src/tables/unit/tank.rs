//! `[tank.NAME]`

use std::collections::BTreeSet;

use mantlet::{
    hull::Hull,
    motion::{Motion, TrackedDef},
    unit::UnitDef,
    weapon::MountDef,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{anatomy::Insides, mount::Mount, sight::Sight};
use crate::{
    Fault,
    fault::Failure,
    field::{Word, refers_to},
    hull::{Facing, HullRules, HullSpec},
    kind::Table,
    measure::{
        Acceleration, Angle, Mass, Ratio, Speed, Thickness, TurnRate, not_negative, positive,
        share, within,
    },
    pack::Context,
};

/// A vehicle on tracks.
#[derive(Deserialize, JsonSchema)]
pub struct Tank {
    /// It decides who gives way in a collision.
    #[schemars(transform = positive)]
    mass: Mass,
    /// On level ground.
    #[schemars(transform = not_negative)]
    top_speed: Speed,
    /// Its top speed in reverse, as a share of that.
    #[schemars(transform = share)]
    reverse: Ratio,
    /// From rest.
    #[schemars(transform = not_negative)]
    acceleration: Acceleration,
    /// How hard it brakes.
    #[schemars(transform = positive)]
    braking: Acceleration,
    /// Of its hull.
    #[schemars(transform = not_negative)]
    turn_rate: TurnRate,
    /// The steepest ground that it climbs.
    #[schemars(transform = within(1f64.to_radians(), 89f64.to_radians()))]
    max_slope: Angle,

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

impl Tank {
    fn hull(&self, context: &Context<'_>) -> Result<Hull, Failure> {
        let Plating { front_and_turret, roof_angle, tracks, gun } = self.plating;
        let rules = HullRules::tank(front_and_turret, roof_angle, tracks, gun);
        let def = self.hull.build_in(&rules, &self.insides.volumes(), context)?;

        // A usual zone that this hull happens to lack, as one without a turret does, is no mistake.
        let usual =
            Facing::ZONES.into_iter().chain(rules.parts[1..].iter().map(|part| part.name.as_str()));
        let own = def.parts.iter().flat_map(|part| &part.plates).map(|plate| plate.zone.as_str());
        let mut faults =
            self.hull.unknown_zones(&usual.clone().chain(self.insides.zones()).collect());
        faults.extend(self.insides.unknown_zones(&usual.chain(own).collect::<BTreeSet<_>>()));
        if faults.is_empty() {
            Ok(Hull::new(def).map_err(Fault::from)?)
        } else {
            Err(faults.into())
        }
    }
}

impl Table for Tank {
    const KEY: &'static str = "tank";
    const FAMILY: &'static str = "unit";
    type Def = UnitDef;

    fn faults(&self) -> Vec<Fault> {
        self.insides.faults()
    }

    fn build(&self, context: &Context<'_>) -> Result<UnitDef, Failure> {
        let gun = self.gun.as_ref().map(|gun| context.get("gun", gun)).transpose()?;
        let anatomy = self.insides.anatomy(context)?;
        let mount =
            gun.map(|gun| MountDef { component: anatomy.find("gun"), ..self.mount.carrying(gun) });
        let unit = UnitDef {
            name: context.name(),
            hull: self.hull(context)?,
            anatomy,
            stations: self.insides.stations(context)?,
            mounts: mount.into_iter().collect(),
            motion: Motion::Tracked(TrackedDef {
                top_speed_m_s: self.top_speed.0,
                reverse_share: self.reverse.0,
                acceleration_m_s2: self.acceleration.0,
                braking_m_s2: self.braking.0,
                turn_rate: self.turn_rate.0,
                max_grade: libm::tan(self.max_slope.0),
            }),
            mass_kg: self.mass.0,
            sight: self.sight.build(),
            person: None,
            tools: Vec::new(),
        };
        unit.validate().map_err(Fault::from)?;
        Ok(unit)
    }
}
