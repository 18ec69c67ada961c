//! Questions that take long: started, watched and cancelled.

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
    thread,
};

use axum::{
    extract::{Path, Query, State},
    http::StatusCode,
    response::Response,
    routing::{get, post},
};
use mantlet_lab::{Error, ask::Request, balance::Job};
use mantlet_pack::Fault;
use serde_json::{Value, json};

use super::{
    Router,
    ask::{Extras, answer, json_text, with_field},
};
use crate::{
    bench::{Shared, crashed},
    reply::{Body, Refusal},
};

const MOST_RUNNING: usize = 2;
const MOST_FIGHTS: u64 = 1_000_000;
/// Older jobs that are over are forgotten.
const MOST_KEPT: usize = 32;

pub fn routes() -> Router {
    Router::new()
        .route("/jobs/{*question}", post(start))
        .route("/job/{id}", get(watch).delete(cancel))
}

/// By their numbers, from 1.
#[derive(Default)]
pub struct Jobs(Mutex<BTreeMap<u64, Arc<Entry>>>);

struct Entry {
    job: Job,
    command: String,
    /// The answer as JSON text, once it is over.
    outcome: OnceLock<Result<String, Error>>,
}

impl Jobs {
    fn all(&self) -> MutexGuard<'_, BTreeMap<u64, Arc<Entry>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, command: String) -> Result<(u64, Arc<Entry>), Refusal> {
        let mut all = self.all();
        if all.values().filter(|it| it.outcome.get().is_none()).count() >= MOST_RUNNING {
            let fault = Fault::new(format!("{MOST_RUNNING} jobs are running already"));
            return Err(Refusal::new(
                StatusCode::TOO_MANY_REQUESTS,
                fault.fix("wait, or cancel one"),
            ));
        }
        // One core is left to the other views.
        let threads = thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        let job = Job::new(Some(threads))?.limited_to(MOST_FIGHTS);
        let entry = Arc::new(Entry { job, command, outcome: OnceLock::new() });
        let id = all.last_key_value().map_or(1, |(last, _)| last + 1);
        all.retain(|&old, it| id - old < MOST_KEPT as u64 || it.outcome.get().is_none());
        all.insert(id, Arc::clone(&entry));
        Ok((id, entry))
    }

    fn get(&self, id: u64) -> Result<Arc<Entry>, Refusal> {
        let none =
            || Refusal::new(StatusCode::NOT_FOUND, Fault::new(format!("there is no job {id}")));
        self.all().get(&id).cloned().ok_or_else(none)
    }
}

impl Entry {
    fn status(&self, id: u64) -> Response {
        let outcome = self.outcome.get();
        let errors = outcome.and_then(|it| it.as_ref().err()).map_or(&[][..], |it| &it.errors);
        let rest = json!({
            "id": id,
            "command": self.command,
            "running": outcome.is_none(),
            "progress": self.job.progress(),
            "errors": errors,
        });
        let answer = outcome.and_then(|it| it.as_deref().ok());
        json_text(with_field("answer", answer.unwrap_or("null"), &rest))
    }
}

async fn start(
    State(bench): Shared,
    Path(question): Path<String>,
    Query(extras): Query<Extras>,
    Body(fields): Body<Value>,
) -> Result<Response, Refusal> {
    let shared = Arc::clone(&bench);
    let started = bench.work(move |bench| {
        let (request, desk) = (Request::new(&question, &fields)?, bench.desk());
        let (id, entry) = bench.jobs.add(request.command(&desk)?)?;
        let status = entry.status(id);
        thread::spawn(move || {
            let work = AssertUnwindSafe(|| answer(&shared, &desk, request, &entry.job, &extras));
            entry
                .outcome
                .get_or_init(|| catch_unwind(work).unwrap_or_else(|_| Err(crashed().error)));
        });
        Ok(status)
    });
    started.await
}

async fn watch(State(bench): Shared, Path(id): Path<u64>) -> Result<Response, Refusal> {
    Ok(bench.jobs.get(id)?.status(id))
}

/// The job goes on until its fights under way are over, and then reports what is finished.
async fn cancel(State(bench): Shared, Path(id): Path<u64>) -> Result<Response, Refusal> {
    let entry = bench.jobs.get(id)?;
    entry.job.cancel();
    Ok(entry.status(id))
}
