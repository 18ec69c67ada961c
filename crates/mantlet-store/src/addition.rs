//! Tables that a tool adds to a pack file, and may write anew for as long as no one else changes it.

use std::path::{Path, PathBuf};

use mantlet_pack::{FORMAT, Fault};

use crate::{
    Existing,
    packs::{MOST_ASSET_MIB, MOST_TEXT_MIB},
    read_file, write_atomically,
};

/// A place at the end of a pack file.
#[derive(Clone, Debug)]
pub struct Addition {
    path: PathBuf,
    /// What stands before it.
    before: Vec<u8>,
    /// All that the file held when it was last read or written, unless it is yet to be made.
    known: Option<Vec<u8>>,
}

impl Addition {
    /// In a file that is not there yet.
    pub fn new_file(path: &Path) -> Self {
        Self { path: path.into(), before: format!("format = {FORMAT}\n").into(), known: None }
    }

    /// After all that a file holds now.
    pub fn to(path: &Path) -> Result<Self, Fault> {
        let before = read_file(path, MOST_TEXT_MIB)?;
        Ok(Self { path: path.into(), known: Some(before.clone()), before })
    }

    /// Writes `tables` in place of the earlier ones, and an `asset` that they name. It replaces no
    /// other asset, and no file that has changed.
    pub fn write(&mut self, tables: &str, asset: (&Path, &[u8])) -> Result<(), Fault> {
        let Self { path, before, known } = self;
        let now = path.exists().then(|| read_file(path, MOST_TEXT_MIB)).transpose()?;
        if now != *known {
            let path = path.display();
            let problem = match known {
                Some(_) => format!("`{path}` has changed since it was read"),
                None => format!("`{path}` already exists"),
            };
            return Err(Fault::new(problem).fix("nothing was written; save under another name"));
        }
        // The asset goes first, so that the pack is never without it.
        if !read_file(asset.0, MOST_ASSET_MIB).is_ok_and(|old| old == asset.1) {
            write_atomically(asset.0, asset.1, Existing::Keep)?;
        }
        let newline = if before.windows(2).any(|it| it == b"\r\n") { "\r\n" } else { "\n" };
        let text = [before, format!("\n{tables}").replace('\n', newline).as_bytes()].concat();
        write_atomically(
            path,
            &text,
            if now.is_some() { Existing::Replace } else { Existing::Keep },
        )?;
        *known = Some(text);
        Ok(())
    }
}
