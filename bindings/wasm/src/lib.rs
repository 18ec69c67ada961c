//! Mantlet for JavaScript and TypeScript. `docs/wasm.md` is the manual.

mod battle;
mod event;
mod pack;
mod pose;
mod shot;
mod unit;
mod value;
