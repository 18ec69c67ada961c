//! What people do, and what is done to them.

mod wording;

use mantlet::{
    Name,
    armor::Outcome,
    arms::{Form, Knock, Stroke},
    battle::{Battle, Combatant, Deed, Exchange, UnitId},
    character::Counterstrike,
    damage::{ComponentId, HealthEvent},
    person::Defense,
    stats::Stat,
    unit::{Fighter, Wound},
};
use serde::{Deserialize, Serialize};

use super::Fact;
use crate::account::{Damage, component_name};

/// A stat that has fallen by this share of its whole value since it was last told is news.
const NEWS: f64 = 0.1;

/// One event of a fight on foot. Units go by their own names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Act {
    /// A stroke of `by` came to its end. `attack` and `defense` are the totals of the two checks.
    Attack {
        by: Name,
        unit: Name,
        weapon: Name,
        stroke: Stroke,
        blunt: bool,
        counter: bool,
        attack: f64,
        defense: Option<(Defense, f64)>,
        result: Exchange,
        wounds: Vec<Injury>,
    },
    /// An arrow of `by` reached `unit`.
    Arrow { by: Name, unit: Name, arrow: Name, range_m: f64, wounds: Vec<Injury> },
    /// An arrow of `by` struck no one.
    StrayArrow { by: Name, point_m: [f64; 3] },
    /// A blow took the footing of `unit`.
    Knocked { unit: Name, knock: Knock },
    /// The rebound hurt the hands of `unit`.
    Strained { unit: Name, rebound_j: f64, damage: Vec<Damage> },
    /// `unit` watched a failed attack of `enemy`, which left them `open` or not.
    Watched { unit: Name, enemy: Name, open: bool, answer: Counterstrike },
    /// `unit` can wait no longer.
    LostPatience { unit: Name },
    /// `unit`, an onlooker, joined a `team` or none.
    Decided { unit: Name, morals: String, team: Option<Name>, reason: String },
    /// A `component` of `unit`, which is a limb or a piece of `kit`, has no HP left.
    Lost { unit: Name, component: Name, kit: bool, disarms: bool },
    /// `unit` now swings and moves at these shares of their whole speed.
    Slowed { unit: Name, swing: f64, pace: f64 },
    /// `unit` is out of the fight, by the loss of their `cause`.
    Fell { unit: Name, cause: Name, is_core: bool, bled_hp: f64 },
}

/// What a blade or an arrow did where it entered one part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Injury {
    /// Such as `throat`.
    pub zone: Name,
    /// The outermost armor there.
    pub armor: Option<Name>,
    /// Whether it got in.
    pub outcome: Outcome,
    /// Real joules, on arrival.
    pub energy_j: f64,
    /// From the normal.
    pub angle_deg: f64,
    /// In the body.
    pub depth_mm: f64,
    /// Whether it came out on the far side.
    pub through: bool,
    /// Whether it took the limb off.
    pub severed: bool,
    /// The stacks of bleeding that it started.
    pub bleeds: u32,
    /// What it cost the body.
    pub damage: Vec<Damage>,
}

impl Injury {
    /// What `wound` did, still without its damage.
    pub fn new(wound: &Wound) -> Self {
        Self {
            zone: wound.zone.clone(),
            armor: wound.armor.clone(),
            outcome: wound.piercing.outcome,
            energy_j: wound.piercing.energy_j,
            angle_deg: wound.angle().to_degrees(),
            depth_mm: wound.piercing.wound_mm,
            through: wound.piercing.exit.is_some(),
            severed: wound.severed,
            bleeds: wound.bleeds,
            damage: Vec::new(),
        }
    }
}

/// The act that `deed` is, or none if it only adds to one of the `earlier` facts.
pub(super) fn act_of(battle: &Battle, deed: &Deed, earlier: &mut [Fact]) -> Option<Act> {
    let name = |id: UnitId| battle.combatant(id).map(|it| it.name.clone());
    Some(match *deed {
        Deed::Attacked { by, unit, ref weapon, stroke, counter, attack, defense, result } => {
            let me = battle.combatant(by)?.unit.fighter()?.def;
            let held = [&me.weapon, &me.fist].into_iter().find(|held| held.def.name == *weapon)?;
            Act::Attack {
                by: name(by)?,
                unit: name(unit)?,
                weapon: weapon.clone(),
                stroke,
                blunt: held.def.bite(stroke).acts_as() == Form::Blunt,
                counter,
                attack,
                defense,
                result,
                wounds: Vec::new(),
            }
        }
        Deed::Wounded { by, unit, ref weapon, is_arrow, ref wound } => {
            let (names, injury) = ((name(by)?, name(unit)?), Injury::new(wound));
            match earlier.iter_mut().rev().find_map(Fact::as_stroke_mut) {
                Some(Act::Attack { wounds, .. }) if !is_arrow => wounds.push(injury),
                Some(Act::Arrow { by, unit, wounds, .. })
                    if (&*by, &*unit) == (&names.0, &names.1) =>
                {
                    wounds.push(injury);
                }
                _ => {
                    let range_m = battle.combatant(by)?.body.position().distance(wound.point);
                    let ((by, unit), arrow) = (names, weapon.clone());
                    return Some(Act::Arrow { by, unit, arrow, range_m, wounds: vec![injury] });
                }
            }
            return None;
        }
        Deed::Knocked { unit, knock } => Act::Knocked { unit: name(unit)?, knock },
        Deed::Strained { unit, rebound_j } => {
            Act::Strained { unit: name(unit)?, rebound_j, damage: Vec::new() }
        }
        Deed::Watched { unit, enemy, open, answer } => {
            Act::Watched { unit: name(unit)?, enemy: name(enemy)?, open, answer }
        }
        Deed::LostPatience { unit } => Act::LostPatience { unit: name(unit)? },
        Deed::Decided { unit, team, reason } => Act::Decided {
            morals: battle.combatant(unit)?.unit.fighter()?.def.sheet.morals().to_string(),
            unit: name(unit)?,
            team: team.and_then(|team| battle.def().teams.get(team.index()).cloned()),
            reason: reason.into(),
        },
    })
}

