//! How a bot's tank gets where it wants to be.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Turn, route::Router};
use crate::{
    battle::Order,
    frame::{ahead, heading_of, wrap},
    motion::{Controls, Drive, Steering},
};

/// It plans again when its goal has moved by this share of the way there.
const REPLAN_SHARE: f64 = 0.25;
/// It stops to turn when it is this far off course, in radians.
const PIVOT_ABOVE: f64 = 0.8;
/// Having found no way, it waits this long before it plans again, in seconds, and twice as long
/// each time in a row, up to the second figure. A search that fails is the costly kind.
const RETRY_S: [f64; 2] = [1.0, 30.0];
/// It is stuck when it has made less than a tenth of the way that it could in this many seconds.
const STUCK_S: f64 = 4.0;
const BACK_OFF_S: f64 = 2.0;
/// It steers round friends and wrecks within this many of its own lengths.
const LOOK_AHEAD: f64 = 3.0;
/// It has room for a route of so many corners from the start.
const USUAL_CORNERS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) enum Intent {
    Halt,
    /// Stand, and turn to within `slack` radians of `heading`.
    Face {
        heading: f64,
        slack: f64,
    },
    GoTo(DVec2),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::bot) struct Driver {
    /// The goal that the route was planned for, and its waypoints from last to first.
    goal: DVec2,
    route: Vec<DVec2>,
    /// When and where it last made sure that it is getting on.
    checked: Option<(f64, DVec2)>,
    backing_until_s: f64,
    /// If its last plan fell short of the goal: when it was made, and how long it then waits.
    setback: Option<(f64, f64)>,
}

impl Driver {
    pub fn new() -> Self {
        Self { route: Vec::with_capacity(USUAL_CORNERS), ..Self::default() }
    }

    /// The places that it has in mind.
    pub fn places(&self) -> impl Iterator<Item = DVec2> {
        self.route.iter().copied().chain([self.goal]).chain(self.checked.map(|(_, place)| place))
    }

    /// Returns false if it is as near to its goal as there is a way.
    pub(super) fn follow(&mut self, turn: &mut Turn, drive: &Drive, intent: Intent) -> bool {
        let way = match intent {
            Intent::GoTo(goal) => self.go_to(turn, drive, goal),
            Intent::Face { heading, slack } => {
                let off = wrap(heading - turn.me.body.heading);
                Some(self.stand(if off.abs() < slack { 0.0 } else { turn.steer_by(off) }))
            }
            Intent::Halt => Some(self.stand(0.0)),
        };
        let steering = way.unwrap_or_else(|| self.stand(0.0));
        if Controls::Tracked(steering) != turn.me.controls {
            turn.order(Order::Drive(steering));
        }
        way.is_some()
    }

    fn stand(&mut self, steer: f64) -> Steering {
        self.checked = None;
        Steering { throttle: 0.0, steer }
    }

    fn go_to(&mut self, turn: &mut Turn, drive: &Drive, goal: DVec2) -> Option<Steering> {
        let here = turn.me.body.place();
        let length_m = 2.0 * drive.half_size.y;
        if here.distance(goal) < length_m || drive.def.top_speed_m_s == 0.0 {
            return Some(self.stand(0.0));
        }
        if self.is_stuck(turn, drive.def.top_speed_m_s.min(length_m)) {
            self.backing_until_s = turn.now_s + BACK_OFF_S;
            self.route.clear();
        }
        if turn.now_s < self.backing_until_s {
            return Some(Steering { throttle: -1.0, steer: 0.5 });
        }

        let has_moved = self.goal.distance(goal) > REPLAN_SHARE * here.distance(goal);
        let may_plan = self.setback.is_none_or(|(time_s, wait_s)| turn.now_s >= time_s + wait_s);
        if (self.route.is_empty() || has_moved) && may_plan {
            self.goal = goal;
            let router = Router::new(&turn.view.def().world, drive);
            let arrives = router.plan(here, goal, &mut self.route, turn.work);
            let wait_s =
                self.setback.map_or(RETRY_S[0], |(_, wait_s)| (2.0 * wait_s).min(RETRY_S[1]));
            self.setback = (!arrives).then_some((turn.now_s, wait_s));
        }
        while self.route.last().is_some_and(|&next| here.distance(next) < 0.6 * length_m) {
            self.route.pop();
        }
        let next = *self.route.last()?;
        let off = wrap(heading_of(around_others(turn, next) - here) - turn.me.body.heading);
        // It slows for a corner, so as not to swing wide of the next leg, and in time for the end.
        let pace = if self.route.len() > 1 {
            if here.distance(next) < 2.0 * length_m { 0.6 } else { 1.0 }
        } else {
            let room_m = (here.distance(next) - length_m).max(0.0);
            ((drive.def.braking_m_s2 * room_m).sqrt() / drive.def.top_speed_m_s).clamp(0.15, 1.0)
        };
        let throttle = (2.0 * (1.0 - off.abs() / PIVOT_ABOVE)).max(0.0).min(pace);
        Some(Steering { throttle, steer: turn.steer_by(off) })
    }

    /// Whether it is far short of `speed` m/s over the last stretch of time, and not just turning.
    fn is_stuck(&mut self, turn: &Turn, speed: f64) -> bool {
        let here = turn.me.body.place();
        let is_pivoting = matches!(turn.me.controls, Controls::Tracked(it) if it.throttle == 0.0);
        match self.checked {
            Some((time_s, _))
                if turn.now_s - time_s < STUCK_S * if is_pivoting { 3.0 } else { 1.0 } =>
            {
                false
            }
            earlier => {
                self.checked = Some((turn.now_s, here));
                earlier.is_some_and(|(_, there)| here.distance(there) < 0.1 * speed * STUCK_S)
            }
        }
    }
}

/// `next`, or a place beside the nearest friend or wreck that is in the way there.
fn around_others(turn: &Turn, next: DVec2) -> DVec2 {
    let (here, half_size) = (turn.me.body.place(), turn.me.unit.def().half_size());
    let (way, distance_m) = (next - here).normalize_and_length();
    let reach = distance_m.min(2.0 * LOOK_AHEAD * half_size.y);
    let end = here + way * reach;

    let (mut nearest, mut detour) = (reach, next);
    for other in turn.view.bystanders(here.min(end), here.max(end)) {
        let offset = other.body.place() - here;
        let (along, aside) = (offset.dot(way), way.perp_dot(offset));
        let (nose, size) = (ahead(other.body.heading), other.def.half_size());
        let room =
            1.5 * half_size.x + size.dot(DVec2::new(nose.dot(way), nose.perp_dot(way)).abs());
        let is_overhead =
            other.def.motion.flies() && other.body.position().y > turn.me.body.position().y + reach;
        if other.id != turn.me.id
            && !is_overhead
            && (0.0..nearest).contains(&along)
            && aside.abs() < room
        {
            (nearest, detour) = (along, other.body.place() - way.perp() * room.copysign(aside));
        }
    }
    detour
}
