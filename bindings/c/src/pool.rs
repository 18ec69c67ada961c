//! What ids stand for.

use std::{
    hash::{BuildHasher, RandomState},
    sync::Arc,
};

use slotmap::{DefaultKey, Key, KeyData, SlotMap};

use crate::boundary::{Error, Result, Status};

/// Things of one kind. An id is a slot and its generation, so a destroyed thing's id stays dead
/// when the slot is used again.
pub struct Pool<T> {
    noun: &'static str,
    slots: SlotMap<DefaultKey, T>,
    /// Mixed into each id, so that zero and another pool's ids mean nothing here.
    salt: u64,
}

impl<T> Pool<T> {
    pub fn new(noun: &'static str) -> Self {
        Self { noun, slots: SlotMap::new(), salt: RandomState::new().hash_one(noun) }
    }

    pub fn add(&mut self, thing: T) -> u64 {
        self.slots.insert(thing).data().as_ffi() ^ self.salt
    }

    pub fn get(&self, id: u64) -> Result<&T> {
        self.slots.get(self.key(id)).ok_or_else(|| stale(self.noun))
    }

    pub fn get_mut(&mut self, id: u64) -> Result<&mut T> {
        let key = self.key(id);
        self.slots.get_mut(key).ok_or_else(|| stale(self.noun))
    }

    pub fn get_two(&mut self, ids: [u64; 2]) -> Result<Option<[&mut T; 2]>> {
        ids.iter().try_for_each(|&id| self.get(id).map(drop))?;
        Ok(self.slots.get_disjoint_mut(ids.map(|id| self.key(id))))
    }

    pub fn remove(&mut self, id: u64) -> Result<T> {
        self.slots.remove(self.key(id)).ok_or_else(|| stale(self.noun))
    }

    fn key(&self, id: u64) -> DefaultKey {
        KeyData::from_ffi(id ^ self.salt).into()
    }
}

impl<T> Pool<Arc<T>> {
    /// The one id of a definition, however often it is asked for.
    pub fn id_of(&mut self, def: &Arc<T>) -> u64 {
        match self.slots.iter().find(|(_, known)| Arc::ptr_eq(known, def)) {
            Some((key, _)) => key.data().as_ffi() ^ self.salt,
            None => self.add(Arc::clone(def)),
        }
    }
}

fn stale(noun: &str) -> Error {
    let message = format_args!("this {noun} was destroyed, or was never made in this context");
    Status::StaleId.because(message)
}
