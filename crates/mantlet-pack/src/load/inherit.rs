//! `extends`, `without`, and the tables that files add to key by key.

use indexmap::IndexMap;
use mantlet::Name;

use super::{
    File,
    gather::{Definition, Gathered},
    locate,
};
use crate::{
    Fault,
    error::MOST_ERRORS,
    tree::{Finding, Node, Value, field_spelling},
};

/// The longest chain of `extends`.
const DEEPEST: usize = 64;
/// The most values in all definitions together, inherited ones included.
const MOST_VALUES: usize = 2_000_000;

/// The definitions in force, each with all that it inherits. Those that cannot have it are left out.
pub(super) fn resolve(
    gathered: Gathered,
    files: &[File],
    findings: &mut Vec<Finding>,
) -> Vec<Definition> {
    let Gathered { named, versions, shared } = gathered;
    let shared = merge_shared(shared, files, findings);
    let states = named.iter().map(|_| State::Waiting).collect();
    let mut resolver = Resolver {
        files,
        named: &named,
        versions: &versions,
        shared: &shared,
        states,
        chain: Vec::new(),
        values: 0,
        findings,
    };
    (0..named.len()).for_each(|index| resolver.resolve(index));

    let mut resolved: Vec<Option<Definition>> = (resolver.states.into_iter().zip(named))
        .map(|(state, definition)| match state {
            State::Done { node, .. } => Some(Definition { node, ..definition }),
            _ => None,
        })
        .collect();
    let in_force = versions.values().filter_map(|indices| resolved[*indices.last()?].take());
    shared.into_values().filter(|shared| !shared.kind.named).chain(in_force).collect()
}

/// One table for each kind. A later folder may set a key again, but two files of one folder may not.
fn merge_shared(
    shared: Vec<Definition>,
    files: &[File],
    findings: &mut Vec<Finding>,
) -> IndexMap<&'static str, Definition> {
    let mut merged: IndexMap<_, Definition> = IndexMap::new();
    for definition in shared {
        let Some(base) = merged.get_mut(definition.kind.key) else {
            merged.insert(definition.kind.key, definition);
            continue;
        };
        base.node.merge(definition.node, &mut |old, new| {
            if files[old.key.file].folder == files[new.key.file].folder
                && findings.len() < MOST_ERRORS
            {
                let at = locate(files, old.key);
                let fault = Fault::new(format!("this key is also set at {}:{}", at.file, at.line));
                findings.push((new.key, fault.fix("remove one of them")));
            }
        });
    }
    merged
}

enum State {
    Waiting,
    Failed,
    Done { node: Node, depth: usize },
}

struct Resolver<'a> {
    files: &'a [File],
    named: &'a [Definition],
    versions: &'a IndexMap<(&'static str, Name), Vec<usize>>,
    shared: &'a IndexMap<&'static str, Definition>,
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
        let inherited = self.inherited(index);
        self.chain.pop();
        let Some((mut node, depth)) = inherited else { return };

        let definition = &self.named[index];
        if let Some(Value::List(paths)) = definition.without.as_ref().map(|without| &without.value)
        {
            let faults = paths
                .iter()
                .filter_map(|path| Some((path.place, remove(&mut node, path.text()?).err()?)));
            self.findings.extend(faults.take(MOST_ERRORS));
        }
        node.merge(definition.node.clone(), &mut |_, _| {});
        self.values += node.size();
        if self.values > MOST_VALUES {
            let fault = Fault::new(format!(
                "with all that they inherit, the packs hold over {MOST_VALUES} values"
            ));
            self.findings.push((node.key, fault.fix("load fewer packs at once")));
        }
        self.states[index] = State::Done { node, depth };
    }

    /// The tree from which a definition starts, and the length of its chain of `extends`.
    fn inherited(&mut self, index: usize) -> Option<(Node, usize)> {
        let definition = &self.named[index];
        let Some(extends) = &definition.extends else {
            let empty = || {
                Node::new(Value::Table(IndexMap::new()), definition.node.key, definition.node.place)
            };
            return Some((
                self.shared
                    .get(definition.kind.key)
                    .map_or_else(empty, |defaults| defaults.node.clone()),
                0,
            ));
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
                .map(|&i| &*self.named[i].name)
                .collect();
            Fault::new(format!("`extends` goes in a circle: {}", circle.join(" -> ")))
                .fix("let one of these extend another, or none")
        } else if self.chain.len() > DEEPEST {
            too_deep()
        } else {
            self.resolve(parent);
            match &self.states[parent] {
                State::Done { node, depth } if *depth < DEEPEST => {
                    return Some((node.clone(), depth + 1));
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
        let child = &self.named[index];
        let versions = &self.versions[&(child.kind.key, Name::new(name))];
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
    let Value::Table(entries) = &mut node.value else {
        return Err(Fault::unknown("inherited key", typed, []));
    };
    let Some(index) = entries.keys().position(|key| field_spelling(key) == field_spelling(typed))
    else {
        return Err(Fault::unknown("inherited key", typed, entries.keys().map(String::as_str)));
    };
    match rest {
        Some(rest) => remove(&mut entries[index], rest),
        None => {
            entries.shift_remove_index(index);
            Ok(())
        }
    }
}
