//! Odds as a picture.

use super::odds::{Chances, Outcome, at_least, total};
use crate::chart::{Axis, Bars, Chart, Lines, Panel, Series};

const MOST_COLUMNS: usize = 300;

impl Chances {
    /// A picture: the chance of each result, and of at least that. Thin ends are left out.
    pub fn chart(&self) -> Chart {
        let chart = match self.chance {
            Some(chance) => Chart::bars(&self.expression, yes_and_no(chance)),
            None => Chart::lines(&self.expression, self.histograms()),
        };
        chart.with_subtitle(self.summary())
    }

    fn histograms(&self) -> Lines {
        let [_, body, high] = self.body();
        // Where a column would be too thin to see, one result stands for its neighbors.
        let runs: Vec<&[Outcome]> = body.chunks(body.len().div_ceil(MOST_COLUMNS).max(1)).collect();
        let values: Vec<i64> = runs.iter().map(|run| run[0].value).collect();
        let exactly: Vec<f64> = runs.iter().map(|run| run[0].probability).collect();
        let totals: Vec<f64> = runs.iter().chain([&high]).map(|run| total(run)).collect();
        let panels =
            [("Exactly", exactly), ("At least", at_least(&totals))].map(|(title, chances)| {
                Panel::new(Axis::new(title, "%"), vec![columns(&values, &chances)])
            });
        Lines::new(Axis::new("Result", ""), panels.into())
    }
}

fn yes_and_no(chance: f64) -> Bars {
    let bar = |(name, chance): (&str, f64)| (name.into(), (100.0 * chance).into());
    Bars::named(Axis::new("Chance", "%"), [("yes", chance), ("no", 1.0 - chance)].map(bar))
}

/// The filled outline of a column at each value. It comes down to 0 only where they do not touch.
fn columns(values: &[i64], chances: &[f64]) -> Series {
    let half_width =
        0.5 * values.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap_or(1) as f64;
    let mut outline = Vec::new();
    for (&value, chance) in values.iter().zip(chances) {
        let (left, right, top) =
            (value as f64 - half_width, value as f64 + half_width, 100.0 * chance);
        if outline.pop_if(|last| *last == (left, 0.0)).is_none() {
            outline.push((left, 0.0));
        }
        outline.extend([(left, top), (right, top), (right, 0.0)]);
    }
    Series::new("", outline.clone()).with_band(outline.into_iter().map(|(x, y)| (x, 0.0, y)))
}
