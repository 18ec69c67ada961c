//! Moving every unit, and keeping units out of each other. What differs by kind of motion is in
//! `tanks` and `airships`.

use glam::DVec3;

use super::{Battle, Event, UnitId, airships, shove::Shove, tanks};
use crate::{
    damage::Harm,
    invalid::Invalid,
    motion::{Controls, Motion},
};

impl Battle {
    pub(super) fn move_units(&mut self, step_s: f64) -> Result<(), Invalid> {
        let (def, work) = (&*self.def, &mut self.work);
        work.before.clear();
        work.shoves.clear();
        for (unit, actor) in self.units.iter().zip(&mut self.state.actors) {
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
            let give = match &unit.def().motion {
                Motion::Tracked(_) => tanks::give(unit.def().mass_kg),
                Motion::Airship(ship) => airships::give(ship, unit.def().mass_kg),
            };
            work.shoves.push(Shove::new(unit.def(), body, give));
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

    /// Gives a unit an `impulse` in N·s at `point`, both in the world.
    pub(super) fn push(&mut self, unit: UnitId, impulse: DVec3, point: DVec3) {
        if impulse != DVec3::ZERO {
            let body = &mut self.state.actors[unit.index()].body;
            self.units[unit.index()].gear().push(body, impulse, point);
        }
    }

    fn find_shoves(&mut self) {
        let shoves = &mut self.work.shoves;
        let longest = shoves.iter().map(|shove| shove.outline.half_length()).fold(0.0, f64::max);
        for a in 0..shoves.len() {
            let (min, max) = shoves[a].outline.corners();
            for (_, other) in self.grid.within(min - longest, max + longest) {
                let is_up = |index: usize| !self.units[index].has_fallen();
                if other.index() > a && is_up(a) && is_up(other.index()) {
                    let (earlier, later) = shoves.split_at_mut(other.index());
                    Shove::meet([(UnitId(a as u32), &mut earlier[a]), (other, &mut later[0])]);
                }
            }
        }
    }

    /// Moves a unit by its shove, then out of the world, which always wins. Returns whether it moved.
    fn settle(&mut self, index: usize) -> Result<bool, Invalid> {
        let (unit, actor) = (&self.units[index], &mut self.state.actors[index]);
        let (world, before) = (&*self.def.world, &self.work.before[index]);
        let (body, shove) = (&mut actor.body, &mut self.work.shoves[index]);
        if shove.shift == DVec3::ZERO && body.frame == before.frame {
            actor.touching = false;
            return Ok(false);
        }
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
            let shove = *shove;
            self.suffer_jolt(UnitId(index as u32), &shove)?;
        }
        Ok(is_touching)
    }

    fn suffer_jolt(&mut self, id: UnitId, shove: &Shove) -> Result<(), Invalid> {
        let (rules, unit) = (&self.def.rules.collision, &mut self.units[id.index()]);
        let amount = rules.harm_per_m_s * (shove.jolt - rules.harmless_m_s);
        let anatomy = &unit.def().anatomy;
        let bumper = anatomy.bumper.or(anatomy.core);
        if let Some(component) = bumper.filter(|_| amount > 0.0 && !unit.is_destroyed()) {
            let (with, ground) = (shove.by, shove.by.is_none() && shove.is_from_below);
            self.events.push(Event::Collided { unit: id, with, ground, jolt_m_s: shove.jolt });
            let harm = Harm { component, damage_type: rules.damage_type.clone(), amount };
            unit.take_harm(&harm, &mut self.work.health_events)?;
            self.report_health(id);
        }
        Ok(())
    }
}
