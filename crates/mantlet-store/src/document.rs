//! A pack file that is changed value by value, so that its comments and layout stay.

use std::{fmt, path::Path};

use mantlet::Name;
use mantlet_pack::{
    FORMAT, Fault,
    key::{Edit, toml_value},
};
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use crate::{Existing, packs::MOST_TEXT_MIB, read_file, write_atomically};

/// Makes one change in the pack file at `path`, which is made if it is not there.
pub fn write_edit(path: &Path, edit: &Edit) -> Result<(), Fault> {
    let mut document = match path.exists() {
        true => Document::parse(&read_file(path, MOST_TEXT_MIB)?)?,
        false => Document::empty(),
    };
    document.edit(edit)?;
    write_atomically(path, document.to_string().as_bytes(), Existing::Replace)
}

pub(crate) struct Document {
    pub toml: DocumentMut,
    /// Whether its lines end as on Windows.
    crlf: bool,
}

impl Document {
    pub fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let toml =
            text.parse().map_err(|error: toml_edit::TomlError| Fault::new(error.message()))?;
        Ok(Self { toml, crlf: text.contains("\r\n") })
    }

    pub fn empty() -> Self {
        let mut toml = DocumentMut::new();
        set(toml.as_table_mut(), "format", i64::from(FORMAT));
        Self { toml, crlf: false }
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), Fault> {
        let parsed =
            |json| toml_value(json).parse::<Value>().map_err(|error| Fault::new(error.message()));
        let root = self.toml.as_item_mut();
        let steps = [&edit.table[..], &edit.path].concat();
        if let Some(old) = find(root, &steps).and_then(Item::as_value_mut) {
            replace(old, parsed(&edit.value)?);
            return Ok(());
        }
        let is_new = find(root, &edit.table).is_none();
        let root: &mut dyn TableLike = self.toml.as_table_mut();
        let mut own = edit.table.iter().fold(root, |outer, step| table(outer, step));
        for (key, text) in edit.opening.iter().filter(|_| is_new) {
            set(own, key, text);
        }
        let (path, value) = &edit.whole;
        let Some((key, outer)) = path.split_last() else { return Ok(()) };
        for step in outer {
            if !own.contains_key(&spelling(own, step)) {
                let mut dotted = Table::new();
                dotted.set_dotted(true);
                own.insert(step, dotted.into());
            }
            own = table(own, step);
        }
        set(own, key, parsed(value)?);
        Ok(())
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.toml.to_string();
        f.write_str(&if self.crlf {
            text.replace("\r\n", "\n").replace('\n', "\r\n")
        } else {
            text
        })
    }
}

/// What stands at `steps`, each a key in any spelling or an index.
fn find<'a>(item: &'a mut Item, steps: &[String]) -> Option<&'a mut Item> {
    steps.iter().try_fold(item, |item, step| {
        match item.as_table_like().map(|it| spelling(it, step)) {
            Some(key) => item.as_table_like_mut()?.get_mut(&key),
            None => item.get_mut(step.parse::<usize>().ok()?),
        }
    })
}

/// Keeps the comments around the old value.
fn replace(old: &mut Value, mut value: Value) {
    value.decor_mut().clone_from(old.decor());
    *old = value;
}

/// Sets a value, and keeps the comments around the one that was there.
pub(crate) fn set(own: &mut dyn TableLike, key: &str, value: impl Into<Value>) {
    let (key, value) = (spelling(own, key), value.into());
    match own.get_mut(&key).and_then(Item::as_value_mut) {
        Some(old) => replace(old, value),
        None => drop(own.insert(&key, value.into())),
    }
}

/// The table under `key`, made if need be. The pack's checks have ruled out anything else there.
pub(crate) fn table<'a>(parent: &'a mut dyn TableLike, key: &str) -> &'a mut dyn TableLike {
    let key = spelling(parent, key);
    if !parent.get(&key).is_some_and(Item::is_table_like) {
        let mut table = Table::new();
        table.set_implicit(true);
        parent.insert(&key, table.into());
    }
    parent.get_mut(&key).and_then(Item::as_table_like_mut).expect("it was just put there")
}

/// How the table spells `key`, if it has it.
pub(crate) fn spelling(table: &dyn TableLike, key: &str) -> String {
    let plain = |key: &str| Name::new(key).replace('_', "-");
    table
        .iter()
        .map(|(written, _)| written)
        .find(|written| plain(written) == plain(key))
        .unwrap_or(key)
        .into()
}
