//! Shells in the air, and what they run into.

use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{
    Battle, Event, Landing, UnitId,
    sweep::{Stretch, Touch},
};
use crate::{
    armor::{Luck, Mine, ShellDef, Shot, Wear},
    damage::Blast,
    frame::plan,
    save::is_tame,
    weapon::{Air, Flight},
};

/// A stretch of flight shorter than this is rounding, in seconds.
const TIME_SLACK_S: f64 = 1e-8;
/// A shell that nothing has stopped by then is dropped, in seconds.
const LONGEST_FLIGHT_S: f64 = 300.0;

/// A shell in the air.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shell {
    /// Who fired it, from which gun, and which of that gun's shells it is.
    by: UnitId,
    gun: u8,
    index: u8,
    luck: Luck,
    wear: Wear,
    /// The unit that it has just left, and so cannot hit: at first, the one that fired it.
    left: UnitId,
    has_struck: bool,
    /// Whether it has stopped, to wait for an enemy.
    is_mine: bool,
    /// The two ends of its current substep, and the share of that which is behind it. Substeps
    /// are counted from the launch, so its path does not depend on the tick.
    from: Flight,
    to: Flight,
    share: f64,
    age_s: f64,
}

impl Shell {
    /// Who fired it.
    pub fn by(&self) -> UnitId {
        self.by
    }

    /// Where it is, and how fast.
    pub fn flight(&self) -> Flight {
        self.from.toward(&self.to, self.share)
    }

    /// Whether it hangs in the air as a [mine](Mine).
    pub fn is_mine(&self) -> bool {
        self.is_mine
    }

    /// Whether a saved one is [tame](is_tame).
    pub(super) fn is_sound(&self) -> bool {
        let Self { luck, wear, from, to, share, age_s, .. } = self;
        let ends = [from, to].map(|it| [it.position.length(), it.velocity.length(), it.flown_m]);
        is_tame(ends.into_iter().flatten())
            && is_tame([luck.penetration, luck.damage, wear.share, *share, *age_s])
    }

    /// Begins a substep at `from`.
    fn fly_from(&mut self, from: Flight, def: &ShellDef, air: &Air) {
        (self.from, self.to, self.share) = (from, from.next(def.drag(air.density_kg_m3), air), 0.0);
    }
}

impl Battle {
    /// What `shell` is, unless it is from another battle.
    pub(super) fn shell_def(&self, shell: &Shell) -> Option<&Arc<ShellDef>> {
        let mounts = &self.units.get(shell.by.index())?.def().mounts;
        mounts.get(usize::from(shell.gun))?.gun.shells.get(usize::from(shell.index))
    }

    pub(super) fn fire(&mut self, by: UnitId, gun: u8) {
        let (unit, body) = (&mut self.units[by.index()], &self.state.actors[by.index()].body);
        let (root, rules) = (unit.def().root(&body.frame), &self.def.rules);
        let index = unit.guns()[usize::from(gun)].shell() as u8;
        unit.fire_all(gun.into(), &root, &rules.armor, |launch| {
            let velocity = body.velocity + launch.ray.direction * launch.shell.speed_m_s;
            let from = Flight::new(launch.ray.origin, velocity);
            let mut shell = Shell {
                by,
                gun,
                index,
                luck: launch.luck,
                wear: Wear::FRESH,
                left: by,
                has_struck: false,
                is_mine: false,
                from,
                to: from,
                share: 0.0,
                age_s: 0.0,
            };
            shell.fly_from(from, &launch.shell, &rules.air);
            self.state.shells.push(shell);
            let (shell, ray) = (launch.shell.name.clone(), launch.ray);
            self.events.push(Event::Fired { by, gun, shell, ray });
        });
    }

    /// Flies every shell through a step of `step_s` that ends at `end_s` on the battle's clock.
    pub(super) fn fly_shells(&mut self, step_s: f64, end_s: f64) {
        let mut shells = std::mem::take(&mut self.state.shells);
        shells.retain_mut(|shell| self.fly(shell, step_s, end_s));
        self.state.shells = shells;
    }

    /// Returns whether the shell is still in the air.
    fn fly(&mut self, shell: &mut Shell, step_s: f64, end_s: f64) -> bool {
        let air = self.def.rules.air;
        let mut done_s = 0.0;
        while step_s - done_s > TIME_SLACK_S {
            let Some(def) = self.shell_def(shell) else { return false };
            let is_between_substeps = (1.0 - shell.share) * air.substep_s <= TIME_SLACK_S;
            let is_laid =
                |mine: &Mine| is_between_substeps && shell.age_s + TIME_SLACK_S >= mine.after_s;
            if let Some(mine) = def.payload.mine.filter(is_laid) {
                return self.wait(shell, mine, step_s - done_s, step_s);
            }
            if is_between_substeps {
                shell.fly_from(shell.to, def, &air);
            }
            let span_s = (step_s - done_s).min((1.0 - shell.share) * air.substep_s);
            let start = shell.flight();
            shell.share += span_s / air.substep_s;
            let end = shell.flight();
            let stretch = Stretch {
                points: [start.position, end.position],
                times: [done_s / step_s, (done_s + span_s) / step_s],
                step_s,
            };

            let landing = self.find_landing(&stretch);
            let reach = landing.as_ref().map_or(f64::INFINITY, |(share, _)| *share);
            let touch = self.first_touch(&stretch, shell.left).filter(|touch| touch.share <= reach);
            let flown_s = span_s * touch.map_or(1.0, |touch| touch.share);
            done_s += flown_s;
            shell.age_s += flown_s;

            if let Some(touch) = touch {
                if !self.strike(shell, &stretch, touch, start.toward(&end, touch.share), end_s) {
                    return false;
                }
            } else if let Some((share, on)) = landing {
                let (point, is_in_world) =
                    (start.position.lerp(end.position, share), on != Landing::OffMap);
                self.land(shell, point, on);
                if is_in_world {
                    self.explode(shell, point, end.velocity, stretch.time_at(share), step_s);
                }
                return false;
            } else if shell.age_s > LONGEST_FLIGHT_S {
                return self.land(shell, end.position, Landing::OffMap);
            }
        }
        true
    }

