//! Which value gives this win rate?
//!
//! A few values across the range show where the target is crossed. That stretch is then halved again
//! and again. A value gets fights only until it is plainly too high or too low, so nearly all go to
//! those near the answer. The answer is played once more on seeds that had no part in choosing it.

mod layout;

use std::path::{Path, PathBuf};

use mantlet::Name;
use mantlet_pack::{Fault, Pack, key::Setting};
use serde::Serialize;

use super::{
    Contest, Job, Rate, Span, contest::MOST_RUNS, dial::Dial, page::settings_of, runs::check_error,
    statistics::runs_for,
};
use crate::Error;

/// Without a range, the search runs from the pack's value over this to that value times this.
const REACH: f64 = 4.0;
/// How many values are tried across the range at first.
const SURVEY: u32 = 5;
/// A value's first fights. Each further batch is as large as all before it.
const FIRST_BATCH: u64 = 32;
/// A value is plainly off at this many standard deviations, which allows for looking several times.
const Z_PLAIN: f64 = 3.0;
const MOST_HALVINGS: usize = 24;

/// Asks for the value at which a team wins as often as it should.
#[derive(Clone, Debug)]
pub struct Tune {
    /// The scenario's name.
    pub scenario: String,
    /// The key, and perhaps the range to search.
    pub vary: Span,
    /// Whose win rate counts; by default the first team's.
    pub team: Option<String>,
    /// The win rate to reach, from 0 to 1. Draws are shared.
    pub target: f64,
    /// How far the last interval may reach to each side; a share.
    pub error: f64,
    /// The same seed gives the same fights.
    pub seed: u64,
}

/// The answer to [`Tune`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tuned {
    /// The scenario's name.
    pub scenario: Name,
    /// Whose win rate it is.
    pub team: Name,
    /// The seed of the series.
    pub seed: u64,
    /// The overrides that were in force.
    pub settings: Vec<String>,
    /// What was varied, in full.
    pub key: String,
    /// The unit of the numbers; empty for none.
    pub unit: String,
    /// The value in the pack.
    pub current: Option<f64>,
    /// The win rate that was asked for.
    pub target: f64,
    /// How it ended.
    pub outcome: Tuning,
    /// The value to use, with its unit, if the target is met.
    pub value: Option<String>,
    /// The best value's fights on fresh seeds.
    pub confirmation: Option<Trial>,
    /// The search, in its order.
    pub trials: Vec<Trial>,
    /// All fights together.
    pub runs: u64,
    /// The pack file that the value was written to.
    pub written: Option<PathBuf>,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tuning {
    /// On fresh seeds, the interval comes within the error of the target.
    Met,
    /// Every value that was tried is on one side of the target.
    OutOfReach,
    /// The target is crossed, but the best value misses it on fresh seeds, as where the win rate jumps.
    Unconfirmed,
    /// It was stopped before it was done.
    Cancelled,
}

/// The fights at one value.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Trial {
    /// In the report's unit.
    pub number: f64,
    /// The same with that unit.
    pub value: String,
    /// How many.
    pub runs: u64,
    /// With draws shared.
    pub win_rate: Rate,
}

struct Search<'a> {
    tune: &'a Tune,
    pack: &'a Pack,
    job: &'a Job,
    dial: Dial,
    team: usize,
    /// The fights that the asked error takes.
    full_runs: u64,
    trials: Vec<Trial>,
}

impl Tune {
    /// Searches, and confirms.
    pub fn answer(&self, pack: &Pack, job: &Job) -> Result<Tuned, Error> {
        if !(0.0..=1.0).contains(&self.target) {
            return Err(Fault::new("the target is from 0% to 100%").into());
        }
        let base = Contest::new(pack, &self.scenario)?;
        let (team, (dial, ends)) =
            (base.team(self.team.as_deref())?, Dial::over(pack, &self.vary)?);
        let full_runs = runs_for(check_error(self.error)?, self.target);
        let mut search =
            Search { tune: self, pack, job, dial, team, full_runs, trials: Vec::new() };
        let ends = ends.map_or_else(|| search.default_range(), Ok)?;

        let best = search.find(ends)?.filter(|_| !job.is_cancelled());
        let confirmation = best.map(|number| search.play(number, true)).transpose()?;
        let reaches = |it: &Trial| {
            it.win_rate.low <= self.target + self.error
                && it.win_rate.high >= self.target - self.error
        };
        let outcome = match &confirmation {
            _ if job.is_cancelled() => Tuning::Cancelled,
            None => Tuning::OutOfReach,
            Some(trial) if reaches(trial) => Tuning::Met,
            Some(_) => Tuning::Unconfirmed,
        };
        let Search { dial, mut trials, .. } = search;
        trials.retain(|trial| trial.runs > 0);
        Ok(Tuned {
            scenario: base.scenario().name.clone(),
            team: base.teams()[team].clone(),
            seed: self.seed,
            settings: settings_of(pack),
            key: dial.key.to_string(),
            unit: dial.unit,
            current: dial.now,
            target: self.target,
            outcome,
            value: confirmation
                .as_ref()
                .filter(|_| outcome == Tuning::Met)
                .map(|it| it.value.clone()),
            runs: trials.iter().chain(&confirmation).map(|it| it.runs).sum(),
            confirmation,
            trials,
            written: None,
        })
    }

