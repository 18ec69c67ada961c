//! What every kind of unit has, and the one way in which all are put together.

use std::{f64::consts::TAU, sync::Arc};

use mantlet::{
    damage::Anatomy,
    hull::{Hull, HullDef},
    motion::Motion,
    person::PersonDef,
    unit::{SightDef, StationDef, ToolDef, UnitDef},
    weapon::MountDef,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::anatomy::Insides;
use crate::{
    context::Context,
    fault::Failure,
    measure::{Angle, Length, Ratio, not_negative, share, within},
};

#[derive(Deserialize, JsonSchema)]
pub struct Sight {
    /// How far it sees an enemy in the open.
    #[schemars(transform = not_negative)]
    view_range: Length,
    /// The full width of its view, centered on its first gun.
    #[schemars(transform = within(0.0, TAU))]
    view_cone: Angle,
    /// From 0%, seen at an enemy's full view range, to 100%, seen only close by.
    #[schemars(transform = share)]
    camouflage: Ratio,
}

/// What all units need.
pub struct Basics<'a> {
    pub hull: HullDef,
    pub anatomy: Anatomy,
    pub motion: Motion,
    pub mass_kg: f64,
    pub sight: &'a Sight,
    pub insides: &'a Insides,
}

/// What only some have.
#[derive(Default)]
pub struct Outfit {
    pub mounts: Vec<MountDef>,
    pub tools: Vec<Arc<ToolDef>>,
    /// They come before those that its table lists.
    pub stations: Vec<StationDef>,
    pub person: Option<Arc<PersonDef>>,
}

impl Basics<'_> {
    /// The unit, if the engine finds it sound.
    pub fn with(self, outfit: Outfit, context: &Context<'_>) -> Result<UnitDef, Failure> {
        let Self { hull, anatomy, motion, mass_kg, sight, insides } = self;
        let Outfit { mounts, tools, mut stations, person } = outfit;
        stations.extend(insides.stations(context)?);
        let sight = SightDef {
            view_range_m: sight.view_range.0,
            view_cone: sight.view_cone.0,
            camouflage: sight.camouflage.0,
        };
        let (name, hull) = (context.name(), Hull::new(hull)?);
        let unit = UnitDef {
            name,
            hull,
            anatomy,
            stations,
            mounts,
            tools,
            motion,
            mass_kg,
            sight,
            person,
        };
        unit.validate()?;
        Ok(unit)
    }
}