    /// Lets a mine drift for the last `time_s` of a step. Returns whether it still waits.
    fn wait(&mut self, shell: &mut Shell, mine: Mine, time_s: f64, step_s: f64) -> bool {
        let wind = self.def.rules.air.wind;
        let point = shell.to.position + wind * time_s;
        shell.to = Flight { position: point, velocity: wind, ..shell.to };
        (shell.from, shell.is_mine, shell.age_s) = (shell.to, true, shell.age_s + time_s);
        if self.is_enemy_within(shell.by, point, mine.trigger_m) {
            self.explode(shell, point, DVec3::ZERO, 1.0, step_s);
            return false;
        }
        shell.age_s < mine.after_s + mine.lasts_s || self.land(shell, point, Landing::OffMap)
    }

    /// Sets off the burst, if it has one, of a shell that went `way` and ends at `point`.
    fn explode(&mut self, shell: &Shell, point: DVec3, way: DVec3, time: f64, step_s: f64) {
        let Some(def) = self.shell_def(shell).cloned() else { return };
        if let Some(blast) = Blast::before(&def, &shell.luck, point, way.normalize_or_zero()) {
            self.burst(shell.by, &def.name, &blast, time, step_s);
        }
    }

    fn find_landing(&mut self, stretch: &Stretch) -> Option<(f64, Landing)> {
        let ([from, to], world) = (stretch.points, &self.def.world);
        if let Some(strike) = world.strike(from, to, &mut self.work.tracer.probe.scratch) {
            let on =
                strike.obstacle.map_or(Landing::Ground, |name| Landing::Obstacle(name.clone()));
            return Some((strike.share, on));
        }
        // A unit at the edge sticks out over it.
        let is_gone = world.terrain().confine(plan(to), -self.census.reach_m) != plan(to);
        is_gone.then_some((1.0, Landing::OffMap))
    }

    fn land(&mut self, shell: &Shell, point: DVec3, on: Landing) -> bool {
        self.events.push(Event::Landed { by: shell.by, point, on, missed: !shell.has_struck });
        false
    }

    /// Takes the shell through the unit that it touches, in an instant. Returns whether it flies on.
    fn strike(
        &mut self,
        shell: &mut Shell,
        stretch: &Stretch,
        touch: Touch,
        arrival: Flight,
        end_s: f64,
    ) -> bool {
        let Some(def) = self.shell_def(shell).cloned() else { return false };
        let (by, id) = (shell.by, touch.unit);
        let ray = self.pose_at_touch(stretch, touch);
        if let Some(archer) = self.units[by.index()].def().person.clone() {
            (shell.left, shell.has_struck) = (id, true);
            let onward = self.land_arrow([by, id], &archer, ray, arrival, end_s);
            return onward.map(|from| shell.fly_from(from, &def, &self.def.rules.air)).is_some();
        }
        let (unit, actor) = (&mut self.units[id.index()], &mut self.state.actors[id.index()]);
        let speed_m_s = arrival.velocity.distance(actor.body.velocity);
        let shot = Shot {
            shell: &def,
            ray,
            flown_m: arrival.flown_m - touch.distance_m,
            speed_m_s,
            drag: 0.0,
            luck: shell.luck,
            wear: shell.wear,
        };
        let (hull, rules) = (&unit.def().hull, &self.def.rules);
        let passage = self.work.tracer.shoot(hull, &self.work.poses[0], &shot, &rules.armor);
        shell.left = id;
        let Some(last) = passage.hits.last() else {
            // It touched the very outline, and rounding has put it outside.
            shell.fly_from(arrival, &def, &rules.air);
            return true;
        };

        let (outcome, flight_s) = (passage.outcome, shell.age_s);
        self.events.push(Event::Struck {
            by,
            unit: id,
            shell: def.name.clone(),
            outcome,
            flight_s,
        });
        self.events.extend(passage.hits.iter().map(|&hit| Event::Hit {
            by,
            unit: id,
            part: hull.part(hit.spot).name().clone(),
            zone: hull.plate(hit.spot).zone.clone(),
            hit,
        }));
        unit.def().anatomy.harms(hull, passage, &def.damage_type, &mut self.work.harms);
        unit.take_together(&self.work.harms, &mut self.work.health_events);
        actor.struck = Some((end_s, -plan(ray.direction).normalize_or_zero()));

        let (exit, entry, pose) = (passage.exit, passage.hits[0].point, &self.work.poses[0]);
        let target = (&unit.def().hull, &unit.def().anatomy);
        let blast = self.work.blaster.ending(&def, passage, target, pose, &rules.armor.layers);
        if let Some(exit) = exit {
            let velocity = actor.body.velocity + exit.ray.direction * speed_m_s;
            let from = Flight { position: exit.ray.origin, velocity, flown_m: last.distance_m };
            shell.fly_from(from, &def, &rules.air);
            (shell.wear, shell.has_struck) = (exit.wear, true);
        }
        self.report_health(id);
        self.push(id, ray.direction * def.payload.push_n_s, entry);
        if let Some(blast) = blast {
            self.burst(by, &def.name, &blast, stretch.time_at(touch.share), stretch.step_s);
        }
        exit.is_some()
    }
}
