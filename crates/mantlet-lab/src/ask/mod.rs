//! Any question by its name, with a request in JSON.
//!
//! A request is a command line in another spelling: each field is a flag or an argument, and the
//! one parser reads both. So defaults, units and checks are the same everywhere, and the command
//! that gives the same answer is always at hand.
//!
//! ```
//! use mantlet_lab::ask::{Desk, Request};
//! use serde_json::json;
//!
//! let desk = Desk::default();
//! let request = Request::new("map", &json!({ "target": "medium", "with": "m72", "size": [64, 36] }))?;
//! assert_eq!(request.command(&desk)?, "mantlet map medium --with m72 --size 64x36");
//!
//! let job = request.job()?; // Another thread may watch or cancel it.
//! let answer = request.answer(&desk, &job)?;
//! assert_eq!(answer.json()["range_m"], 100.0);
//! assert_eq!(answer.picture().map(|it| it.pixels().len()), Some(64 * 36));
//! # Ok::<(), mantlet_lab::Error>(())
//! ```

mod answer;
mod args;
mod desk;
mod form;
mod questions;
mod relay;
mod request;
mod split;

pub use answer::{Answer, Ending};
pub use desk::Desk;
pub use form::{Field, Form, Shape, forms};
pub use questions::{Overrides, Question};
pub use request::{Request, Viewing};
pub use split::Split;
