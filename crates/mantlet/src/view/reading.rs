//! What a shell does along one line, over all the luck that it may have.
//!
//! Nothing here knows a rule of armor. It fires shots and reads their hits.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use crate::{
    Rules,
    armor::{ArmorRules, Hit, Luck, Outcome, Passage, ShellDef, Shot, Tracer},
    damage::{Anatomy, Blaster, Harm},
    hull::{Hull, Pose, Role, Spot},
    mesh::Ray,
};

/// A shell with this many times its penetration shows what lies behind the screen that stopped it.
const IRRESISTIBLE: f64 = 1e4;

/// Readings look alike if their figures are within this share of each other.
const LIKENESS: f64 = 0.01;

/// One type of shell against one posed hull.
#[derive(Clone, Copy, Debug)]
pub struct Trial<'a> {
    /// What is shot at.
    pub hull: &'a Hull,
    /// Where its parts are.
    pub pose: &'a Pose,
    /// What is shot with.
    pub shell: &'a ShellDef,
    /// The rules of armor and air.
    pub rules: &'a Rules,
    /// The luck of one shell, in place of the rules' spread. Every chance is then 0 or 1.
    pub luck: Option<Luck>,
    /// With the hull's components, readings have [damage](Reading::damage_hp). That takes more shots.
    pub anatomy: Option<&'a Anatomy>,
}

/// What a shell does along one line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    /// How a shot ends: a nominal one, unless the trial has its luck.
    pub outcome: Outcome,
    /// The first layer on the line.
    pub first: Option<Spot>,
    /// How far that is from the muzzle, in meters.
    pub distance_m: f64,
    /// Whether it is a screen, a track or a fitting.
    pub screened: bool,
    /// Where it bounces before it is inside.
    pub bounce: Option<Spot>,
    /// The armor that leads inside, unless no penetration would be enough.
    pub way_in: Option<Spot>,
    /// The effective thickness of all layers up to there: the penetration that the shell needs on
    /// arrival, in millimeters. It is infinite without a way in.
    pub needs_mm: f64,
    /// That it gets inside, from 0 to 1, over the rules' spread of penetration.
    pub chance: f64,
    /// The mean HP that the unit's core loses, or all its components if it has no core.
    pub damage_hp: f64,
}

impl Reading {
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let place = |spot: Option<Spot>| spot.map(|spot| (spot.part, spot.plate));
        let story = |it: &Self| (it.outcome, [it.first, it.bounce, it.way_in].map(place));
        let close = |a: f64, b: f64| a == b || (a - b).abs() <= LIKENESS * a.min(b);
        story(self) == story(other)
            && (self.chance - other.chance).abs() <= LIKENESS
            && close(self.needs_mm, other.needs_mm)
            && close(self.damage_hp.max(1.0), other.damage_hp.max(1.0))
    }
}

/// Memory for readings. Keep one, and none allocates.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    tracer: Tracer,
    blaster: Blaster,
    harms: Vec<Harm>,
}

impl Reader {
    /// Reads any line, with its muzzle at the ray's origin.
    pub fn read(&mut self, trial: &Trial, ray: Ray) -> Reading {
        self.tracer.aim(trial.hull, trial.pose, &[ray]);
        self.read_aimed(trial, ray)
    }

    /// The same for a line [whose triangles are known](Tracer::aim_among).
    pub(super) fn read_among(&mut self, trial: &Trial, ray: Ray, known: &[(u32, u32)]) -> Reading {
        self.tracer.aim_among(trial.hull, trial.pose, ray, known);
        self.read_aimed(trial, ray)
    }

