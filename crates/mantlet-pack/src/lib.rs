//! Reads packs and models: bytes in, definitions out.

pub mod model;
