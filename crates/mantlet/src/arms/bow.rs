//! Bows and arrows: the draw, the launch, and the chance to hit.

use std::f64::consts::{FRAC_PI_4, SQRT_2};

use super::{ArcheryRules, Bite, Law, Strike};
use crate::Name;

/// What all bows of one build share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BowKind {
    /// The stored energy, as a share of peak force × power stroke.
    pub stores: f64,
    /// The virtual mass for each joule stored at full draw, in kg/J: stronger limbs are heavier.
    pub virtual_kg_per_j: f64,
    /// The part of the draw length that stores nothing, in meters.
    pub brace_m: f64,
    /// Multiplies the force that an archer can draw, as a windlass does.
    pub leverage: f64,
    /// Multiplies the spread of its arrows.
    pub spread: f64,
}

/// A bow or a crossbow.
#[derive(Clone, Debug, PartialEq)]
pub struct BowDef {
    /// Its name.
    pub name: Name,
    /// Its build.
    pub kind: BowKind,
    /// The skill that shoots it.
    pub skill: Name,
    /// The peak force of a full draw, in newtons.
    pub draw_weight_n: f64,
    /// In meters; more than the brace height.
    pub draw_length_m: f64,
    /// The time between shots, in seconds.
    pub reload_s: f64,
    /// The name of the arrow that it shoots unless told otherwise.
    pub arrow: Name,
}

/// An arrow or a bolt.
#[derive(Clone, Debug, PartialEq)]
pub struct ArrowDef {
    /// Its name.
    pub name: Name,
    /// In kilograms.
    pub mass_kg: f64,
    /// Of the shaft, in millimeters.
    pub diameter_mm: f64,
    /// On the area of the shaft; the vanes make it far more than a bullet's.
    pub drag_coefficient: f64,
    /// Its head.
    pub head: Bite,
}

impl ArrowDef {
    /// Its C in the [law of motion](crate::drag), in 1/m: ρ·Cd·A/m.
    pub fn drag(&self, air_density_kg_m3: f64) -> f64 {
        let area_m2 = FRAC_PI_4 * self.diameter_mm * self.diameter_mm * 1e-6;
        air_density_kg_m3 * self.drag_coefficient * area_m2 / self.mass_kg
    }

    /// As it arrives at this speed.
    pub fn strike(&self, speed_m_s: f64) -> Strike {
        Strike { bite: self.head, mass_kg: self.mass_kg, speed_m_s, law: Law::Measured }
    }
}

/// Who shoots.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Archer {
    /// From −10 to 10. With none, any bow is drawn fully.
    pub strength: Option<f64>,
    /// From −10 to 10.
    pub skill: f64,
}

/// A bow as one archer draws it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Draw {
    /// The share of the power stroke that they reach.
    pub share: f64,
    /// In the limbs, in joules.
    pub stored_j: f64,
    /// The mass of limbs and string that must be sped up with the arrow, K, in kilograms.
    pub virtual_kg: f64,
    /// The standard deviation of an arrow's direction, each way, in radians.
    pub spread: f64,
}

impl BowDef {
    /// The force grows with the draw, so someone who can pull a share of it reaches that share of
    /// the stroke, and stores its square.
    pub fn draw(&self, archer: Archer, rules: &ArcheryRules) -> Draw {
        let kind = &self.kind;
        let full_j = kind.stores * self.draw_weight_n * (self.draw_length_m - kind.brace_m);
        let can_n = |strength| kind.leverage * rules.draw_n * libm::exp2(strength / rules.doubling);
        let load = archer.strength.map_or(1.0, |it| (self.draw_weight_n / can_n(it)).max(1.0));
        let skilled = (1.0 + rules.spread_per_skill * archer.skill).max(0.0);
        Draw {
            share: load.recip(),
            stored_j: full_j / (load * load),
            virtual_kg: kind.virtual_kg_per_j * full_j,
            spread: rules.spread * kind.spread * skilled * (1.0 + rules.shake * (load - 1.0)),
        }
    }
}

impl Draw {
    /// v = √(2E/(m + K)), in m/s (P. Klopsteg, 1943).
    pub fn speed(&self, arrow_kg: f64) -> f64 {
        (2.0 * self.stored_j / (arrow_kg + self.virtual_kg)).sqrt()
    }

    /// The chance in percent of hitting a standing person at a range that the arrow reaches.
    ///
    /// A normal miss of deviation σ stays within a width w with the chance erf(w/(2√2·σ)).
    pub fn attack_rating(&self, range_m: f64, rules: &ArcheryRules) -> f64 {
        let within = |size_m: f64| libm::erf(size_m / (2.0 * SQRT_2 * self.spread * range_m));
        100.0 * within(rules.mark_m[0]) * within(rules.mark_m[1])
    }
}
