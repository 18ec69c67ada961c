//! Units, and the tables that all kinds of unit share.

mod anatomy;
mod mount;
mod tank;

pub use tank::Tank;
