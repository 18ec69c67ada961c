//! The text of the pack that an import writes.

use std::collections::BTreeMap;

use mantlet::Name;
use mantlet_pack::{
    FORMAT, Pack,
    key::{KindOf, Written, toml_path, toml_value},
};
use serde_json::Value as Json;

use super::rows::{Given, Place, Row};

/// A pack's text, and for each line the row and the place that it came from.
#[derive(Default)]
pub struct Draft<'s> {
    pub text: String,
    pub lines: Vec<Option<(usize, Place<'s>)>>,
}

impl<'s> Draft<'s> {
    /// Each of the `rows` extends its one of the `bases`.
    pub fn new(pack: &Pack, kind: KindOf, rows: &[Row<'s>], bases: &[Option<Name>]) -> Self {
        let (mut draft, built_in) = (Self::default(), Pack::built_in());
        draft.line(&["format = ", &FORMAT.to_string()], None);
        let listed = pack.list(Some(kind.key)).unwrap_or_default();
        let descriptions: BTreeMap<_, _> =
            listed.into_iter().filter_map(|it| Some((it.name, it.description?))).collect();
        for (index, (row, base)) in rows.iter().zip(bases).enumerate() {
            let (header, origin) = ([kind.key, &row.name], Some((index, row.place)));
            draft.line(&[], None);
            draft.line(&["[", &toml_path(&header[..1 + usize::from(kind.named)]), "]"], origin);
            if let Some(base) = base {
                draft.line(&["extends = ", &toml_value(&base.as_str().into())], origin);
            }
            // A description is not inherited, and a sheet of numbers should not erase it.
            if let (Some(text), None) = (descriptions.get(&row.name), row.get("description")) {
                draft.line(&["description = ", &toml_value(&text.as_str().into())], origin);
            }
            for Given { path, value, place } in &row.values {
                let origin = Some((index, *place));
                match (&*path[0], &value.json) {
                    ("extends", _) => {}
                    ("without", Json::Array(keys)) => {
                        let base = base.as_ref().and_then(|base| pack.written(kind, base));
                        let usual = [pack.defaults(kind), built_in.written(kind, &row.name)];
                        let keys = still_there(keys, usual, base.or(pack.defaults(kind)));
                        draft.line(&["without = ", &toml_value(&keys)], origin);
                    }
                    _ => draft.line(&[&toml_path(path), " = ", &value.toml], origin),
                }
            }
        }
        draft
    }

    fn line(&mut self, pieces: &[&str], origin: Option<(usize, Place<'s>)>) {
        self.text.extend(pieces.iter().copied().chain(["\n"]));
        self.lines.push(origin);
    }
}

/// Those of the dotted `keys` that `base` has not already dropped, since none can be dropped twice.
/// A key that no `usual` table has either is left in, to be told as a mistake.
fn still_there(keys: &[Json], usual: [Option<Written<'_>>; 2], base: Option<Written<'_>>) -> Json {
    let has =
        |table: Written<'_>, key: &str| key.split('.').try_fold(table, Written::get).is_some();
    let is_gone = |key: &str| {
        base.is_some_and(|base| !has(base, key)) && usual.iter().flatten().any(|&it| has(it, key))
    };
    keys.iter().filter(|key| !key.as_str().is_some_and(is_gone)).cloned().collect()
}
