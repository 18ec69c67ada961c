//! Is everything in the packs sound?

use std::fmt;

use mantlet_pack::{Diagnostic, Pack, Summary};
use serde::{Deserialize, Serialize};

use crate::{Error, text};

/// Asks for every definition to be built, with its models, maps and starting places.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Check;

/// The answer to [`Check`].
#[derive(Clone, Debug, Serialize)]
pub struct Checked {
    /// Whether there is no error.
    pub ok: bool,
    /// Every mistake that was found.
    pub errors: Vec<Diagnostic>,
    /// The user's definitions, if all are sound.
    pub definitions: Vec<Summary>,
}

impl Check {
    /// Builds them all.
    pub fn answer(&self, pack: &Pack) -> Result<Checked, Error> {
        pack.check()?;
        let definitions =
            pack.list(None)?.into_iter().filter(|summary| !summary.built_in).collect();
        Ok(Checked { ok: true, errors: Vec::new(), definitions })
    }
}

/// A failure to load or build, in the shape of the report.
impl From<Error> for Checked {
    fn from(error: Error) -> Self {
        Self { ok: false, errors: error.errors, definitions: Vec::new() }
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.ok {
            return writeln!(f, "{}", Error { errors: self.errors.clone() });
        }
        let count = |kind: &[Summary]| match kind[0].kind {
            noun if mantlet_pack::schema::is_shared(noun) => format!("the {noun}"),
            noun => text::counted(kind.len(), &noun.replace('_', " ")),
        };
        let counts: Vec<String> =
            self.definitions.chunk_by(|a, b| a.kind == b.kind).map(count).collect();
        writeln!(
            f,
            "No errors in {}.",
            if counts.is_empty() { "the built-in definitions".into() } else { counts.join(", ") }
        )
    }
}
