//! Where a bot takes a tank, or anything else on the ground.

mod driver;
mod route;
mod search;

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

pub(super) use driver::Driver;
use glam::DVec2;
pub(super) use search::Search;

use self::driver::Intent;
use super::{Turn, gunner::Engagement, tactics::Tactics};
use crate::{
    battle::Contact,
    frame::{ahead, heading_of, wrap},
    motion::Drive,
};

/// A heading this near is good enough to stand at, in radians. Turning on would spoil its aim.
const FACING_SLACK: f64 = 0.1;

impl Driver {
    pub fn drive(
        &mut self,
        turn: &mut Turn,
        drive: &Drive,
        tactics: &mut Tactics,
        (target, fight): (Option<Contact>, Engagement),
    ) {
        let intent = match target {
            Some(target) if target.is_in_sight() => engage(turn, &target, fight),
            _ => Intent::GoTo(tactics.search(turn, target, drive.def.top_speed_m_s)),
        };
        if !self.follow(turn, drive, intent) {
            tactics.give_up(turn, target.filter(|target| !target.is_in_sight()));
        }
    }
}

fn engage(turn: &Turn, target: &Contact, fight: Engagement) -> Intent {
    let (here, there) = (turn.me.body.place(), target.body.place());
    let distance_m = here.distance(there);
    match fight {
        // This near, closing in will not bring a shot. Another side may.
        Engagement::NoShot if distance_m < turn.def.flank_m => {
            Intent::GoTo(circle(turn, target, FRAC_PI_4))
        }
        Engagement::NoShot => Intent::GoTo(there),
        Engagement::TooHigh => {
            let away = (here - there).normalize_or(ahead(turn.me.body.heading));
            Intent::GoTo(
                turn.view.def().world.terrain().confine(here + away * turn.def.range_m, 0.0),
            )
        }
        Engagement::Futile => {
            let off_nose = wrap(heading_of(here - there) - target.body.heading);
            Intent::GoTo(circle(turn, target, FRAC_PI_2.copysign(off_nose)))
        }
        Engagement::TurnHull(by) => Intent::Face { heading: turn.me.body.heading + by, slack: 0.0 },
        // Out of its range it closes while it reloads, and halts to shoot.
        Engagement::Reloading if distance_m > turn.def.range_m => Intent::GoTo(there),
        Engagement::Aiming if distance_m > turn.def.range_m => Intent::Halt,
        Engagement::Reloading | Engagement::Aiming => {
            // The target must stay well within the gun's arc.
            let mount = turn.me.unit.def().mounts.first();
            let (facing, half_arc) =
                mount.map_or((0.0, PI), |mount| (mount.facing, mount.half_arc));
            let square_on = heading_of(there - here) - facing;
            let off = wrap(turn.me.body.heading - square_on);
            let angle = turn.def.hull_angle.min(0.6 * half_arc);
            Intent::Face {
                heading: square_on + angle.copysign(off),
                slack: FACING_SLACK.min(0.3 * half_arc),
            }
        }
    }
}

/// The place at its flanking distance from the target, `angle` radians further round it.
fn circle(turn: &Turn, target: &Contact, angle: f64) -> DVec2 {
    let there = target.body.place();
    there + ahead(heading_of(turn.me.body.place() - there) + angle) * turn.def.flank_m
}
