//! Times in ticks, counted in a number of bins that does not grow with the number of fights.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::number::round_up;

/// A time is rounded down to this many binary digits, which is within 0.2%.
const DIGITS: u32 = 10;
/// A report's histogram has at most this many bars.
const MOST_BARS: f64 = 40.0;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Histogram {
    /// For each rounded time: how often it came, and the first run in which it did.
    bins: BTreeMap<u64, (u64, u64)>,
    sum: u64,
    most: u64,
}

/// How a time is distributed, in seconds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Spread {
    /// How many were measured.
    pub count: u64,
    /// Their mean.
    pub mean: f64,
    /// The shortest.
    pub min: f64,
    /// One in twenty is shorter.
    pub p5: f64,
    /// One in four is shorter.
    pub p25: f64,
    /// Half are shorter.
    pub median: f64,
    /// One in four is longer.
    pub p75: f64,
    /// One in twenty is longer.
    pub p95: f64,
    /// The longest.
    pub max: f64,
    /// From zero on, in equal steps.
    pub histogram: Vec<Bin>,
}

/// One bar of a histogram.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bin {
    /// Where it starts.
    pub from_s: f64,
    /// Where the next starts.
    pub to_s: f64,
    /// How many it holds.
    pub count: u64,
}

impl Histogram {
    pub fn add(&mut self, ticks: u64, run: u64) {
        let dropped = (u64::BITS - ticks.leading_zeros()).saturating_sub(DIGITS);
        self.add_bin(ticks >> dropped << dropped, (1, run));
        self.sum = self.sum.saturating_add(ticks);
        self.most = self.most.max(ticks);
    }

    pub fn merge(&mut self, other: &Self) {
        other.bins.iter().for_each(|(&ticks, &bin)| self.add_bin(ticks, bin));
        self.sum = self.sum.saturating_add(other.sum);
        self.most = self.most.max(other.most);
    }

    /// A run that took the median time.
    pub fn median_run(&self) -> Option<u64> {
        self.quantile(0.5).map(|(_, run)| run)
    }

    pub fn spread(&self, tick_s: f64) -> Option<Spread> {
        let at = |share| self.quantile(share).map(|(ticks, _)| ticks as f64 * tick_s);
        let max = self.most as f64 * tick_s;
        let step = round_up((max / MOST_BARS).max(tick_s), &[1.0, 2.0, 5.0]);
        let bar = |index: u32| Bin {
            from_s: f64::from(index) * step,
            to_s: f64::from(index + 1) * step,
            count: 0,
        };
        let mut histogram: Vec<Bin> = (0..=(max / step) as u32).map(bar).collect();
        for (&ticks, &(count, _)) in &self.bins {
            histogram.get_mut((ticks as f64 * tick_s / step) as usize)?.count += count;
        }
        Some(Spread {
            count: self.count(),
            mean: self.sum as f64 * tick_s / self.count() as f64,
            min: at(0.0)?,
            p5: at(0.05)?,
            p25: at(0.25)?,
            median: at(0.5)?,
            p75: at(0.75)?,
            p95: at(0.95)?,
            max,
            histogram,
        })
    }

    fn add_bin(&mut self, ticks: u64, (count, run): (u64, u64)) {
        let bin = self.bins.entry(ticks).or_insert((0, run));
        *bin = (bin.0.saturating_add(count), bin.1.min(run));
    }

    fn count(&self) -> u64 {
        self.bins.values().fold(0, |sum, bin| sum.saturating_add(bin.0))
    }

    /// The first bin up to which `share` of all have come: its ticks and its first run.
    fn quantile(&self, share: f64) -> Option<(u64, u64)> {
        let mut left = share * self.count() as f64;
        self.bins.iter().find_map(|(&ticks, &(count, run))| {
            left -= count as f64;
            (left <= 0.0).then_some((ticks, run))
        })
    }
}
