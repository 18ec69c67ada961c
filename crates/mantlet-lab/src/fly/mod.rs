//! How does an airship fly with these controls, tools and damage?

mod cue;
mod picture;
mod reasons;
mod report;
mod trial;

pub use cue::{Action, Cue};
use mantlet::{DVec3, motion::Helm};
use mantlet_pack::{Fault, Pack};
use reasons::Reason;
use report::{Event, Flight, Flown, Handling, Sample, Speeds, Wear};

use self::trial::Trial;
use crate::Error;

const MOST_SHIPS: usize = 32;
const MOST_CUES: usize = 1000;
/// For all ships together.
const MOST_SAMPLES: f64 = 1e6;
const LONGEST_S: f64 = 7200.0;
const FASTEST_WIND_M_S: f64 = 1000.0;

/// Asks for a flight from rest, in open air.
#[derive(Clone, Debug)]
pub struct Fly {
    /// One ship's name, or several to compare.
    pub ships: Vec<String>,
    /// How long it lasts.
    pub duration_s: f64,
    /// The time between samples.
    pub tick_s: f64,
    /// The controls at the start.
    pub helm: Helm,
    /// What is done before the start, such as damage and tools.
    pub setup: Vec<Action>,
    /// What happens on the way, in any order.
    pub timeline: Vec<Cue>,
    /// The air's velocity, in place of the pack's. The ship starts toward +Z.
    pub wind_m_s: Option<DVec3>,
    /// Whether its engineers make repairs.
    pub repairs: bool,
    /// Rolls the chances of the conditions that start when a component breaks. Without it, only
    /// those that are certain do.
    pub seed: Option<u64>,
}

impl Fly {
    /// Flies each ship.
    pub fn answer(&self, pack: &Pack) -> Result<Flown, Error> {
        self.check()?;
        let fly = |ship: &String| Trial::new(self, pack, ship)?.fly();
        let flight = fly(&self.ships[0])?;
        let compared = self.ships[1..].iter().map(fly).collect::<Result<_, _>>()?;
        let event = |cue: &Cue| Event { time_s: cue.time_s, what: cue.action.to_string() };
        Ok(Flown { flight, compared, timeline: self.timeline.iter().map(event).collect() })
    }

    /// The last may be short.
    fn ticks(&self) -> f64 {
        (self.duration_s / self.tick_s * (1.0 - 1e-12)).ceil()
    }

    fn check(&self) -> Result<(), Fault> {
        let Helm { throttle, rudder, lift } = self.helm;
        for (name, lever) in [("throttle", throttle), ("rudder", rudder), ("lift", lift)] {
            cue::check_lever(name, lever)?;
        }
        let refuse = |problem: String| Err(Fault::new(problem));
        if !(1..=MOST_SHIPS).contains(&self.ships.len()) || self.timeline.len() > MOST_CUES {
            return refuse(format!(
                "a flight has 1 to {MOST_SHIPS} ships and up to {MOST_CUES} events"
            ));
        }
        if !(self.duration_s > 0.0 && self.duration_s <= LONGEST_S) {
            return refuse(format!("a flight lasts over 0 s and up to {LONGEST_S} s"));
        }
        if !(self.tick_s > 0.0 && self.tick_s <= LONGEST_S) {
            return refuse(format!("a tick lasts over 0 s and up to {LONGEST_S} s"));
        }
        if self.ticks() * self.ships.len() as f64 > MOST_SAMPLES {
            let fault = Fault::new(format!("this flight has over {MOST_SAMPLES} samples"));
            return Err(fault.fix("lengthen the tick, or shorten the flight"));
        }
        if !self.wind_m_s.is_none_or(|wind| wind.length() <= FASTEST_WIND_M_S) {
            return refuse(format!("the wind is at most {FASTEST_WIND_M_S} m/s"));
        }
        match self.timeline.iter().find(|cue| cue.time_s > self.duration_s) {
            Some(late) => Err(Fault::new(format!(
                "`{}` comes at {} s, after the flight ends",
                late.action, late.time_s
            ))
            .fix("lengthen the flight")),
            None => Ok(()),
        }
    }
}
