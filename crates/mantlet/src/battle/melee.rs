//! Exchanges between people: attack and defense, waiting, and the counterstrike.
//!
//! Each stroke lands at an instant of its own, and a step settles them in that order. So no side
//! gains from the order of its units.

use serde::{Deserialize, Serialize};

use super::{Battle, Event, TeamId, UnitId};
use crate::{
    Name,
    arms::{Knock, Stroke},
    character::Counterstrike,
    dice::Roll,
    frame::{heading_of, wrap},
    invalid::{Invalid, ensure},
    person::{Defense, Phase, Stance},
    unit::{Fighter, Wound},
};

/// Something that only a person can be told.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Move {
    /// Start a stroke. Someone who is not [ready](Phase::Ready) does nothing.
    Attack {
        /// Any other unit.
        target: UnitId,
        /// If what they hold is not made for it, they use its usual one.
        stroke: Stroke,
    },
    /// Meet attacks so from now on.
    Guard(Defense),
    /// Hold back and watch for an opening, until their next stroke or the end of their patience.
    Wait,
    /// As an onlooker, do as their morals say of what they have seen.
    Decide,
    /// As an onlooker, join this team.
    Join(TeamId),
}

/// Something that a person did, or that a blade or an arrow did.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Deed {
    /// A stroke of `by` came to its end. `attack` is the total of the check, and `defense` that of
    /// the way in which `unit` met it, if they could.
    Attacked {
        by: UnitId,
        unit: UnitId,
        weapon: Name,
        stroke: Stroke,
        counter: bool,
        attack: f64,
        defense: Option<(Defense, f64)>,
        result: Exchange,
    },
    /// The `weapon` or arrow of `by` entered a part of `unit`. The damage follows.
    Wounded { by: UnitId, unit: UnitId, weapon: Name, is_arrow: bool, wound: Box<Wound> },
    /// A blow took the footing of `unit`.
    Knocked { unit: UnitId, knock: Knock },
    /// A rebound of `rebound_j` joules hurt the hands of `unit`. The damage follows.
    Strained { unit: UnitId, rebound_j: f64 },
    /// `unit` watched a failed attack of `enemy`, which left them `open` or not.
    Watched { unit: UnitId, enemy: UnitId, open: bool, answer: Counterstrike },
    /// `unit` can wait no longer.
    LostPatience { unit: UnitId },
    /// `unit`, an onlooker, joined a `team` or none, for a `reason` that can follow their name.
    Decided { unit: UnitId, team: Option<TeamId>, reason: &'static str },
}

/// How a stroke ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Exchange {
    /// The target was out of reach.
    Short,
    /// The defense held. A block is followed by what the blow did to the shield.
    Defended,
    /// It landed.
    Landed,
    /// It landed on the opening.
    Opening,
}

/// A stroke as it lands.
#[derive(Clone, Copy)]
pub(super) struct Bout {
    pub by: UnitId,
    pub unit: UnitId,
    pub stroke: Stroke,
    pub now_s: f64,
}

impl Battle {
    pub(super) fn check_move(&self, id: UnitId, order: Move) -> Result<(), Invalid> {
        let (name, stance) = (&self.state.actors[id.index()].name, self.stance(id));
        ensure!(stance.is_some(), "`{name}` is no person, and cannot fence");
        match order {
            Move::Attack { target, .. } => {
                let is_other = target != id && target.index() < self.units.len();
                ensure!(is_other, "`{name}` cannot attack unit {}", target.0);
            }
            Move::Decide | Move::Join(_) => {
                ensure!(stance.is_some_and(|it| it.is_onlooker), "`{name}` came with a side");
                let is_missing = matches!(order, Move::Join(team) if self.view(team).is_none());
                ensure!(!is_missing, "`{name}` cannot join a team that the battle lacks");
            }
            Move::Guard(_) | Move::Wait => {}
        }
        Ok(())
    }

