//! Follows a battle and writes its story.

use mantlet::{
    Name,
    battle::{Battle, Combatant, Event, Landing, UnitId, Verdict},
    damage::HealthEvent,
    stats::Stat,
    unit::Unit,
};

use super::{Act, Entry, Fact, airship, crew, people};
use crate::account::{Account, Damage, LayerHit, component_name};

/// An enemy that a team spots again within this many seconds of being told of it is no news.
const SPOTTED_AGAIN_S: f64 = 30.0;

/// Turns each step's events into entries.
#[derive(Clone, Default)]
pub struct Narrator {
    /// What it has told so far. They may be taken away.
    pub entries: Vec<Entry>,
    /// What the reader knows of each unit.
    known: Vec<Known>,
}

#[derive(Clone)]
struct Known {
    stats: Vec<f64>,
    is_wreck: bool,
    spotted_s: f64,
    /// An airship's flight is told as a whole, in place of its stats.
    flight: Option<airship::Log>,
    /// And so is a person's health.
    person: Option<people::Log>,
}

impl Narrator {
    /// Starts from the units as they are now.
    pub fn new(battle: &Battle) -> Self {
        let known = |it: Combatant| Known {
            stats: stats_of(it.unit).map(|(stat, gun)| it.unit.gun_stat(stat, gun)).collect(),
            is_wreck: it.unit.is_destroyed(),
            person: it.stance.map(|_| people::Log::default()),
            flight: airship::Log::new(&it, &battle.def().rules.air),
            spotted_s: f64::NEG_INFINITY,
        };
        Self { entries: Vec::new(), known: battle.combatants().map(known).collect() }
    }

    /// Tells the step that `battle` has just taken.
    pub fn follow(&mut self, battle: &Battle) {
        let mut facts = Vec::new();
        let mut events = battle.events().iter().peekable();
        while let Some(event) = events.next() {
            let fact = self.fact_of(battle, event, &mut facts);
            facts.extend(fact);
            // What a unit's stats have become is told after the last of its news.
            let unit_of = |event: &Event| match event {
                Event::Health { unit, .. } => Some(*unit),
                _ => None,
            };
            if let Some(id) = unit_of(event)
                .filter(|&id| events.peek().and_then(|next| unit_of(next)) != Some(id))
            {
                facts
                    .extend(battle.combatant(id).into_iter().flat_map(|unit| self.new_stats(unit)));
            }
        }
        for (known, ship) in self.known.iter_mut().zip(battle.combatants()) {
            facts.extend(known.person.as_mut().and_then(|log| log.news(&ship)).map(Fact::Person));
            facts.extend(
                known.flight.as_mut().and_then(|log| log.news(&ship, &battle.def().rules.air)),
            );
        }
        let (tick, time_s) = (battle.tick(), battle.time_s());
        let entry = |fact: Fact| Entry { tick, time_s, text: fact.to_string(), fact };
        self.entries.extend(facts.into_iter().map(entry));
    }

    /// The fact that `event` is, or none if it only adds to one of the `earlier` ones.
    fn fact_of(&mut self, battle: &Battle, event: &Event, earlier: &mut [Fact]) -> Option<Fact> {
        let name = |id: UnitId| battle.combatant(id).map(|it| it.name.clone());
        let is_person = |id: &UnitId| battle.combatant(*id).is_some_and(|it| it.stance.is_some());
        Some(match event {
            Event::Deed(deed) => Fact::Person(people::act_of(battle, deed, earlier)?),
            Event::Spotted { by, .. } if is_person(by) => return None,
            Event::Landed { by, point, missed: true, .. } if is_person(by) => {
                Fact::Person(Act::StrayArrow { by: name(*by)?, point_m: point.to_array() })
            }
            &Event::Spotted { by, unit, distance_m } => {
                let told_s = &mut self.known.get_mut(unit.index())?.spotted_s;
                if battle.time_s() - *told_s < SPOTTED_AGAIN_S {
                    return None;
                }
                *told_s = battle.time_s();
                Fact::Spotted { by: name(by)?, unit: name(unit)?, distance_m }
            }
            Event::Fired { by, shell, ray, .. } => {
                Fact::Fired { by: name(*by)?, shell: shell.clone(), from_m: ray.origin.to_array() }
            }
            Event::Struck { by, unit, shell, outcome, .. } => Fact::Hit {
                by: name(*by)?,
                unit: name(*unit)?,
                shell: shell.clone(),
                wreck: self.known.get(unit.index())?.is_wreck,
                on_contact: ends_on_contact(battle.combatant(*by)?.unit, shell),
                account: Account { outcome: *outcome, ..Account::default() },
            },
            Event::Hit { unit, hit, .. } => {
                if let Some(Fact::Hit { account, .. }) = earlier.last_mut() {
                    account.hits.push(LayerHit::new(battle.combatant(*unit)?.unit.def(), hit));
                }
                return None;
            }
            Event::Landed { missed: false, .. } | Event::Burst { .. } => return None,
            Event::Blasted { by, unit, shell, distance_m } => Fact::Blasted {
                by: name(*by)?,
                unit: name(*unit)?,
                shell: shell.clone(),
                distance_m: *distance_m,
                damage: Vec::new(),
            },
            Event::Landed { by, point, on, .. } => {
                let on = match on {
                    Landing::Ground => Some("ground".into()),
                    Landing::Obstacle(name) => Some(name.clone()),
                    Landing::OffMap => None,
                };
                Fact::Missed { by: name(*by)?, on, point_m: point.to_array() }
            }
            &Event::Collided { unit, with, ground, jolt_m_s } => Fact::Collided {
                ground,
                unit: name(unit)?,
                with: with.and_then(name),
                jolt_m_s,
                damage: Vec::new(),
            },
            Event::Health { unit, event } => {
                self.health_fact(battle.combatant(*unit)?, event, earlier)?
            }
            &Event::Ended(verdict) => {
                Fact::Ended { winner: winner(battle), out_of_time: verdict == Verdict::OutOfTime }
            }
        })
    }

