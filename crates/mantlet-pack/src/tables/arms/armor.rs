//! `[armor.NAME]`

use mantlet::arms::{ArmorDef, Sheet};
use schemars::JsonSchema;
use serde::Deserialize;

use super::substance;
use crate::{
    PackError,
    context::Context,
    fault::Failure,
    field::{Word, names, refers_to},
    kind::Table,
    measure::{Mass, Thickness, not_negative, positive},
};

/// Something worn or carried against blades and arrows.
#[derive(Deserialize, JsonSchema)]
pub struct Armor {
    #[serde(flatten)]
    outer: SheetKeys,
    /// A second layer under the first.
    lining: Option<SheetKeys>,
    /// Its own mass. It slows whoever wears it, and steadies them.
    #[schemars(transform = positive)]
    mass: Mass,
    /// Adds to the mass that `swing` strikes. Without it, the armor stands alone.
    #[schemars(transform = not_negative)]
    wearer: Option<Mass>,
    /// The regions of a body that it covers, such as "torso" and "arms". The rest are its gaps.
    covers: Vec<Word>,
}

#[derive(Deserialize, JsonSchema)]
pub struct SheetKeys {
    /// What it is made of.
    #[schemars(transform = refers_to("material"))]
    material: Word,
    /// Along its normal.
    #[schemars(transform = not_negative)]
    thickness: Thickness,
}

impl SheetKeys {
    pub fn build(&self, context: &Context<'_>) -> Result<Sheet, PackError> {
        Ok(Sheet { material: substance(context, &self.material)?, thickness_mm: self.thickness.0 })
    }
}

impl Table for Armor {
    const KEY: &'static str = "armor";
    type Def = ArmorDef;

    fn build(&self, context: &Context<'_>) -> Result<ArmorDef, Failure> {
        let sheets = [&self.outer].into_iter().chain(&self.lining);
        let sheets = sheets.filter(|sheet| sheet.thickness.0 > 0.0);
        Ok(ArmorDef {
            name: context.name(),
            sheets: sheets.map(|sheet| sheet.build(context)).collect::<Result<_, _>>()?,
            mass_kg: self.mass.0,
            wearer_kg: self.wearer.unwrap_or_default().0,
            covers: names(&self.covers),
        })
    }
}
