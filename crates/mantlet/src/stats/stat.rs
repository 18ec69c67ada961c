//! The stats that the engine acts on.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A number that says how well a unit does something, in SI units and radians.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stat {
    /// On level ground, in m/s.
    TopSpeed,
    /// From rest, in m/s².
    Acceleration,
    /// Of the hull, in rad/s.
    TurnRate,
    /// Of all an airship's engines at full throttle, in newtons.
    Thrust,
    /// The force of an airship's full climb, in newtons.
    Climb,
    /// The force of its full descent, in newtons.
    Descent,
    /// Along its keel, in 1/m.
    LongitudinalDrag,
    /// Against its sideslip, in 1/m.
    LateralDrag,
    /// Against its climb or descent, in 1/m.
    VerticalDrag,
    /// Against its yaw, in 1/rad.
    AngularDrag,
    /// How far an enemy in the open is seen, in meters.
    ViewRange,
    /// From 0, seen at the full view range, to 1, seen only close by.
    Camouflage,
    /// How fast repairs go; 1 is their listed duration.
    Repair,
    /// How fast a gun turns, in rad/s.
    Traverse,
    /// A gun's time between shots, in seconds.
    Reload,
    /// The radius of a gun's aim circle at rest, in radians.
    Dispersion,
    /// The time in which a gun's aim circle shrinks by a factor of e, in seconds.
    AimTime,
    /// How fast a person strikes; 1 when unhurt.
    SwingSpeed,
}

/// How a value is shown to people.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Display {
    /// The unit's symbol; empty for a plain number.
    pub unit: &'static str,
    /// What the engine's value is multiplied by.
    pub scale: f64,
}

impl Display {
    /// A number without a unit.
    pub const PLAIN: Self = Self { unit: "", scale: 1.0 };
}

impl Stat {
    /// Every stat, in the order of declaration.
    pub const ALL: [Self; 18] = [
        Self::TopSpeed,
        Self::Acceleration,
        Self::TurnRate,
        Self::Thrust,
        Self::Climb,
        Self::Descent,
        Self::LongitudinalDrag,
        Self::LateralDrag,
        Self::VerticalDrag,
        Self::AngularDrag,
        Self::ViewRange,
        Self::Camouflage,
        Self::Repair,
        Self::Traverse,
        Self::Reload,
        Self::Dispersion,
        Self::AimTime,
        Self::SwingSpeed,
    ];

    /// Its name in packs and JSON.
    pub fn name(self) -> &'static str {
        self.describe().0
    }

    /// The unit that people read it in.
    pub fn display(self) -> Display {
        let (_, unit, scale) = self.describe();
        Display { unit, scale }
    }

    /// Whether each gun has its own value.
    pub fn is_per_gun(self) -> bool {
        matches!(self, Self::Traverse | Self::Reload | Self::Dispersion | Self::AimTime)
    }

    /// Whether it is one of the four drags.
    pub(crate) fn is_drag(self) -> bool {
        (Self::LongitudinalDrag..=Self::AngularDrag).contains(&self)
    }

    /// The nearest value that means something. NaN, as from 0 times an overflow, is 0.
    pub fn clamp(self, value: f64) -> f64 {
        let most = if self == Self::Camouflage { 1.0 } else { f64::MAX };
        if value > 0.0 { value.min(most) } else { 0.0 }
    }

    fn describe(self) -> (&'static str, &'static str, f64) {
        const DEGREES: f64 = 1f64.to_degrees();
        match self {
            Self::TopSpeed => ("top-speed", "km/h", 3.6),
            Self::Acceleration => ("acceleration", "m/s²", 1.0),
            Self::TurnRate => ("turn-rate", "deg/s", DEGREES),
            Self::Thrust => ("thrust", "kN", 1e-3),
            Self::Climb => ("climb", "kN", 1e-3),
            Self::Descent => ("descent", "kN", 1e-3),
            Self::LongitudinalDrag => ("longitudinal-drag", "/km", 1e3),
            Self::LateralDrag => ("lateral-drag", "/km", 1e3),
            Self::VerticalDrag => ("vertical-drag", "/km", 1e3),
            Self::AngularDrag => ("angular-drag", "/rad", 1.0),
            Self::ViewRange => ("view-range", "m", 1.0),
            Self::Camouflage => ("camouflage", "%", 100.0),
            Self::Repair => ("repair", "%", 100.0),
            Self::Traverse => ("traverse", "deg/s", DEGREES),
            Self::Reload => ("reload", "s", 1.0),
            Self::Dispersion => ("dispersion", "mrad", 1000.0),
            Self::SwingSpeed => ("swing-speed", "%", 100.0),
            Self::AimTime => ("aim-time", "s", 1.0),
        }
    }
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name().replace('-', " "))
    }
}
