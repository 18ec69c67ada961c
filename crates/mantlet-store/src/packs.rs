//! Pack folders, and the assets that they may read.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    sync::Arc,
};

use mantlet_pack::{Assets, Bytes, Fault, Folder, Pack, PackError, model::Model};
use walkdir::{DirEntry, WalkDir};

use crate::files::{folder_of, read_file, resolved, unreadable};

/// The most TOML in one pack, in MiB.
pub(crate) const MOST_TEXT_MIB: u64 = 16;
/// The largest model or heightmap, in MiB.
pub(crate) const MOST_ASSET_MIB: u64 = 1024;
/// The most files of any type under a pack's folder.
const MOST_FILES: usize = 200_000;

/// The built-in packs with those at `paths`, each a file or a folder, on top in order.
pub fn load_pack(paths: &[impl AsRef<Path>]) -> Result<Pack, PackError> {
    Pack::load(paths.iter().map(|path| read_folder(path.as_ref())).collect::<Result<Vec<_>, _>>()?)
}

/// The same, as it would be once `file` holds `text`.
pub fn load_pack_with(paths: &[PathBuf], file: &Path, text: &str) -> Result<Pack, PackError> {
    let folder = |pack: &PathBuf| {
        let mut folder = read_folder(pack)?;
        folder.files.extend(path_in(pack, file).map(|path| (path, text.into())));
        Ok(folder)
    };
    Pack::load(paths.iter().map(folder).collect::<Result<Vec<_>, Fault>>()?)
}

/// Whether `file` is one of the packs at `paths`, or would lie in one.
pub fn is_in_packs(paths: &[PathBuf], file: &Path) -> bool {
    paths.iter().any(|pack| path_in(pack, file).is_some())
}

/// What the pack's [`Folder`] calls `file`.
fn path_in(pack: &Path, file: &Path) -> Option<String> {
    let file = resolved(file)?;
    let within = file.strip_prefix(resolved(pack)?).ok()?;
    Some(slashed(if pack.is_dir() { within } else { pack.file_name()?.as_ref() }))
}

/// One pack file, or all `.toml` files under a folder but hidden ones and editors' backups.
pub fn read_folder(path: &Path) -> Result<Folder, Fault> {
    if !path.is_dir() {
        let bytes = read_file(path, MOST_TEXT_MIB)?;
        let (name, assets) = model_assets(path)?;
        let label = path.to_string_lossy().strip_suffix(&name).unwrap_or_default().into();
        return Ok(Folder { label, files: [(name, bytes)].into(), assets });
    }

    let assets = Confined::new(path)?;
    let too_large = |what: String| {
        Fault::new(format!("`{}` holds more than {what}", path.display()))
            .fix("give the folder that holds just the pack")
    };
    let (mut files, mut total_bytes) = (BTreeMap::new(), 0);
    let entries =
        WalkDir::new(path).min_depth(1).into_iter().filter_entry(|entry| !is_hidden(entry));
    for (count, entry) in entries.enumerate() {
        let entry = entry.map_err(|error| Fault::new(error.to_string()))?;
        if count == MOST_FILES {
            return Err(too_large(format!("{MOST_FILES} files")));
        }
        if entry.file_type().is_dir() || entry.path_is_symlink() && entry.path().is_dir() {
            // Links to folders are not followed. What one inside holds is found anyway; one that leaves is refused.
            assets.confine(entry.path())?;
        } else if is_toml(&entry) {
            let bytes = assets.read_within(entry.path(), MOST_TEXT_MIB)?;
            total_bytes += bytes.len() as u64;
            if total_bytes > MOST_TEXT_MIB << 20 {
                return Err(too_large(format!("{MOST_TEXT_MIB} MiB of TOML")));
            }
            files.insert(slashed(entry.path().strip_prefix(path).unwrap_or(entry.path())), bytes);
        }
    }
    if files.is_empty() {
        let fault = Fault::new(format!("`{}` holds no .toml file", path.display()));
        return Err(fault.fix("give a pack's file or folder; `mantlet new` makes one"));
    }
    Ok(Folder { label: path.join("").to_string_lossy().into(), files, assets: Arc::new(assets) })
}

