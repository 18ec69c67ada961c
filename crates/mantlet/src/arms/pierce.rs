//! The law of blades and arrows: joules against layer after layer.

use super::{ArmsRules, WoundRules};
use crate::{
    Invalid, Name,
    armor::Outcome,
    drag,
    hull::{Resistance, Substance},
};

/// Paths are this many times a layer's thickness at most, so that a graze stays finite.
const LONGEST_SLANT: f64 = 1e3;

/// What meets the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// An arrowhead, or the tip of a spear.
    Point,
    /// The edge of a sword or an axe.
    Edge,
    /// Neither: it can break a layer, but not enter one.
    Blunt,
}

/// The part of a weapon that meets the target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bite {
    /// Its form.
    pub form: Form,
    /// From 0 to 10. The area under it goes as the inverse of this.
    pub sharpness: f64,
    /// From 0 to 10.
    pub hardness: f64,
    /// Of the wound that it leaves, in millimeters.
    pub width_mm: f64,
    /// Multiplies the forces that stop it inside a target.
    pub friction: f64,
}

impl Bite {
    /// Its form, or blunt if it has no sharpness or no hardness.
    pub fn acts_as(&self) -> Form {
        if self.sharpness > 0.0 && self.hardness > 0.0 { self.form } else { Form::Blunt }
    }

    /// hardness / the target's hardness × sharpness
    pub fn cut_factor(&self, target_hardness: f64) -> f64 {
        self.hardness / target_hardness * self.sharpness
    }
}

/// The scale that a strike's energy is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Law {
    /// That of weapons on 1–10 scales, some thirty times the real one.
    Rated,
    /// Real joules.
    Measured,
}

/// A blade or an arrow as it arrives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strike {
    /// What meets the target.
    pub bite: Bite,
    /// The mass behind that, in kilograms.
    pub mass_kg: f64,
    /// Relative to the target, in m/s.
    pub speed_m_s: f64,
    /// The scale of both.
    pub law: Law,
}

impl Strike {
    /// ½·m·v², on its own scale.
    pub fn energy_j(&self) -> f64 {
        0.5 * self.mass_kg * self.speed_m_s * self.speed_m_s
    }

    /// The same strike with this energy.
    pub fn with_energy(self, energy_j: f64) -> Self {
        Self { speed_m_s: (2.0 * energy_j.max(0.0) / self.mass_kg).sqrt(), ..self }
    }

    /// How many of its joules make a real one.
    pub fn scale(&self, rules: &ArmsRules) -> f64 {
        if self.law == Law::Rated { rules.rated.scale } else { 1.0 }
    }

    /// Its energy over a toughness, which is on the rated scale. Above 1, the thing breaks.
    pub fn break_factor(&self, toughness: f64, rules: &ArmsRules) -> f64 {
        self.energy_j() * (rules.rated.scale / self.scale(rules)) / toughness
    }

    fn real(self, rules: &ArmsRules) -> Self {
        Self { speed_m_s: self.speed_m_s / self.scale(rules).sqrt(), law: Law::Measured, ..self }
    }
}

/// One layer on a strike's path.
#[derive(Clone, Copy, Debug)]
pub struct Stratum<'a> {
    /// What it is made of.
    pub material: &'a Substance,
    /// Along its normal, in millimeters.
    pub thickness_mm: f64,
    /// Of the angle between the path and the normal: 1 head-on.
    pub cosine: f64,
    /// Whether it is part of a body. Worn layers come first.
    pub living: bool,
}

impl<'a> Stratum<'a> {
    /// So many millimeters of a path through a body.
    pub fn living(material: &'a Substance, thickness_mm: f64) -> Self {
        Self { material, thickness_mm, cosine: 1.0, living: true }
    }

    fn slant(&self) -> f64 {
        self.cosine.recip().clamp(1.0, LONGEST_SLANT)
    }

    /// The length of the path through it, in millimeters.
    pub fn path_mm(&self) -> f64 {
        self.thickness_mm * self.slant()
    }

