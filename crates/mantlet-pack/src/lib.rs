//! Reads packs and models: bytes in, definitions out.

mod context;
mod error;
mod fault;
mod field;
mod form;
// For the tests and fuzz targets of geometry alone. A pack's keys are the way to a hull.
#[doc(hidden)]
pub mod hull;
pub mod key;
mod kind;
mod load;
pub mod measure;
pub mod model;
mod pack;
pub mod schema;
mod source;
mod tables;
mod tree;

pub use error::{Diagnostic, Location, PackError};
pub use fault::{Fault, nearest};
pub use load::Summary;
pub use pack::{ModelOptions, Pack};
pub use source::{Assets, Bytes, Folder, SavedFolder, Sources, read_model};
pub use tables::{Expectation, Penetrates, Wins, read_amount};

/// The version of the pack format that this crate reads.
pub const FORMAT: u32 = 1;

/// The Rust in the README and in the programmer's tutorial runs as tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../README.md")]
    struct Readme;
    #[doc = include_str!("../../../docs/tutorial-programmer.md")]
    struct Tutorial;
}
