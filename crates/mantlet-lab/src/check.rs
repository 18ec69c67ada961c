//! Is everything in the packs sound?

use std::fmt;

use mantlet_pack::{Diagnostic, Pack, Summary};
use serde::Serialize;

use crate::{
    Error,
    balance::{self, Job, Tested},
    text,
};

/// Asks for every definition to be built, with its models, maps and starting places, and for
/// the expectations to be tested.
#[derive(Clone, Debug, Default)]
pub struct Check;

/// The answer to [`Check`].
#[derive(Clone, Debug, Serialize)]
pub struct Checked {
    /// Whether there is no error, and every expectation holds.
    pub ok: bool,
    /// Every mistake that was found.
    pub errors: Vec<Diagnostic>,
    /// The user's definitions, if all are sound.
    pub definitions: Vec<Summary>,
    /// The user's expectations or, without a pack of theirs, the built-in ones.
    pub expectations: Vec<Tested>,
}

impl Check {
    /// Builds them all.
    pub fn answer(&self, pack: &Pack, job: &Job) -> Result<Checked, Error> {
        pack.check()?;
        let definitions =
            pack.list(None)?.into_iter().filter(|summary| !summary.built_in).collect();
        let expectations = balance::test_all(pack, job)?;
        let ok = expectations.iter().all(|it| it.holds);
        Ok(Checked { ok, errors: Vec::new(), definitions, expectations })
    }
}

/// A failure to load or build, in the shape of the report.
impl From<Error> for Checked {
    fn from(error: Error) -> Self {
        Self { ok: false, errors: error.errors, definitions: Vec::new(), expectations: Vec::new() }
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.errors.is_empty() {
            return writeln!(f, "{}", Error { errors: self.errors.clone() });
        }
        let count = |kind: &[Summary]| match kind[0].kind {
            noun if mantlet_pack::schema::is_shared(noun) => format!("the {noun}"),
            "expect" => text::counted(kind.len(), "expectation"),
            noun => text::counted(kind.len(), &noun.replace('_', " ")),
        };
        let counts: Vec<String> =
            self.definitions.chunk_by(|a, b| a.kind == b.kind).map(count).collect();
        writeln!(
            f,
            "No errors in {}.",
            if counts.is_empty() { "the built-in definitions".into() } else { counts.join(", ") }
        )?;
        self.expectations.iter().try_for_each(|tested| writeln!(f, "  {tested}"))
    }
}