    /// The real joules that `bite` needs to break in; infinite for a blunt one.
    ///
    /// The force is the threshold pressure times the area under the point. The area goes as
    /// 1/sharpness, and the threshold rises with the layer's hardness over the point's, from 1 up:
    ///
    /// ```text
    /// entry · (t/at)^exponent · quality/cos(angle) · (reference/sharpness) · max(1, H/h)
    /// ```
    ///
    /// The first three terms are A. Williams's, from *The Knight and the Blast Furnace*.
    pub fn entry_j(&self, bite: &Bite, rules: &ArmsRules) -> Result<f64, Invalid> {
        let Some(law) = self.material.resistance(bite.acts_as())? else { return Ok(f64::INFINITY) };
        let listed = law.entry_j * libm::pow(self.thickness_mm / law.at_mm, law.exponent);
        let threshold = self.material.hardness.map_or(1.0, |own| (own / bite.hardness).max(1.0));
        let area = rules.impact.sharpness / bite.sharpness;
        Ok(listed * self.material.quality * self.slant() * area * threshold)
    }
}

/// What happened at one layer.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Cut {
    /// The layer's material.
    pub material: Name,
    /// Whether it is part of a body.
    pub living: bool,
    /// The length of the path through it, in millimeters.
    pub path_mm: f64,
    /// What the strike had on arrival: rated in worn layers if the blow is, else real.
    pub energy_j: f64,
    /// What the layer took of that.
    pub spent_j: f64,
    /// How far in it got, in millimeters. The rated law may give more than the layer has.
    pub depth_mm: f64,
    /// Above 1, the layer breaks.
    pub break_factor: f64,
    /// Never [`Outcome::Miss`].
    pub result: Outcome,
}

/// Everything that one strike did to one stack of layers.
#[derive(Clone, Debug, PartialEq)]
pub struct Piercing {
    /// Penetrated if it got through all that is worn and, if a body is behind, into that.
    pub outcome: Outcome,
    /// The layers that it reached, in order.
    pub cuts: Vec<Cut>,
    /// From the outer surface, in millimeters.
    pub depth_mm: f64,
    /// The part of that in a body.
    pub wound_mm: f64,
    /// The real joules that it brought.
    pub energy_j: f64,
    /// Those that were stopped without cutting the body.
    pub stopped_j: f64,
    /// Those of them that reached the body through the layers' cushioning.
    pub bruise_j: f64,
    /// What met the target.
    pub bite: Bite,
    /// What goes on behind the last layer.
    pub exit: Option<Strike>,
}

impl Piercing {
    /// The harm of the wound, in HP.
    pub fn wound_hp(&self, rules: &WoundRules) -> f64 {
        self.wound_mm * self.bite.width_mm / 100.0 * rules.hp_per_cm2
    }

    /// The harm of the bruise, in HP.
    pub fn bruise_hp(&self, rules: &WoundRules) -> f64 {
        self.bruise_j * rules.bruise_hp_per_j[self.bite.acts_as() as usize]
    }
}

/// Takes `strike` through `strata` until it stops. A material without constants for it is an error.
///
/// A layer takes what cutting it costs or what breaking it does, whichever is less. So no depth and
/// no harm ever falls as the energy rises.
pub fn pierce(strike: Strike, strata: &[Stratum], rules: &ArmsRules) -> Result<Piercing, Invalid> {
    let energy_j = strike.energy_j() / strike.scale(rules);
    let (mut going, mut cuts) = (Some(strike), Vec::new());
    let (mut depth_mm, mut wound_mm, mut stopped_j) = (0.0, 0.0, 0.0);
    for stratum in strata {
        let Some(arrived) = going else { break };
        let arrived = if stratum.living { arrived.real(rules) } else { arrived };
        let cut = meet(&arrived, stratum, rules)?;
        let within_mm = cut.depth_mm.min(cut.path_mm);
        depth_mm += within_mm;
        if stratum.living {
            wound_mm += within_mm;
        }
        if !stratum.living || strike.bite.acts_as() == Form::Blunt {
            stopped_j += cut.spent_j / arrived.scale(rules);
        }
        going = (cut.result == Outcome::Penetrated)
            .then(|| arrived.with_energy(cut.energy_j - cut.spent_j));
        cuts.push(cut);
    }

    // Only the part of the motion along the normal presses on the body.
    let square = strata.first().map_or(1.0, |first| first.cosine * first.cosine);
    let worn = strata.iter().filter(|stratum| !stratum.living);
    let passed: f64 = worn.map(|stratum| 1.0 - stratum.material.cushion).product();
    let last = cuts.last().map_or(Outcome::Miss, |cut| cut.result);
    Ok(Piercing {
        outcome: if wound_mm > 0.0 { Outcome::Penetrated } else { last },
        cuts,
        depth_mm,
        wound_mm,
        energy_j,
        stopped_j,
        bruise_j: stopped_j * square * passed,
        bite: strike.bite,
        exit: going,
    })
}

