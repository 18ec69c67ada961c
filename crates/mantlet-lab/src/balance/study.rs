//! Questions whose runs can be played anywhere, in any number of parts.

use std::{collections::BTreeSet, ops::Range};

use mantlet_pack::{Fault, Pack};
use serde::{Deserialize, Serialize};

use super::{
    Contest, Job, Tally,
    contest::{MOST_RUNS, play_all},
};
use crate::{Error, text};

/// A question that plays the same runs of one or more contests.
pub trait Study {
    /// Its answer.
    type Report;

    /// What it plays.
    fn contests(&self, pack: &Pack) -> Result<Vec<Contest>, Error>;

    /// The seed of its series of runs.
    fn seed(&self) -> u64;

    /// The most runs that it plays.
    fn runs(&self) -> Result<u64, Fault>;

    /// If it may end sooner, after every how many runs it asks [`is_settled`](Self::is_settled).
    fn batch(&self) -> Option<u64> {
        None
    }

    /// Whether it ends with these tallies of its first runs, and needs no more.
    fn is_settled(&self, _tallies: &[Tally]) -> bool {
        false
    }

    /// All that decides what its runs are, other than the packs and the seed.
    fn subject(&self) -> String;

    /// What the `tallies` of its `contests` say.
    fn report(
        &self,
        pack: &Pack,
        contests: &[Contest],
        tallies: &[Tally],
    ) -> Result<Self::Report, Error>;

    /// Builds its contests once, for any number of parts.
    fn prepare(&self, pack: &Pack) -> Result<Prepared, Error> {
        let contests = self.contests(pack)?;
        Ok(Prepared { study: fingerprint(self, pack, &contests)?, seed: self.seed(), contests })
    }

    /// Plays some of its runs, counted from 0.
    fn part(&self, pack: &Pack, runs: Range<u64>, job: &Job) -> Result<Part, Error> {
        self.prepare(pack)?.part(runs, job)
    }

    /// The report on merged parts. If they are the runs from 0 on, it is the very one that `answer` gives.
    fn conclude(&self, pack: &Pack, part: Part) -> Result<Self::Report, Error> {
        let Prepared { contests, study, .. } = self.prepare(pack)?;
        let fits =
            |(tally, contest): (&Tally, &Contest)| tally.teams.len() == contest.teams().len();
        if part.study != study
            || part.tallies.len() != contests.len()
            || !part.tallies.iter().zip(&contests).all(fits)
        {
            return Err(another_study().into());
        }
        part.check()?;
        self.report(pack, &contests, &part.tallies)
    }
}

/// A [`Study`] whose contests are built.
#[derive(Clone, Debug)]
pub struct Prepared {
    contests: Vec<Contest>,
    seed: u64,
    study: String,
}

impl Prepared {
    /// How many fights each run has.
    pub fn width(&self) -> u64 {
        self.contests.len() as u64
    }

    /// Plays some of its runs, counted from 0.
    pub fn part(&self, runs: Range<u64>, job: &Job) -> Result<Part, Error> {
        if runs.is_empty() || runs.end > MOST_RUNS {
            return Err(
                Fault::new(format!("a part is one or more runs within 0..{MOST_RUNS}")).into()
            );
        }
        job.plan((runs.end - runs.start).saturating_mul(self.width()));
        let (tallies, played) = play_all(&self.contests, self.seed, runs, job)?;
        Ok(Part { study: self.study.clone(), runs: vec![played], tallies })
    }
}

/// Plays all runs of a study and reports on them.
pub fn answer<S: Study>(study: &S, pack: &Pack, job: &Job) -> Result<S::Report, Error> {
    let (runs, contests) = (study.runs()?, study.contests(pack)?);
    job.plan(runs.saturating_mul(contests.len() as u64));
    let (tallies, _) = play_all(&contests, study.seed(), 0..runs, job)?;
    study.report(pack, &contests, &tallies)
}

/// What some runs of a `balance`, a `matrix` or a `sweep` add up to. Its size does not grow with their number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    /// A hash of the question, its seed, the packs with their models, and Mantlet's version.
    study: String,
    /// The runs that it holds, in order.
    pub runs: Vec<Range<u64>>,
    tallies: Vec<Tally>,
}

impl Part {
    /// Both together, unless they are of different studies or share a run.
    pub fn merge(mut self, other: Self) -> Result<Self, Fault> {
        if self.study != other.study || self.tallies.len() != other.tallies.len() {
            return Err(another_study());
        }
        self.check().and(other.check())?;
        self.tallies.iter_mut().zip(&other.tallies).for_each(|(own, other)| own.merge(other));
        let mut all = [std::mem::take(&mut self.runs), other.runs].concat();
        all.sort_by_key(|runs| runs.start);
        for runs in all.into_iter().filter(|runs| !runs.is_empty()) {
            match self.runs.last_mut() {
                Some(last) if last.end > runs.start => {
                    let fault = Fault::new(format!("two parts hold run {}", runs.start));
                    return Err(fault.fix("give each range of runs once"));
                }
                Some(last) if last.end == runs.start => last.end = runs.end,
                _ => self.runs.push(runs),
            }
        }
        Ok(self)
    }

    /// What each contest has counted.
    pub(crate) fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    fn check(&self) -> Result<(), Fault> {
        let count: u128 =
            self.runs.iter().map(|it| u128::from(it.end.saturating_sub(it.start))).sum();
        let is_sound = |tally: &Tally| tally.is_sound() && u128::from(tally.runs) == count;
        let is_sound = count <= MOST_RUNS.into() && self.tallies.iter().all(is_sound);
        is_sound
            .then_some(())
            .ok_or_else(|| Fault::new("a part is damaged: its counts do not add up"))
    }
}

fn another_study() -> Fault {
    Fault::new("a part is of another question, seed, pack or version of Mantlet")
        .fix("play all parts and merge them with the same arguments")
}

fn fingerprint<S: Study + ?Sized>(
    study: &S,
    pack: &Pack,
    contests: &[Contest],
) -> Result<String, Error> {
    let sources = contests.first().map(|it| pack.sources(&it.scenario().name)).transpose()?;
    // A matrix fields units that its scenario does not name.
    let fielded = contests.iter().flat_map(|it| &it.scenario().battle.deployments);
    let mut models = Vec::new();
    for unit in fielded.map(|it| &it.unit.name).collect::<BTreeSet<_>>() {
        models.extend(pack.assets("unit", unit)?.map(|bytes| text::revision(&bytes.0)));
    }
    let all = (env!("CARGO_PKG_VERSION"), study.subject(), study.seed(), sources, models);
    Ok(text::revision(&serde_json::to_vec(&all).unwrap_or_default()))
}
