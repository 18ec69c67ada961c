//! Reading a file up to a limit, and writing one whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Component, Path, PathBuf},
};

use mantlet_pack::Fault;

/// What to do when the file to be written is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Leave it, and fail.
    Keep,
    /// Replace it.
    Replace,
}

/// A file's bytes, unless there are more than `most_mib` MiB.
pub fn read_file(path: &Path, most_mib: u64) -> Result<Vec<u8>, Fault> {
    let most = most_mib << 20;
    let too_large =
        || Fault::new(format!("`{}` is larger than the limit of {most_mib} MiB", path.display()));
    let file = File::open(path).map_err(|error| unreadable(path, &error))?;
    // A pipe does not tell its length.
    let length = file.metadata().map_or(0, |metadata| metadata.len());
    if length > most {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length as usize).map_err(|error| unreadable(path, &error.into()))?;
    file.take(most + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
    if bytes.len() as u64 > most { Err(too_large()) } else { Ok(bytes) }
}

/// Writes a file so that, whatever happens, it holds either all of `bytes` or what it held before.
pub fn write_atomically(path: &Path, bytes: &[u8], existing: Existing) -> Result<(), Fault> {
    write(path, bytes, existing).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => Fault::new(format!("`{}` already exists", path.display()))
            .fix("choose another name, or remove it first"),
        io::ErrorKind::NotFound => {
            Fault::new(format!("cannot write `{}`: its folder does not exist", path.display()))
        }
        _ => Fault::new(format!("cannot write `{}`: {}", path.display(), error.kind())),
    })
}

fn write(path: &Path, bytes: &[u8], existing: Existing) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A device or a pipe is written to, not replaced.
    if existing == Existing::Replace && old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    // A link keeps pointing at its file.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let mut draft =
        tempfile::Builder::new().make_in(folder_of(&path), |draft| File::create_new(draft))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    match existing {
        Existing::Keep => draft.persist_noclobber(path)?,
        Existing::Replace => draft.persist(path)?,
    };
    Ok(())
}

/// Refuses a `path` that is not under `folder` once all links are followed, or that is hidden there,
/// or a pipe or a device. Neither of the two need exist.
pub fn confine(folder: &Path, path: &Path) -> Result<(), Fault> {
    let is_plain = |real: &Path| real.is_file() || real.is_dir() || !real.exists();
    let is_within = resolved(folder).zip(resolved(path)).is_some_and(|(folder, real)| {
        let is_shown = |rest: &Path| rest.iter().all(|it| !it.as_encoded_bytes().starts_with(b"."));
        real.strip_prefix(folder).is_ok_and(is_shown) && is_plain(&real)
    });
    let refusal = || {
        Fault::new(format!("`{}` is not a file of the pack's folder", path.display()))
            .fix(format!("use a path under `{}`", folder.display()))
    };
    is_within.then_some(()).ok_or_else(refusal)
}

/// Where `path` leads, or would once it is made. A link to nothing leads nowhere.
pub(crate) fn resolved(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let existing = path.ancestors().find(|it| it.symlink_metadata().is_ok())?;
    let rest = path.strip_prefix(existing).ok()?;
    let mut real = existing.canonicalize().ok()?;
    real.extend(rest);
    rest.components().all(|step| matches!(step, Component::Normal(_))).then_some(real)
}

/// The folder that holds `file`, which is `.` for a bare name.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Why `path` cannot be read and, if it is not there, the neighbor that may be meant.
pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Fault {
    if error.kind() != io::ErrorKind::NotFound {
        return Fault::new(format!("cannot read `{}`: {}", path.display(), error.kind()));
    }
    let neighbors = fs::read_dir(folder_of(path)).into_iter().flatten().flatten();
    let mut neighbors: Vec<String> =
        neighbors.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    neighbors.sort();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let near = mantlet_pack::nearest(&name, neighbors.iter().map(String::as_str));
    Fault {
        fix: near.map(|near| format!("did you mean `{near}`?")),
        ..Fault::new(format!("there is no `{}`", path.display()))
    }
}
