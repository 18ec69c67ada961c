//! A long question under a progress bar, which Ctrl-C stops.

use std::{
    sync::{Arc, mpsc},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use mantlet_lab::balance::Job;

/// Does `work` under a progress bar. Ctrl-C cancels its job, and a second one ends the program.
pub fn watch<T>(job: &Arc<Job>, work: impl FnOnce() -> T) -> T {
    let interrupted = Arc::clone(job);
    // Without a handler, Ctrl-C just ends the program.
    ctrlc::set_handler(move || match interrupted.is_cancelled() {
        true => std::process::exit(130),
        false => interrupted.cancel(),
    })
    .ok();
    let (working, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || show_progress(job, &ended));
        let _working = working;
        work()
    })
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
