//! A question whose runs the caller has played, in parts, wherever it likes.

use std::{fmt::Display, ops::Range, sync::Arc};

use mantlet_pack::Pack;

use super::{Answer, args::series::Series};
use crate::{
    Error,
    balance::{Job, Part, Prepared, Report, Study},
};

/// A part has no more fights than this, unless one run does, so that little is lost with a worker.
const MOST_FIGHTS: u64 = 1000;

/// `balance`, `matrix` or `sweep`, built once for any number of parts.
///
/// Merge the parts in order, from run 0 until it [is settled](Self::is_settled) or has all its
/// [runs](Self::runs). The conclusion is then the very answer that one process gives.
pub struct Split {
    prepared: Prepared,
    runs: u64,
    batch: Option<u64>,
    is_settled: Box<dyn Fn(&Part) -> bool + Send + Sync>,
    conclude: Box<dyn Fn(Part) -> Result<Answer, Error> + Send + Sync>,
}

impl Split {
    pub(super) fn new<S>(study: S, pack: Arc<Pack>, series: Series) -> Result<Self, Error>
    where
        S: Study<Report: Report + Display + Send + Sync> + Clone + Send + Sync + 'static,
    {
        let judge = study.clone();
        Ok(Self {
            runs: study.runs()?,
            batch: study.batch(),
            prepared: study.prepare(&pack)?,
            is_settled: Box::new(move |part| judge.is_settled(part.tallies())),
            conclude: Box::new(move |part| {
                series.report(&Job::new(None)?, || study.conclude(&pack, part))
            }),
        })
    }

    /// The most runs that it plays.
    pub fn runs(&self) -> u64 {
        self.runs
    }

    /// How many runs a part should have, for there to be about this many `parts` or more. Parts of
    /// that size end wherever it may be settled.
    pub fn part_size(&self, parts: u64) -> u64 {
        let most = self.runs.div_ceil(parts.max(1)).min(MOST_FIGHTS / self.prepared.width());
        let fits = |size: &u64| self.batch.is_none_or(|batch| batch.is_multiple_of(*size));
        (1..=most).rev().find(fits).unwrap_or(1)
    }

    /// Plays some of its runs, counted from 0.
    pub fn part(&self, runs: Range<u64>, job: &Job) -> Result<Part, Error> {
        self.prepared.part(runs, job)
    }

    /// Whether these, its first runs, are all that it needs.
    pub fn is_settled(&self, first: &Part) -> bool {
        (self.is_settled)(first)
    }

    /// The answer that merged parts give.
    pub fn conclude(&self, all: Part) -> Result<Answer, Error> {
        (self.conclude)(all)
    }
}
