//! Who wins, why, and which number to change: questions that take many fights to answer.
//!
//! Each takes a [`Job`], through which another thread can watch or cancel it. Fight number `n`
//! always has the same seed, and all that is counted is an integer. So a result is the same on any
//! number of threads, and a question can be [split](crate::ask::Split) into [`Part`]s that merge exactly.
//!
//! ```
//! use mantlet_lab::balance::{Balance, Job};
//!
//! let pack = mantlet_pack::Pack::built_in();
//! let question = Balance { runs: Some(10), ..Balance::of("tank-duel") };
//! let on = |threads| question.answer(&pack, &Job::new(Some(threads))?);
//! assert_eq!(on(1)?, on(3)?);
//! # Ok::<(), mantlet_lab::Error>(())
//! ```
//!
//! `matrix`, `sweep`, `weights` and `tune` are [asked by name](crate::ask).

mod contest;
mod dial;
mod expect;
mod histogram;
mod matrix;
mod page;
mod runs;
mod scribe;
mod statistics;
mod study;
mod sweep;
mod tally;
mod tune;
mod weights;

use contest::{Contest, seed_of};
pub(crate) use dial::Span;
pub use dial::{Variable, variables};
pub(crate) use expect::{Tested, test_all};
pub use histogram::{Bin, Spread};
pub(crate) use matrix::Matrix;
pub use page::Page;
pub(crate) use page::{Report, ReportFormat};
pub use runs::{Balance, Balanced, ComponentRow, Telling, WeaponRow, ZoneRow};
pub use statistics::Rate;
pub use study::Part;
pub(crate) use study::{Prepared, Study};
pub(crate) use sweep::Sweep;
use tally::Tally;
pub(crate) use tune::{Tune, Tuning};
pub(crate) use weights::Weights;

pub use crate::job::{Job, Progress};

/// Lets reports display as their page does.
macro_rules! display_as_page {
    ($($report:ty),*) => {$(
        impl std::fmt::Display for $report {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}", self.page())
            }
        }
    )*};
}

display_as_page!(Balanced, matrix::Ranked, sweep::Swept, weights::Weighed, tune::Tuned);
