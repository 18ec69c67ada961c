//! What the commands of the balance lab share: threads, a progress bar, Ctrl-C, and report files.

use std::{
    fmt::Display,
    path::PathBuf,
    sync::{Arc, mpsc},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use mantlet_lab::balance::{Job, Report, ReportFormat};
use mantlet_pack::Fault;
use mantlet_store::{Existing, write_atomically};

use crate::console::{Console, Stop};

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads play; by default one for each core. It never changes a result
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

impl Threads {
    /// Does `work` under a progress bar. Ctrl-C cancels its job, and a second one ends the program.
    pub fn run<T>(&self, work: impl FnOnce(&Job) -> T) -> Result<T, Fault> {
        let job = Arc::new(Job::new(self.threads)?);
        let interrupted = Arc::clone(&job);
        // Without a handler, Ctrl-C just ends the program.
        ctrlc::set_handler(move || match interrupted.is_cancelled() {
            true => std::process::exit(130),
            false => interrupted.cancel(),
        })
        .ok();
        let (working, ended) = mpsc::channel::<()>();
        Ok(std::thread::scope(|scope| {
            let job = &*job;
            scope.spawn(move || show_progress(job, &ended));
            let _working = working;
            work(job)
        }))
    }
}

/// Draws on standard error, if that is a terminal, until the sender of `ended` is dropped.
fn show_progress(job: &Job, ended: &mpsc::Receiver<()>) {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} fights, {eta} left {msg}");
    let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
    while ended.recv_timeout(Duration::from_millis(100)) == Err(mpsc::RecvTimeoutError::Timeout) {
        let progress = job.progress();
        bar.update(|state| {
            state.set_len(progress.planned);
            state.set_pos(progress.played);
        });
        if job.is_cancelled() {
            bar.set_message("(stopping)");
        }
    }
    bar.finish_and_clear();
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
    /// Plays, prints and writes. What would keep a file from being written is told before the fights.
    pub fn report<R: Report + Display>(
        &self,
        console: &Console,
        answer: impl FnOnce(&Job) -> Result<R, mantlet_lab::Error>,
    ) -> Result<R, Stop> {
        let formats = self.output.iter().map(|path| {
            let format = ReportFormat::of(path)?;
            check_output(path, self.force).map(|()| format)
        });
        let formats = formats.collect::<Result<Vec<_>, _>>()?;
        let (report, cancelled) = self.threads.run(|job| (answer(job), job.is_cancelled()))?;
        let report = report?;
        let printed = console.print(&report);
        let existing = if self.force { Existing::Replace } else { Existing::Keep };
        for (path, format) in self.output.iter().zip(formats) {
            write_atomically(path, &report.render(format)?, existing)?;
        }
        printed?;
        if cancelled { Err(Stop::Interrupted) } else { Ok(report) }
    }
}

/// Refuses a file that is there and may not be replaced, or whose folder is not.
pub fn check_output(path: &std::path::Path, force: bool) -> Result<(), Fault> {
    if path.exists() && !force {
        let fault = Fault::new(format!("`{}` already exists", path.display()));
        return Err(fault.fix("choose another name, or add --force to replace it"));
    }
    match path.parent().filter(|it| !it.as_os_str().is_empty() && !it.is_dir()) {
        Some(folder) => Err(Fault::new(format!("there is no folder `{}`", folder.display()))),
        None => Ok(()),
    }
}
