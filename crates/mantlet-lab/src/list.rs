//! What do the packs define?

use std::fmt;

use mantlet_pack::{Pack, Summary};
use serde::Serialize;

use crate::{Error, text};

/// Asks for the definitions in force.
#[derive(Clone, Debug, Default)]
pub struct List {
    /// Only those of this kind, such as `shell`.
    pub kind: Option<String>,
}

/// The answer to [`List`].
#[derive(Clone, Debug, Serialize)]
pub struct Listing {
    /// Kind by kind.
    pub definitions: Vec<Summary>,
}

impl List {
    /// Lists them. No model is read.
    pub fn answer(&self, pack: &Pack) -> Result<Listing, Error> {
        Ok(Listing { definitions: pack.list(self.kind.as_deref())? })
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |summary: &Summary| {
            let inherited = || summary.extends.as_ref().map(|parent| format!("Extends {parent}."));
            let about = summary.description.clone().or_else(inherited).unwrap_or_default();
            let source =
                if summary.built_in { String::new() } else { format!(" ({})", summary.file) };
            vec![summary.name.to_string(), (about + &source).trim_start().into()]
        };
        let kinds = self.definitions.chunk_by(|a, b| a.kind == b.kind);
        let blocks = kinds
            .map(|kind| format!("{}\n{}", kind[0].kind, text::columns(&[], kind.iter().map(row))));
        f.write_str(&blocks.collect::<Vec<_>>().join("\n"))
    }
}
