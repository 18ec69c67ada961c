//! What does this arrow do from this bow, at this range?

use std::sync::Arc;

use mantlet::{
    DVec3, Name,
    armor::Outcome,
    arms::{Archer, ArmorDef, ArmsRules, ArrowDef, Cut, Draw, Piercing, Trajectory, pierce},
    character::{Combat, Sheet},
    dice::{Dice, Purpose},
    weapon::Air,
};
use mantlet_pack::{Fault, Pack};
use serde::Serialize;

use super::{Step, Worn, rating, slant};
use crate::Error;

/// Asks for one arrow at a mark of the archer's own height.
#[derive(Clone, Debug, Default)]
pub struct Loose {
    /// The bow's name.
    pub bow: String,
    /// Without it, the bow's own.
    pub arrow: Option<String>,
    /// In meters.
    pub range_m: f64,
    /// The armor's name.
    pub against: Option<String>,
    /// From the armor's normal, in radians.
    pub angle: f64,
    /// From −10 to 10. Without it, the character's, or enough for a full draw.
    pub strength: Option<f64>,
    /// From −10 to 10. Without it, the character's, or 0.
    pub skill: Option<f64>,
    /// From the right, in m/s. It adds to the pack's wind.
    pub crosswind_m_s: f64,
    /// From ahead, in m/s. It adds to the pack's wind.
    pub headwind_m_s: f64,
    /// With a seed the arrow strays, and may miss.
    pub seed: Option<u64>,
}

/// The answer to [`Loose`].
#[derive(Clone, Debug, Serialize)]
pub struct Loosed {
    /// The bow's name.
    pub bow: Name,
    /// The arrow's name.
    pub arrow: Name,
    /// The armor's name.
    pub against: Option<Name>,
    /// Its layers, from the outside in.
    pub worn: Vec<Worn>,
    /// The share of the power stroke that the archer reaches.
    pub draw_share: f64,
    /// In the drawn bow.
    pub stored_energy_j: f64,
    /// Off the string.
    pub launch_speed_m_s: f64,
    /// Off the string.
    pub launch_energy_j: f64,
    /// On level ground.
    pub max_range_m: f64,
    /// Whether it carries to the mark. If not, it is followed as far as it goes.
    pub in_reach: bool,
    /// At the mark.
    #[serde(flatten)]
    pub arrival: Arrival,
    /// With a seed, how far left of and above the mark's middle it strays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stray_m: Option<[f64; 2]>,
    /// What it does to the armor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub impact: Option<Stuck>,
    /// Each step from the draw on.
    pub steps: Vec<Step>,
    /// The same shot at some other ranges, if it hits.
    pub by_range: Vec<AtRange>,
    #[serde(skip)]
    pub(super) butt: Butt,
}

/// A row of the table of ranges.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AtRange {
    /// How the arrow gets there.
    #[serde(flatten)]
    pub arrival: Arrival,
    /// What it does to the armor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub impact: Option<Stuck>,
}

/// An arrow at one range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Arrival {
    /// From the bow.
    pub range_m: f64,
    /// On arrival.
    pub speed_m_s: f64,
    /// On arrival.
    pub energy_j: f64,
    /// On arrival.
    pub momentum_kg_m_s: f64,
    /// In the air.
    pub time_s: f64,
    /// Of the launch.
    pub elevation_deg: f64,
    /// Below the line of the launch.
    pub drop_m: f64,
    /// To the left, with the wind.
    pub drift_m: f64,
    /// The chance in percent of hitting a standing person, with drop and drift allowed for.
    pub attack_rating: f64,
}

/// An arrow in a target.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stuck {
    /// Whether it got through the armor.
    pub outcome: Outcome,
    /// Such as `stopped; 3 HP of bruise`.
    pub verdict: String,
    /// From the outer surface, through the armor and on into the flesh behind it.
    pub depth_mm: f64,
    /// The part of that in flesh.
    pub wound_depth_mm: f64,
    /// What that wound takes.
    pub wound_hp: f64,
    /// What the bruise takes.
    pub bruise_hp: f64,
    /// Each layer that it reached.
    pub layers: Vec<Cut>,
}

/// All that a shot follows from.
#[derive(Clone, Debug)]
pub(super) struct Butt {
    pub draw: Draw,
    pub arrow: Arc<ArrowDef>,
    pub armor: Option<Arc<ArmorDef>>,
    pub cosine: f64,
    pub air: Air,
    pub rules: Arc<ArmsRules>,
}

/// The ranges of a report's table, in meters.
const RANGES_M: [f64; 8] = [10.0, 20.0, 30.0, 50.0, 75.0, 100.0, 150.0, 200.0];

