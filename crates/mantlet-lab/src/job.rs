//! The threads that play fights, and the handle by which they are watched and stopped.

use std::{
    ops::Range,
    sync::{
        OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use mantlet_pack::Fault;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::Serialize;

use crate::Error;

const MOST_THREADS: usize = 1024;

/// One long piece of work. It has threads of its own, so that it never holds up a short question.
pub struct Job {
    threads: Option<usize>,
    /// Started when first needed, so that a small question pays nothing for it.
    pool: OnceLock<Result<ThreadPool, Fault>>,
    most_fights: u64,
    cancelled: AtomicBool,
    played: AtomicU64,
    planned: AtomicU64,
}

/// How far a [`Job`] has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Progress {
    /// The fights that are over.
    pub played: u64,
    /// How many there will be, as far as is known. It may change.
    pub planned: u64,
}

impl Job {
    /// A job on this many threads, or on one for each core.
    pub fn new(threads: Option<usize>) -> Result<Self, Fault> {
        if threads.is_some_and(|threads| !(1..=MOST_THREADS).contains(&threads)) {
            return Err(Fault::new(format!("a job has 1 to {MOST_THREADS} threads")));
        }
        Ok(Self {
            threads,
            pool: OnceLock::new(),
            most_fights: u64::MAX,
            cancelled: false.into(),
            played: 0.into(),
            planned: 0.into(),
        })
    }

    /// Makes the question fail as soon as it plans more than so many fights.
    pub fn limited_to(self, most_fights: u64) -> Self {
        Self { most_fights, ..self }
    }

    /// Lets the fights under way end, and starts no more. The question then reports what is finished.
    /// A single `fight` stops at once, and fails.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether it was cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        let played = self.played.load(Relaxed);
        Progress { played, planned: self.planned.load(Relaxed).max(played) }
    }

    /// Fails if it was cancelled, for `work` of which a part tells nothing, such as `the fight`.
    pub(crate) fn go_on(&self, work: &str) -> Result<(), Fault> {
        match self.is_cancelled() {
            true => Err(Fault::new(format!("{work} was stopped before it was done"))),
            false => Ok(()),
        }
    }

    /// Says how many fights are still to come.
    pub(crate) fn plan(&self, fights: u64) {
        self.planned.store(self.played.load(Relaxed).saturating_add(fights), Relaxed);
    }

    pub(crate) fn count_fight(&self) {
        self.played.fetch_add(1, Relaxed);
    }

    /// Calls `each` with a thread's own sum, each of `runs`, and each index below `width`. Gives
    /// the threads' sums, and the runs that were played.
    ///
    /// Runs are handed out in order and none is cut short, so what a cancelled job has played is
    /// the start of `runs`. Dropping unfinished fights would favor short ones.
    pub(crate) fn spread<S: Send>(
        &self,
        runs: Range<u64>,
        width: usize,
        empty: impl Fn() -> S + Sync,
        each: impl Fn(&mut S, u64, usize) -> Result<(), Error> + Sync,
    ) -> Result<(Vec<S>, Range<u64>), Error> {
        let Progress { planned, .. } = self.progress();
        if planned > self.most_fights {
            let problem =
                format!("this takes {planned} fights, and the limit here is {}", self.most_fights);
            return Err(Fault::new(problem).fix("ask for fewer, or use the command line").into());
        }
        let (width, next) = (width.max(1) as u64, AtomicU64::new(0));
        let end = runs.end.saturating_sub(runs.start).saturating_mul(width);
        let is_due = |item: u64| item < end && !(self.is_cancelled() && item.is_multiple_of(width));
        let sums = self.pool()?.broadcast(|_| {
            let mut sum = empty();
            while let Ok(item) =
                next.fetch_update(Relaxed, Relaxed, |it| is_due(it).then(|| it + 1))
            {
                each(&mut sum, runs.start + item / width, (item % width) as usize)
                    .inspect_err(|_| next.store(end, Relaxed))?;
            }
            Ok(sum)
        });
        let sums = sums.into_iter().collect::<Result<_, Error>>()?;
        Ok((sums, runs.start..runs.start + next.into_inner() / width))
    }

    /// Does `work`, whose parallel parts then run on this job's threads.
    pub(crate) fn host<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, Fault> {
        Ok(self.pool()?.install(work))
    }

    fn pool(&self) -> Result<&ThreadPool, Fault> {
        let start = || {
            let pool = ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0)).build();
            pool.map_err(|error| Fault::new(format!("cannot start threads: {error}")))
        };
        self.pool.get_or_init(start).as_ref().map_err(Fault::clone)
    }
}
