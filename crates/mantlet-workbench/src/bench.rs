//! What all routes share.

use std::sync::Arc;

use axum::{extract::State, http::StatusCode};
use mantlet_lab::ask::Desk;
use mantlet_pack::Fault;
use tokio::sync::Semaphore;

use crate::{
    Options,
    reply::Refusal,
    routes::{battles::Battles, jobs::Jobs, models::Drafts},
    shelf::Shelf,
};

/// The most short pieces of work at once. Long ones are [`Jobs`], and take none of these places.
const MOST_AT_ONCE: usize = 8;

/// A handler's way to the [`Bench`].
pub type Shared = State<Arc<Bench>>;

pub struct Bench {
    pub shelf: Shelf,
    pub jobs: Jobs,
    pub drafts: Drafts,
    pub battles: Battles,
    places: Arc<Semaphore>,
}

impl Bench {
    pub fn new(options: Options) -> Self {
        Self {
            shelf: Shelf::new(options),
            jobs: Jobs::default(),
            drafts: Drafts::default(),
            battles: Battles::default(),
            places: Arc::new(Semaphore::new(MOST_AT_ONCE)),
        }
    }

    /// The last sound packs, with only the pack's folder and the trait library within reach.
    pub fn desk(&self) -> Desk {
        self.shelf.edition().desk
    }

    /// Does `work` on another thread. If its request is given up while it waits, it never starts.
    pub async fn work<T: Send + 'static>(
        self: Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let place = Arc::clone(&self.places).acquire_owned().await;
        let done = tokio::task::spawn_blocking(move || {
            let _place = place;
            work(&self)
        });
        done.await.unwrap_or_else(|_| Err(crashed()))
    }
}

/// What is told of work that panicked.
pub fn crashed() -> Refusal {
    let fault = Fault::new("Mantlet failed on this request").fix("its terminal tells more");
    Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, fault)
}
