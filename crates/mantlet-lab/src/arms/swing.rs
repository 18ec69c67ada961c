//! What does this weapon do in these hands, against this armor?

use std::sync::Arc;

use mantlet::{
    Name,
    armor::Outcome,
    arms::{
        ArmorDef, ArmsRules, Blow, Cut, FACES, Impact, Knock, Law, Stroke, WeaponDef, Wielder,
        pierce,
    },
    character::{Combat, Sheet},
    dice::{Dice, Purpose},
};
use mantlet_pack::{Fault, Pack};
use serde::Serialize;

use super::{Step, Worn, rating, slant};
use crate::{Error, dice::Odds};

/// Asks for one blow, or for every blow that the die can give.
#[derive(Clone, Debug, Default)]
pub struct Swing {
    /// The weapon's name.
    pub weapon: String,
    /// Without it, the weapon's usual one.
    pub stroke: Option<Stroke>,
    /// From −10 to 10. Without it, the character's, or 0.
    pub strength: Option<f64>,
    /// The same for the weapon's skill.
    pub skill: Option<f64>,
    /// The face of the die.
    pub roll: Option<u32>,
    /// Rolls the die, unless it is given, and a character's damage dice.
    pub seed: Option<u64>,
    /// The armor's name.
    pub against: Option<String>,
    /// From the armor's normal, in radians.
    pub angle: f64,
}

/// The answer to [`Swing`].
#[derive(Clone, Debug, Serialize)]
pub struct Swung {
    /// The weapon's name.
    pub weapon: Name,
    /// How it strikes.
    pub stroke: Stroke,
    /// All the ways in which it can.
    pub strokes: Vec<Stroke>,
    /// The scale of the energies.
    pub law: Law,
    /// The wielder's.
    pub strength: f64,
    /// The wielder's.
    pub skill: f64,
    /// What the wielder's abilities multiply the energy by: as rolled with a seed, else the mean.
    pub boost: f64,
    /// The armor's name.
    pub against: Option<Name>,
    /// Its layers, from the outside in.
    pub worn: Vec<Worn>,
    /// The blow, if the roll is known.
    #[serde(flatten)]
    pub blow: Option<Rolled>,
    /// Each step of that blow.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
    /// If the roll is not known, every blow.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<Rolled>,
    /// And what they add up to, against an armor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chances: Option<Chances>,
    #[serde(skip)]
    pub(super) stand: Stand,
}

/// The blow of one roll.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Rolled {
    /// The face of the die.
    pub roll: u32,
    /// Where on the weapon it lands, in tenths of its length.
    pub impact_point: f64,
    /// Of that point.
    pub speed_m_s: f64,
    /// The mass that the target feels there.
    pub effective_mass_kg: f64,
    /// On arrival.
    pub energy_j: f64,
    /// What it does to the armor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub impact: Option<Landed>,
}

/// A blow on an armor.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Landed {
    /// Whether it got through.
    pub outcome: Outcome,
    /// Such as `no cut; the target stumbles`.
    pub verdict: String,
    /// Negative if it bounces back.
    pub weapon_speed_after_m_s: f64,
    /// After the collision.
    pub weapon_energy_after_j: f64,
    /// After the collision.
    pub target_speed_m_s: f64,
    /// After the collision.
    pub target_energy_j: f64,
    /// Rated: by the formula, as if the armor's last layer had no end. Measured: the whole depth.
    pub cut_depth_mm: f64,
    /// Whether that counts as a cut.
    pub cuts: bool,
    /// Above 1 the weapon breaks.
    pub weapon_break_factor: f64,
    /// Above 1 the armor breaks.
    pub target_break_factor: f64,
    /// The depth in the flesh behind the armor.
    pub wound_depth_mm: f64,
    /// What that wound takes.
    pub wound_hp: f64,
    /// What the bruise takes.
    pub bruise_hp: f64,
    /// The real speed that pushes the target off its feet.
    pub push_m_s: f64,
    /// What that does.
    pub knock: Knock,
    /// The real energy that comes back into the hands.
    pub rebound_j: f64,
    /// What that takes.
    pub strain_hp: f64,
    /// Each layer that it reached.
    pub layers: Vec<Cut>,
}

