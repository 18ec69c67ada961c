//! Where do I start? A pack to edit.

use std::{fmt, fs, path::PathBuf};

use mantlet_pack::{Fault, schema::pack_schema};
use mantlet_store::{Existing, write_atomically};
use serde::Serialize;

use crate::{Error, command};

const STARTER: &str = include_str!("starter.toml");
/// The file that the starter's first line names, and the scenario that it defines.
const SCHEMA_FILE: &str = "pack.schema.json";
const SCENARIO: &str = "my-duel";

/// Asks for a commented starter pack, with a schema for editors beside it.
#[derive(Clone, Debug)]
pub struct New {
    /// A folder, which gets a `pack.toml`, or a file whose name ends in `.toml`.
    pub path: PathBuf,
}

/// The answer to [`New`].
#[derive(Clone, Debug, Serialize)]
pub struct Created {
    /// What to give `--pack`.
    pub pack: String,
    /// The files that were written.
    pub files: Vec<String>,
    /// The scenario in it.
    pub scenario: &'static str,
}

impl New {
    /// Writes the files. It replaces none.
    pub fn answer(&self) -> Result<Created, Error> {
        let is_file =
            self.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        let file = if is_file { self.path.clone() } else { self.path.join("pack.toml") };
        if let Some(folder) = file.parent() {
            let failed = |error: std::io::Error| {
                Fault::new(format!(
                    "cannot make the folder `{}`: {}",
                    folder.display(),
                    error.kind()
                ))
            };
            fs::create_dir_all(folder).map_err(failed)?;
        }
        write_atomically(&file, STARTER.as_bytes(), Existing::Keep)?;
        let mut files = vec![file.display().to_string()];

        let schema = file.with_file_name(SCHEMA_FILE);
        if !schema.exists() {
            write_atomically(&schema, format!("{:#}\n", pack_schema()).as_bytes(), Existing::Keep)?;
            files.push(schema.display().to_string());
        }
        Ok(Created { pack: self.path.display().to_string(), files, scenario: SCENARIO })
    }
}

impl fmt::Display for Created {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pack, files, scenario } = self;
        writeln!(f, "Wrote {}. Edit the pack, then:\n", files.join(" and "))?;
        for words in [&["check", pack.as_str()][..], &["fight", scenario, "--pack", pack]] {
            writeln!(f, "  {}", command::quoted(words).unwrap_or_default())?;
        }
        Ok(())
    }
}
