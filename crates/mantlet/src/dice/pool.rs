//! Like dice that are rolled together, and the odds of their total.

use std::fmt;

use super::{Odds, odds::convolve, size::Size};

/// A chance that is left out between steps. All such together are far below the last step's tail.
const NEGLIGIBLE: f64 = 1e-24;

/// Such as `4d6!kh3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pool {
    pub count: u32,
    pub sides: u32,
    /// Whether a die that shows its top face is rolled again and added to, before any is dropped.
    pub explodes: bool,
    pub keep: Option<Keep>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Keep {
    pub count: u32,
    pub highest: bool,
}

impl Pool {
    /// The odds of the total, less a `tail` of chance if the dice explode.
    pub fn odds(&self, tail: f64) -> Odds {
        let mut odds = match self.dropping() {
            None => (0..self.count).fold(Odds::certain(0), |sum, _| self.add_die(&sum)),
            Some(Keep { count: 0, .. }) => Odds::certain(0),
            Some(Keep { count, highest }) => {
                let mirror = |odds: Odds| if highest { odds } else { odds.negated() };
                let die = mirror(self.add_die(&Odds::certain(0)));
                mirror(keep_highest(&die, self.count as usize, count as usize))
            }
        };
        if self.explodes {
            odds.trim(tail);
        }
        odds
    }

    pub fn size(&self) -> Size {
        let (count, sides) = (f64::from(self.count), f64::from(self.sides));
        let kept = self.keep.map_or(self.count, |keep| keep.count);
        // Chernoff: n dice explode x times or more with a chance under 2ⁿ·(2s/(s + 1))⁻ˣ, and for
        // one die it is s⁻ˣ. Two more rolls cover what `add_die` looks ahead.
        let rare = -libm::log(NEGLIGIBLE);
        let rolls_of_one = if self.explodes { 2.0 + rare / libm::log(sides) } else { 1.0 };
        let faces = (sides * rolls_of_one).ceil();
        let k = f64::from(kept);
        if self.dropping().is_some() {
            let convolving = (k - 1.0) * (k - 1.0) * faces * faces * (faces / 12.0 + 1.0);
            let steps = convolving + faces * (k + 1.0) * (8.0 * count + 100.0);
            return Size::new(kept.into(), (k * faces) as i64, steps);
        }
        let mut high = count * faces;
        if self.explodes {
            let explosions =
                (rare + count * libm::log(2.0)) / libm::log(2.0 * sides / (sides + 1.0));
            high = high.min(sides * (count + explosions + rolls_of_one));
        }
        Size::new(kept.into(), high as i64, 2.0 * count * high)
    }

    /// Which dice count, unless all do.
    fn dropping(&self) -> Option<Keep> {
        self.keep.filter(|keep| keep.count < self.count)
    }

    /// `sum` plus one die, in time that does not depend on the number of sides.
    ///
    /// With s sides, a plain die gives new(v) = Σ old(v − 1 … v − s) / s. An exploding die starts
    /// over on its top face, so new(v) = (Σ old(v − 1 … v − s + 1) + new(v − s)) / s.
    fn add_die(&self, sum: &Odds) -> Odds {
        let (sides, share) = (self.sides as usize, 1.0 / f64::from(self.sides));
        let mut chances = window_sums(&sum.chances, sides - usize::from(self.explodes), share);
        if self.explodes {
            // Block by block, until all that the last block could pass on is negligible.
            let mut start = 0;
            while start + sides < chances.len() || chances[start..].iter().sum::<f64>() > NEGLIGIBLE
            {
                chances.resize(chances.len().max(start + 2 * sides), 0.0);
                (start..start + sides).for_each(|v| chances[v + sides] += chances[v] * share);
                start += sides;
            }
        }
        // Chances too small for a normal f64 are slow to work with, and have lost their digits.
        let first = chances.iter().position(|chance| chance.is_normal()).unwrap_or(0);
        chances.drain(..first);
        let mut odds = Odds { low: sum.low + 1 + first as i64, chances };
        odds.trim(if self.explodes { NEGLIGIBLE } else { f64::MIN_POSITIVE });
        odds
    }
}

/// `scale` times the sum of each run of `width` values, as the run slides over `values`.
///
/// A running sum would subtract, and so lose small chances. Here every run is the end of one block
/// plus the start of the next (van Herk, 1992).
fn window_sums(values: &[f64], width: usize, scale: f64) -> Vec<f64> {
    let mut sums = vec![0.0; values.len() + width - 1];
    for (start, block) in (0..).step_by(width).zip(values.chunks(width)) {
        let mut head = 0.0;
        for (offset, sum) in sums[start..start + width].iter_mut().enumerate() {
            head += block.get(offset).unwrap_or(&0.0);
            *sum += head * scale;
        }
        let mut tail = 0.0;
        for (sum, value) in
            sums[start + width..][..block.len() - 1].iter_mut().zip(&block[1..]).rev()
        {
            tail += value;
            *sum = tail * scale;
        }
    }
    sums
}

/// The odds of the sum of the highest k of n dice, for 0 < k < n.
///
/// Let the lowest kept die show t. Then some j < k dice are above t, and at least k − j of the
/// others show t. The total is k·t plus what those j have over t. With w(j) the chance of that and
/// Q the odds of one die's excess, that excess has the odds Σ w(j)·Qʲ, summed by Horner's rule.
fn keep_highest(die: &Odds, n: usize, k: usize) -> Odds {
    let faces = &die.chances;
    let mut chances = vec![0.0; k * (faces.len() - 1) + 1];
    let mut above = vec![0.0; faces.len()];
    (1..faces.len()).rev().for_each(|t| above[t - 1] = above[t] + faces[t]);
    let mut below = 0.0;
    for (t, &at) in faces.iter().enumerate().filter(|(_, at)| **at > 0.0) {
        let counts_above = binomial(n, above[t], at + below);
        let weight =
            |j: usize| counts_above[j] * binomial(n - j, at, below)[k - j..].iter().sum::<f64>();
        let most_above = if above[t] > 0.0 { k - 1 } else { 0 };
        let mut excess = vec![weight(most_above)];
        for j in (0..most_above).rev() {
            excess.iter_mut().for_each(|chance| *chance /= above[t]);
            excess = convolve(&excess, &faces[t + 1..]);
            excess.insert(0, weight(j));
        }
        chances[k * t..].iter_mut().zip(excess).for_each(|(sum, chance)| *sum += chance);
        below += at;
    }
    Odds { low: die.low * k as i64, chances }
}

/// The chance of each number of successes in `n` tries, at odds of `yes` to `no`.
///
/// It is built outward from the likeliest number, so nothing overflows.
fn binomial(n: usize, yes: f64, no: f64) -> Vec<f64> {
    let mode = (((n + 1) as f64 * (yes / (yes + no))) as usize).min(n);
    let mut chances = vec![0.0; n + 1];
    chances[mode] = 1.0;
    for i in mode..n {
        chances[i + 1] = chances[i] * ((n - i) as f64 * yes / ((i + 1) as f64 * no));
    }
    for i in (0..mode).rev() {
        chances[i] = chances[i + 1] * ((i + 1) as f64 * no / ((n - i) as f64 * yes));
    }
    let scale = 1.0 / chances.iter().sum::<f64>();
    chances.iter_mut().for_each(|chance| *chance *= scale);
    chances
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}{}", self.count, self.sides, if self.explodes { "!" } else { "" })?;
        self.keep.map_or(Ok(()), |Keep { count, highest }| {
            write!(f, "k{}{count}", if highest { 'h' } else { 'l' })
        })
    }
}