/// Exact chances from 0 to 1, over the die and any damage dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Chances {
    /// That it cuts the armor.
    pub cut: f64,
    /// That it gets through.
    pub penetrate: f64,
    /// That the armor breaks.
    pub break_target: f64,
    /// That the weapon does.
    pub break_weapon: f64,
    /// That the target stumbles, and stays up.
    pub stumble: f64,
    /// That it falls.
    pub knock_down: f64,
}

/// All that a blow follows from.
#[derive(Clone, Debug)]
pub(super) struct Stand {
    pub weapon: Arc<WeaponDef>,
    pub stroke: Stroke,
    pub wielder: Wielder,
    pub armor: Option<Arc<ArmorDef>>,
    pub cosine: f64,
    pub rules: Arc<ArmsRules>,
}

impl Swing {
    /// Strikes. A `sheet` gives the ratings that are not set here, and applies its abilities.
    pub fn answer(&self, pack: &Pack, sheet: Option<&Sheet>) -> Result<Swung, Error> {
        let stand = self.stand(pack, sheet)?;
        let mut dice = self.seed.map(|seed| Dice::new(seed, 0, Purpose::Spread).roll());
        let roll = self.roll.or(dice.as_mut().map(|dice| dice.below(FACES) + 1));
        let boost = sheet.map_or(1.0, |sheet| {
            dice.as_mut().map_or(sheet.mean_blow(), |dice| sheet.roll_blow(dice))
        });
        let mut swung = Swung {
            weapon: stand.weapon.name.clone(),
            stroke: stand.stroke,
            strokes: stand.weapon.strokes.clone(),
            law: stand.blow(1).strike.law,
            strength: stand.wielder.strength,
            skill: stand.wielder.skill,
            boost,
            against: stand.armor.as_ref().map(|armor| armor.name.clone()),
            worn: Worn::all_of(stand.armor.as_deref()),
            blow: roll.map(|roll| stand.strike(roll, boost)).transpose()?,
            steps: Vec::new(),
            rolls: Vec::new(),
            chances: None,
            stand,
        };
        if let Some(blow) = &swung.blow {
            swung.steps = swung.steps(blow);
        } else {
            let rolls = (1..=FACES).map(|roll| swung.stand.strike(roll, boost));
            swung.rolls = rolls.collect::<Result<_, _>>()?;
            swung.chances = swung.stand.chances(&sheet.map_or(Ok(vec![(1.0, 1.0)]), boosts)?)?;
        }
        Ok(swung)
    }

    fn stand(&self, pack: &Pack, sheet: Option<&Sheet>) -> Result<Stand, Error> {
        let weapon = pack.weapon(&self.weapon)?;
        if let Some(roll) = self.roll.filter(|roll| !(1..=FACES).contains(roll)) {
            let fault = Fault::new(format!("the die has no face {roll}"));
            return Err(fault.fix(format!("give a roll from 1 to {FACES}")).into());
        }
        let stroke = self.stroke.unwrap_or(weapon.strokes[0]);
        if !weapon.strokes.contains(&stroke) {
            let known: Vec<&str> = weapon.strokes.iter().map(|stroke| stroke.name()).collect();
            let fault = Fault::new(format!("`{}` is not made to {}", weapon.name, stroke.name()));
            return Err(fault.fix(format!("use {}", known.join(" or "))).into());
        }
        Ok(Stand {
            stroke,
            wielder: Wielder {
                strength: rating("strength", self.strength, sheet, "strength")?.unwrap_or(0.0),
                skill: rating("skill", self.skill, sheet, &weapon.skill)?.unwrap_or(0.0),
            },
            armor: self.against.as_deref().map(|name| pack.armor(name)).transpose()?,
            cosine: slant(self.angle)?,
            rules: pack.arms()?,
            weapon,
        })
    }
}

