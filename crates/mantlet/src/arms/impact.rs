//! What a blow's collision does to the weapon, the target and the hands.

use super::{ArmsRules, ImpactRules, Law, Piercing, Strike, WeaponDef};
use crate::armor::Outcome;

/// Two masses after a head-on collision, on the scale of the strike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collision {
    /// In m/s; negative if it bounces back.
    pub weapon_speed_m_s: f64,
    /// In m/s.
    pub target_speed_m_s: f64,
    /// In joules.
    pub weapon_energy_j: f64,
    /// In joules.
    pub target_energy_j: f64,
}

impl Collision {
    /// For an effective mass m at speed v and a target M at rest, the elastic speeds are
    /// (m − M)/(m + M)·v and 2m/(m + M)·v. Each side then loses the share `loss` of its energy.
    pub fn new(strike: &Strike, target_kg: f64, loss: f64) -> Self {
        let (mass, kept) = (strike.mass_kg, strike.speed_m_s * (1.0 - loss).sqrt());
        let weapon = (mass - target_kg) / (mass + target_kg) * kept;
        let target = 2.0 * mass / (mass + target_kg) * kept;
        Self {
            weapon_speed_m_s: weapon,
            target_speed_m_s: target,
            weapon_energy_j: 0.5 * mass * weapon * weapon,
            target_energy_j: 0.5 * target_kg * target * target,
        }
    }
}

/// What a blow does to its target's footing.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Knock {
    /// Nothing.
    Stands,
    /// It loses its stroke, and a moment.
    Stumbles,
    /// It goes down.
    Falls,
}

impl Knock {
    /// For a real speed in m/s.
    pub fn of(speed_m_s: f64, rules: &ImpactRules) -> Self {
        match speed_m_s {
            speed if speed >= rules.fall_m_s => Self::Falls,
            speed if speed >= rules.stumble_m_s => Self::Stumbles,
            _ => Self::Stands,
        }
    }
}

/// What a blow does besides cutting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    /// Both sides afterward.
    pub collision: Collision,
    /// Above 1 the weapon breaks, the worse the higher.
    pub weapon_break_factor: f64,
    /// Whether it went deep enough to count as a cut.
    pub is_cut: bool,
    /// The real speed that it gives the target, in m/s; 0 if it gets through or glances.
    pub push_m_s: f64,
    /// The real joules that come back into the hands.
    pub rebound_j: f64,
    /// What that costs them, in HP.
    pub strain_hp: f64,
}

impl Impact {
    /// For a `strike` of `weapon` that did `piercing` to a target of `target_kg`, at this `cosine`
    /// from the normal. Only the part of its speed along the normal pushes and rebounds.
    pub fn new(
        weapon: &WeaponDef,
        strike: &Strike,
        piercing: &Piercing,
        target_kg: f64,
        cosine: f64,
        rules: &ArmsRules,
    ) -> Self {
        let collision = Collision::new(strike, target_kg, rules.impact.loss);
        let scale = strike.scale(rules);
        let broke = piercing.cuts.iter().any(|cut| cut.break_factor > 1.0);
        let deepest = piercing.cuts.iter().map(|cut| cut.depth_mm).fold(0.0, f64::max);
        let is_cut = deepest >= rules.impact.least_cut_mm
            || (piercing.outcome == Outcome::Penetrated && !broke);
        // A real edge that sticks in padding still pushes.
        let sinks_in = is_cut && strike.law == Law::Rated;
        let pushes = piercing.outcome == Outcome::Stopped && !(sinks_in || broke);

        // What went into a wound does not come back, and nor does a weapon that carries on.
        let bounces = collision.weapon_speed_m_s < 0.0 && piercing.outcome != Outcome::Ricochet;
        let stopped = if bounces { piercing.stopped_j / piercing.energy_j } else { 0.0 };
        let rebound_j = stopped * cosine * cosine * collision.weapon_energy_j / scale;
        let excess_j = (rebound_j - rules.wound.harmless_rebound_j).max(0.0);
        Self {
            collision,
            weapon_break_factor: strike.break_factor(weapon.toughness, rules),
            is_cut,
            push_m_s: if pushes { cosine * collision.target_speed_m_s / scale.sqrt() } else { 0.0 },
            rebound_j,
            strain_hp: excess_j * rules.wound.strain_hp_per_j,
        }
    }
}
