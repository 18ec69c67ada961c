//! Any question of the command line.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Path, Query, State},
    http::header::CONTENT_TYPE,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use base64::{Engine, prelude::BASE64_STANDARD};
use mantlet_lab::{
    Error,
    ask::{Desk, Ending, Request, forms},
    balance::Job,
};
use mantlet_pack::Fault;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Router, models::Drafted};
use crate::{
    bench::{Bench, Shared},
    reply::{Body, Refusal},
};

/// The questions that write to the pack. Their answer waits until it is loaded anew.
const SAVING: [&str; 7] =
    ["character new", "character edit", "character train", "trait export", "import", "new", "tune"];
/// The most JSON in one report. A browser would choke on more.
const MOST_REPORT_BYTES: usize = 64 << 20;

pub fn routes() -> Router {
    Router::new()
        .route("/questions", get(async || Json(json!({ "questions": forms() }))))
        .route("/ask/{*question}", post(ask))
}

/// What is wanted besides the report.
#[derive(Deserialize)]
pub struct Extras {
    /// Any of `picture`, `charts`, `curves`, `html` and `layout`, with commas between.
    #[serde(default)]
    with: String,
}

/// Cancels a job when its request is given up.
struct Wanted(Arc<Job>);

impl Drop for Wanted {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

async fn ask(
    State(bench): Shared,
    Path(question): Path<String>,
    Query(extras): Query<Extras>,
    Query(drafted): Query<Drafted>,
    Body(fields): Body<Value>,
) -> Result<Response, Refusal> {
    let job = Arc::new(Job::new(None)?);
    let _wanted = Wanted(Arc::clone(&job));
    let answer = bench.work(move |bench| {
        let request = Request::new(&question, &fields)?;
        if request.is_long() {
            let fault = Fault::new(format!("`{question}` may take long, so it is a job"));
            return Err(fault.fix(format!("post it to /api/jobs/{question}")).into());
        }
        Ok(answer(bench, &drafted.desk(bench)?, request, &job, &extras)?)
    });
    answer.await.map(json_text)
}

/// The answer as JSON text.
pub fn answer(
    bench: &Bench,
    desk: &Desk,
    request: Request,
    job: &Job,
    extras: &Extras,
) -> Result<String, Error> {
    let command = request.command(desk)?;
    let saves = SAVING.contains(&&*request.form().name) && !request.is_dry_run();
    if saves && request.form().name == "character new" {
        bench.shelf.make_folder()?;
    }
    let answer = request.answer(desk, job)?;
    if saves {
        bench.shelf.refresh();
    }
    let report = answer.json_text();
    if report.len() > MOST_REPORT_BYTES {
        return Err(Fault::new("this report is too large for a page")
            .fix(format!("run {command}"))
            .into());
    }
    let (ending, errors) = match &answer.ending {
        Ending::Done => ("done", &[][..]),
        Ending::Unmet => ("unmet", &[][..]),
        Ending::Cancelled => ("cancelled", &[][..]),
        Ending::Failed(error) => ("failed", &error.errors[..]),
    };
    let mut rest =
        json!({ "text": answer.text(), "command": command, "ending": ending, "errors": errors });
    for extra in extras.with.split(',').filter(|it| !it.is_empty()) {
        rest[extra] = match extra {
            "picture" => answer.picture().map(|it| BASE64_STANDARD.encode(it.png(true))).into(),
            "charts" => answer.svgs()?.into(),
            "curves" => json!(answer.curves()?),
            "html" => answer.html()?.into(),
            "layout" => json!(answer.layout()),
            _ => {
                return Err(Fault::unknown(
                    "extra",
                    extra,
                    ["picture", "charts", "curves", "html", "layout"],
                )
                .into());
            }
        };
    }
    Ok(with_field("report", &report, &rest))
}

/// The object `rest`, and one more field whose value is JSON text already.
pub fn with_field(name: &str, json: &str, rest: &Value) -> String {
    format!(r#"{{"{name}":{json},{}"#, &rest.to_string()[1..])
}

pub fn json_text(text: String) -> Response {
    ([(CONTENT_TYPE, "application/json")], text).into_response()
}
