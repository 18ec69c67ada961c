//! What does this blow or this arrow do, and how near is that to what was measured?

mod charts;
mod history;
mod loose;
mod steps;
mod swing;

pub use history::{Basis, Comparison, History};
pub use loose::{Arrival, Loose, Loosed, Stuck};
use mantlet::{
    armor::Outcome,
    arms::{Cut, Law},
    character::{SCALE, Sheet},
    quantity::tidy,
};
use mantlet_pack::Fault;
pub use swing::{Chances, Landed, Rolled, Swing, Swung};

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
#[expect(clippy::disallowed_methods, reason = "no saved state follows from it")]
fn slant(angle: f64) -> Result<f64, Fault> {
    if !(0.0..std::f64::consts::FRAC_PI_2).contains(&angle) {
        let fault = Fault::new(format!("nothing lands at {}°", tidy(angle.to_degrees())));
        return Err(fault.fix("give an angle from 0°, head-on, to below 90°"));
    }
    Ok(angle.cos())
}

/// Such as `mail, 4 mm: through, for 80 of 112 J`.
fn layer_line(cut: &Cut, law: Law) -> String {
    let [path, depth, energy, spent] =
        [cut.path_mm, cut.depth_mm, cut.energy_j, cut.spent_j].map(tidy);
    let material = &cut.material;
    let real = if cut.living && law == Law::Rated { " real" } else { "" };
    match cut.result {
        Outcome::Ricochet => format!("{material}: glances off"),
        Outcome::Penetrated if cut.break_factor > 1.0 => {
            format!("{material}, {path} mm: breaks, and takes {spent} of {energy} J")
        }
        Outcome::Penetrated => format!("{material}, {path} mm: through, for {spent} of {energy} J"),
        _ if cut.living => format!("{material}: stops {energy}{real} J in {depth} mm"),
        _ => format!("{material}, {path} mm: stops {energy} J, {depth} mm in"),
    }
}
