//! Where a pack's bytes come from: folders of named files, and the assets beside them.

use std::{collections::BTreeMap, sync::Arc};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{
    Fault,
    model::{Host, Model, ModelError},
};

/// Fetches the models and heightmaps that a folder's files name.
pub trait Assets: Send + Sync {
    /// The bytes at `path`, which starts at the folder, is joined by `/` and holds no `..`.
    fn read(&self, path: &str) -> Result<Bytes, Fault>;
}

/// Assets that are already in memory.
impl Assets for BTreeMap<String, Bytes> {
    fn read(&self, path: &str) -> Result<Bytes, Fault> {
        self.get(path)
            .cloned()
            .ok_or_else(|| Fault::unknown("file", path, self.keys().map(String::as_str)))
    }
}

/// A file's contents, cheap to clone. Saved as Base64.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bytes(pub Arc<[u8]>);

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes.into())
    }
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BASE64_STANDARD
            .decode(String::deserialize(deserializer)?)
            .map(Self::from)
            .map_err(de::Error::custom)
    }
}

/// Pack files that belong together: what one `--pack` names. A later folder's definitions replace an earlier one's.
#[derive(Clone)]
pub struct Folder {
    /// What stands before each file's path in messages, such as `packs/mine/`.
    pub label: String,
    /// The TOML files, by their paths from the folder, joined by `/`.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The other files.
    pub assets: Arc<dyn Assets>,
}

impl Folder {
    /// A folder of one file and no assets.
    pub fn from_text(path: &str, text: &str) -> Self {
        Self {
            label: String::new(),
            files: [(path.into(), text.into())].into(),
            assets: Arc::new(BTreeMap::new()),
        }
    }

    /// A folder of files in memory, each a path and its bytes. All but the `.toml` files are assets.
    pub fn from_files(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Self, Fault> {
        let files = files.into_iter().map(|(path, bytes)| (path.replace('\\', "/"), bytes));
        let (files, assets): (BTreeMap<_, _>, _) =
            files.partition(|(path, _)| path.to_ascii_lowercase().ends_with(".toml"));
        let assets: BTreeMap<String, Bytes> =
            assets.into_iter().map(|(path, bytes)| (path, bytes.into())).collect();
        if files.is_empty() {
            return Err(Fault::new("a pack needs a .toml file").fix("give it with the models"));
        }
        Ok(Self { label: String::new(), files, assets: Arc::new(assets) })
    }

    /// The same folder with these assets, each a path and its bytes.
    pub fn with_assets<'a>(self, assets: impl IntoIterator<Item = (&'a str, Vec<u8>)>) -> Self {
        let assets: BTreeMap<String, Bytes> =
            assets.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect();
        Self { assets: Arc::new(assets), ..self }
    }
}

/// All that is needed to load a pack again with no disk. It holds no absolute path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sources {
    /// The built-in packs, then each of the user's.
    pub folders: Vec<SavedFolder>,
}

/// One [`Folder`] of [`Sources`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedFolder {
    /// The text of each TOML file, by its path.
    pub files: BTreeMap<String, String>,
    /// The assets that were read, by their paths.
    pub assets: BTreeMap<String, Bytes>,
}

impl From<&SavedFolder> for Folder {
    fn from(saved: &SavedFolder) -> Self {
        let files = saved
            .files
            .iter()
            .map(|(path, text)| (path.clone(), text.clone().into_bytes()))
            .collect();
        Self { label: String::new(), files, assets: Arc::new(saved.assets.clone()) }
    }
}

/// The path, from the folder, of the file that the file at `beside` calls `named`.
pub(crate) fn path_beside(beside: &str, named: &str) -> Result<String, Fault> {
    check_relative(named)?;
    let mut steps: Vec<&str> = beside.split('/').collect();
    steps.pop();
    for step in named.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop().ok_or_else(|| outside(named))?),
            _ => steps.push(step),
        }
    }
    Ok(steps.join("/"))
}

fn check_relative(named: &str) -> Result<(), Fault> {
    if named.contains(char::is_control) {
        return Err(Fault::new("this path holds a control character")
            .fix("write `/` between folders, not `\\`"));
    }
    // A colon is a drive letter's or a URL's.
    if named.starts_with(['/', '\\']) || named.contains(':') { Err(outside(named)) } else { Ok(()) }
}

fn outside(named: &str) -> Fault {
    Fault::new(format!("`{named}` is not a path within the pack's folder")).fix(
        "copy the file there and give its path from this file, or load a folder that holds both",
    )
}

/// Reads the model at `path`, and the buffers that it names, through `fetch`.
pub fn read_model(
    path: &str,
    fetch: impl Fn(&str) -> Result<Bytes, Fault>,
) -> Result<Model, Fault> {
    read_admitted_model(path, &fetch, &|_| Ok(()))
}

/// Fetches a file by its path.
pub type Fetch<'a> = dyn Fn(&str) -> Result<Bytes, Fault> + 'a;

/// Is told how many triangles are about to be built, and may refuse them.
pub(crate) type Admit<'a> = dyn Fn(u64) -> Result<(), Fault> + 'a;

pub(crate) fn read_admitted_model(
    path: &str,
    fetch: &Fetch,
    admit: &Admit,
) -> Result<Model, Fault> {
    let bytes = fetch(path)?;
    let folder = &path[..path.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
    let sibling = &mut |named: &str| {
        let bytes = check_relative(named).and_then(|()| fetch(&format!("{folder}{named}")));
        bytes.map(|bytes| bytes.0).map_err(|fault| fault.to_string())
    };
    let admit = &|count| admit(count).map_err(|fault| ModelError::Malformed(fault.to_string()));
    Model::read_from(path, &bytes.0, Host { sibling, admit })
        .map_err(|error| Fault::new(format!("`{path}`: {error}")))
}