    fn read_aimed(&mut self, trial: &Trial, ray: Ray) -> Reading {
        let mut passage = fire(&mut self.tracer, trial, ray, 1.0);
        let mut reading =
            Reading { outcome: passage.outcome, needs_mm: f64::INFINITY, ..Reading::default() };
        let Some(&first) = passage.hits.first() else { return reading };
        (reading.first, reading.screened) = (Some(first.spot), first.role != Role::Armor);
        reading.distance_m = first.distance_m;
        let mut outside = passage.hits.iter().take_while(|hit| !is_way_in(hit));
        reading.bounce = outside.find(|hit| hit.result == Outcome::Ricochet).map(|hit| hit.spot);

        let mut loss = |passage: &Passage| {
            let Some(anatomy) = trial.anatomy else { return 0.0 };
            anatomy.harms(trial.hull, passage, &trial.shell.damage_type, &mut self.harms);
            let (target, rules) = ((trial.hull, anatomy), &trial.rules.armor.layers);
            if let Some(blast) =
                self.blaster.ending(trial.shell, passage, target, trial.pose, rules)
            {
                let shock = self.blaster.reach(&blast, target, trial.pose, rules);
                self.harms.extend(shock.into_iter().flat_map(|it| it.harms.iter().cloned()));
            }
            core_loss(anatomy, &self.harms)
        };
        reading.damage_hp = loss(passage);

        let mut way_in = find_way_in(&passage.hits);
        if way_in.is_none() && passage.outcome == Outcome::Stopped {
            passage = fire(&mut self.tracer, trial, ray, IRRESISTIBLE);
            way_in = find_way_in(&passage.hits);
        }
        let mut least_luck = f64::INFINITY;
        if let Some((spot, needs_mm)) = way_in {
            (reading.way_in, reading.needs_mm) = (Some(spot), needs_mm);
            least_luck = if needs_mm > 0.0 { needs_mm / first.penetration_mm } else { 0.0 };
        }

        let Some(spread) = Spread::of(&trial.rules.armor).filter(|_| trial.luck.is_none()) else {
            return Reading {
                chance: f64::from(reading.outcome == Outcome::Penetrated),
                ..reading
            };
        };
        reading.chance = spread.share_above(least_luck);
        if trial.anatomy.is_some() && reading.chance > 0.0 && reading.chance < 1.0 {
            // Damage jumps where the shell gets through and is smooth on either side, so each side
            // is taken at its mean luck.
            let [above, below] = spread
                .means_around(least_luck)
                .map(|luck| loss(fire(&mut self.tracer, trial, ray, luck)));
            reading.damage_hp = reading.chance * above + (1.0 - reading.chance) * below;
        }
        reading
    }
}

/// One shot along the ray that is aimed, with its penetration multiplied by `factor`.
fn fire<'t>(tracer: &'t mut Tracer, trial: &Trial, ray: Ray, factor: f64) -> &'t Passage {
    let mut shot = Shot::new(trial.shell, ray, trial.rules.air.density_kg_m3);
    shot.luck = trial.luck.unwrap_or(Luck::NOMINAL);
    shot.luck.penetration *= factor;
    tracer.fire(0, trial.hull, trial.pose, &shot, &trial.rules.armor)
}

fn is_way_in(hit: &Hit) -> bool {
    hit.role == Role::Armor && hit.result != Outcome::Ricochet
}

/// The armor that leads inside, and the penetration that it takes to get through it.
///
/// From that armor backward: a layer adds its effective thickness, and a gap or a bounce divides
/// by the share that the shell kept over it.
fn find_way_in(hits: &[Hit]) -> Option<(Spot, f64)> {
    let last = hits.iter().position(is_way_in)?;
    let needs_mm = hits[..=last].windows(2).rfold(hits[last].effective_mm, |needs_mm, pair| {
        let cost_mm = if pair[0].result == Outcome::Ricochet { 0.0 } else { pair[0].effective_mm };
        cost_mm + needs_mm * (pair[0].penetration_mm - cost_mm) / pair[1].penetration_mm
    });
    needs_mm.is_finite().then_some((hits[last].spot, needs_mm))
}

fn core_loss(anatomy: &Anatomy, harms: &[Harm]) -> f64 {
    let counted =
        harms.iter().filter(|harm| anatomy.core.is_none_or(|core| core == harm.component));
    counted
        .map(|harm| harm.amount * anatomy.component(harm.component).multiplier(&harm.damage_type))
        .sum()
}

/// How a shell's luck is spread: normal about 1, and cut at `cut` deviations to each side.
#[derive(Clone, Copy)]
struct Spread {
    sigma: f64,
    cut: f64,
}

impl Spread {
    fn of(rules: &ArmorRules) -> Option<Self> {
        let (sigma, limit) = (rules.spread_sigma, rules.spread_limit);
        (sigma > 0.0 && limit > 0.0).then(|| Self { sigma, cut: limit / sigma })
    }

    /// (Φ(cut) − Φ(z)) / (Φ(cut) − Φ(−cut)), with z = (luck − 1)/σ and Φ the normal distribution.
    fn share_above(self, luck: f64) -> f64 {
        let z = (luck - 1.0) / self.sigma;
        if z.abs() >= self.cut {
            return f64::from(z < 0.0);
        }
        0.5 - 0.5 * libm::erf(z * FRAC_1_SQRT_2) / libm::erf(self.cut * FRAC_1_SQRT_2)
    }

    /// The mean luck above and below `luck`. From a to b deviations it is
    /// 1 + σ·(φ(a) − φ(b)) / (Φ(b) − Φ(a)), with φ the normal density.
    fn means_around(self, luck: f64) -> [f64; 2] {
        let above = self.share_above(luck);
        let density = |z: f64| libm::exp(-0.5 * z * z) / TAU.sqrt();
        let pull = (density((luck - 1.0) / self.sigma) - density(self.cut))
            / libm::erf(self.cut * FRAC_1_SQRT_2);
        [1.0 + self.sigma * pull / above, 1.0 - self.sigma * pull / (1.0 - above)]
    }
}
