//! Weapons on 1–10 scales, by the formulas of anteolsson's role-playing system.

use super::Wielder;

/// A weapon on scales from 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratings {
    /// How heavy it is.
    pub weight: f64,
    /// How well it moves through the air.
    pub shape: f64,
    /// How long it is.
    pub length: f64,
    /// Its center of mass, in tenths of its length.
    pub balance: f64,
    /// Where it is held, in tenths of its length; not beyond `balance`.
    pub grip: f64,
}

/// The constants of the rated formulas, with the values that their author gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RatedRules {
    /// Added to the impact point: 3.
    pub point_offset: f64,
    /// The vigor of a swing before any rating: 10.
    pub vigor: f64,
    /// What each point of weight takes from it: 0.5.
    pub vigor_per_weight: f64,
    /// What each point of shape adds: 0.2.
    pub vigor_per_shape: f64,
    /// Divides the speed: 4.
    pub speed_divisor: f64,
    /// What each point of strength and of skill puts on the lever: 0.25.
    pub lever_per_wielder: f64,
    /// What each point of weight does: 3.
    pub lever_per_weight: f64,
    /// What each point of weight adds to the effective mass: 2.
    pub mass_per_weight: f64,
    /// So many rated joules are a real one: 30.
    pub scale: f64,
    /// A point of length in a fight, in meters.
    pub length_m: f64,
}

impl Ratings {
    /// point = (1d10 + skill)/2 + 3, and at least 1. Above 10 it is drawn at the tip.
    pub fn point(roll: f64, wielder: Wielder, rules: &RatedRules) -> f64 {
        ((roll + wielder.skill) / 2.0 + rules.point_offset).max(1.0)
    }

    /// strength + skill − weight/2 + shape/5 + 10, and at least 0.
    pub fn vigor(&self, wielder: Wielder, rules: &RatedRules) -> f64 {
        let own = self.shape * rules.vigor_per_shape - self.weight * rules.vigor_per_weight;
        (wielder.strength + wielder.skill + own + rules.vigor).max(0.0)
    }

    /// speed = vigor · (point/10 · length)/4, in m/s.
    pub fn speed(&self, point: f64, wielder: Wielder, rules: &RatedRules) -> f64 {
        self.vigor(wielder, rules) * (point / 10.0 * self.length) / rules.speed_divisor
    }

    /// strength/4 + weight·3 + skill/4, and at least 0.
    pub fn heft(&self, wielder: Wielder, rules: &RatedRules) -> f64 {
        let of_wielder = (wielder.strength + wielder.skill) * rules.lever_per_wielder;
        (of_wielder + self.weight * rules.lever_per_weight).max(0.0)
    }

    /// |point − balance|, and at least 1, as the formula would divide by zero at the balance.
    pub fn overhang(&self, point: f64) -> f64 {
        (point - self.balance).abs().max(1.0)
    }

    /// mass = heft · (balance − grip)/overhang + weight·2, in kilograms.
    pub fn mass(&self, point: f64, wielder: Wielder, rules: &RatedRules) -> f64 {
        let lever = (self.balance - self.grip) / self.overhang(point);
        self.heft(wielder, rules) * lever + self.weight * rules.mass_per_weight
    }
}
