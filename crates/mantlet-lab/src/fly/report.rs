//! What a flight comes to.

use std::fmt;

use mantlet::{
    DVec3, Name, drag,
    frame::plan,
    motion::{Airframe, Body, Helm},
    weapon::Air,
};
use serde::Serialize;

use super::Reason;
use crate::text;

/// A turn is taken to be steady after this many steps of this many seconds.
const CIRCLING: (u32, f64) = (6000, 0.05);

/// The answer to [`Fly`](super::Fly). In JSON, a value that has no bound is null.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Flown {
    /// The first ship's.
    #[serde(flatten)]
    pub flight: Flight,
    /// The others'.
    pub compared: Vec<Flight>,
    /// What was done on the way, as it was asked for.
    pub timeline: Vec<Event>,
}

/// Something that was done on the way.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Event {
    /// From the start.
    pub time_s: f64,
    /// Such as `engines to 30% over 15 s`.
    pub what: String,
}

/// One ship's flight.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Flight {
    /// Its name.
    pub ship: Name,
    /// What the starting state and controls lead to, each axis by itself.
    pub terminal: Speeds,
    /// What it can do in the starting state, whatever the controls.
    pub handling: Handling,
    /// Why it handles so.
    pub reasons: Vec<Reason>,
    /// Everything of it that has HP.
    pub components: Vec<Wear>,
    /// Before the first tick.
    pub start: Sample,
    /// After each tick.
    pub samples: Vec<Sample>,
}

/// What the flight left of one component.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Wear {
    /// Such as `left-engine`.
    pub name: Name,
    /// Such as `engines`.
    pub group: Option<Name>,
    /// What it has when whole.
    pub full_hp: f64,
    /// What it has at the end.
    pub end_hp: f64,
}

/// Over the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Speeds {
    /// Along the keel; negative astern.
    pub speed_m_s: f64,
    /// Upward.
    pub climb_m_s: f64,
    /// To the right.
    pub turn_deg_s: f64,
}

/// What a ship can do in still air.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Handling {
    /// At full throttle.
    pub top_speed_m_s: f64,
    /// From rest to 90% of that.
    pub time_to_90_s: f64,
    /// From top speed, at full astern.
    pub stopping_distance_m: f64,
    /// The time that takes.
    pub stopping_time_s: f64,
    /// At full lift; negative if it sinks even so.
    pub top_climb_m_s: f64,
    /// At full right rudder and zero throttle.
    pub top_turn_deg_s: f64,
    /// The diameter of its path at full throttle and full right rudder.
    pub turning_circle_m: f64,
}

/// A ship at one instant.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sample {
    /// From the start.
    pub time_s: f64,
    /// How it moves.
    #[serde(flatten)]
    pub speeds: Speeds,
    /// The length of its path over the ground.
    pub distance_m: f64,
    /// Across the keel, to the right.
    pub sideslip_m_s: f64,
    /// From where it started, facing +Z.
    pub position_m: [f64; 3],
    /// To the right, in all.
    pub turned_deg: f64,
    /// The speed that its present state and controls lead to.
    pub terminal_speed_m_s: f64,
    /// Forward along the keel.
    pub thrust_n: f64,
    /// Backward along the keel.
    pub drag_n: f64,
    /// Of the full HP of all its engines.
    pub engines_share: f64,
    /// Of its balloon's full HP.
    pub balloon_share: f64,
}

impl Speeds {
    pub(super) fn new(speed_m_s: f64, climb_m_s: f64, turn_rate: f64) -> Self {
        // Adding zero turns −0 into 0.
        Self {
            speed_m_s: speed_m_s + 0.0,
            climb_m_s: climb_m_s + 0.0,
            turn_deg_s: turn_rate.to_degrees() + 0.0,
        }
    }
}

