//! Packs, and what is made from them.

use std::rc::Rc;

use js_sys::{Array, Object, Uint8Array};
use mantlet_pack::Folder;
use wasm_bindgen::prelude::*;

use crate::{
    battle::Battle,
    pose::Pose,
    unit::Unit,
    value::{Number, Result, Seed, read},
};

/// The built-in packs with yours on top. What is made from it may outlive it.
#[wasm_bindgen]
pub struct Pack(Rc<mantlet_pack::Pack>);

#[wasm_bindgen]
impl Pack {
    /// Loads one text of TOML, or with none, the built-in packs alone.
    #[wasm_bindgen(constructor)]
    pub fn new(toml: Option<String>) -> Result<Self> {
        match toml {
            Some(toml) => Self::checked(Folder::from_text("pack.toml", &toml)),
            None => Ok(Self(Rc::new(mantlet_pack::Pack::built_in()))),
        }
    }

    /// Loads a folder: TOML files and the models that they name, by their paths.
    #[wasm_bindgen(js_name = fromFiles)]
    pub fn from_files(
        #[wasm_bindgen(unchecked_param_type = "Record<string, string | Uint8Array>")]
        files: JsValue,
    ) -> Result<Self> {
        let file = |entry: JsValue| {
            let entry = Array::from(&entry);
            let (path, contents) = (entry.get(0).as_string().unwrap_or_default(), entry.get(1));
            let bytes = || contents.dyn_ref().map(Uint8Array::to_vec);
            let bytes = contents.as_string().map(String::into_bytes).or_else(bytes);
            let neither = || JsError::new(&format!("`{path}` must be a string or a Uint8Array"));
            Ok((path.clone(), bytes.ok_or_else(neither)?))
        };
        let files: &Object =
            files.dyn_ref().ok_or_else(|| JsError::new("`files` must be an object"))?;
        let files: Vec<_> = Object::entries(files).iter().map(file).collect::<Result<_>>()?;
        Self::checked(Folder::from_files(files)?)
    }

    /// The names of all definitions of a kind, such as "shell", "unit" or "scenario".
    pub fn list(&self, kind: &str) -> Result<Vec<String>> {
        Ok(self.0.list(Some(kind))?.iter().map(|it| it.name.to_string()).collect())
    }

    /// A hull of this type of unit, at the origin and with its guns straight ahead.
    pub fn pose(&self, #[wasm_bindgen(js_name = unitType)] unit_type: &str) -> Result<Pose> {
        let def = self.0.unit(unit_type)?;
        Ok(Pose::new(&self.0, &def, mantlet::hull::Pose::rest(&def.hull)))
    }

    /// A whole unit with loaded guns. Its luck follows from `seed` and its `number` in your game.
    pub fn unit(
        &self,
        #[wasm_bindgen(js_name = unitType)] unit_type: &str,
        seed: Seed,
        number: Number,
    ) -> Result<Unit> {
        let (seed, number) = (read("seed", seed)?, read("number", number)?);
        Ok(Unit::new(&self.0, mantlet::unit::Unit::new(self.0.unit(unit_type)?, seed, number)?))
    }

    /// Starts a scenario. The same packs, seed and commands give the same bits everywhere.
    pub fn battle(&self, scenario: &str, seed: Seed) -> Result<Battle> {
        Ok(Battle::new(&self.0, self.0.scenario(scenario)?.start(read("seed", seed)?)?))
    }

    fn checked(folder: Folder) -> Result<Self> {
        let pack = mantlet_pack::Pack::load([folder])?;
        pack.check()?;
        Ok(Self(Rc::new(pack)))
    }
}
