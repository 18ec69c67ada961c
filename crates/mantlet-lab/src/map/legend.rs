//! What the colors of a map mean.

use std::{collections::BTreeMap, str::FromStr};

use mantlet::{
    Name,
    hull::{Hull, Role},
    quantity::{self, tidy},
    view::Reading,
};
use mantlet_pack::Fault;
use serde::Serialize;

use super::Look;
use crate::{
    number,
    picture::{Color, SCREEN, heat, tint},
    subject::Subject,
};

/// A scale has this many steps between its labels.
const STEPS: u32 = 4;

/// These have the same tint on every unit.
const USUAL_ZONES: [&str; 9] =
    ["front", "left", "right", "back", "roof", "floor", "turret", "tracks", "gun"];

/// What a map is colored by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// The chance to penetrate, over the rules' spread.
    #[default]
    Chance,
    /// The penetration that the shell needs: all layers up to the inside, at their angles.
    Thickness,
    /// The thickness of the first layer, at no angle.
    Nominal,
    /// The zone of the first layer.
    Zone,
    /// The mean HP that a shot takes from the hull.
    Damage,
}

impl FromStr for Mode {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let modes = [
            ("chance", Self::Chance),
            ("thickness", Self::Thickness),
            ("nominal", Self::Nominal),
            ("zone", Self::Zone),
            ("damage", Self::Damage),
        ];
        let found = modes.iter().find(|(name, _)| Name::new(text) == *name);
        found
            .map(|&(_, mode)| mode)
            .ok_or_else(|| Fault::unknown("mode", text, modes.map(|(name, _)| name)))
    }
}

/// What a map's colors mean, for a viewer that draws its own legend.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Legend {
    /// What it is colored by.
    pub mode: Mode,
    /// The same in words.
    pub title: &'static str,
    /// Each zone, or evenly spaced points of a scale that blends from one to the next.
    pub keys: Vec<Key>,
    /// Where the shell's penetration is on a scale of thickness, from 0 to 1.
    pub shell_at: Option<f64>,
}

/// A color and its meaning.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Key {
    /// Such as `50%` or `turret`.
    pub label: String,
    /// In full light.
    pub color: Color,
}

/// What is drawn over a color.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Plain,
    /// The shell bounces.
    Stripes,
    /// It passes a screen or a track first.
    Dots,
}

/// Turns readings into colors.
pub(super) struct Palette {
    mode: Mode,
    /// The value at the start of the scale, and how much more it is at the end.
    start: f64,
    span: f64,
    penetration_mm: f64,
    /// The number of each zone's tint.
    zones: BTreeMap<Name, usize>,
}

impl Palette {
    pub fn new(look: &Look, subject: &Subject) -> Self {
        let plates = || subject.unit.hull.parts().iter().flat_map(|part| part.plates());
        let penetration_mm = look.penetration_mm(subject);
        let (start, span) = match (look.mode, look.up_to_mm) {
            (Mode::Chance | Mode::Zone, _) => (0.0, 100.0),
            (Mode::Damage, _) => (0.0, round_span(subject.shell.damage)),
            (Mode::Thickness | Mode::Nominal, Some(up_to_mm)) => (0.0, up_to_mm),
            (Mode::Nominal, None) => {
                (0.0, round_span(plates().map(|plate| plate.thickness_mm).fold(0.0, f64::max)))
            }
            (Mode::Thickness, None) => {
                // From the thinnest armor head-on to the thickest at 60°. Solid parts declare none.
                let armor_mm = || {
                    plates()
                        .filter(|plate| plate.role == Role::Armor)
                        .map(|plate| plate.thickness_mm)
                };
                let start = (armor_mm().reduce(f64::min).unwrap_or(0.0) / 10.0).floor() * 10.0;
                let thickest_mm = armor_mm().reduce(f64::max).filter(|&mm| mm > 0.0);
                (start, round_span(2.0 * thickest_mm.unwrap_or(penetration_mm) - start))
            }
        };

        let mut zones: BTreeMap<Name, usize> =
            plates().map(|plate| (plate.zone.clone(), 0)).collect();
        let usual = |zone: &Name| USUAL_ZONES.iter().position(|usual| zone == usual);
        let taken: Vec<usize> = zones.keys().filter_map(usual).collect();
        let mut free = (0..).filter(|tint| !taken.contains(tint));
        zones
            .iter_mut()
            .for_each(|(zone, tint)| *tint = usual(zone).or_else(|| free.next()).unwrap_or(0));
        Self { mode: look.mode, start, span, penetration_mm, zones }
    }

    pub fn color(&self, hull: &Hull, reading: &Reading) -> (Color, Mark) {
        let mark = match reading {
            Reading { bounce: Some(_), .. } => Mark::Stripes,
            Reading { screened: true, way_in: Some(_), .. } => Mark::Dots,
            _ => Mark::Plain,
        };
        let level = match self.mode {
            Mode::Zone => {
                let zone =
                    reading.first.and_then(|spot| self.zones.get(&hull.plate(spot).zone).copied());
                return (zone.map_or(SCREEN, tint), Mark::Plain);
            }
            Mode::Nominal => {
                let plate = reading.first.map(|spot| hull.plate(spot)).filter(|plate| !plate.solid);
                let color = plate.map_or(SCREEN, |it| heat(1.0 - self.along(it.thickness_mm)));
                return (color, Mark::Plain);
            }
            _ if reading.screened && reading.way_in.is_none() && reading.damage_hp == 0.0 => {
                return (SCREEN, mark);
            }
            Mode::Chance => reading.chance,
            Mode::Thickness => 1.0 - self.along(reading.needs_mm),
            Mode::Damage => self.along(reading.damage_hp),
        };
        (heat(level), mark)
    }

    pub fn legend(&self) -> Legend {
        let scale = |unit: &str, level: fn(f64) -> f64| {
            let key = |share: f64| Key {
                label: quantity::join(&tidy(self.start + share * self.span), unit),
                color: heat(level(share)),
            };
            (0..=STEPS).map(|step| key(f64::from(step) / f64::from(STEPS))).collect()
        };
        let zone =
            |(zone, &number): (&Name, &usize)| Key { label: zone.to_string(), color: tint(number) };
        let (title, keys) = match self.mode {
            Mode::Chance => ("Chance to penetrate", scale("%", |share| share)),
            Mode::Thickness => ("Effective thickness", scale("mm", |share| 1.0 - share)),
            Mode::Nominal => ("Nominal thickness", scale("mm", |share| 1.0 - share)),
            Mode::Damage => ("Expected damage to the hull", scale("HP", |share| share)),
            Mode::Zone => ("Zones", self.zones.iter().map(zone).collect()),
        };
        let shell_at = Some(self.along(self.penetration_mm))
            .filter(|at| self.mode == Mode::Thickness && (0.0..=1.0).contains(at));
        Legend { mode: self.mode, title, keys, shell_at }
    }

    /// Where `value` is on the scale, from 0 to 1.
    fn along(&self, value: f64) -> f64 {
        (value - self.start) / self.span
    }
}

/// The least span of a scale, from `value` up, whose steps are round numbers.
fn round_span(value: f64) -> f64 {
    let step = if value > 0.0 { value / f64::from(STEPS) } else { 1.0 };
    number::round_up(step, &[1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0]) * f64::from(STEPS)
}
