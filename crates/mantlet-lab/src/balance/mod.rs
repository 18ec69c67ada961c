//! Who wins, why, and which number to change: questions that take many fights to answer.
//!
//! Each `answer` takes a [`Job`], through which another thread can watch or cancel it. Fight number
//! `n` always has the same seed, and all that is counted is an integer. So a result is the same
//! on any number of threads, and a [`Study`] can be split into [`Part`]s that merge exactly.
//!
//! ```
//! use mantlet_lab::balance::{Balance, Job, Study};
//!
//! let (pack, job) = (mantlet_pack::Pack::built_in(), Job::new(None)?);
//! let question = Balance { runs: Some(10), ..Balance::of("tank-duel") };
//! let here = question.part(&pack, 0..4, &job)?;
//! let elsewhere = question.part(&pack, 4..10, &job)?;
//! assert_eq!(question.conclude(&pack, here.merge(elsewhere)?)?, question.answer(&pack, &job)?);
//! # Ok::<(), mantlet_lab::Error>(())
//! ```

mod contest;
mod dial;
mod expect;
mod histogram;
mod job;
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

pub use contest::{Contest, seed_of};
pub use dial::{Span, Variable, variables};
pub use expect::Tested;
pub(crate) use expect::test_all;
pub use histogram::{Bin, Spread};
pub use job::{Job, Progress};
pub use matrix::{Matrix, Pairing, Ranked, Standing};
pub use page::{Page, Report, ReportFormat};
pub use runs::{Balance, Balanced, ComponentRow, Telling, WeaponRow, ZoneRow};
pub use statistics::Rate;
pub use study::{Part, Prepared, Study};
pub use sweep::{Point, Sweep, Swept};
pub use tally::Tally;
pub use tune::{Trial, Tune, Tuned, Tuning};
pub use weights::{Weighed, Weight, Weights};