impl Handling {
    pub(super) fn of(airframe: &Airframe, air: &Air) -> Self {
        let air = &Air { wind: DVec3::ZERO, ..*air };
        let helm = |throttle, rudder| Helm { throttle, rudder, lift: 1.0 };
        let top = airframe.terminal(helm(1.0, 0.0), air);
        let [ahead, astern] =
            [1.0, -1.0].map(|it| airframe.accelerations(helm(it, 0.0), air).ahead.abs());
        let stop = if astern > 0.0 && top.ahead.is_finite() {
            drag::stop(top.ahead, astern, airframe.drag().longitudinal)
        } else {
            drag::Stop { time: f64::INFINITY, distance: f64::INFINITY }
        };
        let mut body = Body::new(DVec3::ZERO, 0.0);
        (0..CIRCLING.0).for_each(|_| airframe.advance(&mut body, helm(1.0, 1.0), air, CIRCLING.1));
        let over = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { f64::INFINITY };
        Self {
            top_speed_m_s: top.ahead,
            // From v = top·tanh(t·a/top).
            time_to_90_s: over(libm::atanh(0.9) * top.ahead, ahead),
            stopping_distance_m: stop.distance,
            stopping_time_s: stop.time,
            top_climb_m_s: top.up,
            top_turn_deg_s: airframe.terminal(helm(0.0, 1.0), air).turn.to_degrees(),
            turning_circle_m: over(2.0 * plan(body.velocity).length(), body.turn_rate.abs()),
        }
    }
}

impl Flown {
    /// Every ship's, in the order asked for.
    pub fn flights(&self) -> impl Iterator<Item = &Flight> + Clone {
        [&self.flight].into_iter().chain(&self.compared)
    }

    /// A table with a row for each ship, and columns of values with so many decimals and a unit.
    fn table<const N: usize>(
        &self,
        columns: [(&str, usize, &str); N],
        values: impl Fn(&Flight) -> [f64; N],
    ) -> String {
        let header: Vec<&str> = [""].into_iter().chain(columns.map(|(name, ..)| name)).collect();
        let cell =
            |((_, decimals, unit), value): ((&str, usize, &str), f64)| match value.is_finite() {
                true => format!("{value:.decimals$}{unit}"),
                false => "-".into(),
            };
        let row = |flight: &Flight| {
            [flight.ship.to_string()]
                .into_iter()
                .chain(columns.into_iter().zip(values(flight)).map(cell))
                .collect()
        };
        text::columns(&header, self.flights().map(row))
    }
}

impl Flight {
    /// At the end.
    pub fn last(&self) -> &Sample {
        self.samples.last().unwrap_or(&self.start)
    }
}

impl fmt::Display for Flown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (speed, climb, turn) = (("speed", 2, " m/s"), ("climb", 2, " m/s"), ("turn", 2, "°/s"));
        let columns = [
            ("top speed", 2, " m/s"),
            ("to 90%", 1, " s"),
            ("stops in", 0, " m"),
            ("top climb", 2, " m/s"),
            ("top turn", 2, "°/s"),
            ("turning circle", 0, " m"),
        ];
        let handling = self.table(columns, |Flight { handling: it, .. }| {
            let Handling { top_speed_m_s, time_to_90_s, stopping_distance_m, .. } = *it;
            [
                top_speed_m_s,
                time_to_90_s,
                stopping_distance_m,
                it.top_climb_m_s,
                it.top_turn_deg_s,
                it.turning_circle_m,
            ]
        });
        let terminal = self.table([speed, climb, turn], |Flight { terminal: it, .. }| {
            [it.speed_m_s, it.climb_m_s, it.turn_deg_s]
        });
        let columns =
            [speed, climb, turn, ("distance", 1, " m"), ("height", 1, " m"), ("turned", 1, "°")];
        let end = self.table(columns, |flight| {
            let Sample { speeds: it, distance_m, position_m, turned_deg, .. } = *flight.last();
            [it.speed_m_s, it.climb_m_s, it.turn_deg_s, distance_m, position_m[1], turned_deg]
        });
        let time_s = mantlet::quantity::tidy(self.flight.last().time_s);
        write!(
            f,
            "Handling\n{handling}\nTerminal, for the starting controls\n{terminal}\nAfter {time_s} s\n{end}"
        )
    }
}
