//! The plugin in a headless app.

mod battle;
mod packs;
mod support;
mod units;
