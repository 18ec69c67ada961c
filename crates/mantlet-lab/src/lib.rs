//! The questions that Mantlet answers, and their reports.
//!
//! Each module holds one question: a typed request, whose `answer` gives a typed report. A report
//! serializes to JSON and displays as text, and [`ask`] reaches every one by name. So a front end
//! only translates.

pub mod account;
pub mod aftermath;
pub mod arms;
pub mod ask;
pub mod balance;
pub mod character;
pub mod chart;
pub mod check;
pub mod dice;
pub mod fight;
pub mod fitting;
pub mod fly;
pub mod list;
pub mod map;
pub mod model;
pub mod new;
pub mod picture;
pub mod replay;
pub mod sheets;
pub mod shoot;
pub mod show;
mod sketch;
pub mod story;
pub mod subject;
pub mod target;
mod text;
pub mod traits;
pub mod watch;
pub mod weakspots;

/// Why a question has no answer: one or more mistakes in its input, each with its fix.
pub use mantlet_pack::PackError as Error;