/// What the reader knows of one person.
#[derive(Clone, Default)]
pub(super) struct Log {
    /// The shares of their swing and their pace that they are known to have lost.
    lost: [f64; 2],
    bled_hp: f64,
}

impl Log {
    /// The act that a person's health event is, or none if it only adds to an `earlier` fact.
    pub fn act_of(
        &mut self,
        of: &Combatant,
        event: &HealthEvent,
        earlier: &mut [Fact],
    ) -> Option<Act> {
        let (me, def, unit) = (of.unit.fighter()?, of.unit.def(), of.name.clone());
        match *event {
            HealthEvent::Damaged { component, .. } if !is_kit(me, component) => {
                let (cause, loss) = (
                    earlier.iter_mut().rev().find_map(Fact::damage_mut)?,
                    Damage::new(def, event)?,
                );
                // A wound and its bruise are one loss.
                match cause.iter_mut().find(|known| known.component == loss.component) {
                    Some(known) => *known = Damage { hp: known.hp + loss.hp, ..loss },
                    None => cause.push(loss),
                }
                None
            }
            HealthEvent::Broke { component }
                if !def.anatomy.component(component).fate.is_fatal() =>
            {
                let (kit, weapon) = (is_kit(me, component), &me.def.weapon);
                let is_arm = component == me.def.weapon_arm
                    || component == me.def.shield_arm && weapon.def.is_two_handed();
                let disarms =
                    is_arm && weapon.component.is_some_and(|it| of.unit.health().hp(it) > 0.0);
                Some(Act::Lost { unit, component: component_name(def, component), kit, disarms })
            }
            HealthEvent::ConditionEnded { ref condition, hp_taken, .. }
                if *condition == me.def.bleeding.name =>
            {
                self.bled_hp += hp_taken;
                None
            }
            HealthEvent::Destroyed { cause, .. } => Some(Act::Fell {
                unit,
                cause: component_name(def, cause),
                is_core: def.anatomy.core == Some(cause),
                bled_hp: self.bled_hp,
            }),
            _ => None,
        }
    }

    /// How much slower they have become, if that is enough to feel.
    pub fn news(&mut self, of: &Combatant) -> Option<Act> {
        let shares = [Stat::SwingSpeed, Stat::TopSpeed]
            .map(|it| of.unit.stat(it) / of.unit.def().base(it, 0));
        let lost = shares.map(|share| if share.is_finite() { 1.0 - share } else { 0.0 });
        let is_news = lost.iter().zip(self.lost).any(|(now, told)| (now - told).abs() >= NEWS);
        (is_news && !of.unit.is_destroyed()).then(|| {
            self.lost = lost;
            Act::Slowed { unit: of.name.clone(), swing: 1.0 - lost[0], pace: 1.0 - lost[1] }
        })
    }
}

fn is_kit(me: Fighter, component: ComponentId) -> bool {
    let mut kits = me.def.worn.iter().chain(&me.def.shield);
    me.def.weapon.component == Some(component) || kits.any(|kit| kit.component == component)
}

impl Fact {
    fn as_stroke_mut(&mut self) -> Option<&mut Act> {
        match self {
            Self::Person(act @ (Act::Attack { .. } | Act::Arrow { .. })) => Some(act),
            _ => None,
        }
    }
}

impl Act {
    /// The list of damage, if this is a cause of any.
    pub(super) fn damage_mut(&mut self) -> Option<&mut Vec<Damage>> {
        match self {
            Self::Attack { wounds, .. } | Self::Arrow { wounds, .. } => {
                Some(&mut wounds.last_mut()?.damage)
            }
            Self::Strained { damage, .. } => Some(damage),
            _ => None,
        }
    }

    /// Who struck or shot, and what this adds to their shots, hits and penetrations.
    pub(crate) fn score(&self) -> Option<(&Name, [bool; 3])> {
        let (by, is_stroke, wounds) = match self {
            Self::Attack { by, wounds, .. } => (by, true, wounds),
            Self::Arrow { by, wounds, .. } => (by, false, wounds),
            _ => return None,
        };
        let is_held = matches!(self, Self::Attack { result: Exchange::Defended, .. });
        let wounded = wounds.iter().any(|it| it.depth_mm > 0.0);
        Some((by, [is_stroke, wounded || !(is_held || wounds.is_empty()), wounded]))
    }
}
