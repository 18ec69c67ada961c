//! `extends`, `without`, and the tables that files add to key by key.

use std::sync::{Arc, OnceLock};

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use mantlet::Name;

use super::{
    file::{File, locate},
    gather::{Definition, Gathered},
};
use crate::{
    Fault,
    error::MOST_ERRORS,
    kind::{AnyTable, Kind},
    tree::{Finding, Node, Value, field_spelling, missing_keys},
};

/// The longest chain of `extends`.
const DEEPEST: usize = 64;
/// The most values in all definitions together, inherited ones included.
pub(super) const MOST_VALUES: usize = 1_000_000;

/// A definition with all that it inherits. Packs that agree on it share it.
pub(crate) struct Resolved {
    pub kind: &'static Kind,
    pub name: Name,
    pub description: Option<String>,
    pub extends: Option<Name>,
    pub node: Node,
    /// Its keys as the kind's struct, once they have been read.
    table: OnceLock<Box<dyn AnyTable>>,
    /// The length of its chain of `extends`, and how many values it holds.
    depth: usize,
    size: usize,
}

impl Resolved {
    fn new(written: &Definition, node: Node, depth: usize) -> Arc<Self> {
        Arc::new(Self {
            kind: written.kind,
            name: written.name.clone(),
            description: written.description.clone(),
            extends: written.extends.as_ref().and_then(Node::text).map(Name::new),
            table: OnceLock::new(),
            depth,
            size: node.size(),
            node,
        })
    }

    /// Its table, unless a key is missing or refused, or the table finds fault with itself.
    pub fn read(&self, findings: &mut Vec<Finding>) -> Option<&dyn AnyTable> {
        if let Some(table) = self.table.get() {
            return Some(&**table);
        }
        let (Self { kind, name, node, .. }, found_before) = (self, findings.len());
        missing_keys(name, node, kind.form(), findings);
        if findings.len() > found_before || node.holds_refused() {
            return None;
        }
        let unreadable =
            |error| (node.key, Fault::new(format!("`{name}` cannot be read: {error}")));
        let table = (kind.read)(node).map_err(|error| findings.push(unreadable(error))).ok()?;
        findings
            .extend(table.faults().into_iter().map(|fault| (node.place_of(&fault.keys), fault)));
        (findings.len() == found_before).then(|| &**self.table.get_or_init(|| table))
    }
}

/// The definitions of one kind. No kind inherits from another, so each is worked out on its own.
#[derive(Clone, Default)]
pub(super) struct Shelf {
    /// As they were written, in the order read.
    named: Vec<Arc<Definition>>,
    /// In step with those. One that cannot have what it inherits has none.
    resolved: Vec<Option<Arc<Resolved>>>,
    /// For each name, the indices of its versions, one a folder. The last is in force.
    versions: IndexMap<Name, Vec<usize>, RandomState>,
    /// The kind's defaults, or its one table if it has no names.
    pub shared: Option<Arc<Resolved>>,
}

impl Shelf {
    /// Lays checked tables on top, and works out again only what they change. The other kinds hold
    /// `other_values`.
    pub fn add(
        &mut self,
        tables: Gathered,
        other_values: usize,
        files: &[Arc<File>],
        findings: &mut Vec<Finding>,
    ) {
        let has_new_defaults = !tables.shared.is_empty();
        for table in tables.shared {
            let node = match self.shared.take() {
                Some(base) => merge_shared(base.node.clone(), &table.node, files, findings),
                None => table.node.clone(),
            };
            self.shared = Some(Resolved::new(&table, node, 0));
        }
        for definition in tables.named {
            self.versions.entry(definition.name.clone()).or_default().push(self.named.len());
            self.named.push(Arc::new(definition));
        }

        let states = self.named.iter().map(|_| State::Waiting).collect();
        let (chain, values) = (Vec::new(), other_values);
        let mut resolver =
            Resolver { files, shelf: self, has_new_defaults, states, chain, values, findings };
        (0..self.named.len()).for_each(|index| resolver.resolve(index));
        let done =
            |state| if let State::Done { resolved, .. } = state { Some(resolved) } else { None };
        self.resolved = resolver.states.into_iter().map(done).collect();
    }

    /// The definitions in force, in the order in which their names first came.
    pub fn in_force(&self) -> impl Iterator<Item = &Arc<Resolved>> {
        let named = self.versions.values().filter_map(|all| self.resolved[*all.last()?].as_ref());
        self.shared.iter().filter(|shared| !shared.kind.named).chain(named)
    }

    /// The index of the last file that defines `name`.
    pub fn file_of(&self, name: &Name) -> Option<usize> {
        Some(self.named[*self.versions.get(name)?.last()?].node.key.file)
    }

    /// How many values its definitions hold, inherited ones included.
    pub fn values(&self) -> usize {
        self.resolved.iter().flatten().map(|it| it.size).sum()
    }
}

/// A later folder may set a key again, but two files of one folder may not.
fn merge_shared(
    mut base: Node,
    over: &Node,
    files: &[Arc<File>],
    findings: &mut Vec<Finding>,
) -> Node {
    base.merge(over, &mut |old, new| {
        if files[old.key.file].folder == files[new.key.file].folder && findings.len() < MOST_ERRORS
        {
            let at = locate(files, old.key);
            let fault = Fault::new(format!("this key is also set at {}:{}", at.file, at.line));
            findings.push((new.key, fault.fix("remove one of them")));
        }
    });
    base
}

