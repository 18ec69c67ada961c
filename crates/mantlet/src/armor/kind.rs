//! How a kind of shell meets one plate.

use std::{
    f64::consts::{FRAC_PI_2, PI},
    hint::select_unpredictable,
};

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

/// A kind's angles, as the rules below need them. Those work on the cosine of the angle from a
/// plate's normal, which is what a ray gives.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Angles {
    bounce_cosine: f64,
    /// Its sine and cosine.
    normalization: (f64, f64),
}

impl Angles {
    pub fn new(bounce_angle: f64, normalization: f64) -> Self {
        let bounce_cosine = libm::cos((bounce_angle + ANGLE_SLACK).min(PI));
        Self { bounce_cosine, normalization: turning(normalization) }
    }
}

impl ShellKind {
    /// Whether it bounces off a plate.
    #[inline(always)]
    pub(super) fn bounces(
        &self,
        angles: &Angles,
        caliber_mm: f64,
        thickness_mm: f64,
        cosine: f64,
    ) -> bool {
        let overmatches = caliber_mm > self.caliber_rules().no_bounce_above * thickness_mm;
        (cosine < angles.bounce_cosine) & !overmatches
    }

    /// The millimeters that it must get through: t / cos(angle − normalization), where
    /// cos(a − n) = cos a·cos n + sin a·sin n. It turns no further than to head-on.
    #[inline(always)]
    pub(super) fn effective_mm(
        &self,
        angles: &Angles,
        caliber_mm: f64,
        thickness_mm: f64,
        cosine: f64,
    ) -> f64 {
        let rule = self.caliber_rules();
        let (sin, cos) = if (caliber_mm > rule.turns_above * thickness_mm) & (cosine < 1.0) {
            let ratio = caliber_mm / thickness_mm;
            turning(self.normalization * rule.turn_factor * ratio / rule.turns_above)
        } else {
            angles.normalization
        };
        if sin == 0.0 {
            return thickness_mm / cosine.max(f64::EPSILON);
        }
        let turned = cosine * cos + ((1.0 - cosine) * (1.0 + cosine)).sqrt() * sin;
        thickness_mm / select_unpredictable(cosine < cos, turned.clamp(f64::EPSILON, 1.0), 1.0)
    }

    /// Its overmatch, or one that no caliber reaches. Given an `Option`, the compiler multiplies by
    /// whatever bits a `None` holds, and those are often a subnormal number, which is very slow.
    #[inline(always)]
    fn caliber_rules(&self) -> Overmatch {
        let never = f64::INFINITY;
        self.overmatch.unwrap_or(Overmatch {
            turns_above: never,
            turn_factor: 1.0,
            no_bounce_above: never,
        })
    }
}

/// The sine and cosine of a turn. A quarter of a circle brings any shell head-on.
fn turning(angle: f64) -> (f64, f64) {
    libm::sincos(angle.min(FRAC_PI_2))
}