    pub(super) fn make_move(&mut self, id: UnitId, order: Move) {
        let now_s = self.time_s();
        let Some((me, stance)) = self.fencer(id) else { return };
        let is_ready = stance.phase == Phase::Ready;
        match order {
            Move::Attack { target, stroke } if is_ready => {
                start_stroke(me, stance, target, stroke, false, now_s);
            }
            Move::Wait
                if is_ready && !stance.waiting && stance.waited < me.def.sheet.patience() =>
            {
                (stance.waiting, stance.until_s) = (true, now_s + me.def.rules.lull_s);
            }
            Move::Attack { .. } | Move::Wait => {}
            Move::Guard(defense) => stance.defense = defense,
            Move::Decide => self.decide(id),
            Move::Join(team) => self.take_side(id, Some(team), "has made a choice"),
        }
    }

    /// Ends every phase that is due by `end_s`, the earliest first.
    pub(super) fn fence(&mut self, end_s: f64) -> Result<(), Invalid> {
        if !self.census.has_people {
            return Ok(());
        }
        let due_s = |battle: &Self, id: UnitId| {
            let stance = battle.stance(id).filter(|it| it.phase != Phase::Ready || it.waiting)?;
            let is_alive = !battle.units[id.index()].is_destroyed();
            Some(stance.until_s).filter(|&until_s| until_s <= end_s && is_alive)
        };
        let mut due = std::mem::take(&mut self.work.candidates);
        due.clear();
        let ids = (0..self.units.len() as u32).map(UnitId);
        due.extend(ids.filter_map(|id| Some((due_s(self, id)?, id))));
        due.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for &(now_s, id) in &due {
            // An earlier blow may have felled them.
            if due_s(self, id) == Some(now_s) {
                self.end_phase(id, now_s)?;
            }
        }
        self.work.candidates = due;
        Ok(())
    }

    pub(super) fn stance(&self, id: UnitId) -> Option<&Stance> {
        self.state.actors[id.index()].stance.as_ref()
    }

    /// A living person, and their stance.
    pub(super) fn fencer(&mut self, id: UnitId) -> Option<(Fighter<'_>, &mut Stance)> {
        let fighter = self.units[id.index()].fighter().filter(|it| !it.unit.is_destroyed())?;
        Some((fighter, self.state.actors[id.index()].stance.as_mut()?))
    }

    pub(super) fn tell(&mut self, deed: Deed) {
        self.events.push(Event::Deed(deed));
    }

    fn end_phase(&mut self, id: UnitId, now_s: f64) -> Result<(), Invalid> {
        let Some((me, stance)) = self.fencer(id) else { return Ok(()) };
        match stance.phase {
            Phase::Ready => self.spend_patience(id, now_s),
            Phase::Recovering | Phase::Stumbling | Phase::Down => stance.enter(Phase::Ready, now_s),
            Phase::Striking { target, stroke, counter } => {
                let mut roll = stance.dice.roll();
                let stroke = fitting(me, stroke);
                let recovery_s = duration(me, stroke, me.def.rules.recovery_s, &mut roll);
                stance.enter(Phase::Recovering, now_s + recovery_s);
                let bout = Bout { by: id, unit: UnitId(target), stroke, now_s };
                if self.units.get(target as usize).is_some_and(|unit| !unit.is_destroyed()) {
                    self.settle_stroke(bout, counter, &mut roll)?;
                }
            }
        }
        Ok(())
    }

    fn settle_stroke(&mut self, bout: Bout, counter: bool, roll: &mut Roll) -> Result<(), Invalid> {
        let Bout { by, unit, stroke, .. } = bout;
        let Some(me) = self.units[by.index()].fighter() else { return Ok(()) };
        let attack = f64::from(me.def.sheet.rulebook().roll_die(roll)) + me.attack_bonus();
        let (mut defense, weapon) = (None, me.held().def.name.clone());
        let result = if self.gap_m(by, unit) > me.reach_m() {
            Exchange::Short
        } else if counter && attack >= me.def.rules.opening_difficulty {
            Exchange::Opening
        } else {
            defense = self.defend(bout, roll);
            let holds = defense.is_some_and(|(_, total)| total >= attack);
            if holds { Exchange::Defended } else { Exchange::Landed }
        };
        self.tell(Deed::Attacked { by, unit, weapon, stroke, counter, attack, defense, result });
        self.witness(by, unit);

        let held = defense.filter(|_| result == Exchange::Defended).map(|(defense, _)| defense);
        if result != Exchange::Short && held != Some(Defense::Dodge) {
            self.land_blow(bout, held, result == Exchange::Opening, roll)?;
        }
        let has_failed = matches!(result, Exchange::Short | Exchange::Defended);
        if has_failed {
            self.watch(bout, roll);
        }
        if let Some((_, stance)) = self.fencer(by) {
            stance.failures = if has_failed { stance.failures.saturating_add(1) } else { 0 };
        }
        self.spend_patience(unit, bout.now_s);
        Ok(())
    }

