//! Moving every unit, and keeping units out of each other. What differs by kind of motion is in
//! `tanks` and `airships`.

use glam::DVec3;

use super::{Battle, Event, UnitId, airships, shove::Shove, tanks};
use crate::{
    damage::Harm,
    invalid::Invalid,
    motion::{Controls, Motion},
};

/// Units count as near each other from this multiple of the distance at which they can touch, so
/// that rounding hides no contact.
const NEAR: f64 = 1.001;

impl Battle {
    pub(super) fn move_units(&mut self, step_s: f64) -> Result<(), Invalid> {
        self.drive_units(step_s);
        self.grid.rebuild(&self.work.places);
        self.find_shoves();

        let (mut next_crowded, mut any_shoved, mut farthest) = (0, false, 0.0);
        for index in 0..self.units.len() {
            let id = UnitId(index as u32);
            let is_crowded = self.work.crowded.get(next_crowded) == Some(&id);
            let shove = is_crowded.then(|| self.work.shoves[next_crowded]);
            next_crowded += usize::from(is_crowded);
            any_shoved |= self.settle(id, shove)?;

            let (before, now) = (&self.work.before[index], &self.state.actors[index].body);
            farthest = now.position().distance_squared(before.position()).max(farthest);
            self.work.places[index].0 = now.place();
        }
        if any_shoved {
            self.grid.rebuild(&self.work.places);
        }
        self.work.stride_m = farthest.sqrt();
        Ok(())
    }

    /// Gives a unit an `impulse` in N·s at `point`, both in the world.
    pub(super) fn push(&mut self, unit: UnitId, impulse: DVec3, point: DVec3) {
        if impulse != DVec3::ZERO {
            let body = &mut self.state.actors[unit.index()].body;
            self.units[unit.index()].gear().push(body, impulse, point);
        }
    }

    /// Moves each unit as if nothing were in its way.
    fn drive_units(&mut self, step_s: f64) {
        let (def, work) = (&*self.def, &mut self.work);
        work.before.clear();
        work.places.clear();
        for ((id, unit), actor) in (0..).map(UnitId).zip(&self.units).zip(&mut self.state.actors) {
            let controls =
                if actor.is_helpless() { unit.def().motion.idle() } else { actor.controls };
            let body = &mut actor.body;
            work.before.push(*body);
            match (&unit.def().motion, controls) {
                (Motion::Tracked(listed), Controls::Tracked(steering)) => {
                    unit.drive_of(listed).advance(body, steering, def.world.terrain(), step_s);
                }
                (Motion::Airship(listed), Controls::Airship(helm)) => {
                    unit.airframe_of(listed).advance(body, helm, &def.rules.air, step_s);
                }
                // No order gives a unit the controls of another kind.
                _ => {}
            }
            work.places.push((body.place(), id));
        }
    }

    /// Finds what units do to each other. Most are near no other, and cost no more than a glance.
    fn find_shoves(&mut self) {
        let (crowded, shoves) = (&mut self.work.crowded, &mut self.work.shoves);
        let longest_m = NEAR * self.census.half_length_m;
        crowded.clear();
        self.grid.for_each_pair(2.0 * longest_m, |a, b| crowded.extend([a, b]));
        crowded.sort_unstable();
        crowded.dedup();
        crowded.retain(|id| !self.units[id.index()].has_fallen());

        shoves.clear();
        shoves.extend(crowded.iter().map(|id| {
            Shove::new(self.units[id.index()].def(), &self.state.actors[id.index()].body)
        }));
        for (index, &id) in crowded.iter().enumerate() {
            let (min, max) = shoves[index].outline.corners();
            let (earlier, later) = shoves.split_at_mut(index + 1);
            self.grid.within(min - longest_m, max + longest_m).for_each(|(_, other)| {
                if let Ok(found) = crowded[index + 1..].binary_search(&other) {
                    Shove::meet([(id, &mut earlier[index]), (other, &mut later[found])]);
                }
            });
        }
    }

    /// Moves a unit by its shove, then out of the world, which always wins. Returns whether it moved.
    fn settle(&mut self, id: UnitId, shove: Option<Shove>) -> Result<bool, Invalid> {
        let (unit, actor) = (&self.units[id.index()], &mut self.state.actors[id.index()]);
        let (world, before) = (&*self.def.world, &self.work.before[id.index()]);
        let body = &mut actor.body;
        if shove.is_none_or(|shove| shove.shift == DVec3::ZERO) && body.frame == before.frame {
            actor.touching = false;
            return Ok(false);
        }
        let shove = &mut shove.unwrap_or_else(|| Shove::new(unit.def(), body));
        let was_touching = actor.touching;
        let scratch = &mut self.work.tracer.probe.scratch;
        actor.touching = match &unit.def().motion {
            Motion::Airship(ship) => airships::settle(ship, world, before, body, shove, scratch),
            Motion::Tracked(listed) => {
                tanks::settle(&unit.drive_of(listed), world, before, body, shove)
            }
        };
        // Tracks that grind on against something are one collision. What rebounds is hit anew.
        let is_touching = actor.touching;
        if is_touching && (!was_touching || shove.give.restitution > 0.0) {
            self.suffer_jolt(id, shove)?;
        }
        Ok(is_touching)
    }

    fn suffer_jolt(&mut self, id: UnitId, shove: &Shove) -> Result<(), Invalid> {
        let (rules, unit) = (&self.def.rules.collision, &self.units[id.index()]);
        let amount = rules.harm_per_m_s * (shove.jolt - rules.harmless_m_s);
        let anatomy = &unit.def().anatomy;
        let bumper = anatomy.bumper.or(anatomy.core);
        if let Some(component) = bumper.filter(|_| amount > 0.0 && !unit.is_destroyed()) {
            let (with, ground) = (shove.by, shove.by.is_none() && shove.is_from_below);
            self.events.push(Event::Collided { unit: id, with, ground, jolt_m_s: shove.jolt });
            let harm = Harm { component, damage_type: rules.damage_type.clone(), amount };
            self.hurt(id, &harm)?;
        }
        Ok(())
    }
}
