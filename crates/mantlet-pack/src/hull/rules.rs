//! What a kind of unit says of all its hulls.

use mantlet::{
    Name,
    hull::{Joint, Role},
};

use super::Facing;
use crate::{
    Fault,
    measure::{Angle, Thickness},
};

/// The parts that a kind of unit has, and how its base thickness is spread over them.
#[derive(Clone, Debug)]
pub struct HullRules {
    /// How many times the base thickness armor is where it faces front.
    pub front_factor: f64,
    /// A triangle whose outward normal is within this angle of vertical is roof or floor.
    pub roof_angle: Angle,
    /// The parts. The first takes whatever no other does.
    pub parts: Vec<PartRules>,
}

/// One part of a kind of unit. The first part has a zone for each facing; any other is one zone.
#[derive(Clone, Debug)]
pub struct PartRules {
    /// Its name, and its zone's.
    pub name: Name,
    /// What moves it.
    pub joint: Joint,
    /// What passing it means.
    pub role: Role,
    /// Its thickness where nothing gives an exact one. Without it, the base thickness applies.
    pub thickness: Option<Thickness>,
    /// How many times the base thickness it is all around, in place of the front factor.
    pub factor: Option<f64>,
    /// Words in an object's name that mark it as this part, if the pack does not say.
    pub hints: &'static [&'static str],
}

impl HullRules {
    /// A tank: `body`, `tracks`, `turret`, `gun` and `shield`. `factor` applies to its front and its turret.
    pub fn tank(factor: f64, roof_angle: Angle, track: Thickness, gun: Thickness) -> Self {
        let part = |name, joint, role, hints| PartRules {
            name: Name::new(name),
            joint,
            role,
            thickness: None,
            factor: None,
            hints,
        };
        let parts = vec![
            part("body", Joint::Fixed, Role::Armor, &[]),
            PartRules {
                thickness: Some(track),
                ..part("tracks", Joint::Fixed, Role::Track, &["track", "tread", "wheel"])
            },
            PartRules {
                factor: Some(factor),
                ..part("turret", Joint::Yaw(0), Role::Armor, &["turret"])
            },
            PartRules {
                thickness: Some(gun),
                ..part("gun", Joint::Pitch(0), Role::Fitting, &["gun", "barrel", "cannon"])
            },
            part("shield", Joint::Pitch(0), Role::Screen, &["shield"]),
        ];
        Self { front_factor: factor, roof_angle, parts }
    }

    /// Parts that never move and are equally thick all around, each with its hints.
    pub fn fixed(parts: &[(&str, &'static [&'static str])]) -> Self {
        let part = |&(name, hints): &(&str, _)| PartRules {
            name: Name::new(name),
            joint: Joint::Fixed,
            role: Role::Armor,
            thickness: None,
            factor: None,
            hints,
        };
        let roof_angle = Angle(std::f64::consts::FRAC_PI_4);
        Self { front_factor: 1.0, roof_angle, parts: parts.iter().map(part).collect() }
    }

    /// The zones that its hulls have unless a pack says otherwise.
    pub(crate) fn zones(&self) -> impl Iterator<Item = &str> {
        Facing::ZONES.into_iter().chain(self.parts[1..].iter().map(|part| part.name.as_str()))
    }

    /// The place of the part called `name`.
    pub(super) fn part(&self, name: &str) -> Result<usize, Fault> {
        let names = || self.parts.iter().map(|part| part.name.as_str());
        names().position(|part| part == name).ok_or_else(|| Fault::unknown("part", name, names()))
    }
}
