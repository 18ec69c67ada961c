//! The API, all under `/api`. Each file has the `routes` of one matter.

mod armor;
mod ask;
mod battles;
mod jobs;
mod models;
mod pack;
mod recordings;
mod variables;

use std::sync::Arc;

use crate::bench::Bench;

pub type Router = axum::Router<Arc<Bench>>;

pub fn all() -> Router {
    let matters = [
        armor::routes(),
        ask::routes(),
        battles::routes(),
        jobs::routes(),
        models::routes(),
        pack::routes(),
        recordings::routes(),
        variables::routes(),
    ];
    matters.into_iter().fold(Router::new(), Router::merge)
}