impl Loose {
    /// Shoots. A `sheet` gives the ratings that are not set here, and applies its abilities.
    pub fn answer(&self, pack: &Pack, sheet: Option<&Sheet>) -> Result<Loosed, Error> {
        if !(0.0..f64::INFINITY).contains(&self.range_m) {
            return Err(Fault::new("a range cannot be negative").fix("give 0 m or more").into());
        }
        let (bow, rules, mut air) = (pack.bow(&self.bow)?, pack.arms()?, pack.rules()?.air);
        air.wind += DVec3::new(self.crosswind_m_s, 0.0, -self.headwind_m_s);
        let archer = Archer {
            strength: rating("strength", self.strength, sheet, "strength")?,
            skill: rating("skill", self.skill, sheet, &bow.skill)?.unwrap_or(0.0),
        };
        let mut draw = bow.draw(archer, &rules.archery);
        draw.spread *= sheet.map_or(1.0, |sheet| sheet.combat(Combat::ArrowSpread));
        let butt = Butt {
            draw,
            arrow: pack.arrow(self.arrow.as_deref().unwrap_or(&bow.arrow))?,
            armor: self.against.as_deref().map(|name| pack.armor(name)).transpose()?,
            cosine: slant(self.angle)?,
            air,
            rules,
        };

        let (arrow, speed) = (&*butt.arrow, draw.speed(butt.arrow.mass_kg));
        let farthest = Trajectory::farthest(speed, arrow.drag(air.density_kg_m3), &air);
        let reached = butt.fly(arrow, speed, self.range_m);
        let arrival = reached
            .unwrap_or_else(|| Arrival { attack_rating: 0.0, ..butt.arrival(arrow, &farthest) });
        let stray_m = self.seed.map(|seed| {
            let mut roll = Dice::new(seed, 0, Purpose::Scatter).roll();
            [(); 2].map(|()| roll.normal_within(draw.spread * self.range_m, f64::INFINITY))
        });
        let [width_m, height_m] = butt.rules.archery.mark_m;
        let hits = reached.is_some()
            && stray_m.is_none_or(|[x, y]| 2.0 * x.abs() <= width_m && 2.0 * y.abs() <= height_m);
        let impact = |it: &Arrival, hits| {
            butt.armor.as_ref().map(|_| butt.stick(it.speed_m_s, hits)).transpose()
        };
        let by_range = (RANGES_M.iter().filter_map(|&range| butt.fly(arrow, speed, range)))
            .map(|arrival| Ok(AtRange { impact: impact(&arrival, true)?, arrival }));
        let loosed = Loosed {
            bow: bow.name.clone(),
            arrow: arrow.name.clone(),
            against: butt.armor.as_ref().map(|armor| armor.name.clone()),
            worn: Worn::all_of(butt.armor.as_deref()),
            draw_share: draw.share,
            stored_energy_j: draw.stored_j,
            launch_speed_m_s: speed,
            launch_energy_j: arrow.strike(speed).energy_j(),
            max_range_m: farthest.range_m(),
            in_reach: reached.is_some(),
            arrival,
            stray_m,
            impact: impact(&arrival, hits)?,
            steps: Vec::new(),
            by_range: by_range.collect::<Result<_, Fault>>()?,
            butt,
        };
        Ok(Loosed { steps: loosed.steps(), ..loosed })
    }
}

impl Butt {
    pub fn fly(&self, arrow: &ArrowDef, speed_m_s: f64, range_m: f64) -> Option<Arrival> {
        let arc =
            Trajectory::to(range_m, speed_m_s, arrow.drag(self.air.density_kg_m3), &self.air)?;
        Some(Arrival { range_m, ..self.arrival(arrow, &arc) })
    }

    fn arrival(&self, arrow: &ArrowDef, arc: &Trajectory) -> Arrival {
        let speed_m_s = arc.arrival.velocity.length();
        Arrival {
            range_m: arc.range_m(),
            speed_m_s,
            energy_j: arrow.strike(speed_m_s).energy_j(),
            momentum_kg_m_s: arrow.mass_kg * speed_m_s,
            time_s: arc.time_s,
            elevation_deg: arc.elevation.to_degrees(),
            drop_m: arc.drop_m(),
            drift_m: arc.arrival.position.x,
            attack_rating: self.draw.attack_rating(arc.range_m().abs(), &self.rules.archery),
        }
    }

    /// Into the armor, or without one, into the backing alone.
    pub fn pierce(&self, arrow: &ArrowDef, speed_m_s: f64) -> Result<Piercing, Fault> {
        let (rules, armor) = (&*self.rules, self.armor.as_ref());
        let bare = || vec![rules.impact.backing.living()];
        let strata = armor.map_or_else(bare, |armor| armor.on_stand(self.cosine, rules));
        Ok(pierce(arrow.strike(speed_m_s), &strata, rules)?)
    }

    fn stick(&self, speed_m_s: f64, hits: bool) -> Result<Stuck, Fault> {
        let piercing = self.pierce(&self.arrow, if hits { speed_m_s } else { 0.0 })?;
        let stuck = Stuck {
            verdict: String::new(),
            outcome: if hits { piercing.outcome } else { Outcome::Miss },
            depth_mm: piercing.depth_mm,
            wound_depth_mm: piercing.wound_mm,
            wound_hp: piercing.wound_hp(&self.rules.wound),
            bruise_hp: piercing.bruise_hp(&self.rules.wound),
            layers: if hits { piercing.cuts } else { Vec::new() },
        };
        Ok(Stuck { verdict: stuck.in_words(), ..stuck })
    }
}
