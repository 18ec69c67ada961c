//! What a table may ask for while it is built.

use std::{any::Any, sync::Arc};

use mantlet::Name;

use crate::{Bytes, Fault, PackError, field::Word};

/// The most triangles that all definitions of a pack build. What else takes time and memory counts as some.
pub(crate) const MOST_TRIANGLES: u64 = 20_000_000;

/// The fault of a pack that is past [`MOST_TRIANGLES`].
pub(crate) fn overdrawn() -> Fault {
    Fault::new(format!(
        "together, the packs' hulls, maps and scenarios count as over {MOST_TRIANGLES} triangles"
    ))
    .fix("use simpler ones, or load fewer at once; each definition counts what it inherits too")
}

/// An engine's definition, of any type.
pub(crate) type AnyDef = Arc<dyn Any + Send + Sync>;

/// The pack, as the definition that is being built sees it.
pub(crate) trait Surroundings {
    /// The definition's own name.
    fn name(&self) -> Name;

    /// Its own `description`.
    fn description(&self) -> Option<&str>;

    /// Another definition, of a kind or a family. All who ask for it share one.
    fn definition(&self, kind: &str, name: &str) -> Result<AnyDef, PackError>;

    /// The bytes at `path`, which starts beside the pack file in which the value at `keys` was written.
    fn asset(&self, keys: &[&str], path: &str) -> Result<Bytes, Fault>;

    /// Takes `triangles` from the pack's budget. The value at `keys` alone must decide how many they are.
    fn spend(&self, keys: &[&str], triangles: u64) -> Result<(), Fault>;
}

pub(crate) type Context<'p> = dyn Surroundings + 'p;

impl Context<'_> {
    /// Another definition, of a kind or family whose tables build a `D`.
    pub fn get<D: Any + Send + Sync>(&self, kind: &str, name: &str) -> Result<Arc<D>, PackError> {
        self.definition(kind, name).map(typed)
    }

    /// One for each of `names`.
    pub fn all<D: Any + Send + Sync>(
        &self,
        kind: &str,
        names: &[Word],
    ) -> Result<Vec<Arc<D>>, PackError> {
        names.iter().map(|name| self.get(kind, name)).collect()
    }
}

pub(crate) fn typed<D: Any + Send + Sync>(def: AnyDef) -> Arc<D> {
    def.downcast().expect("all kinds of a family build the same type")
}