/// Whether `path` is a file, or a folder with a pack file somewhere in it.
pub fn holds_pack(path: &Path) -> bool {
    let entries = WalkDir::new(path).min_depth(1).into_iter().filter_entry(|it| !is_hidden(it));
    path.is_file() || entries.flatten().take(MOST_FILES).any(|entry| is_toml(&entry))
}

/// A number that changes when a pack's file, model or heightmap does. Of a pack that is one file,
/// only the assets right beside it count.
pub fn stamp(pack: &Path) -> u64 {
    let walk = match pack.is_file() {
        true => WalkDir::new(folder_of(pack)).max_depth(1),
        false => WalkDir::new(pack),
    };
    let entries = walk.min_depth(1).sort_by_file_name().into_iter();
    let mut hasher = DefaultHasher::new();
    for entry in entries.filter_entry(|entry| !is_hidden(entry)).flatten().take(MOST_FILES) {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if Model::is_model_file(&name)
            || [".toml", ".bin", ".png"].iter().any(|it| name.ends_with(it))
        {
            let facts = entry.path().metadata().ok().map(|it| (it.len(), it.modified().ok()));
            (entry.path(), facts).hash(&mut hasher);
        }
    }
    hasher.finish()
}

/// The name of a file that the user chose, and access to it and to what lies in its folder.
pub fn model_assets(file: &Path) -> Result<(String, Arc<dyn Assets>), Fault> {
    let name: String = file.file_name().unwrap_or_default().to_string_lossy().into();
    Ok((name.clone(), Arc::new(Confined { chosen: Some(name), ..Confined::new(folder_of(file))? })))
}

/// A relative path as packs write it on every system.
fn slashed(path: &Path) -> String {
    path.iter().map(|step| step.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn is_toml(entry: &DirEntry) -> bool {
    entry.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// Hidden files, and the backups and locks of editors.
fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().to_string_lossy().starts_with(['.', '#', '~'])
}

/// The files under one folder, and no others.
struct Confined {
    /// As the user typed it, for messages.
    folder: PathBuf,
    /// With every link resolved.
    real_folder: PathBuf,
    /// A file that the user named, which may be a link to anywhere.
    chosen: Option<String>,
}

impl Confined {
    fn new(folder: &Path) -> Result<Self, Fault> {
        let real_folder = folder.canonicalize().map_err(|error| unreadable(folder, &error))?;
        Ok(Self { folder: folder.into(), real_folder, chosen: None })
    }

    fn confine(&self, path: &Path) -> Result<(), Fault> {
        // The error for a missing file names its neighbors, so that comes second.
        if resolved(path).is_some_and(|real| real.starts_with(&self.real_folder)) {
            return path.metadata().map(drop).map_err(|error| unreadable(path, &error));
        }
        let fault = Fault::new(format!("`{}` leads outside the pack's folder", path.display()));
        Err(fault.fix("put a copy in place of the link, or load a folder that holds both"))
    }

    fn read_within(&self, path: &Path, most_mib: u64) -> Result<Vec<u8>, Fault> {
        self.confine(path)?;
        // Opening a pipe could wait for ever.
        if !path.is_file() {
            return Err(Fault::new(format!("`{}` is not a file", path.display())));
        }
        read_file(path, most_mib)
    }
}

impl Assets for Confined {
    fn read(&self, path: &str) -> Result<Bytes, Fault> {
        let file = self.folder.join(path);
        let is_chosen = self.chosen.as_deref() == Some(path);
        if is_chosen {
            read_file(&file, MOST_ASSET_MIB)
        } else {
            self.read_within(&file, MOST_ASSET_MIB)
        }
        .map(Bytes::from)
    }
}
