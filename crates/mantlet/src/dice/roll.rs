//! Random numbers, drawn afresh for each use from a seed, an owner, a purpose and a counter.
//!
//! Saved state is then only counters, and one extra roll does not reshuffle all the others. The
//! samplers are written here because a library may change its values in a minor release.

use std::f64::consts::TAU;

use glam::DVec2;
use rand_pcg::{Pcg32, rand_core::Rng};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::frame::ahead;

/// What a roll decides. New purposes go at the end, as the position picks the stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Where in the aim circle a shot goes.
    Scatter,
    /// How far a shell's penetration and damage are from nominal.
    Spread,
    /// Whether harm starts a condition.
    Trigger,
    /// Where a unit starts, and when it first looks around.
    Deployment,
    /// A bot's choices.
    Tactics,
    /// The shape of hills.
    Terrain,
    /// A check, or a dice expression.
    Check,
    /// A random character.
    Creation,
    /// Where a shell's fragments fly.
    Spall,
    /// Whether a component that is crossed is damaged.
    Component,
    /// All that is left to chance in an exchange of blows.
    Fencing,
}

/// One owner's source of rolls for one purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dice {
    key: u64,
    rolled: u64,
}

impl Dice {
    /// The dice that `owner`, such as a unit's id, uses for `purpose`.
    pub fn new(seed: u64, owner: u32, purpose: Purpose) -> Self {
        Self { key: mix(seed, u64::from(owner) << 32 | purpose as u64), rolled: 0 }
    }

    /// The next roll.
    pub fn roll(&mut self) -> Roll {
        self.rolled = self.rolled.wrapping_add(1);
        self.roll_number(self.rolled)
    }

    /// Any roll of the sequence, without moving on.
    pub fn roll_number(&self, number: u64) -> Roll {
        Roll(Pcg32::new(mix(self.key, number), self.key))
    }
}

fn mix(seed: u64, value: u64) -> u64 {
    xxh3_64_with_seed(&value.to_le_bytes(), seed)
}

/// As many random numbers as one use needs.
#[derive(Clone, Debug)]
pub struct Roll(Pcg32);

impl Roll {
    /// Uniform in [0, 1).
    pub fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Uniform in [`low`, `high`).
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    /// A whole number in [0, `count`).
    pub fn below(&mut self, count: u32) -> u32 {
        ((u128::from(self.0.next_u64()) * u128::from(count)) >> 64) as u32
    }

    /// A face of a die, from 1 to `sides`.
    pub fn die(&mut self, sides: u32) -> u32 {
        self.below(sides) + 1
    }

    /// True with the probability `chance`.
    pub fn chance(&mut self, chance: f64) -> bool {
        self.unit() < chance
    }

    /// Normal about 0 with deviation `sigma`, and never beyond ±`limit`.
    pub fn normal_within(&mut self, sigma: f64, limit: f64) -> f64 {
        if !(sigma > 0.0 && limit > 0.0) {
            return 0.0;
        }
        // Rejection from a uniform draw. Nothing is left to find past 8 σ.
        let limit = limit.min(8.0 * sigma);
        loop {
            let value = self.between(-limit, limit);
            let z = value / sigma;
            if self.chance(libm::exp(-0.5 * z * z)) {
                return value;
            }
        }
    }

    /// Uniform in the unit disk.
    pub fn in_disk(&mut self) -> DVec2 {
        self.unit().sqrt() * ahead(TAU * self.unit())
    }

    /// Normal in two dimensions, within a unit disk whose rim is `sigmas` deviations out.
    pub(crate) fn normal_in_disk(&mut self, sigmas: f64) -> DVec2 {
        // The inverse of Rayleigh's distribution, cut at the rim.
        let within = libm::expm1(-0.5 * sigmas * sigmas);
        let radius = (-2.0 * libm::log1p(self.unit() * within)).sqrt() / sigmas;
        radius * ahead(TAU * self.unit())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(test: impl Fn(Roll) -> bool) -> f64 {
        let mut dice = Dice::new(1, 2, Purpose::Spread);
        (0..40_000).filter(|_| test(dice.roll())).count() as f64 / 40_000.0
    }

    #[test]
    fn a_cut_normal_has_the_textbook_shares() {
        // 68.27 % lie within 1 σ, out of the 99.73 % within 3 σ.
        let within_one = share(|mut roll| roll.normal_within(1.0, 3.0).abs() < 1.0);
        assert!((within_one - 0.6827 / 0.9973).abs() < 0.01);
        assert_eq!(share(|mut roll| roll.normal_within(1.0, 0.5).abs() <= 0.5), 1.0);
    }

    #[test]
    fn shots_gather_in_the_middle_of_the_disk() {
        // Rayleigh: 1 − exp(−r²/2) lie within r deviations.
        let expected = (1.0 - libm::exp(-0.5)) / (1.0 - libm::exp(-2.0));
        assert!(
            (share(|mut roll| roll.normal_in_disk(2.0).length() < 0.5) - expected).abs() < 0.01
        );
        assert_eq!(share(|mut roll| roll.normal_in_disk(2.0).length() <= 1.0), 1.0);
    }

    #[test]
    fn seed_owner_and_purpose_each_pick_another_stream() {
        let first = |seed, owner, purpose| Dice::new(seed, owner, purpose).roll().unit();
        let base = first(1, 1, Purpose::Scatter);
        assert_eq!(base, first(1, 1, Purpose::Scatter));
        assert_ne!(base, first(2, 1, Purpose::Scatter));
        assert_ne!(base, first(1, 2, Purpose::Scatter));
        assert_ne!(base, first(1, 1, Purpose::Spread));
    }
}
