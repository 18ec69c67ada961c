//! The user's library of special traits: one SQLite file.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use mantlet::{Name, character::Trait};
use mantlet_pack::Fault;
use rusqlite::{Connection, OpenFlags, Row, TransactionBehavior, types::Type};
use serde::Serialize;

/// Marks the file as ours: "MNTL".
const APPLICATION_ID: i32 = 0x4d4e_544c;
const SCHEMA_VERSION: i32 = 1;
const SCHEMA: &str = "CREATE TABLE trait (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    category TEXT NOT NULL,
    description TEXT NOT NULL,
    effects TEXT NOT NULL, -- JSON
    name_key TEXT NOT NULL UNIQUE -- the name in its one spelling
) STRICT";
const SELECT: &str = "SELECT id, name, category, description, effects FROM trait";
/// How long to wait for another process that is writing.
const PATIENCE: Duration = Duration::from_secs(30);

/// A library. Each change is one transaction, so any number of processes may share it. Only adding
/// creates the file.
#[derive(Clone, Debug)]
pub struct Library {
    path: PathBuf,
}

/// What adding a trait did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Added {
    /// It is new.
    Added,
    /// The very same was there.
    Unchanged,
    /// It took the place of another of its name.
    Replaced,
}

/// Why a transaction ended early.
enum Halt {
    Refused(Fault),
    Failed(rusqlite::Error),
}

impl From<rusqlite::Error> for Halt {
    fn from(error: rusqlite::Error) -> Self {
        Self::Failed(error)
    }
}

impl Library {
    /// The library at `path`, or else the one in the platform's data folder.
    pub fn at(path: Option<&Path>) -> Result<Self, Fault> {
        let usual = || {
            Some(
                directories::ProjectDirs::from("", "", "Mantlet")?.data_dir().join("traits.sqlite"),
            )
        };
        let homeless = || {
            Fault::new("there is no home folder to keep the trait library in")
                .fix("give --library PATH")
        };
        Ok(Self { path: path.map(PathBuf::from).or_else(usual).ok_or_else(homeless)? })
    }

    /// Its file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Every trait, by id.
    pub fn traits(&self) -> Result<Vec<Trait>, Fault> {
        self.if_there(TransactionBehavior::Deferred, |library| {
            Ok(library
                .prepare(&format!("{SELECT} ORDER BY id"))?
                .query_map([], read_trait)?
                .collect::<Result<_, _>>()?)
        })
    }

    /// Adds all of `traits` or none. One that differs from another of its id or name, here or among
    /// those that it would `hide`, is refused unless it is to `replace` it.
    pub fn add(
        &self,
        traits: &[Trait],
        hide: &[Trait],
        replace: bool,
    ) -> Result<Vec<Added>, Fault> {
        let mut ids_by_name = BTreeMap::new();
        for Trait { id, name, .. } in traits {
            if let Some(twin) = ids_by_name.insert(Name::new(name), id) {
                let fault = Fault::new(format!("`{twin}` and `{id}` are both called {name}"));
                return Err(fault.fix("rename one of them"));
            }
        }
        // If this fails, so does opening the file, which says why.
        self.path.parent().map(fs::create_dir_all);
        self.transact(OpenFlags::SQLITE_OPEN_CREATE, TransactionBehavior::Immediate, |library| {
            if !self.has_schema(library)? {
                library.execute_batch(SCHEMA)?;
                library.pragma_update(None, "application_id", APPLICATION_ID)?;
                library.pragma_update(None, "user_version", SCHEMA_VERSION)?;
            }
            traits.iter().map(|special| add_one(library, special, hide, replace)).collect()
        })
    }

    /// Removes the trait of this id, and tells whether it was there.
    pub fn remove(&self, id: &Name) -> Result<bool, Fault> {
        self.if_there(TransactionBehavior::Immediate, |library| {
            Ok(library.execute("DELETE FROM trait WHERE id = ?1", [id.as_str()])? > 0)
        })
    }

