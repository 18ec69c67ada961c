//! How a tank meets the world.

use glam::DVec3;

use super::shove::Shove;
use crate::{
    frame::{lift, plan},
    motion::{Body, Drive},
    world::{Capsule, World},
};

/// Moves a tank by its shove, and out of obstacles. Returns whether it touches anything.
pub(super) fn settle(
    drive: &Drive,
    world: &World,
    before: &Body,
    body: &mut Body,
    shove: &mut Shove,
) -> bool {
    let is_near_walls = leave_walls(world, shove);
    let place = shove.stay_on(world.terrain(), body);
    // Only a very fast or hard-pressed tank can get through a wall within one step.
    let is_short = before.place().distance(shove.place()) < shove.outline.radius;
    if (is_near_walls || !is_short) && !world.is_clear(before.place(), shove.place(), 0.0) {
        (shove.jolt, shove.by) = (plan(body.velocity).length(), None);
        body.heading = before.heading;
        drive.stand(body, before.place(), 0.0, world.terrain());
        return true;
    }
    if shove.shift != DVec3::ZERO {
        let speed = body.speed() + shove.kick.dot(body.frame.forward());
        drive.stand(body, place, speed, world.terrain());
    }
    shove.shift != DVec3::ZERO
}

/// Adds to `shove` what keeps a tank out of walls. Returns whether any is near.
fn leave_walls(world: &World, shove: &mut Shove) -> bool {
    let outline = shove.outline;
    let around = Capsule { radius: outline.radius + outline.half_length(), ..outline };
    let mut is_near_walls = false;
    world.walls_near(around.shifted(plan(shove.shift))).for_each(|wall| {
        is_near_walls = true;
        if let Some(push) = outline.shifted(plan(shove.shift)).push_out_of(&wall) {
            shove.bump(lift(push, 0.0), outline.center());
        }
    });
    is_near_walls
}