fn meet(strike: &Strike, stratum: &Stratum, rules: &ArmsRules) -> Result<Cut, Invalid> {
    let (material, energy_j, path_mm) = (stratum.material, strike.energy_j(), stratum.path_mm());
    let (depth_mm, left_j) = match strike.law {
        Law::Rated => cut_rated(strike, stratum)?,
        Law::Measured => cut_measured(strike, stratum, rules)?,
    };
    let toughness = material.toughness.filter(|_| !stratum.living);
    let break_factor = toughness.map_or(0.0, |toughness| strike.break_factor(toughness, rules));
    let mut cut = Cut {
        material: material.name.clone(),
        living: stratum.living,
        path_mm,
        energy_j,
        spent_j: energy_j,
        depth_mm,
        break_factor,
        result: Outcome::Stopped,
    };
    if stratum.cosine < material.glance_cosine {
        return Ok(Cut { depth_mm: 0.0, break_factor: 0.0, result: Outcome::Ricochet, ..cut });
    }
    let by_breaking = (break_factor > 1.0).then(|| energy_j - energy_j / break_factor);
    if let Some(left_j) = left_j.into_iter().chain(by_breaking).reduce(f64::max) {
        (cut.spent_j, cut.result) = ((energy_j - left_j).max(0.0), Outcome::Penetrated);
        if strike.law == Law::Measured {
            cut.depth_mm = path_mm;
        }
    }
    Ok(cut)
}

/// depth in mm = energy × cut factor / cut limit. Gives that, and what is left if it is through.
fn cut_rated(strike: &Strike, stratum: &Stratum) -> Result<(f64, Option<f64>), Invalid> {
    let (hardness, cut_limit) = stratum.material.ratings()?;
    let (energy_j, path_mm) = (strike.energy_j(), stratum.path_mm());
    let depth_mm = energy_j * strike.bite.cut_factor(hardness) / cut_limit;
    Ok((depth_mm, (depth_mm > path_mm).then(|| energy_j * (1.0 - path_mm / depth_mm))))
}

/// Entry, then travel. Gives the depth in millimeters, and the joules left if it is through.
fn cut_measured(
    strike: &Strike,
    stratum: &Stratum,
    rules: &ArmsRules,
) -> Result<(f64, Option<f64>), Invalid> {
    let Some(law) = stratum.material.resistance(strike.bite.acts_as())? else {
        return Ok((0.0, None));
    };
    let (energy_j, path_mm) = (strike.energy_j(), stratum.path_mm());
    let entry_j = stratum.entry_j(&strike.bite, rules)?;
    if energy_j <= entry_j {
        // In a sheet, it gets as far as the thickness that it could have broken through.
        let is_sheet = law.friction_n == 0.0 && law.exponent > 0.0 && energy_j > 0.0;
        let share =
            if is_sheet { libm::pow(energy_j / entry_j, law.exponent.recip()) } else { 0.0 };
        return Ok((share * path_mm, None));
    }
    Ok(travel(&strike.with_energy(energy_j - entry_j), &law, path_mm))
}

/// The force F₀ + b·v² is the [law of motion](crate::drag) with a = F₀/m and C = 2b/m, which
/// stops at the depth m/(2b)·ln(1 + b·v²/F₀).
fn travel(strike: &Strike, law: &Resistance, path_mm: f64) -> (f64, Option<f64>) {
    let per_kg = strike.bite.friction / strike.mass_kg;
    let (friction, drag) = (law.friction_n * per_kg, 2.0 * law.drag_kg_m * per_kg);
    let path_m = path_mm / 1000.0;
    if friction > 0.0 {
        let depth_m = drag::stop(strike.speed_m_s, friction, drag).distance;
        if depth_m <= path_m {
            return (1000.0 * depth_m, None);
        }
    }
    let speed_m_s = drag::after_braking(strike.speed_m_s, friction, drag, path_m);
    (path_mm, Some(Strike { speed_m_s, ..*strike }.energy_j()))
}
