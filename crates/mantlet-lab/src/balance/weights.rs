//! Which values move the result most?

use std::ops::Range;

use mantlet::{
    Name,
    battle::{Battle, Verdict},
};
use mantlet_pack::{Fault, Pack};
use mantlet_store::Cell;
use serde::Serialize;

use super::{
    Contest, Job, Page, Report,
    contest::check_runs,
    dial::{self, Dial},
    page::{Block, header, settings_of, setup, stopped_early},
    statistics::{Pairs, z_for_all},
};
use crate::{
    Error,
    chart::{Axis, Bar, Bars, Chart},
    text,
};

/// A value that changes nothing about this many pairs of fights gets no more. It is also the
/// fewest pairs for which the intervals can be trusted.
const FIRST_PAIRS: u64 = 40;
const MOST_BARS: usize = 20;

/// Asks for each of many values to be lowered and raised, on the same seeds.
#[derive(Clone, Debug)]
pub struct Weights {
    /// The scenario's name.
    pub scenario: String,
    /// Keys, tables or definitions, each with all numbers in it and in what it names. By default,
    /// the team's units, less what the other teams use too.
    pub of: Vec<String>,
    /// Whose win rate counts; by default the first team's.
    pub team: Option<String>,
    /// How far each value is moved each way, as a share of itself.
    pub step: f64,
    /// The pairs of fights for each value.
    pub runs: u64,
    /// The same seed gives the same fights.
    pub seed: u64,
}

/// The answer to [`Weights`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Weighed {
    /// The scenario's name.
    pub scenario: Name,
    /// Whose win rate it is.
    pub team: Name,
    /// The seed of the series.
    pub seed: u64,
    /// The overrides that were in force.
    pub settings: Vec<String>,
    /// The pairs of fights for each value.
    pub runs: u64,
    /// How far each value was moved each way, as a share of itself.
    pub step: f64,
    /// Whether it was stopped before it was done.
    pub cancelled: bool,
    /// The findings, the largest first, and then the rest.
    pub weights: Vec<Weight>,
    /// The keys that could not be moved: they are 0, or the pack refuses both steps.
    pub skipped: Vec<String>,
}

/// What one value does.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Weight {
    /// In full.
    pub key: String,
    /// The lower value that was played, with its unit.
    pub lowered: String,
    /// The higher one.
    pub raised: String,
    /// The pairs that were played.
    pub runs: u64,
    /// The win rate at the higher value less that at the lower, from −1 to 1. Draws are shared.
    pub effect: f64,
    /// The interval's lower end. All intervals of a report hold together, at 95%.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
    /// Whether the interval leaves out zero.
    pub significant: bool,
    /// Whether no fight changed in its length or its winner.
    pub inert: bool,
}

impl Weights {
    /// Plays the fights, one value after the other.
    pub fn answer(&self, pack: &Pack, job: &Job) -> Result<Weighed, Error> {
        check_runs(self.runs, FIRST_PAIRS)?;
        if !(0.001..1.0).contains(&self.step) {
            return Err(Fault::new("the step is at least 0.1% and below 100%").into());
        }
        let base = Contest::new(pack, &self.scenario)?;
        let team = base.team(self.team.as_deref())?;
        let dials = self.dials(pack, &base, team)?;
        let z = z_for_all(dials.iter().filter(|dial| dial.now != Some(0.0)).count());

        let (mut weights, mut skipped) = (Vec::new(), Vec::new());
        for (index, dial) in dials.iter().enumerate().take_while(|_| !job.is_cancelled()) {
            job.plan((2 * self.runs).saturating_mul((dials.len() - index) as u64));
            let [(lowered, low), (raised, high)] =
                [-1.0, 1.0].map(|way| self.moved(pack, &base, dial, way));
            if lowered == raised {
                skipped.push(dial.key.to_string());
                continue;
            }
            let mut pairs = self.play([&low, &high], team, 0..FIRST_PAIRS, job)?;
            if pairs.changed > 0 {
                pairs.add(self.play([&low, &high], team, pairs.count..self.runs, job)?);
            }
            let [effect, low, high] = pairs.difference(base.teams().len() as u64, z);
            weights.extend((pairs.count >= FIRST_PAIRS).then(|| Weight {
                key: dial.key.to_string(),
                lowered: dial.text(lowered.min(raised)),
                raised: dial.text(raised.max(lowered)),
                runs: pairs.count,
                effect,
                low,
                high,
                significant: low > 0.0 || high < 0.0,
                inert: pairs.changed == 0,
            }));
        }
        weights.sort_by(|a: &Weight, b| {
            let rank = |it: &Weight| (!it.significant, it.inert);
            rank(a).cmp(&rank(b)).then(b.effect.abs().total_cmp(&a.effect.abs()))
        });
        Ok(Weighed {
            scenario: base.scenario().name.clone(),
            team: base.teams()[team].clone(),
            seed: self.seed,
            settings: settings_of(pack),
            runs: self.runs,
            step: self.step,
            cancelled: job.is_cancelled(),
            weights,
            skipped,
        })
    }

