//! The questions that Mantlet answers, and their reports.
//!
//! A question is a typed request, whose `answer` gives a typed report. A report serializes to JSON
//! and displays as text, and [`ask`] reaches every one by name. So a front end only translates.
//!
//! The other public modules are for a program that keeps something between answers: a viewer that
//! orbits a [`subject`] on a [`map`], or one that steps through a fight to [`watch`] it or to tell
//! its [`story`].

// Each module uses only those in the groups above its own, or before it in its group.

// Numbers, words, commands and pixels.
mod number;
mod text;

mod command;
mod job;
pub mod picture;

pub mod chart;

// What is shot at, and what a shot did.
pub mod account;
mod line;
pub mod target;
mod xray;

pub mod story;
pub mod subject;

// The questions, and those that build on others.
mod dice;
pub mod fight;
pub mod fitting;
mod fly;
mod list;
mod model;
mod new;
pub mod replay;
pub mod sheets;
pub mod shoot;
pub mod show;
mod traits;

mod arms;
mod character;
pub mod map;
pub mod watch;
pub mod weakspots;

pub mod balance;
mod check;

pub mod ask;

/// Why a question has no answer: one or more mistakes in its input, each with its fix.
pub use mantlet_pack::PackError as Error;
