//! What does this arrow do from this bow, at this range?

use std::{fmt, sync::Arc};

use mantlet::{
    DVec3, Name,
    armor::Outcome,
    arms::{Archer, ArmorDef, ArmsRules, ArrowDef, Cut, Draw, Law, Piercing, Trajectory, pierce},
    character::{Combat, Sheet},
    dice::{Dice, Purpose},
    quantity::tidy,
    weapon::Air,
};
use mantlet_pack::{Fault, Pack};
use serde::Serialize;

use super::{layer_line, rating, slant};
use crate::{Error, text};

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
    /// The same flight to some other ranges.
    pub by_range: Vec<Arrival>,
    #[serde(skip)]
    pub(super) butt: Butt,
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
        let impact = butt.armor.as_ref().map(|_| butt.stick(arrival.speed_m_s, hits));
        Ok(Loosed {
            bow: bow.name.clone(),
            arrow: arrow.name.clone(),
            against: butt.armor.as_ref().map(|armor| armor.name.clone()),
            draw_share: draw.share,
            stored_energy_j: draw.stored_j,
            launch_speed_m_s: speed,
            launch_energy_j: arrow.strike(speed).energy_j(),
            max_range_m: farthest.range_m(),
            in_reach: reached.is_some(),
            arrival,
            stray_m,
            impact: impact.transpose()?,
            by_range: RANGES_M.iter().filter_map(|&range| butt.fly(arrow, speed, range)).collect(),
            butt,
        })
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
        Ok(Stuck {
            outcome: if hits { piercing.outcome } else { Outcome::Miss },
            depth_mm: piercing.depth_mm,
            wound_depth_mm: piercing.wound_mm,
            wound_hp: piercing.wound_hp(&self.rules.wound),
            bruise_hp: piercing.bruise_hp(&self.rules.wound),
            layers: if hits { piercing.cuts } else { Vec::new() },
        })
    }
}

impl Loosed {
    fn steps(&self) -> Vec<Vec<String>> {
        let (it, draw) = (&self.arrival, &self.butt.draw);
        let mut steps = Vec::new();
        let mut add = |name: &str, line: String| steps.push(vec![name.into(), line]);
        let [stored, share] = [draw.stored_j, 100.0 * draw.share].map(tidy);
        add(
            "draw",
            match draw.share {
                1.0 => format!("full: {stored} J stored"),
                _ => format!("too heavy: {share}% drawn and shaking, {stored} J stored"),
            },
        );
        let [arrow, limbs, speed, energy] =
            [self.butt.arrow.mass_kg, draw.virtual_kg, self.launch_speed_m_s, self.launch_energy_j]
                .map(tidy);
        add("launch", format!("√(2 × {stored}/({arrow} + {limbs} kg)) = {speed} m/s, {energy} J"));
        let [time, drop, drift] = [it.time_s, it.drop_m, it.drift_m.abs()].map(tidy);
        let drift =
            if it.drift_m == 0.0 { String::new() } else { format!(" and drifts {drift} m") };
        let short = if self.in_reach {
            String::new()
        } else {
            format!("; it falls short, at {} m", tidy(it.range_m))
        };
        add("flight", format!("{time} s; it drops {drop} m{drift}{short}"));
        let [speed, energy, momentum] = [it.speed_m_s, it.energy_j, it.momentum_kg_m_s].map(tidy);
        add("arrival", format!("{speed} m/s, {energy} J, {momentum} kg·m/s"));
        add("attack rating", format!("{:.0}%", it.attack_rating));
        if let Some([left, up]) = self.stray_m.map(|stray| stray.map(tidy)) {
            add("strays", format!("{left} m left, {up} m up"));
        }
        if let Some(stuck) = &self.impact {
            stuck.layers.iter().for_each(|cut| add("layer", layer_line(cut, Law::Measured)));
            let [depth, wound, bruise] =
                [stuck.depth_mm, stuck.wound_hp, stuck.bruise_hp].map(tidy);
            let result = match stuck.outcome {
                Outcome::Penetrated => format!("through, {depth} mm deep; {wound} HP of wound"),
                Outcome::Stopped => format!("stopped; {bruise} HP of bruise"),
                Outcome::Ricochet => "glances off".into(),
                Outcome::Miss => "a miss".into(),
            };
            add("result", result);
        }
        steps
    }
}

impl fmt::Display for Loosed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { bow, arrow, .. } = self;
        let against = self.against.as_ref().map_or(String::new(), |it| format!(", against {it}"));
        let headline = format!("{arrow} from {bow}, {} m{against}", tidy(self.arrival.range_m));
        writeln!(f, "{}", text::printable(&headline))?;
        f.write_str(&text::columns(&[], self.steps()))?;
        if self.against.is_some() {
            return Ok(());
        }
        writeln!(f, "It carries {:.0} m.", self.max_range_m)?;
        let row = |it: &Arrival| {
            vec![
                format!("{:.0}", it.range_m),
                format!("{:.1}", it.speed_m_s),
                format!("{:.1}", it.energy_j),
                format!("{:.2}", it.drop_m),
                format!("{:.0}%", it.attack_rating),
            ]
        };
        let header = ["m", "m/s", "J", "drop m", "attack rating"];
        f.write_str(&text::columns(&header, self.by_range.iter().map(row)))
    }
}
