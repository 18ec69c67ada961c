//! Where a bot takes a tank.

mod driver;
mod route;

use std::f64::consts::FRAC_PI_2;

pub(super) use driver::Driver;
use glam::DVec2;

use self::driver::Intent;
use super::{Turn, gunner::Engagement, tactics::Tactics};
use crate::{
    battle::Contact,
    frame::{ahead, heading_of, wrap},
    motion::Drive,
};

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
        self.follow(turn, drive, intent);
    }
}

fn engage(turn: &Turn, target: &Contact, fight: Engagement) -> Intent {
    let (here, there) = (turn.me.body.place(), target.body.place());
    let distance_m = here.distance(there);
    match fight {
        Engagement::NoShot => Intent::GoTo(there),
        Engagement::TooHigh => {
            let away = (here - there).normalize_or(ahead(turn.me.body.heading));
            Intent::GoTo(
                turn.view.def().world.terrain().confine(here + away * turn.def.range_m, 0.0),
            )
        }
        Engagement::Futile => Intent::GoTo(flank(turn, target)),
        Engagement::TurnHull(by) => Intent::Face(turn.me.body.heading + by),
        // Out of its range it closes while it reloads, and halts to shoot.
        Engagement::Reloading if distance_m > turn.def.range_m => Intent::GoTo(there),
        Engagement::Aiming if distance_m > turn.def.range_m => Intent::Halt,
        Engagement::Reloading | Engagement::Aiming => {
            let bearing = heading_of(there - here);
            let off = wrap(turn.me.body.heading - bearing);
            Intent::Face(bearing + turn.def.hull_angle.copysign(off))
        }
    }
}

/// A place nearer the target, and a quarter turn further toward its rear.
fn flank(turn: &Turn, target: &Contact) -> DVec2 {
    let there = target.body.place();
    let off_nose = wrap(heading_of(turn.me.body.place() - there) - target.body.heading);
    let around = target.body.heading + off_nose + FRAC_PI_2.copysign(off_nose);
    there + ahead(around) * turn.def.flank_m
}
