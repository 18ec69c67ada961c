//! Driving, and keeping units out of each other and out of obstacles.

use glam::DVec2;

use super::{Battle, Event, UnitId};
use crate::{
    damage::Harm,
    frame::plan,
    invalid::Invalid,
    world::{Capsule, World},
};

/// What its neighbors do to a unit in one step. All are found before any is applied.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shove {
    outline: Capsule,
    /// In meters and m/s, on the ground plan.
    shift: DVec2,
    kick: DVec2,
    /// The hardest single change of speed in m/s, and the unit that caused it.
    jolt: f64,
    by: Option<UnitId>,
}

impl Shove {
    /// Counts one contact, of which this unit gives way by `share`. `closing` is its velocity
    /// relative to the other side. Nothing rebounds.
    fn add(&mut self, push: DVec2, closing: DVec2, share: f64, by: Option<UnitId>) {
        let normal = push.normalize_or_zero();
        let jolt = share * (-closing.dot(normal)).max(0.0);
        self.shift += push * share;
        self.kick += normal * jolt;
        if jolt > self.jolt {
            (self.jolt, self.by) = (jolt, by);
        }
    }
}

impl Battle {
    pub(super) fn move_units(&mut self, step_s: f64) -> Result<(), Invalid> {
        let (terrain, work) = (self.def.world.terrain(), &mut self.work);
        work.before.clear();
        work.shoves.clear();
        for (unit, actor) in self.units.iter().zip(&mut self.state.actors) {
            let (drive, body) = (unit.drive(), &mut actor.body);
            work.before.push(*body);
            drive.advance(body, actor.controls, terrain, step_s);
            let ahead = plan(body.frame.forward()).normalize();
            let outline = Capsule::around(body.place(), ahead, drive.half_size);
            work.shoves.push(Shove { outline, ..Shove::default() });
        }

        self.index_units();
        self.find_shoves();
        let mut any_shoved = false;
        for index in 0..self.units.len() {
            any_shoved |= self.settle(index)?;
        }
        if any_shoved {
            self.index_units();
        }

        let moves = self.work.before.iter().zip(&self.state.actors);
        let strides =
            moves.map(|(before, now)| before.position().distance_squared(now.body.position()));
        self.work.stride_m = strides.fold(0.0, f64::max).sqrt();
        Ok(())
    }

    fn find_shoves(&mut self) {
        let (shoves, actors) = (&mut self.work.shoves, &self.state.actors);
        let longest = shoves.iter().map(|shove| shove.outline.half_length()).fold(0.0, f64::max);
        for (a, actor) in actors.iter().enumerate() {
            let (min, max) = shoves[a].outline.corners();
            for (_, other) in self.grid.within(min - longest, max + longest) {
                let b = other.index();
                if b <= a {
                    continue;
                }
                if let Some(push) = shoves[a].outline.push_out_of(&shoves[b].outline) {
                    let closing = plan(actor.body.velocity - actors[b].body.velocity);
                    let [mass_a, mass_b] = [a, b].map(|index| self.units[index].def().mass_kg);
                    let total = mass_a + mass_b;
                    shoves[a].add(push, closing, mass_b / total, Some(other));
                    shoves[b].add(-push, -closing, mass_a / total, Some(UnitId(a as u32)));
                }
            }
        }
    }

    /// Moves a unit by its shove, then out of obstacles, which always win. Returns whether it moved.
    fn settle(&mut self, index: usize) -> Result<bool, Invalid> {
        let (actor, before) = (&mut self.state.actors[index], &self.work.before[index]);
        let (world, mut shove) = (&*self.def.world, self.work.shoves[index]);
        if shove.shift == DVec2::ZERO && actor.body.frame == before.frame {
            actor.touching = false;
            return Ok(false);
        }
        let velocity = plan(actor.body.velocity);
        let is_free = leave_walls(world, before.place(), velocity, &mut shove);
        let was_touching = actor.touching;
        actor.touching = shove.shift != DVec2::ZERO || !is_free;
        if !actor.touching {
            return Ok(false);
        }

        let (body, drive) = (&mut actor.body, self.units[index].drive());
        if is_free {
            let speed = body.speed() + shove.kick.dot(plan(body.frame.forward()));
            drive.stand(body, body.place() + shove.shift, speed, world.terrain());
        } else {
            body.heading = before.heading;
            drive.stand(body, before.place(), 0.0, world.terrain());
        }
        if !was_touching {
            self.suffer_jolt(UnitId(index as u32), &shove)?;
        }
        Ok(true)
    }

    fn suffer_jolt(&mut self, id: UnitId, shove: &Shove) -> Result<(), Invalid> {
        let (rules, unit) = (&self.def.rules.collision, &mut self.units[id.index()]);
        let amount = rules.harm_per_m_s * (shove.jolt - rules.harmless_m_s);
        let core = unit.def().anatomy.core;
        if let Some(component) = core.filter(|_| amount > 0.0 && !unit.is_destroyed()) {
            self.events.push(Event::Collided { unit: id, with: shove.by, jolt_m_s: shove.jolt });
            let harm = Harm { component, damage_type: rules.damage_type.clone(), amount };
            unit.take_harm(&harm, &mut self.work.health_events)?;
            self.report_health(id);
        }
        Ok(())
    }
}

/// Adds to `shove` what keeps a unit out of walls and on the map. Returns false if it went through
/// a wall on its way from `from`, as only a very fast or hard-pressed unit can.
fn leave_walls(world: &World, from: DVec2, velocity: DVec2, shove: &mut Shove) -> bool {
    let outline = shove.outline;
    let around = Capsule { radius: outline.radius + outline.half_length(), ..outline };
    let mut walls = world.walls_near(around.shifted(shove.shift)).peekable();
    let is_near_walls = walls.peek().is_some();
    for wall in walls {
        if let Some(push) = outline.shifted(shove.shift).push_out_of(&wall) {
            shove.add(push, velocity + shove.kick, 1.0, None);
        }
    }

    // The edge of the map stops a unit without harm.
    let place = outline.center() + shove.shift;
    let inward = world.terrain().confine(place, 0.0) - place;
    if inward != DVec2::ZERO {
        shove.shift += inward;
        shove.kick -= (velocity + shove.kick).project_onto(inward);
    }

    let to = place + inward;
    let is_short = from.distance(to) < outline.radius;
    let is_free = (is_short && !is_near_walls) || world.is_clear(from, to, 0.0);
    if !is_free {
        (shove.jolt, shove.by) = (velocity.length(), None);
    }
    is_free
}
