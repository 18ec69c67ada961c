//! A type of unit.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{StationDef, ToolDef};
use crate::{
    Name,
    character::Sheet,
    damage::Anatomy,
    frame::{Frame, plan},
    hull::Hull,
    invalid::{Invalid, ensure, not_negative, positive},
    motion::Motion,
    person::PersonDef,
    stats::Stat,
    weapon::MountDef,
};

/// A type of unit: a hull of parts, components with HP, and stats. All its units share one.
#[derive(Clone, Debug)]
pub struct UnitDef {
    /// Its name.
    pub name: Name,
    /// Its shape and armor.
    pub hull: Hull,
    /// Its components.
    pub anatomy: Anatomy,
    /// The jobs of its crew.
    pub stations: Vec<StationDef>,
    /// Its guns, one for each of the hull's first swivels.
    pub mounts: Vec<MountDef>,
    /// What its crew can switch on and off.
    pub tools: Vec<Arc<ToolDef>>,
    /// How it moves.
    pub motion: Motion,
    /// In kilograms. It decides who gives way in a collision.
    pub mass_kg: f64,
    /// What it sees.
    pub sight: SightDef,
    /// Its character, tissues and kit, if it is a person.
    pub person: Option<Arc<PersonDef>>,
}

/// How a type of unit sees and is seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SightDef {
    /// How far it sees an enemy in the open, in meters. Suggested: 400.
    pub view_range_m: f64,
    /// The full width of its view, in radians, centered on its first gun. Suggested: 120°.
    pub view_cone: f64,
    /// From 0, seen at the full view range, to 1, seen only close by. Suggested: 0.1.
    pub camouflage: f64,
}

impl UnitDef {
    /// A stat before any modifier, for the gun of index `gun` if each has its own.
    pub fn base(&self, stat: Stat, gun: usize) -> f64 {
        let of_mount = |value: fn(&MountDef) -> f64| self.mounts.get(gun).map_or(0.0, value);
        match stat {
            Stat::ViewRange => self.sight.view_range_m,
            Stat::Camouflage => self.sight.camouflage,
            Stat::Repair => 1.0,
            Stat::SwingSpeed => self.person.is_some().into(),
            Stat::Traverse => of_mount(|mount| mount.traverse),
            Stat::Reload => of_mount(|mount| mount.gun.reload_s),
            Stat::Dispersion => of_mount(|mount| mount.gun.dispersion),
            Stat::AimTime => of_mount(|mount| mount.gun.aim_time_s),
            _ => self.motion.base(stat).unwrap_or(0.0),
        }
    }

    /// The index of the station of this name, and the skill at which `holder` works it.
    pub fn post(&self, station: &str, holder: &Sheet) -> Result<(usize, f64), Invalid> {
        let (name, names) = (Name::new(station), self.stations.iter().map(|known| &known.name));
        let unknown = || Invalid::unknown("station", station, names.clone());
        let index = names.clone().position(|known| *known == name).ok_or_else(unknown)?;
        Ok((index, holder.station_skill(&name)?.into()))
    }

    /// Half its width and half its length without its barrels, in meters.
    pub fn half_size(&self) -> DVec2 {
        0.5 * plan(self.hull.body_bounds().size())
    }

    /// From its foot to its top, without its barrels, in meters.
    pub(crate) fn height_m(&self) -> f64 {
        self.hull.body_bounds().size().y
    }

    /// The frame of its hull when its [foot](Hull::foot) is at `foot`.
    pub fn root(&self, foot: &Frame) -> Frame {
        Frame { origin: foot.point(-self.hull.foot()), basis: foot.basis }
    }

    /// From `point` to the box around its body, in meters, when its foot is at `foot`.
    pub fn gap_m(&self, foot: &Frame, point: DVec3) -> f64 {
        let (bounds, local) = (self.hull.body_bounds(), self.root(foot).local_point(point));
        local.distance(local.clamp(bounds.min, bounds.max))
    }

    /// Checks that its numbers make sense and that its ids and indices refer to something.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.find_fault().map_err(|fault| Invalid::new(format!("unit `{}`: {fault}", self.name)))
    }

    fn find_fault(&self) -> Result<(), Invalid> {
        let Self { hull, anatomy, stations, mounts, motion, mass_kg, sight, .. } = self;
        motion.validate(anatomy)?;
        self.person.iter().try_for_each(|person| person.validate(hull, anatomy))?;
        ensure!(positive([*mass_kg]), "it needs a mass above 0");
        ensure!(
            not_negative([sight.view_range_m, sight.view_cone, sight.camouflage]),
            "its view and camouflage cannot be negative"
        );
        ensure!(mounts.len() <= hull.swivels().len(), "its hull needs a swivel for each gun");
        mounts.iter().try_for_each(MountDef::validate)?;
        let mut housings = mounts.iter().filter_map(|mount| mount.component);
        ensure!(housings.all(|id| anatomy.has(id)), "a gun's component is missing");
        self.tools.iter().try_for_each(|tool| tool.validate(anatomy))?;
        stations.iter().try_for_each(|station| station.validate(anatomy))?;
        anatomy.validate()
    }
}
