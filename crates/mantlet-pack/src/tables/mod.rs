//! The tables of a pack, one file for each kind of definition.

use crate::kind::Kind;

/// Every kind of definition. One may use those above it.
pub(crate) static KINDS: [Kind; 0] = [];
