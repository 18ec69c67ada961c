//! Weapons as rigid bodies, from their real mass, length, balance and inertia.

use super::{Stroke, Wielder};

/// A weapon as a tape and a scale find it. Places are in meters from the butt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measures {
    /// In kilograms.
    pub mass_kg: f64,
    /// From butt to tip.
    pub length_m: f64,
    /// The length of the blade or head, which ends at the tip.
    pub blade_m: f64,
    /// Its center of mass.
    pub balance_m: f64,
    /// Its radius of gyration about that, k.
    pub gyration_m: f64,
    /// The middle of the grip.
    pub grip_m: f64,
    /// Whether it takes both hands.
    pub two_handed: bool,
}

/// How people swing and thrust.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SwingRules {
    /// A swing turns about a point this far behind the grip, in meters.
    pub pivot_m: f64,
    /// An average person turns `inertia_kg_m2` about that point at this rate, in rad/s.
    pub turn_rate: f64,
    /// In kg·m².
    pub inertia_kg_m2: f64,
    /// Speed goes as inertia to this power: −0.27 (Cross and Bower, 2006).
    pub exponent: f64,
    /// The mass that each arm puts behind a thrust, in kilograms.
    pub arm_kg: f64,
    /// The speed of an empty hand in an underarm thrust, in m/s.
    pub thrust_m_s: f64,
    /// And in an overarm stab.
    pub stab_m_s: f64,
    /// Multiplies the speed with both hands.
    pub two_hands: f64,
    /// The share of speed that each point of Strength adds.
    pub per_strength: f64,
    /// And each point of skill.
    pub per_skill: f64,
    /// At skill 0 a roll of 1 or 10 lands this share of the length from the sweet spot.
    pub stray: f64,
    /// The share of that which each point of skill adds; it is negative.
    pub stray_per_skill: f64,
    /// A roll of 1 takes this share from a thrust's speed, and a 10 adds it.
    pub thrust_luck: f64,
}

impl Measures {
    /// About the pivot of a swing, in kg·m²: m·(k² + r²), with r from the pivot to the balance.
    pub fn inertia(&self, rules: &SwingRules) -> f64 {
        let r = self.radius(self.balance_m, rules);
        self.mass_kg * (self.gyration_m * self.gyration_m + r * r)
    }

    /// From the pivot of a swing to a place, in meters.
    pub fn radius(&self, place_m: f64, rules: &SwingRules) -> f64 {
        (place_m - self.grip_m + rules.pivot_m).max(0.0)
    }

    /// The mass that a target feels at a place d from the balance: m/(1 + d²/k²).
    pub fn effective_mass(&self, place_m: f64) -> f64 {
        let ratio = (place_m - self.balance_m) / self.gyration_m;
        self.mass_kg / (1.0 + ratio * ratio)
    }

    /// The place on the blade that delivers the most. At the center of percussion, k²/r beyond the
    /// balance, that is all of the swing's energy.
    pub fn sweet_spot(&self, rules: &SwingRules) -> f64 {
        let beyond = self.gyration_m * self.gyration_m / self.radius(self.balance_m, rules);
        self.on_blade(self.balance_m + beyond)
    }

    /// The nearest place on the blade or head.
    pub(crate) fn on_blade(&self, place_m: f64) -> f64 {
        place_m.max(self.length_m - self.blade_m).min(self.length_m)
    }

    /// The mass behind a thrust, in kilograms.
    pub fn thrust_mass(&self, rules: &SwingRules) -> f64 {
        self.mass_kg + rules.arm_kg * if self.two_handed { 2.0 } else { 1.0 }
    }

    /// A stroke's speed as a share of the reference: (inertia/reference)^exponent, by the wielder.
    pub fn pace(&self, stroke: Stroke, wielder: Wielder, rules: &SwingRules) -> f64 {
        let load = match stroke {
            Stroke::Cut => self.inertia(rules) / rules.inertia_kg_m2,
            Stroke::Thrust | Stroke::Stab => self.thrust_mass(rules) / rules.arm_kg,
        };
        let effort = 1.0 + wielder.strength * rules.per_strength + wielder.skill * rules.per_skill;
        let hands = if self.two_handed { rules.two_hands } else { 1.0 };
        libm::pow(load, rules.exponent) * effort.max(0.0) * hands
    }

    /// The effective mass in kilograms and the speed in m/s of a cut that lands at a place.
    pub fn cut_at(&self, place_m: f64, wielder: Wielder, rules: &SwingRules) -> (f64, f64) {
        let turn_rate = rules.turn_rate * self.pace(Stroke::Cut, wielder, rules);
        (self.effective_mass(place_m), turn_rate * self.radius(place_m, rules))
    }
}
