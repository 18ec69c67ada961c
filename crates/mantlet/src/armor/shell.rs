//! A shell, and how much it penetrates after a flight.

use std::f64::consts::FRAC_PI_4;

use super::{Payload, ShellKind, kind::Angles};
use crate::{
    Name, drag,
    invalid::{Invalid, ensure, not_negative, positive},
};

/// A type of shell.
#[derive(Clone, Debug, PartialEq)]
pub struct ShellDef {
    /// Its name.
    pub name: Name,
    /// How it meets a plate.
    pub kind: ShellKind,
    /// In millimeters.
    pub caliber_mm: f64,
    /// In kilograms.
    pub mass_kg: f64,
    /// At the muzzle, in m/s.
    pub speed_m_s: f64,
    /// The aerodynamic coefficient, on the area of its caliber.
    pub drag_coefficient: f64,
    /// What it gets through.
    pub penetration: Penetration,
    /// The HP that it takes at best, before a component's multiplier.
    pub damage: f64,
    /// What components' multipliers know it as, such as `kinetic`.
    pub damage_type: Name,
    /// What else it does.
    pub payload: Payload,
}

/// Where a shell's penetration comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Penetration {
    /// Pairs of range in meters and penetration in millimeters, by rising range. It is linear
    /// between them, flat before the first, and keeps the last slope after the last.
    Table(Vec<(f64, f64)>),
    /// From its mass, caliber and speed at impact.
    DeMarre {
        /// Whether it has a penetrating cap.
        capped: bool,
    },
}

/// The constants of De Marre's formula, as games publish it:
///
/// ```text
/// mm = 100·(v/1900)^1.43 · m^0.71 / (d/100)^1.07 · K
/// ```
///
/// `v` is the speed in m/s, `m` the mass in kg and `d` the caliber in mm.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DeMarre {
    /// The speed at which a capped 100 mm shell of 1 kg gets through 100 mm. Above: 1900 m/s.
    pub reference_speed_m_s: f64,
    /// Above: 1.43.
    pub speed_exponent: f64,
    /// Above: 0.71.
    pub mass_exponent: f64,
    /// Above: 1.07.
    pub caliber_exponent: f64,
    /// K for a shell without a cap, where a capped one has 1. Suggested: 0.9.
    pub uncapped: f64,
}

impl ShellDef {
    /// The C of the [law of motion](crate::drag), in 1/m: density × coefficient × area / mass.
    pub fn drag(&self, air_density_kg_m3: f64) -> f64 {
        let caliber_m = self.caliber_mm / 1000.0;
        air_density_kg_m3 * self.drag_coefficient * FRAC_PI_4 * caliber_m * caliber_m / self.mass_kg
    }

    /// The millimeters that it gets through at the muzzle, head-on and without spread.
    pub fn muzzle_penetration_mm(&self, law: &DeMarre) -> f64 {
        match &self.penetration {
            Penetration::Table(points) => look_up(points, 0.0),
            Penetration::DeMarre { capped } => {
                let speed = libm::pow(self.speed_m_s / law.reference_speed_m_s, law.speed_exponent);
                let mass = libm::pow(self.mass_kg, law.mass_exponent);
                let caliber = libm::pow(self.caliber_mm / 100.0, law.caliber_exponent);
                100.0 * speed * mass / caliber * if *capped { 1.0 } else { law.uncapped }
            }
        }
    }

    /// The same after `range_m` of flight, at the end of which it does `speed_m_s`.
    pub fn penetration_mm(&self, law: &DeMarre, range_m: f64, speed_m_s: f64) -> f64 {
        self.faded_mm(law, self.muzzle_penetration_mm(law), range_m, speed_m_s, 0.0)
    }

    /// The same from its penetration at the muzzle, which is costly to work out again, for a shell
    /// that has since coasted from `speed_m_s` through this `decay`: its drag times the distance.
    #[inline]
    pub(super) fn faded_mm(
        &self,
        law: &DeMarre,
        muzzle_mm: f64,
        range_m: f64,
        speed_m_s: f64,
        decay: f64,
    ) -> f64 {
        match &self.penetration {
            _ if !self.kind.loses_with_range => muzzle_mm,
            Penetration::Table(points) => look_up(points, range_m),
            Penetration::DeMarre { .. } => {
                // Coasting is exponential, so a power of it is only a stronger drag.
                let (share, exponent) = (speed_m_s / self.speed_m_s, law.speed_exponent);
                let slowed = if share == 1.0 { 1.0 } else { libm::pow(share, exponent) };
                drag::coast(muzzle_mm * slowed, exponent, decay)
            }
        }
    }

    /// The HP of one shot that does all it can to one component, pellets and burst included.
    pub fn full_damage(&self) -> f64 {
        let Payload { pellets, burst, .. } = &self.payload;
        let burst: f64 = burst.iter().flat_map(|it| &it.harms).map(|&(_, amount)| amount).sum();
        let one =
            if self.kind.charge.is_some() { self.damage.max(burst) } else { self.damage + burst };
        one * pellets.map_or(1.0, |it| it.count.into())
    }

    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        let name = &self.name;
        ensure!(
            self.payload.is_valid(),
            "shell `{name}` has a negative push, burst, mine or spread"
        );
        ensure!(
            positive([self.caliber_mm, self.mass_kg, self.speed_m_s])
                && not_negative([self.drag_coefficient, self.damage]),
            "shell `{name}` needs a caliber, mass and speed above 0, and no negative drag or damage"
        );
        if let Penetration::Table(points) = &self.penetration {
            ensure!(
                !points.is_empty()
                    && points.iter().all(|&(range, mm)| not_negative([range, mm]))
                    && points.is_sorted_by(|near, far| near.0 < far.0),
                "shell `{name}` needs a penetration table of rising ranges and no negative values"
            );
        }
        Ok(())
    }
}

/// What is the same for all shots of a shell, and costly to work out.
#[derive(Clone, Debug, Default)]
pub(super) struct Constants {
    /// All that they depend on. A shell's address would not do, as its owner may change it.
    given: Option<(DeMarre, [f64; 6])>,
    pub muzzle_mm: f64,
    pub angles: Angles,
}

impl Constants {
    /// Works them out, unless the last shell had the same.
    #[inline(always)]
    pub fn update(&mut self, shell: &ShellDef, law: &DeMarre) {
        let ShellKind { bounce_angle, normalization, .. } = shell.kind;
        let source = match &shell.penetration {
            Penetration::Table(points) => look_up(points, 0.0),
            // Negative, unlike any table's.
            Penetration::DeMarre { capped } => -1.0 - f64::from(*capped),
        };
        let ShellDef { speed_m_s, mass_kg, caliber_mm, .. } = *shell;
        let given =
            Some((*law, [source, speed_m_s, mass_kg, caliber_mm, bounce_angle, normalization]));
        if given != self.given {
            let angles = Angles::new(bounce_angle, normalization);
            *self = Self { given, muzzle_mm: shell.muzzle_penetration_mm(law), angles };
        }
    }
}

#[inline]
fn look_up(points: &[(f64, f64)], range_m: f64) -> f64 {
    let [(first_m, first_mm), between @ .., _] = points else {
        return points.first().map_or(0.0, |&(_, mm)| mm);
    };
    if range_m <= *first_m {
        return *first_mm;
    }
    let next = 1 + between.partition_point(|&(range, _)| range < range_m);
    let ((near, near_mm), (far, far_mm)) = (points[next - 1], points[next]);
    (near_mm + (far_mm - near_mm) * (range_m - near) / (far - near)).max(0.0)
}