enum State {
    Waiting,
    Failed,
    Done { resolved: Arc<Resolved>, is_new: bool },
}

/// What a definition starts from: its parent, or its kind's defaults.
struct Base {
    keys: Option<Arc<Resolved>>,
    /// The length of the chain of `extends` that it makes.
    depth: usize,
    /// Whether the new tables have changed it.
    is_new: bool,
}

struct Resolver<'a> {
    files: &'a [Arc<File>],
    /// Its `resolved` are still those from before the new tables.
    shelf: &'a Shelf,
    has_new_defaults: bool,
    states: Vec<State>,
    /// The definitions that wait for the one being resolved.
    chain: Vec<usize>,
    values: usize,
    findings: &'a mut Vec<Finding>,
}

impl Resolver<'_> {
    fn resolve(&mut self, index: usize) {
        if !matches!(self.states[index], State::Waiting) {
            return;
        }
        self.states[index] = State::Failed;
        if self.values > MOST_VALUES || self.findings.len() >= MOST_ERRORS {
            return;
        }
        self.chain.push(index);
        let base = self.base(index);
        self.chain.pop();
        let Some(base) = base else { return };

        let before = self.shelf.resolved.get(index).cloned().flatten().filter(|_| !base.is_new);
        let is_new = before.is_none();
        let resolved = before.unwrap_or_else(|| self.inherit(index, base));
        self.values += resolved.size;
        if self.values > MOST_VALUES {
            let fault = Fault::new(format!(
                "with all that they inherit, the packs hold over {MOST_VALUES} values"
            ));
            self.findings.push((resolved.node.key, fault.fix("load fewer packs at once")));
        }
        self.states[index] = State::Done { resolved, is_new };
    }

    fn inherit(&mut self, index: usize, base: Base) -> Arc<Resolved> {
        let definition = &self.shelf.named[index];
        let empty =
            || Node::new(Value::Table(Arc::default()), definition.node.key, definition.node.place);
        let mut node = base.keys.map_or_else(empty, |keys| keys.node.clone());
        if let Some(paths) = definition.without.as_ref().and_then(Node::items) {
            let faults = paths
                .iter()
                .filter_map(|path| Some((path.place, remove(&mut node, path.text()?).err()?)));
            self.findings.extend(faults.take(MOST_ERRORS));
        }
        node.merge(&definition.node, &mut |_, _| {});
        Resolved::new(definition, node, base.depth)
    }

    fn base(&mut self, index: usize) -> Option<Base> {
        let shelf = self.shelf;
        let Some(extends) = &shelf.named[index].extends else {
            return Some(Base {
                keys: shelf.shared.clone(),
                depth: 0,
                is_new: self.has_new_defaults,
            });
        };
        let parent = self.parent(index, extends.text()?);
        let too_deep = || {
            Fault::new(format!("a chain of `extends` is over {DEEPEST} long"))
                .fix("extend a definition nearer its start")
        };
        let fault = if let Some(start) = self.chain.iter().position(|&waiting| waiting == parent) {
            let circle: Vec<&str> = self.chain[start..]
                .iter()
                .chain([&parent])
                .map(|&i| &*shelf.named[i].name)
                .collect();
            Fault::new(format!("`extends` goes in a circle: {}", circle.join(" -> ")))
                .fix("let one of these extend another, or none")
        } else if self.chain.len() > DEEPEST {
            too_deep()
        } else {
            self.resolve(parent);
            match &self.states[parent] {
                State::Done { resolved, is_new } if resolved.depth < DEEPEST => {
                    let (keys, depth) = (Some(resolved.clone()), resolved.depth + 1);
                    return Some(Base { keys, depth, is_new: *is_new });
                }
                State::Done { .. } => too_deep(),
                _ => return None,
            }
        };
        self.findings.push((extends.place, fault));
        None
    }

    /// The version of `name` that the definition at `index` extends. That is the one in force, except that a
    /// definition's own name means the version that it replaces, and that built-in ones keep to each other.
    fn parent(&self, index: usize, name: &str) -> usize {
        let child = &self.shelf.named[index];
        let versions = &self.shelf.versions[&Name::new(name)];
        if child.name == name {
            versions.iter().copied().rfind(|&version| version < index).unwrap_or(index)
        } else if self.files[child.node.key.file].folder == 0 {
            versions[0]
        } else {
            versions[versions.len() - 1]
        }
    }
}

/// Takes a dotted `path` out of a tree.
fn remove(node: &mut Node, path: &str) -> Result<(), Fault> {
    let (typed, rest) =
        path.split_once('.').map_or((path, None), |(first, rest)| (first, Some(rest)));
    let Some(entries) = node.table_mut() else {
        return Err(Fault::unknown("inherited key", typed, []));
    };
    let Some(index) = entries.keys().position(|key| field_spelling(key) == field_spelling(typed))
    else {
        return Err(Fault::unknown("inherited key", typed, entries.keys().map(|key| &**key)));
    };
    match rest {
        Some(rest) => remove(&mut entries[index], rest),
        None => {
            entries.shift_remove_index(index);
            Ok(())
        }
    }
}
