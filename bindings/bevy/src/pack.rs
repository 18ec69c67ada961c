//! Packs from Bevy's assets, built anew whenever a file changes.
//!
//! The assets are the files' plain bytes. A pack is built from several of them, and a failed load
//! would leave Bevy watching none of the models that it names.

use std::{
    io,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use bevy::{
    asset::{AssetLoadFailedEvent, AssetLoader, AssetPath, LoadContext, LoadState, io::Reader},
    platform::collections::{HashMap, HashSet},
    prelude::*,
};
use mantlet::Rules;
use mantlet_pack::{Bytes, Fault, Folder, Pack, PackError};

use crate::MantletError;

/// The definitions in force. It is missing until the packs have loaded, and changes when they do.
#[derive(Resource, Clone, Deref)]
pub struct ActivePack {
    #[deref]
    pack: Arc<Pack>,
    rules: Arc<Rules>,
}

impl ActivePack {
    /// For a game that loads its pack by other means than Bevy's assets.
    pub fn new(pack: Pack) -> Result<Self, MantletError> {
        Ok(Self { rules: pack.rules()?, pack: Arc::new(pack) })
    }

    /// The constants of armor, air, sight and collisions.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }
}

/// The TOML files that make the [`ActivePack`], in order, on top of the built-in packs.
#[derive(Resource, Clone, Debug, Default, Deref, DerefMut)]
pub struct PackPaths(pub Vec<AssetPath<'static>>);

/// A pack's TOML file, or a model or heightmap that it names.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct PackFile(pub Bytes);

/// It claims no extension, so that a game can also load a model for its looks.
#[derive(Default, TypePath)]
pub(crate) struct PackFileLoader;

impl AssetLoader for PackFileLoader {
    type Asset = PackFile;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> io::Result<PackFile> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(PackFile(bytes.into()))
    }
}

/// The files that the packs have asked for.
#[derive(Default)]
pub(crate) struct Watched {
    handles: HashMap<AssetPath<'static>, Handle<PackFile>>,
    is_stale: bool,
}

/// Builds the pack from the files that have arrived. If it asks for more, they are loaded and it is
/// built again.
pub(crate) fn rebuild_pack(
    paths: Res<PackPaths>,
    (server, files): (Res<AssetServer>, Res<Assets<PackFile>>),
    mut changes: MessageReader<AssetEvent<PackFile>>,
    mut failures: MessageReader<AssetLoadFailedEvent<PackFile>>,
    mut watched: Local<Watched>,
    mut commands: Commands,
) {
    let arrivals = changes
        .read()
        .filter(|it| matches!(it, AssetEvent::Added { .. } | AssetEvent::Modified { .. }));
    let is_only_built_in = paths.is_added() && paths.is_empty();
    watched.is_stale |= arrivals.count() + failures.read().count() > 0;
    watched.is_stale |= paths.is_changed() && !is_only_built_in;
    if !watched.is_stale {
        return;
    }

    let contents = |handle: &Handle<PackFile>| match server.load_state(handle) {
        LoadState::Failed(error) => Some(Err(Fault::new(error.to_string()))),
        _ => files.get(handle).map(|file| Ok(file.0.clone())),
    };
    let arrived = watched.handles.iter().map(|(path, it)| Some((path.clone(), contents(it)?)));
    let Some(files) = arrived.collect() else { return };
    let shelf = Arc::new(Shelf { files, asked: default() });
    let pack = shelf.build(&paths);

    let asked = shelf.asked();
    let lacking: Vec<_> = asked.iter().filter(|path| !shelf.files.contains_key(*path)).collect();
    if !lacking.is_empty() {
        watched.handles.extend(lacking.into_iter().map(|path| (path.clone(), server.load(path))));
        return;
    }
    watched.handles.retain(|path, _| asked.contains(path));
    watched.is_stale = false;
    match pack.map_err(MantletError::from).and_then(ActivePack::new) {
        Ok(pack) => commands.insert_resource(pack),
        Err(error) => error.report(&mut commands),
    }
}

/// The files at hand, and a note of each that was asked for.
struct Shelf {
    files: HashMap<AssetPath<'static>, Result<Bytes, Fault>>,
    asked: Mutex<HashSet<AssetPath<'static>>>,
}

impl Shelf {
    fn build(self: &Arc<Self>, paths: &[AssetPath<'static>]) -> Result<Pack, PackError> {
        let folder = |path: &AssetPath<'static>| {
            let name = path.path().to_string_lossy().replace('\\', "/");
            let files = [(name, self.read(path.clone())?.0.to_vec())].into();
            let assets = Arc::new(Source { shelf: Arc::clone(self), of: path.clone() });
            Ok(Folder { label: String::new(), files, assets })
        };
        // Every file is asked for before the first failure counts, so that they load side by side.
        let folders: Vec<Result<Folder, Fault>> = paths.iter().map(folder).collect();
        let pack = Pack::load(folders.into_iter().collect::<Result<Vec<_>, _>>()?)?;
        pack.check()?;
        Ok(pack)
    }

    fn read(&self, path: AssetPath<'static>) -> Result<Bytes, Fault> {
        let file = self.files.get(&path).cloned();
        let file = file.unwrap_or_else(|| Err(Fault::new(format!("`{path}` is not loaded"))));
        self.asked().insert(path);
        file
    }

    fn asked(&self) -> std::sync::MutexGuard<'_, HashSet<AssetPath<'static>>> {
        self.asked.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}

/// The asset source that a pack file is in, as that pack's folder.
struct Source {
    shelf: Arc<Shelf>,
    of: AssetPath<'static>,
}

impl mantlet_pack::Assets for Source {
    fn read(&self, path: &str) -> Result<Bytes, Fault> {
        let path = AssetPath::from_path_buf(PathBuf::from(path));
        self.shelf.read(path.with_source(self.of.source().clone_owned()))
    }
}