/// Each factor that a character's damage dice can put on the energy, and its chance.
fn boosts(sheet: &Sheet) -> Result<Vec<(f64, f64)>, Error> {
    let (count, sides) =
        (sheet.combat(Combat::DamageDice), sheet.rulebook().def().damage_die.sides);
    let expression = if count < 1.0 { "0".into() } else { format!("{count}d{sides}") };
    let outcomes = Odds { expression, every_row: false }.answer(None)?.outcomes;
    Ok(outcomes.iter().map(|it| (sheet.blow(it.value as f64), it.probability)).collect())
}

impl Stand {
    pub fn blow(&self, roll: u32) -> Blow {
        self.weapon.blow(self.stroke, self.wielder, roll.into(), &self.rules)
    }

    fn strike(&self, roll: u32, boost: f64) -> Result<Rolled, Error> {
        let blow = self.blow(roll).boosted(boost);
        Ok(Rolled {
            roll,
            impact_point: blow.point,
            speed_m_s: blow.strike.speed_m_s,
            effective_mass_kg: blow.strike.mass_kg,
            energy_j: blow.strike.energy_j(),
            impact: self.armor.as_deref().map(|armor| self.land(&blow, armor)).transpose()?,
        })
    }

    fn land(&self, Blow { strike, .. }: &Blow, armor: &ArmorDef) -> Result<Landed, Fault> {
        let rules = &*self.rules;
        let piercing = pierce(*strike, &armor.on_stand(self.cosine, rules), rules)?;
        let target_kg = armor.mass_kg + armor.wearer_kg;
        let impact = Impact::new(&self.weapon, strike, &piercing, target_kg, self.cosine, rules);
        let worn = || piercing.cuts.iter().filter(|cut| !cut.living);
        let cut_depth_mm = match worn().next_back().filter(|_| strike.law == Law::Rated) {
            Some(last) => last.depth_mm + worn().rev().skip(1).map(|cut| cut.path_mm).sum::<f64>(),
            None => piercing.depth_mm,
        };
        let landed = Landed {
            outcome: piercing.outcome,
            verdict: String::new(),
            weapon_speed_after_m_s: impact.collision.weapon_speed_m_s,
            weapon_energy_after_j: impact.collision.weapon_energy_j,
            target_speed_m_s: impact.collision.target_speed_m_s,
            target_energy_j: impact.collision.target_energy_j,
            cut_depth_mm,
            cuts: impact.is_cut,
            weapon_break_factor: impact.weapon_break_factor,
            target_break_factor: worn().map(|cut| cut.break_factor).fold(0.0, f64::max),
            wound_depth_mm: piercing.wound_mm,
            wound_hp: piercing.wound_hp(&rules.wound),
            bruise_hp: piercing.bruise_hp(&rules.wound),
            push_m_s: impact.push_m_s,
            knock: Knock::of(impact.push_m_s, &rules.impact),
            rebound_j: impact.rebound_j,
            strain_hp: impact.strain_hp,
            layers: piercing.cuts,
        };
        Ok(Landed { verdict: landed.in_words(), ..landed })
    }

    /// `boosts` are the factors on the energy, each with its chance.
    fn chances(&self, boosts: &[(f64, f64)]) -> Result<Option<Chances>, Fault> {
        let Some(armor) = &self.armor else { return Ok(None) };
        let mut cases = Vec::new();
        for roll in 1..=FACES {
            for &(boost, chance) in boosts {
                cases.push((self.land(&self.blow(roll).boosted(boost), armor)?, chance));
            }
        }
        let of = |holds: fn(&Landed) -> bool| {
            let held = cases.iter().filter(|(landed, _)| holds(landed));
            held.fold(0.0, |sum, (_, chance)| sum + chance) / f64::from(FACES)
        };
        Ok(Some(Chances {
            cut: of(|it| it.cuts),
            penetrate: of(|it| it.outcome == Outcome::Penetrated),
            break_target: of(|it| it.target_break_factor > 1.0),
            break_weapon: of(|it| it.weapon_break_factor > 1.0),
            stumble: of(|it| it.knock == Knock::Stumbles),
            knock_down: of(|it| it.knock == Knock::Falls),
        }))
    }
}
