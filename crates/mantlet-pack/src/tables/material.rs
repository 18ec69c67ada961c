//! `[material.NAME]`

use mantlet::hull::Material;
use schemars::JsonSchema;
use serde::Deserialize;

use super::arms::SubstanceKeys;
use crate::{
    Fault,
    context::Context,
    fault::Failure,
    field::{Entries, Word, keys_refer_to},
    kind::Table,
    measure::{Ratio, not_negative},
};

/// What armor is made of.
#[derive(Deserialize, JsonSchema)]
pub struct MaterialTable {
    /// What it is worth against a shell, as a share of armor steel that is as thick. Without it, 100%.
    #[schemars(transform = not_negative)]
    effectiveness: Option<Ratio>,
    /// The same against the kinds of shell for which it differs, such as `{ heat = "200%" }`.
    #[serde(default)]
    #[schemars(transform = not_negative, transform = keys_refer_to("shell_kind"))]
    against: Entries<Word, Ratio>,
    #[serde(flatten)]
    substance: SubstanceKeys,
}

impl Table for MaterialTable {
    const KEY: &'static str = "material";
    type Def = Material;

    fn faults(&self) -> Vec<Fault> {
        self.substance.faults()
    }

    fn build(&self, context: &Context<'_>) -> Result<Material, Failure> {
        Ok(Material {
            name: context.name(),
            effectiveness: self.effectiveness.map_or(1.0, |share| share.0),
            against: self.against.by_name(|share| share.0),
            substance: self.substance.build(context.name()).into(),
        })
    }
}
