//! State as bytes, and its hash.
//!
//! Saved bytes are a four-byte tag, the format version (u16), the state in
//! [postcard](https://postcard.jamesmunns.com), and an XXH3 checksum (u64) of all that. Numbers
//! are little-endian, so they are the same on every platform.

use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use crate::invalid::{Invalid, ensure};

const VERSION: u16 = 1;

/// A kind of saved state.
pub(crate) struct Format {
    pub tag: &'static [u8; 4],
    /// What error messages call it.
    pub name: &'static str,
}

impl Format {
    pub fn write(&self, state: &impl Serialize) -> Vec<u8> {
        let mut bytes = append(state, [&self.tag[..], &VERSION.to_le_bytes()].concat());
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    pub fn read<T: DeserializeOwned + PartialEq>(&self, bytes: &[u8]) -> Result<T, Invalid> {
        let name = self.name;
        ensure!(bytes.starts_with(self.tag), "these bytes are not a {name}");
        let damaged = || Invalid::new(format!("this {name} is damaged or cut short"));
        let (checked, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
        let (&[.., low, high], state) = checked.split_first_chunk::<6>().ok_or_else(damaged)?;
        let version = u16::from_le_bytes([low, high]);
        ensure!(
            version <= VERSION,
            "this {name} has format {version}, and this Mantlet reads up to {VERSION}; upgrade it"
        );
        if xxh3_64(checked) != u64::from_le_bytes(*checksum) {
            return Err(damaged());
        }
        #[expect(clippy::eq_op, reason = "only what holds a NaN differs from itself")]
        let has_no_nan = |state: &T| state == state;
        postcard::from_bytes(state).ok().filter(has_no_nan).ok_or_else(damaged)
    }
}

/// A hash of every bit of `state`.
pub(crate) fn hash(state: &impl Serialize) -> u64 {
    xxh3_64(&append(state, Vec::with_capacity(4096)))
}

fn append(state: &impl Serialize, bytes: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(state, bytes).expect("state is plain data, and a vector takes any length")
}

/// Whether saved numbers are small enough to compute with: products of a few stay finite. Play
/// never comes near this, so a state that is past it has been tampered with.
pub(crate) fn is_tame(numbers: impl IntoIterator<Item = f64>) -> bool {
    numbers.into_iter().fold(true, |tame, number| tame & (number.abs() <= 1e50))
}