    fn dials(&self, pack: &Pack, base: &Contest, team: usize) -> Result<Vec<Dial>, Error> {
        let side = |own: bool| dial::of_units(pack, base, |it| (it == team) == own);
        let (keys, shared) = match self.of.is_empty() {
            true => (side(true)?, side(false)?),
            false => (dial::numbers(pack, &self.of)?, Vec::new()),
        };
        let mut seen: std::collections::BTreeSet<_> =
            shared.iter().map(ToString::to_string).collect();
        let new = keys.into_iter().filter(|key| seen.insert(key.to_string()));
        let dials: Vec<Dial> = new.filter_map(|key| Dial::new(key).ok()).collect();
        if dials.is_empty() {
            let fault = match self.of.is_empty() {
                true => Fault::new(format!(
                    "team `{}` has no value that the others do not share",
                    base.teams()[team]
                ))
                .fix("give it a unit of its own, or name values with --of"),
                false => Fault::new("there is no number to weigh in what was named"),
            };
            return Err(fault.into());
        }
        Ok(dials)
    }

    /// The value one step down or up, and the contest with it. Where the pack refuses that, it stays.
    fn moved(&self, pack: &Pack, base: &Contest, dial: &Dial, way: f64) -> (f64, Contest) {
        let now = dial.now.unwrap_or_default();
        let least = if dial.key.field.is_whole_number() { 1.0 } else { 0.0 };
        let value = dial.round(now + way * (self.step * now.abs()).max(least), 4);
        let contest = || Contest::new(&pack.set(&[dial.at(value)]).ok()?, &self.scenario).ok();
        let contest = (value != now).then(contest).flatten();
        contest.map_or_else(|| (now, base.clone()), |contest| (value, contest))
    }

    fn play(
        &self,
        both: [&Contest; 2],
        team: usize,
        runs: Range<u64>,
        job: &Job,
    ) -> Result<Pairs, Error> {
        let points = |battle: &Battle| match battle.verdict() {
            Some(Verdict::Won(winner)) if winner.index() == team => battle.def().teams.len() as i64,
            Some(Verdict::Won(_)) => 0,
            _ => 1,
        };
        let (sums, _) = job.spread(runs, 1, Pairs::default, |pairs, run, _| {
            let [low, high] =
                both.map(|it| it.play(self.seed, run, None).inspect(|_| job.count_fight()));
            let (low, high) = (low?, high?);
            let changed = (low.tick(), low.verdict()) != (high.tick(), high.verdict());
            pairs.add(Pairs::one(points(&high) - points(&low), changed));
            Ok(())
        })?;
        let mut total = Pairs::default();
        sums.into_iter().for_each(|sum| total.add(sum));
        Ok(total)
    }
}

fn points(share: f64) -> String {
    format!("{:+.1}", 100.0 * share)
}

impl Weighed {
    fn findings(&self) -> Vec<String> {
        let count = |is: fn(&Weight) -> bool| self.weights.iter().filter(|it| is(it)).count();
        let (found, inert) = (count(|it| it.significant), count(|it| it.inert));
        let first = match self.weights.first().filter(|it| it.significant) {
            Some(Weight { key, lowered, raised, effect, .. }) => format!(
                "{key} weighs most: from {lowered} to {raised}, {}'s win rate moves by {} points.",
                self.team,
                points(*effect)
            ),
            None => "No value stands out from the noise. More runs or a larger step may find one."
                .into(),
        };
        let noise = self.weights.len() - found - inert;
        let all = text::counted(self.weights.len(), "value");
        vec![
            first,
            format!(
                "Of {all}, {found} moved the result, {noise} stayed within noise, and {inert} changed no fight."
            ),
        ]
    }
}

impl Report for Weighed {
    fn page(&self) -> Page {
        let found = || self.weights.iter().filter(|it| it.significant);
        let bar = |it: &Weight| (it.key.clone(), Bar::of_share(it.effect, it.low, it.high));
        let axis = Axis::new(format!("Change in {}'s win rate", self.team), "points");
        let bars = Bars::named(axis, found().take(MOST_BARS).map(bar));
        let step = text::tidy_percent(self.step);
        let chart = found().next().map(|_| {
            let subtitle = format!("From {step} below each value to {step} above it");
            Block::Chart(Chart::bars("What moves the result", bars).with_subtitle(subtitle))
        });
        let row = |it: &Weight| {
            let interval = format!("{} to {}", points(it.low), points(it.high));
            vec![it.key.clone(), it.lowered.clone(), it.raised.clone(), points(it.effect), interval]
        };
        let header = ["key", "from", "to", "points", "interval"];
        let table = Block::table("Beyond noise", &header, 1, found().map(row));
        let played = format!("{} pairs of fights a value, each moved ±{step}", self.runs);
        Page {
            title: format!("Weights for {} in {}", self.team, self.scenario),
            setup: setup(played, self.seed, &self.settings),
            findings: stopped_early(self.cancelled).into_iter().chain(self.findings()).collect(),
            blocks: chart.into_iter().chain([table]).collect(),
            method: "The two fights of a pair have the same seed. A draw is shared between the teams. \
                     The intervals are widened for the number of values (Bonferroni), so that all hold \
                     together at 95%. Values within noise are listed only in the CSV and the JSON.",
        }
    }

    fn rows(&self) -> Vec<Vec<Cell>> {
        let row = |it: &Weight| {
            let verdict = if it.significant {
                "finding"
            } else if it.inert {
                "inert"
            } else {
                "noise"
            };
            let words = [&it.key, &it.lowered, &it.raised, verdict].map(Cell::from);
            [words, [it.runs as f64, it.effect, it.low, it.high].map(Cell::from)].concat()
        };
        let header =
            header(&["key", "lowered", "raised", "verdict", "runs", "effect", "low", "high"]);
        [header].into_iter().chain(self.weights.iter().map(row)).collect()
    }
}
