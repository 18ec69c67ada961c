//! A bare model file as a unit.

use std::sync::Arc;

use mantlet::unit::UnitDef;
use serde::Deserialize;

use super::Pack;
use crate::{
    Assets, FORMAT, Folder, PackError,
    measure::{Length, Thickness},
};

/// How to take a model file that no pack describes. Each is the tank key of the same name.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ModelOptions {
    /// The base thickness. Without it, the file must give every triangle its own.
    pub armor: Option<Thickness>,
    /// Scales the model to this length. Without it, the file's coordinates are meters.
    pub length: Option<Length>,
    /// How long one unit of the file is, in place of `length`.
    pub unit: Option<Length>,
    /// Scales the model by this factor, in place of `length`.
    pub scale: Option<f64>,
    /// The way that it faces in the file, such as `-x`.
    pub forward: Option<String>,
    /// The way that is up in the file, such as `+z`.
    pub up: Option<String>,
    /// Whether only the outer skin of each part is armor.
    pub skin: bool,
    /// Whether its armor is drawn as closed solids, measured from entry to exit.
    pub solid: bool,
}

impl Pack {
    /// The model that `assets` holds at `file`, as a tank with the default components. It keeps its own origin.
    pub fn model_unit(
        &self,
        file: &str,
        assets: Arc<dyn Assets>,
        options: &ModelOptions,
    ) -> Result<Arc<UnitDef>, PackError> {
        const NOWHERE: &str = "(options)";
        let ModelOptions { armor, length, unit, scale, forward, up, skin, solid } = options.clone();
        let quoted = |text: String| toml::Value::from(text).to_string();
        let keys = [
            ("model.file", Some(file.to_owned())),
            ("model.length", length.map(|length| format!("{} m", length.0))),
            ("model.unit", unit.map(|unit| format!("{} m", unit.0))),
            ("model.forward", forward),
            ("model.up", up),
            ("armor", armor.map(|armor| format!("{} mm", armor.0))),
        ];
        let keys: String = keys
            .into_iter()
            .filter_map(|(key, text)| Some(format!("{key} = {}\n", quoted(text?))))
            .collect();
        let scale =
            scale.map_or(String::new(), |it| format!("model.scale = {}\n", toml::Value::from(it)));
        let text = format!(
            "format = {FORMAT}\n[tank.{}]\nmodel.skin = {skin}\nmodel.solid = {solid}\n{scale}{keys}",
            // TOML's own writer may choose three quotes, which a key cannot have.
            serde_json::Value::from(file)
        );

        let pack = self.with(Folder { assets, ..Folder::from_text(NOWHERE, &text) });
        pack.and_then(|pack| pack.unit(file)).map_err(|mut failure| {
            // The user wrote no such file, so its lines would tell them nothing.
            for error in &mut failure.errors {
                error.location.take_if(|location| location.file == NOWHERE);
            }
            failure
        })
    }
}
