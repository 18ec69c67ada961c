//! What all routes share.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, OnceLock},
};

use axum::{extract::State, http::StatusCode};
use mantlet_lab::{Error, ask::Desk, balance::Job, fitting::ModelFile, watch::Watch};
use mantlet_pack::Fault;
use mantlet_store::Addition;
use tokio::sync::Semaphore;

use crate::{Options, kept::Kept, reply::Refusal, shelf::Shelf};

/// The most short pieces of work at once. Long ones are [`Task`]s, and take none of these places.
const MOST_AT_ONCE: usize = 8;
/// The most tasks that run at once.
pub const MOST_RUNNING: usize = 2;

/// A handler's way to the [`Bench`].
pub type Shared = State<Arc<Bench>>;

pub struct Bench {
    pub shelf: Shelf,
    pub tasks: Kept<Task, 32>,
    pub drafts: Kept<Draft, 4>,
    pub battles: Kept<Mutex<Watch>, 8>,
    /// A task holds one of these while it runs.
    pub running: Arc<Semaphore>,
    places: Arc<Semaphore>,
}

/// A long question, under way or answered.
pub struct Task {
    pub job: Job,
    pub command: String,
    /// The answer as JSON text, once it is over.
    pub outcome: OnceLock<Result<String, Error>>,
}

/// A dropped model file on its way to a tank in the pack.
pub struct Draft {
    pub model: ModelFile,
    /// The packs with the last sound fitting on top.
    pub desk: Mutex<Option<Desk>>,
    /// What was saved of it, by the tank's name.
    pub saved: Mutex<BTreeMap<String, Addition>>,
}

impl Bench {
    pub fn new(options: Options) -> Self {
        Self {
            shelf: Shelf::new(options),
            tasks: Kept::new(),
            drafts: Kept::new(),
            battles: Kept::new(),
            running: Arc::new(Semaphore::new(MOST_RUNNING)),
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
