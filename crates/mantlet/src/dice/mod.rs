//! Chance that is the same on every machine, and dice as players write them.
//!
//! ```
//! use mantlet::dice::{Dice, Expression, Purpose};
//!
//! let attack: Expression = "2d20kh1 + 3 >= 15".parse()?;
//! let misses_twice = 11.0 / 20.0 * 11.0 / 20.0;
//! assert!((attack.odds(&[])?.chance_of(0) - misses_twice).abs() < 1e-15);
//!
//! let throw = attack.throw(&[], &mut Dice::new(7, 0, Purpose::Check).roll())?;
//! assert_eq!(throw.pools[0].dice.len(), 2);
//! # Ok::<(), mantlet::Invalid>(())
//! ```

mod expression;
mod odds;
mod parse;
mod pool;
mod roll;
mod size;
mod throw;

pub use expression::Expression;
pub use odds::Odds;
pub use roll::{Dice, Purpose, Roll};
pub use throw::{Throw, ThrownDie, ThrownPool};
