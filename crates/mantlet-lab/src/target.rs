//! What a question about armor is asked of.

use std::{path::Path, sync::Arc};

use mantlet::unit::UnitDef;
use mantlet_pack::{Fault, ModelOptions, Pack, model::Model};

use crate::Error;

/// A unit of the packs, or a model file.
#[derive(Clone, Debug, Default)]
pub struct Target {
    /// The unit's name, or the file's path.
    pub name: String,
    /// For a file, what a pack would otherwise say.
    pub options: ModelOptions,
}

impl Target {
    /// The unit of this name.
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), options: ModelOptions::default() }
    }

    /// Builds it.
    pub fn unit(&self, pack: &Pack) -> Result<Arc<UnitDef>, Error> {
        let path = Path::new(&self.name);
        // A file of another format is sent to the model reader, which says what it takes.
        let is_other_file = || path.is_file() && pack.resolved("unit", &self.name).is_err();
        if Model::is_model_file(&self.name) || is_other_file() {
            let (file, assets) = mantlet_store::model_assets(path)?;
            return pack.model_unit(&file, assets, &self.options);
        }
        let unit = pack.unit(&self.name)?;
        if self.options != ModelOptions::default() {
            let fault = Fault::new(format!(
                "`{}` is a unit, and the options for a model file do not apply to it",
                unit.name
            ));
            return Err(fault
                .fix(format!(
                    "in a pack, write a tank with `extends = \"{}\"` and change that",
                    unit.name
                ))
                .into());
        }
        Ok(unit)
    }
}
