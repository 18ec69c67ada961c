//! Follows a battle's events and counts them. It knows no kind of unit.

use std::cmp::Reverse;

use mantlet::{
    Name,
    armor::Outcome,
    battle::{Battle, Combatant, Deed, Event, UnitId, Verdict},
    damage::{ComponentId, HealthEvent},
};

use super::tally::{Counts, Extremes, PARTS_OF_HP, Tally, add};

/// Counts one fight into a tally.
pub struct Scribe<'t> {
    tally: &'t mut Tally,
    run: u64,
    lives: Vec<Life>,
}

#[derive(Clone, Copy)]
enum Life {
    Unharmed,
    HarmedAt(u64),
    Wreck,
}

/// What the damage that follows it in a step is put down to.
#[derive(Clone, Copy)]
enum Cause<'e> {
    Hazard(&'static str),
    Weapon(Strike<'e>),
}

#[derive(Clone, Copy)]
struct Strike<'e> {
    team: usize,
    weapon: &'e Name,
    target: UnitId,
    zone: Option<&'e Name>,
}

/// Harm with no cause of its own, such as a blade's own from the blow that it lands.
const WEAR: &str = "wear";

impl<'t> Scribe<'t> {
    pub fn new(tally: &'t mut Tally, run: u64, battle: &Battle) -> Self {
        let lives = vec![Life::Unharmed; battle.def().deployments.len()];
        Self { tally, run, lives }
    }

    /// Counts the step that `battle` has just taken.
    pub fn follow(&mut self, battle: &Battle) {
        let team_of = |id: UnitId| battle.combatant(id).map_or(0, |it| it.team.index());
        let strike = |by: &UnitId, target: &UnitId, weapon, zone| Strike {
            team: team_of(*by),
            weapon,
            target: *target,
            zone,
        };
        let (mut cause, events) = (Cause::Hazard(WEAR), battle.events());
        // One blow or arrow can wound several parts. It is one hit of its weapon.
        let mut wounding = None;
        for (index, event) in events.iter().enumerate() {
            match event {
                Event::Fired { by, shell: weapon, .. }
                | Event::Deed(Deed::Attacked { by, weapon, .. }) => {
                    self.tally.teams[team_of(*by)].weapons.of(weapon).shots += 1;
                    (cause, wounding) = (Cause::Hazard(WEAR), None);
                }
                Event::Struck { unit, .. } if self.is_wreck(*unit) => {}
                Event::Struck { by, unit, shell, outcome, .. } => {
                    let strike = strike(by, unit, shell, zone_struck(&events[index + 1..]));
                    cause = self.count_hit(strike, *outcome, team_of(*unit), Some(*outcome));
                }
                Event::Deed(Deed::Wounded { by, unit, weapon, wound, .. }) => {
                    let is_new = wounding.replace((by, unit)) != Some((by, unit));
                    // Getting through a shield is no penetration, but a wound behind it is.
                    let drew_blood = |event: &Event| {
                        matches!(event, Event::Deed(Deed::Wounded { by: b, unit: u, wound, .. })
                            if (b, u) == (by, unit) && wound.piercing.wound_mm > 0.0)
                    };
                    let overall = match wound.piercing.outcome {
                        _ if events[index..].iter().any(drew_blood) => Outcome::Penetrated,
                        Outcome::Penetrated => Outcome::Stopped,
                        outcome => outcome,
                    };
                    let strike = strike(by, unit, weapon, Some(&wound.zone));
                    cause = self.count_hit(
                        strike,
                        wound.piercing.outcome,
                        team_of(*unit),
                        is_new.then_some(overall),
                    );
                }
                Event::Blasted { by, unit, shell, .. } => {
                    cause = Cause::Weapon(strike(by, unit, shell, None))
                }
                Event::Collided { .. } => cause = Cause::Hazard("collision"),
                Event::Deed(Deed::Strained { .. }) => cause = Cause::Hazard("strain"),
                Event::Health { unit, event } => {
                    if let Some(unit) = battle.combatant(*unit) {
                        self.count_health(unit, event, cause, battle.tick());
                    }
                }
                Event::Ended(verdict) => self.count_end(battle, *verdict),
                _ => {}
            }
        }
    }

    fn is_wreck(&self, unit: UnitId) -> bool {
        matches!(self.lives.get(unit.index()), Some(Life::Wreck))
    }

