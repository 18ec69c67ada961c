//! The packs that come with Mantlet.

use std::{collections::BTreeMap, sync::Arc};

use crate::Folder;

macro_rules! embed {
    ($($file:literal),* $(,)?) => { [$(($file, include_str!(concat!("../packs/", $file)))),*] };
}

pub(crate) fn folder() -> Folder {
    let files = embed![
        "rules.toml",
        "arms/rules.toml",
        "arms/armor.toml",
        "arms/weapons.toml",
        "arms/bows.toml",
        "arms/body.toml",
        "arms/fighters.toml",
        "shells.toml",
        "materials.toml",
        "guns.toml",
        "tanks.toml",
        "tanks/light.toml",
        "tanks/medium.toml",
        "tanks/heavy.toml",
        "airships/outfit.toml",
        "airships/weapons.toml",
        "airships/ships.toml",
        "airships/scenarios.toml",
        "characters/rulebook.toml",
        "characters/traits.toml",
        "characters/people.toml",
        "expectations.toml",
        "maps.toml",
        "scenarios.toml"
    ];
    Folder {
        label: "built-in/".into(),
        files: files.into_iter().map(|(path, text)| (path.into(), text.into())).collect(),
        assets: Arc::new(BTreeMap::new()),
    }
}
