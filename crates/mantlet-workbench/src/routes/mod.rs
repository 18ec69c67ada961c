//! The API, all under `/api`. Each file has the `routes` of one matter.

mod armor;
mod ask;
pub mod jobs;
pub mod models;
mod pack;

use std::sync::Arc;

use crate::bench::Bench;

pub type Router = axum::Router<Arc<Bench>>;

pub fn all() -> Router {
    let matters =
        [armor::routes(), ask::routes(), jobs::routes(), models::routes(), pack::routes()];
    matters.into_iter().fold(Router::new(), Router::merge)
}
