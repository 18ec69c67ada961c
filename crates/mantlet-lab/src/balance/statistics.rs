//! Intervals for rates, and for the difference of two rates on the same seeds.

use std::{f64::consts::SQRT_2, fmt};

use serde::Serialize;

/// The standard deviations on either side that hold 95% of a normal distribution.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// A share from 0 to 1, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rate {
    /// What was seen.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Rate {
    /// The share that `count` is of `trials`. A count may hold shared trials, such as half a win
    /// for a draw; those vary less, so the interval is then a little wide.
    pub fn new(count: f64, trials: u64) -> Self {
        Self::within(Z_95, count, trials)
    }

    /// (p + z²/2n ± z·√(p(1 − p)/n + z²/4n²)) / (1 + z²/n), for a share p of n trials (Wilson, 1927).
    pub(super) fn within(z: f64, count: f64, trials: u64) -> Self {
        if trials == 0 {
            return Self { value: 0.0, low: 0.0, high: 1.0 };
        }
        let n = trials as f64;
        let (p, pull) = (count / n, z * z / n);
        let reach = z * (p * (1.0 - p) / n + pull / (4.0 * n)).sqrt();
        let end = |way: f64| (p + pull / 2.0 + way * reach) / (1.0 + pull);
        Self { value: p, low: end(-1.0).clamp(0.0, p), high: end(1.0).clamp(p, 1.0) }
    }

    /// Half the width of the interval.
    pub fn error(self) -> f64 {
        0.5 * (self.high - self.low)
    }

    /// Whether `share` is in the interval.
    pub fn covers(self, share: f64) -> bool {
        (self.low..=self.high).contains(&share)
    }

    pub(super) fn interval(self) -> String {
        format!("{:.1} to {}", 100.0 * self.low, percent(self.high))
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", percent(self.value), self.interval())
    }
}

/// As the reports of many fights give a rate.
pub fn percent(share: f64) -> String {
    crate::text::percent(share, 1)
}

/// The fights after which a rate of `share` is known to within `error`.
pub fn runs_for(error: f64, share: f64) -> u64 {
    let variance = (share * (1.0 - share)).max(error);
    (variance * (Z_95 / error) * (Z_95 / error)).ceil() as u64
}

/// The z at which `count` intervals all hold at once with a chance of at least 95% (Bonferroni).
pub fn z_for_all(count: usize) -> f64 {
    let outside = 0.05 / count.max(1) as f64;
    let (low, high) = (0..60).fold((0.0, 10.0), |(low, high), _| {
        let z = 0.5 * (low + high);
        if libm::erfc(z / SQRT_2) > outside { (z, high) } else { (low, z) }
    });
    0.5 * (low + high)
}

/// Sums over pairs of fights on one seed, of the difference in a team's points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pairs {
    pub count: u64,
    /// Those whose two fights were not the very same.
    pub changed: u64,
    sum: i64,
    squares: i64,
}

impl Pairs {
    pub fn one(difference: i64, changed: bool) -> Self {
        Self {
            count: 1,
            changed: changed.into(),
            sum: difference,
            squares: difference * difference,
        }
    }

    pub fn add(&mut self, other: Self) {
        self.count += other.count;
        self.changed += other.changed;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    /// The mean difference from −1 to 1, and the ends of its interval, where a win is `win` points.
    ///
    /// The interval is Wald's after one pair is added that differs fully each way (Bonett and Price,
    /// 2012), so that a few pairs that happen to agree prove nothing.
    pub fn difference(self, win: u64, z: f64) -> [f64; 3] {
        let (sum, squares) =
            (self.sum as f64 / win as f64, self.squares as f64 / (win * win) as f64);
        let n = self.count as f64 + 2.0;
        let middle = sum / n;
        let reach = z * (((squares + 2.0) / n - middle * middle) / n).sqrt();
        let mean = sum / self.count.max(1) as f64;
        [mean, (middle - reach).clamp(-1.0, mean), (middle + reach).clamp(mean, 1.0)]
    }
}

#[cfg(test)]
mod tests {
    use mantlet::dice::{Dice, Purpose};

    use super::*;

    /// The examples of Newcombe, "Two-sided confidence intervals for the single proportion" (1998).
    #[test]
    fn intervals_are_the_published_ones() {
        for (count, trials, low, high) in [
            (81.0, 263, 0.2553, 0.3662),
            (15.0, 148, 0.0624, 0.1605),
            (0.0, 20, 0.0, 0.1611),
            (1.0, 29, 0.0061, 0.1718),
        ] {
            let rate = Rate::new(count, trials);
            assert!((rate.low - low).abs() < 5e-5 && (rate.high - high).abs() < 5e-5, "{rate:?}");
        }
        assert!((z_for_all(1) - Z_95).abs() < 1e-12 && (z_for_all(5) - 2.5758).abs() < 1e-4);
    }

    #[test]
    fn intervals_cover_known_odds_95_times_in_100() {
        // Each count of 400 trials is weighted by its binomial chance.
        for odds in [0.03, 0.1, 0.3, 0.5] {
            let (mut chance, mut covered) = (libm::pow(1.0 - odds, 400.0), 0.0);
            for count in (0..=400).map(f64::from) {
                covered += if Rate::new(count, 400).covers(odds) { chance } else { 0.0 };
                chance *= (400.0 - count) / (count + 1.0) * odds / (1.0 - odds);
            }
            assert!((0.935..0.965).contains(&covered), "{odds}: {covered}");
        }
    }

    #[test]
    fn pure_noise_is_seldom_a_finding_among_many_values() {
        let mut roll = Dice::new(1, 0, Purpose::Check).roll();
        let mut study = |edge: f64| {
            let mut pairs = Pairs::default();
            for _ in 0..100 {
                let [raised, lowered] = [0.5 + edge, 0.5].map(|odds| i64::from(roll.chance(odds)));
                pairs.add(Pairs::one(raised - lowered, true));
            }
            pairs.difference(1, z_for_all(20))
        };
        let misses = |[_, low, high]: [f64; 3], truth: f64| !(low..=high).contains(&truth);
        for edge in [0.0, 0.3] {
            let wrong = (0..400).filter(|_| (0..20).any(|_| misses(study(edge), edge))).count();
            // 5% of 400 is 20, give or take 4.4.
            assert!((5..=33).contains(&wrong), "{wrong}");
        }
    }
}
