//! A shot, and the account of what it met.

use mantlet::{
    DVec3, Name, Rules,
    armor::{self, Luck, Outcome, ShellDef, Wear},
    check,
    hull::Hull,
    mesh::Ray,
    sketch,
};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::value::Result;

/// How far a path is drawn past its last hit, or without one, in meters.
const ONWARD_M: f64 = 100.0;

/// A shell on the last, straight stretch of its way.
#[derive(Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Shot {
    /// The name of what flies.
    pub shell: Name,
    /// From where and which way, in the world.
    pub ray: Ray,
    /// How far it has flown when it is at the ray's origin, in meters. Without it, 0.
    #[tsify(optional)]
    pub flown_m: Option<f64>,
    /// Its speed there, in m/s. Without it, what drag has left of its muzzle speed.
    #[tsify(optional)]
    pub speed_m_s: Option<f64>,
    /// Without it, the shell is nominal.
    #[tsify(optional)]
    pub luck: Option<Luck>,
    /// Without it, the shell has hit nothing before.
    #[tsify(optional)]
    pub wear: Option<Wear>,
}

/// Everything that one shot met on one hull.
#[derive(Serialize, Tsify)]
pub struct Passage {
    /// How it ended.
    outcome: Outcome,
    /// The layers, in order, the far wall too.
    hits: Vec<Hit>,
    /// The shell as it flies on, if it does. Shoot this at what is behind.
    #[tsify(optional)]
    onward: Option<Shot>,
    /// The way of the shell and of its fragments, for debug drawing.
    path: Vec<Segment>,
}

/// One layer that a shot met, with every number that decided the result.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Hit {
    /// What happened; never a miss.
    result: Outcome,
    /// Such as "turret".
    part: Name,
    /// Such as "front".
    zone: Name,
    /// Whether the shell was on its way in.
    entering: bool,
    /// In the world.
    point: DVec3,
    /// On the side that the shell came from.
    normal: DVec3,
    /// From the muzzle, along the shell's path, in meters.
    distance_m: f64,
    /// From the normal, in radians.
    angle: f64,
    /// The layer's actual thickness, in millimeters.
    thickness_mm: f64,
    /// What it counts as at this angle and in its material, in millimeters of armor steel.
    effective_mm: f64,
    /// What the shell had left on arrival, in millimeters.
    penetration_mm: f64,
    /// The HP that the shell can take behind this layer.
    damage: f64,
}

/// A straight stretch of a shot's path.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Segment {
    from: DVec3,
    to: DVec3,
    /// What happened at its end.
    result: Outcome,
    /// Whether a fragment flew it, and not the shell.
    is_fragment: bool,
}

impl Shot {
    pub fn checked<'a>(&self, shell: &'a ShellDef, rules: &Rules) -> Result<armor::Shot<'a>> {
        let nominal = armor::Shot::new(shell, self.ray, rules.air.density_kg_m3);
        let flown_m = self.flown_m.unwrap_or(nominal.flown_m);
        let coasted = || mantlet::drag::coast(nominal.speed_m_s, nominal.drag, flown_m);
        Ok(check::shot(armor::Shot {
            flown_m,
            speed_m_s: self.speed_m_s.unwrap_or_else(coasted),
            luck: self.luck.unwrap_or(nominal.luck),
            wear: self.wear.unwrap_or(nominal.wear),
            ..nominal
        })?)
    }
}

impl From<armor::Shot<'_>> for Shot {
    fn from(shot: armor::Shot) -> Self {
        Self {
            shell: shot.shell.name.clone(),
            ray: shot.ray,
            flown_m: Some(shot.flown_m),
            speed_m_s: Some(shot.speed_m_s),
            luck: Some(shot.luck),
            wear: Some(shot.wear),
        }
    }
}

impl Passage {
    pub fn new(shot: &armor::Shot, passage: &armor::Passage, hull: &Hull) -> Self {
        let hit =
            |it: &armor::Hit| Hit::new(it, hull.part(it.spot).name(), &hull.plate(it.spot).zone);
        let segment = |sketch::Segment { from, to, result, is_fragment }| Segment {
            from,
            to,
            result,
            is_fragment,
        };
        Self {
            outcome: passage.outcome,
            hits: passage.hits.iter().map(hit).collect(),
            onward: shot.after(passage).map(Into::into),
            path: sketch::shot_path(shot.ray, passage, ONWARD_M).map(segment).collect(),
        }
    }
}

impl Hit {
    pub fn new(hit: &armor::Hit, part: &Name, zone: &Name) -> Self {
        let armor::Hit { result, entering, point, normal, distance_m, damage, .. } = *hit;
        let armor::Hit { thickness_mm, effective_mm, penetration_mm, .. } = *hit;
        let (part, zone) = (part.clone(), zone.clone());
        Self {
            result,
            part,
            zone,
            entering,
            point,
            normal,
            distance_m,
            angle: hit.angle(),
            thickness_mm,
            effective_mm,
            penetration_mm,
            damage,
        }
    }
}
