//! How a kind of shell meets one plate.

use super::{Burst, Spall};
use crate::Name;

/// Angles this close to a limit are on it, in radians: exactly 70° must not bounce by rounding.
const ANGLE_SLACK: f64 = 1e-9;

/// The rules of a kind of shell, such as `plain`, `ap` or `heat`.
#[derive(Clone, Debug, PartialEq)]
pub struct ShellKind {
    /// Its name.
    pub name: Name,
    /// It bounces above this angle from the normal, in radians; π/2 for never.
    pub bounce_angle: f64,
    /// It turns into the plate by this angle, in radians.
    pub normalization: f64,
    /// What a large caliber does to a thin plate.
    pub overmatch: Option<Overmatch>,
    /// The share of its penetration that it keeps after a bounce.
    pub keeps_after_bounce: f64,
    /// Whether penetration falls with range. A shaped charge's does not.
    pub loses_with_range: bool,
    /// The share of its penetration that it loses over each meter of a gap behind a layer.
    pub gap_loss_per_m: f64,
    /// The share of its damage that it does when it only just gets through. The rest grows with
    /// the penetration left: 0.5 for `plain`, and 1 for always full damage.
    pub least_damage: f64,
    /// What the effective thickness of a screen, a gun or a track is multiplied by.
    pub screen_factor: f64,
    /// The fragments that it throws behind armor.
    pub spall: Option<Spall>,
    /// What makes it high explosive.
    pub charge: Option<Charge>,
}

/// A filling that goes off in the first unit that the shell strikes. Inside the armor, that is the
/// shell's damage. Outside, it is a burst that does, at a distance `d` and behind `t` millimeters,
///
/// ```text
/// share·damage·(1 − d/radius) − loss_per_mm·t
/// ```
///
/// The formula and its constants are those that World of Tanks publishes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Charge {
    /// Suggested: 0.5.
    pub share: f64,
    /// In HP. Suggested: 1.1.
    pub loss_per_mm: f64,
    /// The radius in calibers, for a shell that gives none.
    pub radius_calibers: f64,
}

impl Charge {
    /// That burst, for the [payload](super::Payload) of a shell of this damage.
    pub fn burst(&self, damage_type: Name, damage: f64, radius_m: f64) -> Burst {
        Burst {
            radius_m,
            full_within: 0.0,
            at_edge: 0.0,
            harms: vec![(damage_type, self.share * damage)],
            loss_per_mm: self.loss_per_mm,
            push_n_s: 0.0,
        }
    }
}

/// The two caliber rules, by the ratio of caliber to thickness.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overmatch {
    /// Above this ratio the shell turns further into the plate. Suggested: 2.
    pub turns_above: f64,
    /// Normalization is then multiplied by this × ratio / `turns_above`. Suggested: 1.4.
    pub turn_factor: f64,
    /// Above this ratio it never bounces. Suggested: 3.
    pub no_bounce_above: f64,
}

impl ShellKind {
    /// Whether it bounces off a plate met at `angle` radians from the normal.
    pub fn bounces(&self, caliber_mm: f64, thickness_mm: f64, angle: f64) -> bool {
        let overmatches = |rule: Overmatch| caliber_mm > rule.no_bounce_above * thickness_mm;
        angle > self.bounce_angle + ANGLE_SLACK && !self.overmatch.is_some_and(overmatches)
    }

    /// The millimeters that it must get through: t / cos(angle − normalization).
    pub fn effective_mm(&self, caliber_mm: f64, thickness_mm: f64, angle: f64) -> f64 {
        if thickness_mm == 0.0 {
            return 0.0;
        }
        let ratio = caliber_mm / thickness_mm;
        let turn = match self.overmatch {
            Some(rule) if ratio > rule.turns_above => {
                self.normalization * rule.turn_factor * ratio / rule.turns_above
            }
            _ => self.normalization,
        };
        thickness_mm / libm::cos((angle - turn).max(0.0))
    }
}
