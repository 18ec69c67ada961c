//! Sorts the files' top-level tables into definitions, and checks each as it was written.

use std::{collections::HashMap, sync::Arc};

use mantlet::Name;

use super::file::{File, locate};
use crate::{
    FORMAT, Fault,
    error::MOST_ERRORS,
    kind::Kind,
    tables::{KINDS, index_of, kind_called, kind_with_defaults},
    tree::{Checker, Finding, Map, Names, Node, Place, Value, check_name, field_spelling},
};

/// One table as it was written.
#[derive(Clone)]
pub(super) struct Definition {
    pub kind: &'static Kind,
    pub name: Name,
    pub node: Node,
    pub description: Option<String>,
    pub extends: Option<Node>,
    pub without: Option<Node>,
}

impl Definition {
    pub fn new(kind: &'static Kind, name: Name, node: Node) -> Self {
        Self { kind, name, node, description: None, extends: None, without: None }
    }
}

/// What some files say.
#[derive(Clone, Default)]
pub(super) struct Gathered {
    /// In the order read.
    pub named: Vec<Definition>,
    /// The tables that files add to key by key: `[rules]`, and each `[defaults.KIND]`.
    pub shared: Vec<Definition>,
    /// Those whose name their folder has used before. They are only checked.
    repeated: Vec<Definition>,
}

pub(super) fn gather(
    files: &[Arc<File>],
    roots: Vec<Node>,
    findings: &mut Vec<Finding>,
) -> Gathered {
    let mut gatherer =
        Gatherer { files, findings, gathered: Gathered::default(), latest: HashMap::new() };
    roots.into_iter().for_each(|root| gatherer.file(root));
    gatherer.gathered
}

struct Gatherer<'a> {
    files: &'a [Arc<File>],
    findings: &'a mut Vec<Finding>,
    gathered: Gathered,
    /// As what kind and where each name of a family was last defined.
    latest: HashMap<(&'static str, Name), (&'static str, Place)>,
}

impl Gatherer<'_> {
    fn file(&mut self, root: Node) {
        let start = root.place;
        let Value::Table(tables) = root.value else { return };
        let add_format = format!("make the first line `format = {FORMAT}`");
        match tables
            .iter()
            .find(|(key, _)| field_spelling(key) == "format")
            .map(|(_, node)| (node.place, &node.value))
        {
            Some((_, Value::Number(format))) if format.as_f64() == Some(FORMAT.into()) => {}
            Some((place, Value::Number(format))) if format.as_u64() > Some(FORMAT.into()) => {
                let problem = format!(
                    "this pack has format {format}, and this Mantlet reads only format {FORMAT}"
                );
                return self.findings.push((place, Fault::new(problem).fix("upgrade Mantlet")));
            }
            Some((place, _)) => {
                self.findings.push((place, Fault::new("unknown pack format").fix(add_format)))
            }
            None => self
                .findings
                .push((start, Fault::new("this file does not state its `format`").fix(add_format))),
        }

        for (typed, node) in Arc::unwrap_or_clone(tables) {
            match &*field_spelling(&typed) {
                "format" => {}
                "defaults" => self.defaults(node),
                key => match kind_called(key) {
                    Some(kind) if kind.named => self.definitions(kind, node),
                    Some(kind) => {
                        self.gathered.shared.push(Definition::new(kind, kind.key.into(), node))
                    }
                    None => {
                        let known = KINDS.iter().map(|kind| kind.key).chain(["defaults", "format"]);
                        self.findings
                            .push((node.key, Fault::unknown("kind of definition", &typed, known)));
                    }
                },
            }
        }
    }

    fn defaults(&mut self, node: Node) {
        for (typed, node) in self.tables_in(node, "defaults.KIND") {
            match kind_with_defaults(&typed) {
                Ok(kind) => self.gathered.shared.push(Definition::new(kind, kind.key.into(), node)),
                Err(fault) => self.findings.push((node.key, fault)),
            }
        }
    }

    fn definitions(&mut self, kind: &'static Kind, node: Node) {
        for (typed, node) in self.tables_in(node, &format!("{}.NAME", kind.key)) {
            let name = Name::new(&typed);
            if let Err(fault) = check_name(&name) {
                self.findings.push((node.key, fault));
                continue;
            }
            let earlier = self.latest.get(&(kind.family, name.clone())).copied();
            match earlier.filter(|(_, earlier)| {
                self.files[earlier.file].folder == self.files[node.key.file].folder
            }) {
                Some((key, earlier)) if self.findings.len() < MOST_ERRORS => {
                    let at = locate(self.files, earlier);
                    let fault = Fault::new(format!(
                        "{key} `{name}` is also defined at {}:{}",
                        at.file, at.line
                    ));
                    self.findings.push((node.key, fault.fix("rename or remove one of them")));
                    self.gathered.repeated.push(Definition::new(kind, name, node));
                }
                _ => {
                    self.latest.insert((kind.family, name.clone()), (kind.key, node.key));
                    self.gathered.named.push(Definition::new(kind, name, node));
                }
            }
        }
    }

    /// The tables in `node`, which must hold nothing else.
    fn tables_in(&mut self, node: Node, header: &str) -> Map {
        match node.value {
            Value::Table(entries) if entries.values().all(|inner| inner.table().is_some()) => {
                Arc::unwrap_or_clone(entries)
            }
            _ => {
                let fault = Fault::new("a name is missing here");
                self.findings
                    .push((node.key, fault.fix(format!("put the keys under `[{header}]`"))));
                Map::default()
            }
        }
    }
}

impl Gathered {
    /// Checks every table against its schema, and lifts out the keys that are about the definition itself.
    pub fn check(&mut self, names: &Names, findings: &mut Vec<Finding>) {
        let mut checker = Checker::new(names, findings);
        for Definition { kind, name, node, description, extends, without } in
            self.named.iter_mut().chain(&mut self.repeated).chain(&mut self.shared)
        {
            checker.check(name, node, kind.form());
            *description = node.take("description").and_then(|node| node.text().map(String::from));
            (*extends, *without) = (node.take("extends"), node.take("without"));
        }
        for node in
            self.shared.iter().flat_map(|shared| shared.extends.iter().chain(&shared.without))
        {
            findings.push((
                node.key,
                Fault::new("defaults inherit nothing").fix("move this key to a named definition"),
            ));
        }
    }

    /// Adds the names that it defines to those of their kind and of their family.
    pub fn add_names(&self, names: &mut Names) {
        for kind in &KINDS {
            for group in [kind.key, kind.family] {
                let of_kind = self.named.iter().filter(|it| it.kind.key == kind.key);
                names.entry(group).or_default().extend(of_kind.map(|it| it.name.clone()));
            }
        }
    }

    /// What it says of each of [`KINDS`].
    pub fn by_kind(self) -> Vec<Self> {
        let mut kinds: Vec<Self> = KINDS.iter().map(|_| Self::default()).collect();
        self.named.into_iter().for_each(|it| kinds[index_of(it.kind)].named.push(it));
        self.shared.into_iter().for_each(|it| kinds[index_of(it.kind)].shared.push(it));
        kinds
    }

    pub fn is_empty(&self) -> bool {
        self.named.is_empty() && self.shared.is_empty()
    }
}
