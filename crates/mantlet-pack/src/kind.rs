//! What makes a struct a kind of definition.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use crate::{
    Fault,
    context::{AnyDef, Context},
    fault::Failure,
    form::{self, Form},
    tree::Node,
};

/// A table of a pack, such as `[shell.NAME]`. To add one, implement this and list it in `tables::KINDS`.
pub(crate) trait Table: DeserializeOwned + JsonSchema + Send + Sync + 'static {
    /// Its key in a pack file.
    const KEY: &'static str;
    /// Kinds of one family can be named in the same places, and so have the same `Def`: a tank is a `unit`.
    const FAMILY: &'static str = Self::KEY;
    /// Whether a pack holds many, by name, or just one that every file may add to.
    const NAMED: bool = true;

    /// What the engine takes.
    type Def: Send + Sync + 'static;

    /// What is wrong that the schema cannot tell. Asked of every definition on loading, so it must be quick.
    fn faults(&self) -> Vec<Fault> {
        Vec::new()
    }

    /// What it will take from the pack's budget at least, if its keys alone tell.
    fn known_triangles(&self) -> u64 {
        0
    }

    /// Makes the definition, when it is first asked for. It may use kinds that stand earlier in `KINDS`.
    fn build(&self, context: &Context<'_>) -> Result<Self::Def, Failure>;
}

/// A [`Table`] of any kind.
pub(crate) trait AnyTable: Send + Sync {
    fn faults(&self) -> Vec<Fault>;
    fn known_triangles(&self) -> u64;
    fn build(&self, context: &Context<'_>) -> Result<AnyDef, Failure>;
}

impl<T: Table> AnyTable for T {
    fn faults(&self) -> Vec<Fault> {
        Table::faults(self)
    }

    fn known_triangles(&self) -> u64 {
        Table::known_triangles(self)
    }

    fn build(&self, context: &Context<'_>) -> Result<AnyDef, Failure> {
        Ok(Arc::new(Table::build(self, context)?))
    }
}

/// A [`Table`] type as a value.
pub(crate) struct Kind {
    pub key: &'static str,
    pub family: &'static str,
    pub named: bool,
    pub read: fn(&Node) -> serde_json::Result<Box<dyn AnyTable>>,
    make_schema: fn() -> Json,
    schema: OnceLock<Json>,
    form: OnceLock<Form<'static>>,
}

impl Kind {
    pub const fn of<T: Table>() -> Self {
        Self {
            key: T::KEY,
            family: T::FAMILY,
            named: T::NAMED,
            read: |node| Ok(Box::new(T::deserialize(node)?)),
            make_schema: form::schema_of::<T>,
            schema: OnceLock::new(),
            form: OnceLock::new(),
        }
    }

    pub fn form(&'static self) -> &'static Form<'static> {
        self.form.get_or_init(|| Form::new(self.schema()))
    }

    pub fn schema(&self) -> &Json {
        self.schema.get_or_init(|| {
            let schema = (self.make_schema)();
            if self.named { form::with_inheritance(schema, self.key) } else { schema }
        })
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.key)
    }
}