    fn health_fact(
        &mut self,
        of: Combatant,
        event: &HealthEvent,
        earlier: &mut [Fact],
    ) -> Option<Fact> {
        if let Some(log) = &mut self.known.get_mut(of.id.index())?.person {
            return log.act_of(&of, event, earlier).map(Fact::Person);
        }
        let (def, unit) = (of.unit.def(), of.name.clone());
        let named = |id| component_name(def, id);
        if crew::is_about_a_tool(def, event) {
            return crew::tool_fact(unit, event, earlier);
        }
        let job = |id| crew::job_just_done(def, of.name, &named(id), earlier);
        Some(match event.clone() {
            HealthEvent::ConditionStarted { condition, .. } if crew::is_job(def, &condition) => {
                return None;
            }
            HealthEvent::Damaged { .. } => {
                let cause = earlier.iter_mut().rev().find_map(Fact::damage_mut)?;
                cause.extend(Damage::new(def, event));
                return None;
            }
            // The unit's end says it all.
            HealthEvent::Broke { component }
                if def.anatomy.component(component).fate.is_fatal() =>
            {
                return None;
            }
            HealthEvent::Broke { component } => Fact::Broke { unit, component: named(component) },
            HealthEvent::Repaired { component, hp_left } => {
                Fact::Repaired { unit, component: named(component), hp_left, job: job(component) }
            }
            HealthEvent::ConditionStarted { component, condition } => {
                Fact::ConditionStarted { unit, component: named(component), condition }
            }
            HealthEvent::ConditionEnded { component, condition, hp_taken } => {
                Fact::ConditionEnded {
                    unit,
                    component: named(component),
                    condition,
                    hp: hp_taken,
                    job: job(component),
                }
            }
            HealthEvent::Destroyed { cause, exploded } => {
                self.known.get_mut(of.id.index())?.is_wreck = true;
                Fact::Destroyed { unit, cause: named(cause), exploded }
            }
        })
    }

    fn new_stats(&mut self, of: Combatant) -> Vec<Fact> {
        let Some(known) = self.known.get_mut(of.id.index()).filter(|_| {
            !of.unit.is_destroyed() && !of.unit.def().motion.flies() && of.stance.is_none()
        }) else {
            return Vec::new();
        };
        let changed = stats_of(of.unit).zip(&mut known.stats).filter_map(|((stat, gun), told)| {
            let value = of.unit.gun_stat(stat, gun);
            (std::mem::replace(told, value) != value).then(|| Fact::Stat {
                unit: of.name.clone(),
                stat: stat.name().into(),
                value,
                why: of.unit.explain_gun(stat, gun).to_string(),
            })
        });
        changed.collect()
    }
}

impl Fact {
    /// The list of damage, if this is a cause of any.
    pub(super) fn damage_mut(&mut self) -> Option<&mut Vec<Damage>> {
        match self {
            Self::Person(act) => act.damage_mut(),
            Self::Hit { account, .. } => Some(&mut account.damage),
            Self::Collided { damage, .. } | Self::Blasted { damage, .. } => Some(damage),
            _ => None,
        }
    }
}

fn ends_on_contact(shooter: &Unit, shell: &Name) -> bool {
    let mut shells = shooter.def().mounts.iter().flat_map(|mount| &mount.gun.shells);
    shells.any(|it| it.name == *shell && it.payload.contact_fuse)
}

/// Every stat of a unit, with the index of its gun.
pub(crate) fn stats_of(unit: &Unit) -> impl Iterator<Item = (Stat, usize)> + use<> {
    let guns = unit.guns().len();
    let of_stat =
        move |stat: Stat| (0..if stat.is_per_gun() { guns } else { 1 }).map(move |gun| (stat, gun));
    Stat::ALL.into_iter().flat_map(of_stat)
}

/// The name of the team that has won.
pub(crate) fn winner(battle: &Battle) -> Option<Name> {
    match battle.verdict()? {
        Verdict::Won(team) => battle.def().teams.get(team.index()).cloned(),
        Verdict::AllDestroyed | Verdict::OutOfTime => None,
    }
}
