//! `[shell_kind.NAME]`

use std::f64::consts::FRAC_PI_2;

use mantlet::armor::{Charge, Overmatch, ShellKind, Spall};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Fault,
    context::Context,
    fault::Failure,
    kind::Table,
    measure::{Angle, Length, Ratio, Thickness, not_negative, positive, share, within},
};

/// How a kind of shell meets a plate.
#[derive(Deserialize, JsonSchema)]
pub struct ShellKindTable {
    /// It bounces above this angle from the plate's normal. At 90° it never does.
    #[schemars(transform = within(0.0, FRAC_PI_2))]
    bounces_above: Angle,
    /// It turns into the plate by this angle.
    #[schemars(transform = within(0.0, FRAC_PI_2))]
    normalization: Angle,
    /// What a large caliber does to a thin plate, by the ratio of caliber to thickness.
    overmatch: Option<OvermatchTable>,
    /// The share of its penetration that it keeps after a bounce.
    #[schemars(transform = share)]
    keeps_after_bounce: Ratio,
    /// Whether penetration falls with range. A shaped charge's does not.
    loses_with_range: bool,
    /// The share of its penetration that it loses over each meter of a gap behind a layer.
    #[schemars(transform = not_negative)]
    gap_loss_per_m: Ratio,
    /// The share of its damage that it does when it only just gets through. The rest grows with the penetration left.
    #[schemars(transform = share)]
    least_damage: Ratio,
    /// How many times its effective thickness a screen, a gun or a track costs it.
    #[schemars(transform = not_negative)]
    screen_factor: f64,
    /// The cone of fragments that it throws off the back of armor that it gets through.
    fragments: Option<FragmentsTable>,
    /// Makes it high explosive: unless it gets inside, it bursts for share × damage × (1 − distance / radius) − loss × mm of armor.
    blast: Option<BlastTable>,
}

#[derive(Deserialize, JsonSchema)]
struct BlastTable {
    /// Of the shell's damage; no more than `least_damage`.
    #[schemars(transform = share)]
    share: Ratio,
    /// The HP that each millimeter of armor takes from it.
    #[schemars(transform = not_negative)]
    loss_per_mm: f64,
    /// Its radius in calibers, for a shell without a `blast_radius`.
    #[schemars(transform = positive)]
    radius_calibers: f64,
}

#[derive(Deserialize, JsonSchema)]
struct FragmentsTable {
    /// How many.
    count: u8,
    /// From the shell's path to the rim of the cone.
    #[schemars(transform = within(0.0, FRAC_PI_2))]
    spread: Angle,
    /// The armor steel that each gets through.
    #[schemars(transform = not_negative)]
    penetration: Thickness,
    /// The share of the shell's damage behind that plate that each carries.
    #[schemars(transform = share)]
    damage: Ratio,
    /// How far each flies.
    #[schemars(transform = not_negative)]
    reach: Length,
}

#[derive(Deserialize, JsonSchema)]
struct OvermatchTable {
    /// Above this ratio the shell turns further into the plate.
    #[schemars(transform = positive)]
    turns_above: f64,
    /// `normalization` is then multiplied by this × ratio / `turns_above`.
    #[schemars(transform = positive)]
    turn_factor: f64,
    /// Above this ratio it never bounces.
    #[schemars(transform = positive)]
    no_bounce_above: f64,
}

impl Table for ShellKindTable {
    const KEY: &'static str = "shell_kind";
    type Def = ShellKind;

    fn faults(&self) -> Vec<Fault> {
        let too_strong = self.blast.iter().filter(|blast| blast.share > self.least_damage);
        let fault =
            Fault::new("a shell that is stopped would hurt more than one that gets through")
                .fix("keep this at or below `least_damage`");
        too_strong.map(|_| fault.clone().under(&["blast", "share"])).collect()
    }

    fn build(&self, context: &Context<'_>) -> Result<ShellKind, Failure> {
        Ok(ShellKind {
            name: context.name(),
            bounce_angle: self.bounces_above.0,
            normalization: self.normalization.0,
            overmatch: self.overmatch.as_ref().map(|rule| Overmatch {
                turns_above: rule.turns_above,
                turn_factor: rule.turn_factor,
                no_bounce_above: rule.no_bounce_above,
            }),
            keeps_after_bounce: self.keeps_after_bounce.0,
            loses_with_range: self.loses_with_range,
            gap_loss_per_m: self.gap_loss_per_m.0,
            least_damage: self.least_damage.0,
            screen_factor: self.screen_factor,
            charge: self.blast.as_ref().map(|it| Charge {
                share: it.share.0,
                loss_per_mm: it.loss_per_mm,
                radius_calibers: it.radius_calibers,
            }),
            spall: self.fragments.as_ref().map(|it| Spall {
                count: it.count,
                spread: it.spread.0,
                penetration_mm: it.penetration.0,
                damage_share: it.damage.0,
                reach_m: it.reach.0,
            }),
        })
    }
}
