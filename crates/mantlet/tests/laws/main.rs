//! The engine's laws against formulas, published figures and slower independent methods.

mod armor;
mod drag;
mod flight;
mod layers;
mod sketch;
mod support;
mod view;
mod world;