    fn count_hit<'e>(
        &mut self,
        strike: Strike<'e>,
        outcome: Outcome,
        on_team: usize,
        for_weapon: Option<Outcome>,
    ) -> Cause<'e> {
        let count = |counts: &mut Counts, outcome: Outcome| {
            counts.hits += 1;
            counts.penetrations += u64::from(outcome == Outcome::Penetrated);
            counts.bounces += u64::from(outcome == Outcome::Ricochet);
        };
        if let Some(outcome) = for_weapon {
            count(self.tally.teams[strike.team].weapons.of(strike.weapon), outcome);
        }
        strike
            .zone
            .into_iter()
            .for_each(|zone| count(self.tally.teams[on_team].zones.of(zone), outcome));
        Cause::Weapon(strike)
    }

    fn count_health(&mut self, of: Combatant, event: &HealthEvent, cause: Cause<'_>, tick: u64) {
        let (own, teams) = (of.team.index(), &mut self.tally.teams);
        let component = |id: &ComponentId| of.unit.def().anatomy.component(*id);
        let parts = |hp: f64| (hp * PARTS_OF_HP).round() as u64;
        match event {
            HealthEvent::Damaged { component: id, hp, .. } => {
                let damage = parts(hp.min(component(id).hp));
                add(&mut teams[own].components.of(&component(id).name).damage, damage);
                match cause {
                    Cause::Weapon(Strike { team, weapon, target, zone }) if target == of.id => {
                        add(&mut teams[team].weapons.of(weapon).damage, damage);
                        if let Some(zone) = zone {
                            add(&mut teams[own].zones.of(zone).damage, damage);
                        }
                        if let Some(life @ Life::Unharmed) = self.lives.get_mut(of.id.index()) {
                            *life = Life::HarmedAt(tick);
                        }
                    }
                    Cause::Weapon(_) => add(&mut teams[own].hazards.of(WEAR).damage, damage),
                    Cause::Hazard(name) => add(&mut teams[own].hazards.of(name).damage, damage),
                }
            }
            HealthEvent::ConditionEnded { component: id, condition, hp_taken }
                if *hp_taken > 0.0 =>
            {
                add(&mut teams[own].components.of(&component(id).name).damage, parts(*hp_taken));
                add(&mut teams[own].hazards.of(condition).damage, parts(*hp_taken));
            }
            HealthEvent::Broke { component: id } => {
                teams[own].components.of(&component(id).name).breaks += 1;
            }
            HealthEvent::Destroyed { cause: id, .. } => {
                teams[own].components.of(&component(id).name).kills += 1;
                let life = self.lives.get_mut(of.id.index());
                if let Some(Life::HarmedAt(first)) =
                    life.map(|it| std::mem::replace(it, Life::Wreck))
                {
                    self.tally.time_to_kill.add(tick - first, self.run);
                }
            }
            _ => {}
        }
    }

    fn count_end(&mut self, battle: &Battle, verdict: Verdict) {
        let (tally, run, ticks) = (&mut *self.tally, self.run, battle.tick());
        tally.runs += 1;
        tally.duration.add(ticks, run);
        match verdict {
            Verdict::OutOfTime => tally.out_of_time += 1,
            Verdict::AllDestroyed => tally.all_destroyed += 1,
            Verdict::Won(team) => {
                tally.teams[team.index()].wins += 1;
                let left = (health_left(battle) * 1e6) as u64;
                tally.add_extremes(Extremes {
                    shortest: (ticks, run),
                    longest: (Reverse(ticks), run),
                    closest: (left, run),
                    most_one_sided: (Reverse(left), run),
                });
            }
        }
    }
}

/// The zone of the layer that let a strike do harm, or else of the first that it met.
fn zone_struck(following: &[Event]) -> Option<&Name> {
    let layers = following.iter().map_while(|event| match event {
        Event::Hit { zone, hit, .. } => Some((zone, hit.damage > 0.0)),
        _ => None,
    });
    layers.min_by_key(|(_, harms)| !harms).map(|(zone, _)| zone)
}

/// The mean share of their vital HP that the winner's units have left. A wreck has none.
pub fn health_left(battle: &Battle) -> f64 {
    let Some(Verdict::Won(winner)) = battle.verdict() else { return 0.0 };
    let units = || battle.combatants().filter(|it| it.team == winner);
    let share = |it: Combatant| {
        let anatomy = &it.unit.def().anatomy;
        anatomy.vital().map_or(1.0, |core| it.unit.health().share(anatomy, core))
    };
    units().filter(|it| !it.unit.is_destroyed()).map(share).sum::<f64>() / units().count() as f64
}
