//! Bots.

mod def;

pub use def::BotDef;
