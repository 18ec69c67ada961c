//! Units, battles and bots, played from packs as a game would.

mod airships;
mod armor;
mod arms;
mod bots;
mod damage;
mod driving;
mod guns;
mod orders;
mod people;
mod shells;
mod sight;
mod soak;
mod state;
mod support;
mod wounds;
