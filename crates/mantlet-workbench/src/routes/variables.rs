//! The numbers that a sweep of a scenario can vary.

use axum::{
    Json,
    extract::{Path, State},
    routing::get,
};
use mantlet_lab::balance::variables;
use serde_json::{Value, json};

use super::Router;
use crate::{bench::Shared, reply::Refusal};

pub fn routes() -> Router {
    Router::new().route("/variables/{scenario}", get(list))
}

async fn list(State(bench): Shared, Path(scenario): Path<String>) -> Result<Json<Value>, Refusal> {
    let listed = bench.work(move |bench| {
        Ok(Json(json!({ "variables": variables(&*bench.desk().pack()?, &scenario)? })))
    });
    listed.await
}
