//! How an airship meets the world.

use glam::{DVec2, DVec3};

use super::shove::Shove;
use crate::{
    frame::{lift, plan},
    mesh::Scratch,
    motion::{AirshipDef, Body},
    world::{Capsule, World},
};

/// A wall counts from this far above the keel, in meters, so that a ship can rest on its top.
const SILL_M: f64 = 0.1;
/// The middle of the keel is never deeper in the ground than this, in meters.
const DEEPEST_M: f64 = 0.01;

/// Moves a ship by its shove, and out of obstacles and the ground. Returns whether it touches any.
pub(super) fn settle(
    ship: &AirshipDef,
    world: &World,
    before: &Body,
    body: &mut Body,
    shove: &mut Shove,
    scratch: &mut Scratch,
) -> bool {
    let is_low = keel(shove) < world.top_m();
    if is_low {
        leave_walls(world, before.position().y, shove, scratch);
        leave_ground(world, ship.friction, shove, scratch);
    }
    let place = shove.stay_on(world.terrain(), body);
    // A long push along one slope may end under another.
    let height = body.position().y + shove.shift.y;
    let floor = if is_low { world.terrain().height(place) - DEEPEST_M } else { height };
    body.frame.origin = lift(place, height.max(floor));
    body.velocity += shove.kick;
    body.turn_rate += shove.spin;
    shove.shift != DVec3::ZERO
}

/// Pushes it off the walls that reach up to its keel, which was at `was_at` meters a step ago.
fn leave_walls(world: &World, was_at: f64, shove: &mut Shove, scratch: &mut Scratch) {
    for wall in world.walls_near(shove.outline.shifted(plan(shove.shift))) {
        let (outline, keel) = (shove.outline.shifted(plan(shove.shift)), keel(shove));
        let Some(push) = outline.push_out_of(&wall) else { continue };
        let point = wall.nearest(outline.contact(&wall)).lerp(wall.center(), 0.1);
        let across = (wall.b - wall.a).perp().normalize_or_zero();
        let mut stands_at = |height: f64| {
            let [from, to] = [across, -across].map(|side| lift(point + side, height + SILL_M));
            world.strike(from, to, scratch).is_some_and(|strike| strike.obstacle.is_some())
        };
        if stands_at(keel) {
            let came_down_on_it = was_at > keel && !stands_at(was_at);
            let push = if came_down_on_it { DVec3::Y * (was_at - keel) } else { lift(push, 0.0) };
            shove.bump(push, point);
        }
    }
}

/// Lifts it off the ground or a roof, by the deepest of five points of its underside.
fn leave_ground(world: &World, friction: f64, shove: &mut Shove, scratch: &mut Scratch) {
    let (terrain, keel) = (world.terrain(), keel(shove));
    let top = keel + shove.heights[1] - shove.heights[0];
    let contacts = underside(shove.outline.shifted(plan(shove.shift))).map(|place| {
        let strike = world.strike(lift(place, top), lift(place, keel), scratch);
        match strike.filter(|strike| strike.obstacle.is_some()) {
            Some(roof) => ((1.0 - roof.share) * (top - keel), DVec3::Y, place),
            None => {
                let normal = lift(-terrain.gradient(place), 1.0).normalize();
                ((terrain.height(place) - keel) * normal.y, normal, place)
            }
        }
    });
    let deepest = contacts.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    if let Some((depth, normal, place)) = deepest.filter(|contact| contact.0 > 0.0) {
        // Coulomb's law: the ground drags at it with a share of what it pushes.
        let grip = friction * shove.bump(normal * depth, place);
        shove.kick -= shove.velocity().reject_from_normalized(normal).clamp_length_max(grip);
    }
}

fn keel(shove: &Shove) -> f64 {
    shove.heights[0] + shove.shift.y
}

/// Its two ends, its two sides and its middle, well within the outline that walls stop.
fn underside(outline: Capsule) -> [DVec2; 5] {
    let along = (outline.b - outline.a).normalize_or(DVec2::X) * 0.5 * outline.radius;
    let middle = outline.center();
    [outline.a - along, outline.b + along, middle + along.perp(), middle - along.perp(), middle]
}
