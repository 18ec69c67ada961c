//! `[shell.NAME]`

use mantlet::armor::{Payload, Penetration, ShellDef, ShellKind};
use schemars::JsonSchema;
use serde::Deserialize;

use super::payload::PayloadKeys;
use crate::{
    Fault,
    context::Context,
    fault::Failure,
    field::{Entries, Word, refers_to, replaced_whole},
    kind::Table,
    measure::{Length, Mass, Speed, Thickness, not_negative, positive},
};

/// What a gun fires.
#[derive(Deserialize, JsonSchema)]
pub struct Shell {
    /// How it meets a plate.
    #[schemars(transform = refers_to("shell_kind"))]
    kind: Word,
    /// Its diameter.
    #[schemars(transform = positive)]
    caliber: Thickness,
    /// Of the projectile alone.
    #[schemars(transform = positive)]
    mass: Mass,
    /// At the muzzle.
    #[schemars(transform = positive)]
    speed: Speed,
    /// The HP that it takes at best.
    #[schemars(transform = not_negative)]
    damage: f64,
    /// The type of that harm.
    #[schemars(transform = refers_to("damage_type"))]
    damage_type: Word,
    /// What it gets through at each range. Without it, De Marre's formula decides from the speed at impact.
    #[serde(default)]
    #[schemars(transform = not_negative, transform = replaced_whole)]
    penetration: Entries<Length, Thickness>,
    /// Whether De Marre's formula counts a penetrating cap.
    capped: bool,
    /// On the area of its caliber.
    #[schemars(transform = not_negative)]
    drag_coefficient: f64,
    /// How far its blast reaches, if its kind has one. Without it, that follows from its caliber.
    #[schemars(transform = positive)]
    blast_radius: Option<Length>,
    #[serde(flatten)]
    payload: PayloadKeys,
}

impl Shell {
    /// What its own keys say, and the blast of its kind unless it has a `burst` of its own.
    fn payload(&self, kind: &ShellKind) -> Result<Payload, Fault> {
        let mut payload = self.payload.build();
        if let (Some(charge), None) = (kind.charge, &payload.burst) {
            let usual_m = charge.radius_calibers * self.caliber.0 / 1000.0;
            let radius_m = self.blast_radius.map_or(usual_m, |radius| radius.0);
            payload.burst = Some(charge.burst(self.damage_type.0.clone(), self.damage, radius_m));
        } else if self.blast_radius.is_some() {
            let fault = Fault::new("`blast_radius` does nothing here");
            return Err(fault
                .fix("give the shell a kind such as `he`, and no `burst`")
                .at("blast_radius"));
        }
        Ok(payload)
    }

    /// Range in meters and penetration in millimeters, by rising range.
    fn points(&self) -> Vec<(f64, f64)> {
        let mut points: Vec<_> =
            self.penetration.iter().map(|(range, depth)| (range.0, depth.0)).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        points
    }
}

impl Table for Shell {
    const KEY: &'static str = "shell";
    type Def = ShellDef;

    fn faults(&self) -> Vec<Fault> {
        let points = self.points();
        let negative = points
            .first()
            .filter(|point| point.0 < 0.0)
            .map(|_| Fault::new("a range cannot be negative"));
        let repeated = points.windows(2).find(|pair| pair[0].0 == pair[1].0).map(|pair| {
            Fault::new(format!("the range {} is listed twice", Length(pair[0].0)))
                .fix("remove one of them")
        });
        negative
            .into_iter()
            .chain(repeated)
            .map(|fault| fault.at("penetration"))
            .chain(self.payload.fault())
            .collect()
    }

    fn build(&self, context: &Context<'_>) -> Result<ShellDef, Failure> {
        let kind = ShellKind::clone(&*context.get("shell_kind", &self.kind)?);
        Ok(ShellDef {
            name: context.name(),
            payload: self.payload(&kind)?,
            kind,
            caliber_mm: self.caliber.0,
            mass_kg: self.mass.0,
            speed_m_s: self.speed.0,
            drag_coefficient: self.drag_coefficient,
            penetration: if self.penetration.is_empty() {
                Penetration::DeMarre { capped: self.capped }
            } else {
                Penetration::Table(self.points())
            },
            damage: self.damage,
            damage_type: self.damage_type.0.clone(),
        })
    }
}
