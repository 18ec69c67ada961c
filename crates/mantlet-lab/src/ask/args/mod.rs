//! The arguments that several questions share.

pub mod arms;
pub mod output;
pub mod series;
pub mod table;
pub mod target;
