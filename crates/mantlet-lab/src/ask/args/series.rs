//! What the questions of the balance lab share: threads, a seed, and report files.

use std::{fmt::Display, path::PathBuf, sync::Arc};

use mantlet_store::{Existing, write_atomically};

use super::output::check_output;
use crate::{
    Error,
    ask::{Answer, Ending},
    balance::{Job, Report, ReportFormat},
};

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads play; by default one for each core. It never changes a result
    #[arg(long, value_name = "N")]
    pub threads: Option<usize>,
}

#[derive(clap::Args)]
pub struct Series {
    /// The same seed gives the same fights
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub threads: Threads,
    /// Also write the report: .html with charts, .json, .csv or .xlsx; may be given several times
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Replace files that are already there
    #[arg(long)]
    force: bool,
}

impl Series {
    /// Plays and writes. What would keep a file from being written is told before the fights.
    pub fn report<R: Report + Display + Send + Sync + 'static>(
        &self,
        job: &Job,
        play: impl FnOnce() -> Result<R, Error>,
    ) -> Result<Answer, Error> {
        let formats = self.output.iter().map(|path| {
            let format = ReportFormat::of(path)?;
            check_output(path, self.force).map(|()| format)
        });
        let formats = formats.collect::<Result<Vec<_>, _>>()?;
        let report = Arc::new(play()?);
        let cancelled = job.is_cancelled();
        let existing = if self.force { Existing::Replace } else { Existing::Keep };
        let written = (self.output.iter().zip(formats)).try_for_each(|(path, format)| {
            write_atomically(path, &report.render(format)?, existing)
        });

        let mut answer = Answer::shared(&report).with_page(move || report.page());
        // The fights are not lost with the file.
        answer.ending = match written {
            Err(fault) => Ending::Failed(fault.into()),
            Ok(()) if cancelled => Ending::Cancelled,
            Ok(()) => Ending::Done,
        };
        Ok(answer)
    }
}
