//! The API, all under `/api`. Each file has the `routes` of one matter.

mod ask;
pub mod jobs;
mod pack;

use std::sync::Arc;

use crate::bench::Bench;

pub type Router = axum::Router<Arc<Bench>>;

pub fn all() -> Router {
    let matters = [ask::routes(), jobs::routes(), pack::routes()];
    matters.into_iter().fold(Router::new(), Router::merge)
}
