//! `[damage_type.NAME]`

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{context::Context, fault::Failure, kind::Table};

/// A type of harm, such as `kinetic` or `fire`. Weapons name one, and components have a multiplier for each.
#[derive(Deserialize, JsonSchema)]
pub struct DamageType {}

impl Table for DamageType {
    const KEY: &'static str = "damage_type";
    // The engine knows it by its name alone. It is declared so that a misspelled one is caught.
    type Def = ();

    fn build(&self, _: &Context<'_>) -> Result<(), Failure> {
        Ok(())
    }
}
