//! What the server keeps between requests, by number.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

/// The `MOST` things that were last used, and any that are in use. Their numbers count from 1.
pub struct Kept<T, const MOST: usize>(Mutex<VecDeque<(u64, Arc<T>)>>);

impl<T, const MOST: usize> Kept<T, MOST> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    /// Gives its number.
    pub fn add(&self, new: impl Into<Arc<T>>) -> u64 {
        let mut all = lock(&self.0);
        let id = all.iter().map(|it| it.0).max().unwrap_or(0) + 1;
        while all.len() >= MOST
            && let Some(idle) = all.iter().position(|it| Arc::strong_count(&it.1) == 1)
        {
            all.remove(idle);
        }
        all.push_back((id, new.into()));
        id
    }

    pub fn get(&self, id: u64) -> Option<Arc<T>> {
        let mut all = lock(&self.0);
        let (_, found) = all.iter().position(|it| it.0 == id).and_then(|at| all.remove(at))?;
        all.push_back((id, Arc::clone(&found)));
        Some(found)
    }
}

/// A request that has panicked must not take all later ones with it.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