    /// Does `work`, unless nothing was ever added.
    fn if_there<T: Default>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Connection) -> Result<T, Halt>,
    ) -> Result<T, Fault> {
        if matches!(self.path.try_exists(), Ok(false)) {
            return Ok(T::default());
        }
        self.transact(OpenFlags::empty(), behavior, |library| {
            if self.has_schema(library)? { work(library) } else { Ok(T::default()) }
        })
    }

    fn transact<T>(
        &self,
        flags: OpenFlags,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Connection) -> Result<T, Halt>,
    ) -> Result<T, Fault> {
        let attempt = || {
            // SQLite gives `:memory:` and `file:…` meanings of their own, but not behind `./`.
            let path = Path::new(".").join(&self.path);
            let mut connection =
                Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_READ_WRITE)?;
            connection.busy_timeout(PATIENCE)?;
            let transaction = connection.transaction_with_behavior(behavior)?;
            let result = work(&transaction)?;
            transaction.commit()?;
            Ok(result)
        };
        attempt().map_err(|halt| match halt {
            Halt::Refused(fault) => fault,
            Halt::Failed(error) => Fault::new(format!(
                "cannot use the trait library `{}`: {error}",
                self.path.display()
            ))
            .fix("--library takes a file that `mantlet trait add` made, or a new one"),
        })
    }

    /// Whether it is a library, or still empty. Any other database is refused, and left as it is.
    fn has_schema(&self, library: &Connection) -> Result<bool, Halt> {
        let number = |query| library.query_row(query, [], |row| row.get::<_, i32>(0));
        let path = self.path.display();
        let fault = match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
            (APPLICATION_ID, SCHEMA_VERSION) => return Ok(true),
            (0, 0) if number("SELECT count(*) FROM sqlite_schema")? == 0 => return Ok(false),
            (APPLICATION_ID, version) => Fault::new(format!(
                "`{path}` has version {version}, and this Mantlet reads only {SCHEMA_VERSION}"
            ))
            .fix("upgrade Mantlet"),
            _ => Fault::new(format!("`{path}` is a database, but no trait library"))
                .fix("give --library another file"),
        };
        Err(Halt::Refused(fault))
    }
}

fn add_one(
    library: &Connection,
    special: &Trait,
    hide: &[Trait],
    replace: bool,
) -> Result<Added, Halt> {
    let Trait { id, name, category, description, effects } = special;
    let name_key = Name::new(name);
    let mut namesakes =
        library.prepare_cached(&format!("{SELECT} WHERE id = ?1 OR name_key = ?2"))?;
    let stored = namesakes
        .query_map([id.as_str(), &name_key], read_trait)?
        .collect::<Result<Vec<_>, _>>()?;
    let hidden = hide.iter().find(|other| other.id == *id || Name::new(&other.name) == name_key);
    let added = match stored.first().or(hidden) {
        None => Added::Added,
        Some(other) if other.is_same(special) => return Ok(Added::Unchanged),
        Some(_) if replace => Added::Replaced,
        Some(other) => {
            let fault = Fault::new(format!(
                "there is already another trait called {} (`{}`)",
                other.name, other.id
            ));
            return Err(Halt::Refused(
                fault.fix("nothing was added; rename yours, or add it with --replace"),
            ));
        }
    };
    let effects = serde_json::to_string(effects)
        .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?;
    let mut insert =
        library.prepare_cached("INSERT OR REPLACE INTO trait VALUES (?1, ?2, ?3, ?4, ?5, ?6)")?;
    insert.execute([id.as_str(), name, category, description, &effects, &name_key])?;
    Ok(added)
}

fn read_trait(row: &Row<'_>) -> rusqlite::Result<Trait> {
    let effects = serde_json::from_str(&row.get::<_, String>(4)?);
    Ok(Trait {
        id: row.get::<_, String>(0)?.into(),
        name: row.get(1)?,
        category: row.get(2)?,
        description: row.get(3)?,
        effects: effects.map_err(|error| {
            rusqlite::Error::FromSqlConversionFailure(4, Type::Text, error.into())
        })?,
    })
}