    /// The file that the answer would be written to: the one that defines the value or, for a
    /// built-in one, the last of `packs`.
    pub fn file(&self, pack: &Pack, packs: &[PathBuf]) -> Result<PathBuf, Error> {
        if !pack.settings().is_empty() {
            let fault = Fault::new("a value that was tuned with --set would not hold without it");
            return Err(fault.fix("put those values in the pack first").into());
        }
        let dial = Dial::new(pack.key(&self.vary.key)?)?;
        let within =
            |path: &PathBuf| if path.is_dir() { path.join("tuned.toml") } else { path.clone() };
        let own = pack.edit(&dial.at(1.0))?.file.map(PathBuf::from);
        let no_pack = || {
            Fault::new(format!("`{}` is built in, and there is no pack to write to", dial.key))
                .fix("add --pack PATH; `mantlet new` makes one")
        };
        Ok(own.or(packs.last().map(within)).ok_or_else(no_pack)?)
    }
}

impl Tuned {
    /// Writes the value into the pack file at `path` if the target is met, and keeps all comments.
    pub fn write(&mut self, pack: &Pack, path: &Path) -> Result<(), Error> {
        if let Some(value) = self.value.clone() {
            mantlet_store::write_edit(
                path,
                &pack.edit(&Setting { key: self.key.clone(), value })?,
            )?;
            self.written = Some(path.into());
        }
        Ok(())
    }
}

impl Search<'_> {
    /// As far from the pack's value as [`REACH`], and the pack's own limits, allow.
    fn default_range(&self) -> Result<[f64; 2], Error> {
        let now = self.dial.now.filter(|&now| now != 0.0).ok_or_else(|| {
            Fault::new(format!("`{}` has no value to start from", self.dial.key))
                .fix(format!("give a range: {}=FROM..TO", self.tune.vary.key))
        })?;
        let [a, b] = [now / REACH, now * REACH].map(|far| {
            let nearer =
                (0..=10).map(|step| self.dial.round(far + (now - far) * f64::from(step) / 10.0, 3));
            nearer.into_iter().find(|&number| self.contest(number).is_ok()).unwrap_or(now)
        });
        Ok([a.min(b), a.max(b)])
    }

    /// The value that is nearest to the target, unless that is out of reach.
    fn find(&mut self, ends: [f64; 2]) -> Result<Option<f64>, Error> {
        let spread = |step| between(ends, f64::from(step) / f64::from(SURVEY - 1));
        let inner = (1..SURVEY - 1).map(|step| self.dial.round(spread(step), 3));
        let inner = inner.filter(|it| ends[0] < *it && *it < ends[1]);
        let [low, high] = ends.map(|end| self.dial.round(end, 6));
        let mut numbers: Vec<f64> = [low].into_iter().chain(inner).chain([high]).collect();
        numbers.dedup();
        let mut survey = Vec::new();
        for number in numbers {
            survey.push((number, self.miss(number)?));
        }

        // Of several crossings, the one that changes the pack least.
        let now = self.dial.now.unwrap_or(low);
        let distance = |pair: &&[(f64, f64)]| (now.clamp(pair[0].0, pair[1].0) - now).abs();
        let crossings = survey.windows(2).filter(|pair| pair[0].1 * pair[1].1 <= 0.0);
        let Some(&[mut low, mut high]) =
            crossings.min_by(|a, b| distance(a).total_cmp(&distance(b)))
        else {
            let best = survey.iter().min_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
            return Ok(best.filter(|it| it.1.abs() <= self.tune.error).map(|it| it.0));
        };
        for _ in 0..MOST_HALVINGS {
            if low.1.abs().min(high.1.abs()) <= 0.5 * self.tune.error || self.job.is_cancelled() {
                break;
            }
            // The shortest number near the middle, as a designer would choose it.
            let [from, middle, to] = [0.3, 0.5, 0.7].map(|share| between([low.0, high.0], share));
            let short = (2..=5).map(|digits| self.dial.round(middle, digits));
            let whole =
                [self.dial.round(middle, 5)].into_iter().filter(|&it| low.0 < it && it < high.0);
            let Some(number) = short.filter(|it| (from..=to).contains(it)).chain(whole).next()
            else {
                break;
            };
            let middle = (number, self.miss(number)?);
            *(if middle.1 * low.1 > 0.0 { &mut low } else { &mut high }) = middle;
        }
        Ok(Some(if low.1.abs() <= high.1.abs() { low.0 } else { high.0 }))
    }

    /// Tries a value, and gives how far its win rate is above the target.
    fn miss(&mut self, number: f64) -> Result<f64, Error> {
        let trial = self.play(number, false)?;
        let miss = trial.win_rate.value - self.tune.target;
        self.trials.push(trial);
        Ok(miss)
    }

    fn play(&self, number: f64, confirming: bool) -> Result<Trial, Error> {
        let contest = self.contest(number)?;
        let (mut tally, first) = (contest.empty_tally(), if confirming { MOST_RUNS } else { 0 });
        self.job.plan(self.full_runs * if confirming { 1 } else { 2 });
        while tally.runs < self.full_runs
            && !self.job.is_cancelled()
            && (confirming || tally.score_within(Z_PLAIN, self.team).covers(self.tune.target))
        {
            let batch = tally.runs.max(FIRST_BATCH).min(self.full_runs - tally.runs);
            contest.play_on(&mut tally, (self.tune.seed, first), batch, self.job)?;
        }
        Ok(Trial {
            number,
            value: self.dial.text(number),
            runs: tally.runs,
            win_rate: tally.score(self.team),
        })
    }

    fn contest(&self, number: f64) -> Result<Contest, Error> {
        Contest::new(&self.pack.set(&[self.dial.at(number)])?, &self.tune.scenario)
    }
}

/// So far along the way from one end to the other: by ratio if both are above zero, else by difference.
fn between([low, high]: [f64; 2], share: f64) -> f64 {
    if low > 0.0 { low * libm::pow(high / low, share) } else { low + (high - low) * share }
}
