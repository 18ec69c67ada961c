//! The commands that reports give, quoted for a POSIX shell.

use std::path::PathBuf;

use mantlet_pack::{Fault, Pack};

/// `mantlet`, the `words`, and the flags that load `pack`.
pub(crate) fn on_pack(
    words: Vec<String>,
    pack: &Pack,
    pack_paths: &[PathBuf],
) -> Result<String, Fault> {
    quoted(&[words, pack_flags(pack, pack_paths)].concat())
}

/// The flags that load `pack`.
pub(crate) fn pack_flags(pack: &Pack, pack_paths: &[PathBuf]) -> Vec<String> {
    let mut words = Vec::new();
    pack_paths.iter().for_each(|path| flag(&mut words, "pack", path.display().to_string()));
    pack.settings().iter().for_each(|setting| flag(&mut words, "set", setting.to_string()));
    words
}

/// `mantlet` and the `words`.
pub(crate) fn quoted(words: &[impl AsRef<str>]) -> Result<String, Fault> {
    shlex::try_join(["mantlet"].into_iter().chain(words.iter().map(AsRef::as_ref)))
        .map_err(|_| Fault::new("a name holds a NUL character"))
}

/// Adds a flag and its value, which must not be taken for another flag.
pub(crate) fn flag(words: &mut Vec<String>, name: &str, value: String) {
    match value.starts_with('-') {
        true => words.push(format!("--{name}={value}")),
        false => words.extend([format!("--{name}"), value]),
    }
}
