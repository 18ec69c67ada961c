//! A hand weapon of either build, and the blow that it gives.

use serde::{Deserialize, Serialize};

use super::{ArmsRules, Bite, Form, Law, Measures, Ratings, Strike};
use crate::Name;

/// The faces of the die that decides where on the weapon a blow lands.
pub const FACES: u32 = 10;

/// A way to strike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stroke {
    /// A swing, with the edge or the head.
    Cut,
    /// Underarm, with the point.
    Thrust,
    /// Overarm, with the point.
    Stab,
}

impl Stroke {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Cut, Self::Thrust, Self::Stab];

    /// Its name in packs and JSON.
    pub fn name(self) -> &'static str {
        ["cut", "thrust", "stab"][self as usize]
    }
}

/// Who strikes, on scales from −10 to 10.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wielder {
    /// 0 is the human average.
    pub strength: f64,
    /// With this weapon.
    pub skill: f64,
}

/// How a weapon is described.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    /// On 1–10 scales. It only cuts.
    Rated(Ratings),
    /// In kilograms and meters.
    Measured(Measures),
}

/// A sword, an axe, a club or a spear.
#[derive(Clone, Debug, PartialEq)]
pub struct WeaponDef {
    /// Its name.
    pub name: Name,
    /// The skill that wields it.
    pub skill: Name,
    /// Its size and weight.
    pub build: Build,
    /// What it is made for; at least one. The first is the usual one.
    pub strokes: Vec<Stroke>,
    /// From 0, blunt, to 10.
    pub sharpness: f64,
    /// From 0 to 10.
    pub hardness: f64,
    /// The rated energy that breaks it.
    pub toughness: f64,
    /// The length of the wound that a cut leaves, in millimeters.
    pub edge_mm: f64,
    /// The width of the one that its point leaves.
    pub point_mm: f64,
}

/// One stroke, as it lands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    /// Where on the weapon, in tenths of its length.
    pub point: f64,
    /// What the target meets.
    pub strike: Strike,
}

impl Blow {
    /// The same with its energy multiplied, as damage dice do.
    pub fn boosted(mut self, factor: f64) -> Self {
        self.strike.speed_m_s *= factor.sqrt();
        self
    }
}

impl WeaponDef {
    /// The blow for a `roll` of the die, from 1 to [`FACES`].
    pub fn blow(&self, stroke: Stroke, wielder: Wielder, roll: f64, rules: &ArmsRules) -> Blow {
        let (bite, swing) = (self.bite(stroke), &rules.swing);
        let measures = match &self.build {
            Build::Measured(measures) => measures,
            Build::Rated(ratings) => {
                let point = Ratings::point(roll, wielder, &rules.rated);
                let mass_kg = ratings.mass(point, wielder, &rules.rated);
                let speed_m_s = ratings.speed(point, wielder, &rules.rated);
                return Blow {
                    point,
                    strike: Strike { bite, mass_kg, speed_m_s, law: Law::Rated },
                };
            }
        };

        // From −1 for a roll of 1, to 1 for the top face.
        let luck = (2.0 * roll - 1.0 - f64::from(FACES)) / (f64::from(FACES) - 1.0);
        let (place_m, (mass_kg, speed_m_s)) = if stroke == Stroke::Cut {
            let stray = swing.stray * (1.0 + swing.stray_per_skill * wielder.skill).max(0.0);
            let place_m = measures.sweet_spot(swing) + luck * stray * measures.length_m;
            let place_m = measures.on_blade(place_m);
            (place_m, measures.cut_at(place_m, wielder, swing))
        } else {
            let hand = if stroke == Stroke::Stab { swing.stab_m_s } else { swing.thrust_m_s };
            let pace = measures.pace(stroke, wielder, swing) * (1.0 + luck * swing.thrust_luck);
            (measures.length_m, (measures.thrust_mass(swing), hand * pace))
        };
        let strike = Strike { bite, mass_kg, speed_m_s, law: Law::Measured };
        Blow { point: 10.0 * place_m / measures.length_m, strike }
    }

    /// The strike of an animated stroke that lands `place_m` from the butt, at a real speed in m/s.
    pub fn strike_at(
        &self,
        stroke: Stroke,
        place_m: f64,
        speed_m_s: f64,
        rules: &ArmsRules,
    ) -> Strike {
        let (mass_kg, law) = match &self.build {
            Build::Measured(it) if stroke == Stroke::Cut => {
                (it.effective_mass(place_m), Law::Measured)
            }
            Build::Measured(it) => (it.thrust_mass(&rules.swing), Law::Measured),
            Build::Rated(it) => {
                let point = 10.0 * place_m / (it.length * rules.rated.length_m);
                (it.mass(point, Wielder::default(), &rules.rated), Law::Rated)
            }
        };
        Strike { bite: self.bite(stroke), mass_kg, speed_m_s, law }
    }

    /// The part of it that a stroke lands with.
    pub fn bite(&self, stroke: Stroke) -> Bite {
        let (form, width_mm) = match stroke {
            Stroke::Cut => (Form::Edge, self.edge_mm),
            Stroke::Thrust | Stroke::Stab => (Form::Point, self.point_mm),
        };
        Bite { form, sharpness: self.sharpness, hardness: self.hardness, width_mm, friction: 1.0 }
    }

    /// How quick a stroke is: 1 for an average person with an average weapon.
    pub fn pace(&self, stroke: Stroke, wielder: Wielder, rules: &ArmsRules) -> f64 {
        match &self.build {
            Build::Rated(ratings) => ratings.vigor(wielder, &rules.rated) / rules.rated.vigor,
            Build::Measured(measures) => measures.pace(stroke, wielder, &rules.swing),
        }
    }

    /// From the hand to the tip, in meters.
    pub fn reach_m(&self, rules: &ArmsRules) -> f64 {
        match &self.build {
            Build::Rated(it) => it.length * rules.rated.length_m * (1.0 - it.grip / 10.0),
            Build::Measured(it) => it.length_m - it.grip_m,
        }
    }

    /// Whether it leaves no hand for a shield.
    pub fn is_two_handed(&self) -> bool {
        matches!(self.build, Build::Measured(Measures { two_handed: true, .. }))
    }
}
