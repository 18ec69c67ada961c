//! Mantlet for C. `include/mantlet.h` and the C# API are generated from this source, so its doc
//! comments speak to their readers. `generate/src/rules.h` has the rules that all calls follow.

#![expect(unsafe_code, reason = "this crate is the C boundary")]

mod boundary;
mod pool;

// The header lists the functions in the order of these groups.
mod context;
mod geometry;
mod pack;

// Functions.
mod mesh;
mod pose;
mod shot;

mod flight;
mod strike;
mod swing;

// Units.
mod unit;

mod gun;
mod health;
mod stats;

// Battles.
mod battle;
mod command;
mod event;
mod roster;
