//! How well an airship flies, told when that has changed enough to feel.

use std::fmt;

use mantlet::{battle::Combatant, motion::Helm, stats::Stat, weapon::Air};
use serde::{Deserialize, Serialize};

use super::Fact;

/// A change by this share of what the ship could do at first is news.
const NEWS: f64 = 0.15;

/// What an airship can do in still air, without tools.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Airworthiness {
    /// At full throttle.
    pub speed_m_s: f64,
    /// At full lift; negative if it sinks even so.
    pub climb_m_s: f64,
    /// At full rudder, to its weaker side.
    pub turn_deg_s: f64,
    /// To the right, at full throttle with the rudder amidships.
    pub yaw_deg_s: f64,
}

/// What the reader knows of one ship.
#[derive(Clone)]
pub(super) struct Log {
    at_first: Airworthiness,
    told: Airworthiness,
}

impl Airworthiness {
    /// None for anything but a living airship on which no tool acts.
    fn of(ship: &Combatant, air: &Air) -> Option<Self> {
        let (unit, airframe) = (ship.unit, ship.unit.airframe()?);
        let mut in_force = unit.health().conditions_in_force();
        if unit.is_destroyed()
            || in_force.any(|it| unit.def().tools.iter().any(|tool| *tool.name() == it.name))
        {
            return None;
        }
        let top = |throttle, rudder| airframe.terminal(Helm { throttle, rudder, lift: 1.0 }, air);
        let ahead = top(1.0, 0.0);
        let now = Self {
            speed_m_s: ahead.ahead,
            climb_m_s: ahead.up,
            turn_deg_s: top(0.0, 1.0).turn.min(-top(0.0, -1.0).turn).to_degrees(),
            yaw_deg_s: ahead.turn.to_degrees(),
        };
        // A ship without drag has no top speed to tell of.
        (now.speed_m_s + now.climb_m_s + now.turn_deg_s + now.yaw_deg_s).is_finite().then_some(now)
    }
}

impl Log {
    pub fn new(ship: &Combatant, air: &Air) -> Option<Self> {
        Airworthiness::of(ship, air).map(|at_first| Self { at_first, told: at_first })
    }

    pub fn news(&mut self, ship: &Combatant, air: &Air) -> Option<Fact> {
        let (now, Self { at_first, told }) = (Airworthiness::of(ship, air)?, &*self);
        let changes = [
            (now.speed_m_s - told.speed_m_s) / at_first.speed_m_s,
            (now.climb_m_s - told.climb_m_s) / at_first.climb_m_s,
            (now.turn_deg_s - told.turn_deg_s) / at_first.turn_deg_s,
            // Yaw goes as the root of the imbalance, so the first scratch would be news.
            0.3 * (now.yaw_deg_s - told.yaw_deg_s) / at_first.turn_deg_s,
        ];
        if !changes.iter().any(|change| change.abs() >= NEWS) {
            return None;
        }
        self.told = now;
        let explained = [Stat::Thrust, Stat::Climb].map(|stat| ship.unit.explain(stat));
        let why =
            explained.iter().filter(|it| !it.terms.is_empty()).map(ToString::to_string).collect();
        Some(Fact::Flying { unit: ship.name.clone(), now, at_first: self.at_first, why })
    }
}

/// Such as `now makes 30 m/s (whole: 42), climbs 9 m/s (17), and turns 10°/s (14).`
pub(super) fn compare(
    f: &mut fmt::Formatter<'_>,
    now: &Airworthiness,
    first: &Airworthiness,
) -> fmt::Result {
    write!(f, "now makes {:.0} m/s (whole: {:.0}), ", now.speed_m_s, first.speed_m_s)?;
    if now.climb_m_s < 0.0 {
        write!(f, "sinks at up to {:.0} m/s, ", -now.climb_m_s)?;
    } else {
        write!(f, "climbs {:.0} m/s ({:.0}), ", now.climb_m_s, first.climb_m_s)?;
    }
    write!(f, "and turns {:.0}°/s ({:.0})", now.turn_deg_s, first.turn_deg_s)?;
    if now.yaw_deg_s.abs() >= 1.0 {
        let side = if now.yaw_deg_s > 0.0 { "right" } else { "left" };
        write!(f, "; it yaws {:.0}°/s to the {side}", now.yaw_deg_s.abs())?;
    }
    write!(f, ".")
}
