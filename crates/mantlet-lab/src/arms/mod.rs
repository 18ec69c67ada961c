//! What does this blow or this arrow do, and how near is that to what was measured?

mod charts;
mod flight;
mod history;
mod loose;
mod steps;
mod swing;

pub use history::History;
pub use loose::Loose;
use loose::{AtRange, Loosed, Stuck};
use mantlet::{
    Name,
    armor::Outcome,
    arms::{ArmorDef, Cut, Law},
    character::{SCALE, Sheet},
    quantity::tidy,
};
use mantlet_pack::Fault;
use serde::Serialize;
pub use swing::Swing;
use swing::{Chances, Landed, Rolled, Swung};

use crate::text;

/// One step on the way from the hand to the wound.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Step {
    /// Such as `energy`.
    pub name: &'static str,
    /// The arithmetic, and what it comes to.
    pub working: String,
}

/// One layer of an armor, whether it was reached or not.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Worn {
    /// What it is made of.
    pub material: Name,
    /// Along its normal.
    pub thickness_mm: f64,
}

impl Worn {
    /// From the outside in.
    fn all_of(armor: Option<&ArmorDef>) -> Vec<Self> {
        let sheets = armor.into_iter().flat_map(|armor| &armor.sheets);
        sheets
            .map(|it| Self { material: it.material.name.clone(), thickness_mm: it.thickness_mm })
            .collect()
    }
}

fn steps_table(steps: &[Step]) -> String {
    text::columns(&[], steps.iter().map(|step| vec![step.name.into(), step.working.clone()]))
}

/// A rating that was given, or else the character's own.
fn rating(
    flag: &str,
    given: Option<f64>,
    sheet: Option<&Sheet>,
    name: &str,
) -> Result<Option<f64>, Fault> {
    let (least, most) = (f64::from(*SCALE.start()), f64::from(*SCALE.end()));
    match (given, sheet) {
        (Some(value), _) if !(least..=most).contains(&value) => {
            let fault = Fault::new(format!("a {flag} of {value} is off the scale"));
            Err(fault.fix(format!("give one from {least} to {most}")))
        }
        (None, Some(sheet)) => Ok(Some(sheet.value(sheet.rulebook().value_id(name)?).into())),
        _ => Ok(given),
    }
}

/// The cosine of an angle from an armor's normal, in radians.
fn slant(angle: f64) -> Result<f64, Fault> {
    if !(0.0..std::f64::consts::FRAC_PI_2).contains(&angle) {
        let fault = Fault::new(format!("nothing lands at {}°", tidy(angle.to_degrees())));
        return Err(fault.fix("give an angle from 0°, head-on, to below 90°"));
    }
    Ok(libm::cos(angle))
}

/// A step for each of the `cuts`, which reach the `worn` layers in order.
fn layer_steps(cuts: &[Cut], worn: &[Worn], law: Law) -> Vec<Step> {
    let step = |(index, cut): (usize, &Cut)| {
        let thickness_mm = worn.get(index).map_or(cut.path_mm, |it| it.thickness_mm);
        Step { name: "layer", working: layer_line(cut, thickness_mm, law) }
    };
    cuts.iter().enumerate().map(step).collect()
}

/// Such as `mail, 4 mm: through, for 80 of 112 J`.
fn layer_line(cut: &Cut, thickness_mm: f64, law: Law) -> String {
    let [thickness, path, depth, energy, spent] =
        [thickness_mm, cut.path_mm, cut.depth_mm, cut.energy_j, cut.spent_j].map(tidy);
    let material = &cut.material;
    let slant = if path == thickness { String::new() } else { format!(" ({path} mm of path)") };
    let layer = format!("{material}, {thickness} mm{slant}");
    let real = if cut.living && law == Law::Rated { " real" } else { "" };
    match cut.result {
        Outcome::Ricochet => format!("{material}: glances off"),
        Outcome::Penetrated if cut.break_factor > 1.0 => {
            format!("{layer}: breaks, and takes {spent} of {energy} J")
        }
        Outcome::Penetrated => format!("{layer}: through, for {spent} of {energy} J"),
        _ if cut.living => format!("{material}: stops {energy}{real} J in {depth} mm"),
        _ => format!("{layer}: stops {energy} J, {depth} mm in"),
    }
}
