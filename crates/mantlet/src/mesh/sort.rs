//! Puts crossings in order.

use super::Crossing;

pub(super) fn sort(found: &mut [(usize, Crossing)]) {
    found.sort_unstable_by_key(|(ray, crossing)| {
        (*ray, crossing.distance.to_bits(), crossing.triangle)
    });
}
