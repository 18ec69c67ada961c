//! Work on other threads, while Python's own waits without the GIL and looks for Ctrl-C.

use std::{
    process,
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, RecvTimeoutError},
    },
    time::Duration,
};

use mantlet_lab::balance::Job;
use mantlet_pack::Fault;
use pyo3::{exceptions::PyRuntimeError, prelude::*};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::convert::Result;

/// How long Ctrl-C may go unnoticed.
pub const PATIENCE: Duration = Duration::from_millis(50);

/// Does `work` on threads that all short questions share.
pub fn short<T: Send + 'static>(
    py: Python,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    // A forked process has none of its parent's threads, so rayon's global pool would hang there.
    static SHARED: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
    let pool = match *shared {
        Some((owner, pool)) if owner == process::id() => pool,
        _ => shared.insert((process::id(), Box::leak(Box::new(pool()?)))).1,
    };
    drop(shared);
    wait(py, pool, work)
}

/// Does `work` on threads of its own. Ctrl-C cancels its job.
pub fn long<T: Send + 'static>(
    py: Python,
    job: Job,
    work: impl FnOnce(&Job) -> T + Send + 'static,
) -> Result<T> {
    let job = Arc::new(job);
    let own = Arc::clone(&job);
    wait(py, &pool()?, move || work(&own)).inspect_err(|_| job.cancel())
}

fn pool() -> Result<ThreadPool, Fault> {
    // Without a handler, a panic would end the process. `wait` reports it.
    let pool = ThreadPoolBuilder::new().panic_handler(drop).build();
    pool.map_err(|error| Fault::new(format!("cannot start threads: {error}")))
}

fn wait<T: Send + 'static>(
    py: Python,
    pool: &ThreadPool,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    let (sender, mut receiver) = mpsc::channel();
    pool.spawn(move || drop(sender.send(work())));
    loop {
        let lent = &mut receiver;
        match py.detach(move || lent.recv_timeout(PATIENCE)) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("Mantlet has panicked, which is a bug").into());
            }
        }
    }
}