    /// From the middle of `by` to the outline of `unit`, in meters.
    fn gap_m(&self, by: UnitId, unit: UnitId) -> f64 {
        let [from, to] = [by, unit].map(|id| &self.state.actors[id.index()].body);
        self.units[unit.index()].def().gap_m(&to.frame, from.position())
    }

    /// How the target meets a stroke, and their total.
    fn defend(&self, Bout { by, unit, .. }: Bout, roll: &mut Roll) -> Option<(Defense, f64)> {
        let (them, stance) = (self.units[unit.index()].fighter()?, self.stance(unit)?);
        let [attacker, body] = [by, unit].map(|id| &self.state.actors[id.index()].body);
        let (rules, bearing) = (&them.def.rules, heading_of(attacker.place() - body.place()));
        if stance.is_helpless() || wrap(bearing - body.heading).abs() > rules.guard_arc {
            return None;
        }
        let able = |defense| Some((defense, them.defense_bonus(defense)?));
        let (defense, bonus) = able(stance.defense).or_else(|| able(Defense::Dodge))?;
        let situation = match stance.phase {
            Phase::Striking { .. } => rules.busy,
            _ if stance.waiting => rules.waiting,
            _ => 0.0,
        };
        Some((defense, f64::from(them.def.sheet.rulebook().roll_die(roll)) + bonus + situation))
    }

    /// Lets a waiting target read a failed attack, and answer it if it has left an opening.
    fn watch(&mut self, Bout { by: enemy, unit, now_s, .. }: Bout, roll: &mut Roll) {
        let Some((attacker, &mut Stance { failures, .. })) = self.fencer(enemy) else { return };
        let rules = &attacker.def.rules;
        let chance = rules.opening
            + rules.opening_per_failure * f64::from(failures)
            + rules.opening_per_skill * attacker.wielder().skill;
        let Some((me, stance)) = self.fencer(unit).filter(|(_, it)| it.waiting) else { return };
        let open = roll.chance(chance);
        let answer = me.def.sheet.counterstrike(me.def.rules.timing_difficulty, roll);
        if open && answer == Counterstrike::Seized {
            start_stroke(me, stance, enemy, me.held().def.strokes[0], true, now_s);
        }
        self.tell(Deed::Watched { unit, enemy, open, answer });
    }

    /// Counts one exchange against someone who is waiting.
    fn spend_patience(&mut self, unit: UnitId, now_s: f64) {
        let Some((me, stance)) = self.fencer(unit).filter(|(_, it)| it.waiting) else { return };
        (stance.waited, stance.until_s) =
            (stance.waited.saturating_add(1), now_s + me.def.rules.lull_s);
        if stance.waited >= me.def.sheet.patience() {
            stance.waiting = false;
            self.tell(Deed::LostPatience { unit });
        }
    }
}

fn start_stroke(
    me: Fighter,
    stance: &mut Stance,
    UnitId(target): UnitId,
    stroke: Stroke,
    counter: bool,
    now_s: f64,
) {
    let (rules, stroke) = (&me.def.rules, fitting(me, stroke));
    let usual_s = if counter { rules.counter_s } else { rules.wind_up_s };
    let wind_up_s = duration(me, stroke, usual_s, &mut stance.dice.roll());
    stance.enter(Phase::Striking { target, stroke, counter }, now_s + wind_up_s);
    stance.waited = 0;
}

/// `stroke`, if what they hold is made for it.
fn fitting(me: Fighter, stroke: Stroke) -> Stroke {
    let known = &me.held().def.strokes;
    if known.contains(&stroke) { stroke } else { known[0] }
}

fn duration(me: Fighter, stroke: Stroke, usual_s: f64, roll: &mut Roll) -> f64 {
    let unevenness = me.def.rules.unevenness;
    usual_s * me.slowness(stroke) * (1.0 + roll.between(-unevenness, unevenness))
}
