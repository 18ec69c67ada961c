//! What a map says in numbers.

use std::fmt;

use mantlet::{Name, armor::Outcome, hull::Hull, quantity::tidy, view::Reading};
use serde::Serialize;

use super::Legend;
use crate::{
    picture::Picture,
    shoot::Line,
    text::{self, bearing, whole_percent},
};

/// The answer to [`Map`](super::Map).
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mapped {
    /// The unit's name.
    pub target: Name,
    /// The shell's name.
    pub shell: Name,
    /// How far above the unit's middle the muzzle is.
    pub pitch_deg: f64,
    /// From the muzzle to the unit's middle.
    pub range_m: f64,
    /// What the shell gets through at that range.
    pub penetration_mm: f64,
    /// Over all views.
    #[serde(flatten)]
    pub shares: Shares,
    /// One view, or the eight of a sheet.
    pub views: Vec<Side>,
    /// What the colors mean.
    pub legend: Legend,
    /// The pixel that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pixel: Option<Picked>,
    /// The map itself.
    #[serde(skip)]
    pub picture: Picture,
}

/// The shares of the unit's visible area by how a shot there ends. They sum to 1 if any is visible.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Shares {
    /// It gets inside.
    pub penetrated_share: f64,
    /// It is stopped, with or without a bounce before.
    pub stopped_share: f64,
    /// It bounces off.
    pub ricochet_share: f64,
    /// It only passes screens.
    pub miss_share: f64,
}

/// One view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Side {
    /// Where the muzzle is, from the unit's front toward its right.
    pub yaw_deg: f64,
    /// What is seen from there.
    #[serde(flatten)]
    pub shares: Shares,
}

/// One pixel of a map.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Picked {
    /// Its line, which `shoot` takes.
    #[serde(flatten)]
    pub line: Line,
    /// How a shot along it ends.
    pub outcome: Outcome,
    /// That of the first layer.
    pub zone: Option<Name>,
    /// Whether the shell bounces before it is inside.
    pub bounces: bool,
    /// The penetration that it needs, unless none would do.
    pub effective_mm: Option<f64>,
    /// That it penetrates, from 0 to 1.
    pub chance: f64,
    /// The mean HP that the hull loses.
    pub damage_hp: f64,
    /// What fires this shot.
    pub command: String,
}

impl Picked {
    pub(super) fn new(hull: &Hull, reading: &Reading, line: Line, command: String) -> Self {
        Self {
            line,
            outcome: reading.outcome,
            zone: reading.first.map(|spot| hull.plate(spot).zone.clone()),
            bounces: reading.bounce.is_some(),
            effective_mm: reading.way_in.map(|_| reading.needs_mm),
            chance: reading.chance,
            damage_hp: reading.damage_hp,
            command,
        }
    }
}

impl fmt::Display for Mapped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { target, shell, range_m, shares, views, .. } = self;
        let headline = format!(
            "{shell} penetrates {} of {target} at {} m.",
            whole_percent(shares.penetrated_share),
            tidy(*range_m)
        );
        writeln!(f, "{}", text::printable(&headline))?;
        let row = |Side { yaw_deg, shares }: &Side| {
            let shares = [
                shares.penetrated_share,
                shares.stopped_share,
                shares.ricochet_share,
                shares.miss_share,
            ];
            [bearing(*yaw_deg)].into_iter().chain(shares.map(whole_percent)).collect()
        };
        let header = ["From", "Penetrates", "Is stopped", "Bounces off", "Screens only"];
        f.write_str(&text::columns(&header, views.iter().map(row)))?;
        self.pixel.iter().try_for_each(|pixel| write!(f, "{pixel}"))
    }
}

impl fmt::Display for Picked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bounce = if self.bounces { ", after a bounce" } else { "" };
        let story = match (&self.zone, self.effective_mm) {
            (None, _) => "nothing".into(),
            (Some(zone), None) => format!("{zone}, with no way in{bounce}"),
            (Some(zone), Some(mm)) => {
                format!(
                    "{zone}: {mm:.0} mm{bounce}, {} to penetrate, {:.0} HP expected",
                    whole_percent(self.chance),
                    self.damage_hp
                )
            }
        };
        writeln!(
            f,
            "The pixel shows {}.\n  {}",
            text::printable(&story),
            text::printable(&self.command)
        )
    }
}
