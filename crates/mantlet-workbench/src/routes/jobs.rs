//! Questions that take long: started, watched and cancelled.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, OnceLock},
    thread,
};

use axum::{
    extract::{Path, Query, State},
    http::StatusCode,
    response::Response,
    routing::{get, post},
};
use mantlet_lab::{ask::Request, balance::Job};
use mantlet_pack::Fault;
use serde_json::{Value, json};

use super::{
    Router,
    ask::{Extras, answer, json_text, with_field},
};
use crate::{
    bench::{Bench, MOST_RUNNING, Shared, Task, crashed},
    reply::{Body, Refusal},
};

const MOST_FIGHTS: u64 = 1_000_000;

pub fn routes() -> Router {
    Router::new()
        .route("/jobs/{*question}", post(start))
        .route("/job/{id}", get(watch).delete(cancel))
}

fn task(bench: &Bench, id: u64) -> Result<Arc<Task>, Refusal> {
    let none = || Refusal::new(StatusCode::NOT_FOUND, Fault::new(format!("there is no job {id}")));
    bench.tasks.get(id).ok_or_else(none)
}

impl Task {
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
        let command = request.command(&desk)?;
        let place = Arc::clone(&bench.running).try_acquire_owned().map_err(|_| {
            let fault = Fault::new(format!("{MOST_RUNNING} jobs are running already"));
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, fault.fix("wait, or cancel one"))
        })?;
        // One core is left to the other views.
        let threads = thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        let job = Job::new(Some(threads))?.limited_to(MOST_FIGHTS);
        let task = Arc::new(Task { job, command, outcome: OnceLock::new() });
        let status = task.status(bench.tasks.add(Arc::clone(&task)));
        thread::spawn(move || {
            let work = AssertUnwindSafe(|| answer(&shared, &desk, request, &task.job, &extras));
            let outcome = catch_unwind(work).unwrap_or_else(|_| Err(crashed().error));
            // Whoever sees that it is over may start the next.
            drop(place);
            task.outcome.get_or_init(|| outcome);
        });
        Ok(status)
    });
    started.await
}

async fn watch(State(bench): Shared, Path(id): Path<u64>) -> Result<Response, Refusal> {
    Ok(task(&bench, id)?.status(id))
}

/// The job goes on until its fights under way are over, and then reports what is finished.
async fn cancel(State(bench): Shared, Path(id): Path<u64>) -> Result<Response, Refusal> {
    let task = task(&bench, id)?;
    task.job.cancel();
    Ok(task.status(id))
}
