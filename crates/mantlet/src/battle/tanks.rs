//! How a tank meets the world.

use glam::{DVec2, DVec3};

use super::{
    EDGE_SLACK_M,
    shove::{Give, Shove},
};
use crate::{
    frame::{lift, plan},
    motion::{Body, Drive},
    world::{Capsule, World},
};

/// Tracks hold their heading, and nothing rebounds.
pub(super) fn give(mass_kg: f64) -> Give {
    Give { linear: mass_kg.recip(), ..Give::default() }
}

/// Moves a tank by its shove, and out of obstacles. Returns whether it touches anything.
pub(super) fn settle(
    drive: &Drive,
    world: &World,
    before: &Body,
    body: &mut Body,
    shove: &mut Shove,
) -> bool {
    if !leave_walls(world, before.place(), shove) {
        (shove.jolt, shove.by) = (plan(body.velocity).length(), None);
        body.heading = before.heading;
        drive.stand(body, before.place(), 0.0, world.terrain());
        return true;
    }
    if shove.shift != DVec3::ZERO {
        let speed = body.speed() + shove.kick.dot(body.frame.forward());
        let place = world.terrain().confine(body.place() + plan(shove.shift), -EDGE_SLACK_M);
        drive.stand(body, place, speed, world.terrain());
    }
    shove.shift != DVec3::ZERO
}

/// Adds to `shove` what keeps a tank out of walls and on the map. Returns false if it went through
/// a wall on its way from `from`, as only a very fast or hard-pressed one can.
fn leave_walls(world: &World, from: DVec2, shove: &mut Shove) -> bool {
    let outline = shove.outline;
    let around = Capsule { radius: outline.radius + outline.half_length(), ..outline };
    let mut walls = world.walls_near(around.shifted(plan(shove.shift))).peekable();
    let is_near_walls = walls.peek().is_some();
    for wall in walls {
        if let Some(push) = outline.shifted(plan(shove.shift)).push_out_of(&wall) {
            shove.bump(lift(push, 0.0), outline.center());
        }
    }
    shove.stay_on(world.terrain());

    let is_short = from.distance(shove.place()) < outline.radius;
    (is_short && !is_near_walls) || world.is_clear(from, shove.place(), 0.0)
}
