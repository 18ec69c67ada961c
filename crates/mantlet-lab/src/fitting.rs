//! From a model file in memory to a tank of a pack, with a scenario to try it in.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use mantlet::{DVec3, Name};
use mantlet_pack::{Bytes, FORMAT, Fault, Folder, Pack, key::toml_path, model::Model};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use crate::{Error, text::toml_entry};

/// The most letters in a tank's name, which is also that of its files.
const LONGEST_NAME: usize = 48;
/// The scenario whose ground and rules a new tank is tried in.
const DUEL: &str = "tank-duel";

/// A model file that can be read.
pub struct ModelFile {
    /// Such as `glb`.
    ending: String,
    bytes: Bytes,
}

/// What a first look at a [`ModelFile`] tells.
#[derive(Clone, Debug, Serialize)]
pub struct Glance {
    /// A free name for its tank.
    pub name: String,
    /// How many it has.
    pub triangles: usize,
    /// How many objects have triangles.
    pub objects: usize,
    /// Along the file's x, y and z, in its own unit.
    pub size: DVec3,
    /// The axis that is likely forward, such as `-x`.
    pub forward: String,
    /// The axis that is likely up.
    pub up: &'static str,
}

/// A tank to make of a [`ModelFile`].
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fitting {
    /// Of the tank and its files.
    pub name: String,
    /// Its keys as in a pack, without `model.file`.
    pub tank: Map<String, Json>,
}

/// What a [`Fitting`] makes.
#[derive(Serialize)]
pub struct Fitted {
    /// The tank's name.
    pub unit: Name,
    /// A duel against the tank that it extends.
    pub scenario: String,
    /// Both as the tables of a pack file.
    pub toml: String,
    /// The name that those expect of the model file, beside them.
    pub model_file: String,
    /// The objects of the model in each of the tank's parts.
    pub parts: BTreeMap<Name, BTreeSet<Name>>,
    /// The packs with it on top.
    #[serde(skip)]
    pub pack: Arc<Pack>,
}

impl ModelFile {
    /// Reads the `bytes` of a file of this name. It may name no other file.
    pub fn read(file: &str, bytes: Vec<u8>, pack: &Pack) -> Result<(Self, Glance), Error> {
        let file = file.rsplit(['/', '\\']).next().unwrap_or(file);
        let bytes = Bytes::from(bytes);
        let model = mantlet_pack::read_model(file, |path| match path == file {
            true => Ok(bytes.clone()),
            false => Err(Fault::new(format!("it needs `{path}` too")).fix("export one .glb file")),
        })?;
        let (stem, ending) = file.rsplit_once('.').unwrap_or_default();
        let ending: String = ending.chars().filter(char::is_ascii_alphanumeric).collect();
        let ending = ending.to_lowercase();
        let (forward, up) = facing(&model, ending.starts_with("gl"));
        let glance = Glance {
            name: free_name(stem, pack)?,
            triangles: model.triangle_count(),
            objects: model.objects().iter().filter(|it| !it.triangles.is_empty()).count(),
            size: model.bounds().size(),
            forward,
            up,
        };
        Ok((Self { ending, bytes }, glance))
    }

    /// As it was given.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes.0
    }
}

/// A tank is longer than wide and wider than high, and its gun sticks out ahead of its bulk.
fn facing(model: &Model, is_y_up: bool) -> (String, &'static str) {
    let (bounds, size) = (model.bounds(), model.bounds().size());
    let (up, level) = if is_y_up || size.y <= size.z { ("+y", 2) } else { ("+z", 1) };
    let along = if size.x > size[level] { 0 } else { level };
    let lean = |[a, b, c]: [DVec3; 3]| {
        (b - a).cross(c - a).length() * ((a + b + c) / 3.0 - bounds.center())[along]
    };
    let bulk: f64 = model.triangles().iter().map(|triangle| lean(triangle.corners)).sum();
    (format!("{}{}", if bulk > 0.0 { '-' } else { '+' }, ["x", "y", "z"][along]), up)
}

fn free_name(stem: &str, pack: &Pack) -> Result<String, Error> {
    let words: Vec<&str> =
        stem.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let stem: String = words.join("-").to_lowercase().chars().take(LONGEST_NAME - 4).collect();
    let stem = if stem.is_empty() { "my-tank" } else { &stem };
    let all = pack.list(None)?;
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    let mut names = [stem.to_owned()].into_iter().chain(numbered);
    Ok(names.find(|name| all.iter().all(|it| *it.name != **name)).unwrap_or_default())
}

impl Fitting {
    /// The tank's name, if it makes a plain file name too.
    pub fn name(&self) -> Result<Name, Fault> {
        let name = Name::new(&self.name);
        let is_plain = name.starts_with(char::is_alphanumeric)
            && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
            && name.chars().count() <= LONGEST_NAME;
        let refusal = Fault::new(format!("`{}` cannot name a tank and its files", self.name))
            .fix(format!("use up to {LONGEST_NAME} letters, digits and hyphens"));
        is_plain.then_some(name).ok_or(refusal)
    }

    /// Builds the tank on top of `pack`, which must not have its names unless it `may_replace` them.
    pub fn fit(&self, model: &ModelFile, pack: &Pack, may_replace: bool) -> Result<Fitted, Error> {
        let unit = self.name()?;
        let (scenario, model_file) = (format!("{unit}-trial"), format!("{unit}.{}", model.ending));
        let is_taken =
            pack.resolved("unit", &unit).is_ok() || pack.resolved("scenario", &scenario).is_ok();
        if is_taken && !may_replace {
            let fault = Fault::new(format!("the packs have a `{unit}` or a `{scenario}` already"));
            return Err(fault.fix("choose another name").into());
        }
        let toml = self.tables(&unit, &scenario, &model_file);
        let text = format!("format = {FORMAT}\n\n{toml}");
        let assets = Arc::new(BTreeMap::from([(model_file.clone(), model.bytes.clone())]));
        let pack =
            pack.with(Folder { assets, ..Folder::from_text(&format!("{unit}.toml"), &text) })?;

        let mut parts: BTreeMap<Name, BTreeSet<Name>> = BTreeMap::new();
        for part in pack.unit(&unit)?.hull.parts() {
            let pieces = part.plates().iter().map(|plate| plate.piece.clone());
            parts.entry(part.name().clone()).or_default().extend(pieces);
        }
        pack.check_one("scenario", &scenario)?;
        Ok(Fitted { unit, scenario, toml, model_file, parts, pack: Arc::new(pack) })
    }

    /// Laid out as a person would: a line for each key of the model, and for each item of a list.
    fn tables(&self, unit: &Name, scenario: &str, model_file: &str) -> String {
        let mut text = format!("[{}]\n", toml_path(&["tank", unit]));
        let mut model = toml_entry(&["model", "file"], &model_file.into());
        for (key, value) in &self.tank {
            match value.as_object().filter(|_| key == "model") {
                Some(keys) => {
                    model.extend(keys.iter().map(|(key, it)| toml_entry(&["model", key], it)))
                }
                None => text += &toml_entry(&[key], value),
            }
        }
        let rival = self.tank.get("extends").cloned().unwrap_or(json!(unit));
        let duel = [
            toml_entry(&["extends"], &DUEL.into()),
            toml_entry(&["teams", "red", "units"], &json!([unit])),
            toml_entry(&["teams", "blue", "units"], &json!([rival])),
        ];
        format!("{text}{model}\n[{}]\n{}", toml_path(&["scenario", scenario]), duel.concat())
    }
}
