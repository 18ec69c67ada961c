//! What a shell does besides going through armor.

use crate::{
    Name,
    invalid::{not_negative, positive},
};

/// What a shell does besides going through armor. The default is nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Payload {
    /// Whether it ends at the first layer that it meets, even one that it gets through.
    pub contact_fuse: bool,
    /// The impulse that a hit gives along the shell's path, at the point of impact, in N·s.
    pub push_n_s: f64,
    /// How one shot is several.
    pub pellets: Option<Pellets>,
    /// What goes off where its flight ends.
    pub burst: Option<Burst>,
    /// How it waits in the air.
    pub mine: Option<Mine>,
}

/// One shot as several projectiles, each with the whole damage and push of the shell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pellets {
    /// How many.
    pub count: u8,
    /// The radius of their pattern, in radians.
    pub spread: f64,
}

/// An explosion. At a distance `d` and behind `t` millimeters of armor, each of its harms is
///
/// ```text
/// amount·strength(d) − loss_per_mm·t
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Burst {
    /// It does nothing beyond this, in meters.
    pub radius_m: f64,
    /// Its strength is 1 up to this share of the radius. Suggested: 0.5.
    pub full_within: f64,
    /// From there it falls in a straight line to this. Suggested: 0.2.
    pub at_edge: f64,
    /// Each type of damage, and its amount in HP.
    pub harms: Vec<(Name, f64)>,
    /// The HP that each millimeter of armor in the way takes from each harm.
    pub loss_per_mm: f64,
    /// The impulse on a unit at full strength, away from the burst, in N·s.
    pub push_n_s: f64,
}

/// A shell that stops in the air, drifts with the wind, and bursts when an enemy comes near.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mine {
    /// It stops this long after it is fired, in seconds.
    pub after_s: f64,
    /// It then stays this long, in seconds.
    pub lasts_s: f64,
    /// It bursts this near to the box around an enemy, in meters.
    pub trigger_m: f64,
}

impl Burst {
    /// From 1 to 0, at `distance_m` from its middle.
    pub fn strength(&self, distance_m: f64) -> f64 {
        match distance_m / self.radius_m {
            share if share <= self.full_within => 1.0,
            share if share > 1.0 => 0.0,
            share => {
                1.0 - (1.0 - self.at_edge) * (share - self.full_within) / (1.0 - self.full_within)
            }
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        positive([self.radius_m])
            && not_negative([self.full_within, self.at_edge, self.loss_per_mm, self.push_n_s])
            && self.harms.iter().all(|&(_, amount)| not_negative([amount]))
    }
}

impl Payload {
    pub(super) fn is_valid(&self) -> bool {
        not_negative([self.push_n_s])
            && self.pellets.is_none_or(|it| it.count > 0 && not_negative([it.spread]))
            && self.burst.as_ref().is_none_or(Burst::is_valid)
            && self.mine.is_none_or(|it| not_negative([it.after_s, it.lasts_s, it.trigger_m]))
    }
}
