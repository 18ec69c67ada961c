//! Overrides. They are one more pack on top, so the same checks apply and a recording holds them.

use serde_json::Value as Json;

use super::{Field, Key, Setting, child, put, toml_path, toml_value};
use crate::{FORMAT, Fault, Folder, Pack, PackError, tree::Node};

/// What messages call the pack of overrides.
const FILE: &str = "--set";

/// A [`Setting`] as a pack file would say it.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// The steps of its table's header.
    pub table: Vec<String>,
    /// The keys with which that table starts in a file that does not have it yet.
    pub opening: Vec<(&'static str, String)>,
    /// The steps from there to the value.
    pub path: Vec<String>,
    /// The value.
    pub value: Json,
    /// What a file must write if it only inherits the value: the same, or the whole list that holds it.
    pub whole: (Vec<String>, Json),
    /// The user's file that holds the table, as messages name it.
    pub file: Option<String>,
}

impl Pack {
    /// This pack with some values overridden, in order.
    pub fn set(&self, settings: &[Setting]) -> Result<Self, PackError> {
        let mut pack: Option<Self> = None;
        let mut rest = settings;
        // Settings go in together, as one may be valid only with another. Only one that changes
        // what a later key means, a name or a list, must be in force first.
        loop {
            let base = pack.as_ref().unwrap_or(self);
            let mut edits = Vec::new();
            while let Some((setting, later)) = rest.split_first() {
                let edit = base.edit(setting)?;
                let comes_first = edit.whole.0 != edit.path
                    || edit.value.is_array()
                    || base.key(&setting.key)?.field.refers_to().is_some();
                edits.push(edit);
                rest = later;
                if comes_first {
                    break;
                }
            }
            let mut next = base.with(Folder::from_text(FILE, &as_toml(&edits)))?;
            if rest.is_empty() {
                next.settings = [&self.settings, settings].concat();
                return Ok(next);
            }
            pack = Some(next);
        }
    }

    /// The overrides that it was given.
    pub fn settings(&self) -> &[Setting] {
        &self.settings
    }

    /// Whether there is any pack on top of the built-in ones, other than overrides.
    pub fn has_user_files(&self) -> bool {
        self.loaded.files.iter().any(|file| file.folder != 0 && file.shown != FILE)
    }

    /// What a pack file must say for `setting` to hold.
    pub fn edit(&self, setting: &Setting) -> Result<Edit, PackError> {
        let key = self.key(&setting.key)?;
        if key.path.is_empty() {
            let fault = Fault::new(format!("`{key}` is a whole definition"));
            let example = key.field.keys().next().unwrap_or("description");
            return Err(fault.fix(format!("name one of its keys, such as {key}.{example}")).into());
        }
        let value = key.field.read(&setting.value)?;
        let entry = key.name.as_ref().map(|name| self.entry(key.kind.key, name)).transpose()?;

        let mut opening = Vec::new();
        if let Some(entry) = entry.filter(|_| key.kind.named) {
            opening.push(("extends", entry.name.to_string()));
            opening.extend(entry.description.clone().map(|text| ("description", text)));
        }
        // All files add to a table without a name, so there it is the value's own file that counts.
        let place = entry.map(|it| match key.kind.named {
            true => it.node.key,
            false => it.node.place_of(&key.path),
        });
        let file =
            place.map(|place| &self.loaded.files[place.file]).filter(|file| file.folder != 0);
        let all = entry.map(|it| &it.node).or_else(|| self.loaded.defaults(key.kind));
        Ok(Edit {
            table: key.table(),
            opening,
            whole: whole(&key, &all.map_or(Json::Null, Node::to_json), value.clone())?,
            path: key.path,
            value,
            file: file.map(|file| file.shown.clone()),
        })
    }
}

/// The outermost value on the way to `key` that cannot be merged into, with `value` in its place.
fn whole(key: &Key, table: &Json, value: Json) -> Result<(Vec<String>, Json), Fault> {
    let (mut field, mut outer) = (Field::of(key.kind), Some(table));
    for (depth, step) in key.path.iter().enumerate() {
        if field.is_replaced_whole() {
            let mut all = outer.cloned().unwrap_or_default();
            put(&mut all, &key.path[depth..], value);
            return Ok((key.path[..depth].to_vec(), all));
        }
        (field, outer) = (field.step(step)?.1, outer.and_then(|outer| child(outer, step)));
    }
    Ok((key.path.clone(), value))
}

fn as_toml(edits: &[Edit]) -> String {
    let mut tables = indexmap::IndexMap::<_, Json>::new();
    for Edit { table, opening, whole: (path, value), .. } in edits {
        let opened = || opening.iter().map(|(key, text)| (*key, text.as_str())).collect();
        put(tables.entry(table).or_insert_with(opened), path, value.clone());
    }
    let mut text = format!("format = {FORMAT}\n");
    for (header, table) in tables {
        text += &format!("[{}]\n", toml_path(header));
        for (key, value) in table.as_object().into_iter().flatten() {
            text += &format!("{} = {}\n", toml_path(&[key]), toml_value(value));
        }
    }
    text
}
