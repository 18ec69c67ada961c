//! The packs in force, kept in step with the disk.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use mantlet_lab::{Error, ask::Desk};
use mantlet_pack::{Diagnostic, Fault, Pack};
use tokio::sync::watch;

use crate::{Options, kept::lock};

/// The time between two looks at the disk. Looking also works on shared drives and on a folder
/// that is yet to be made, where the system's notices do not.
const GLANCE: Duration = Duration::from_millis(150);

pub struct Shelf {
    options: Options,
    /// Of the files as they were last read. It is held while they are.
    stamps: Mutex<Vec<u64>>,
    edition: watch::Sender<Edition>,
}

/// The packs at one time.
#[derive(Clone)]
pub struct Edition {
    /// Counts the changes on disk.
    pub version: u64,
    /// The last packs that were sound.
    pub desk: Desk,
    /// What is wrong with the files now.
    pub errors: Vec<Diagnostic>,
}

impl Shelf {
    pub fn new(options: Options) -> Self {
        let desk = desk(&options, Desk::default());
        let edition = watch::Sender::new(Edition { version: 0, desk, errors: Vec::new() });
        let shelf = Self { options, stamps: Mutex::default(), edition };
        shelf.refresh();
        shelf
    }

    pub fn edition(&self) -> Edition {
        self.edition.borrow().clone()
    }

    pub fn subscribe(&self) -> watch::Receiver<Edition> {
        self.edition.subscribe()
    }

    /// The pack that is saved to: a folder, or one file.
    pub fn pack_path(&self) -> &Path {
        &self.options.pack
    }

    /// The folder that may be read and written.
    pub fn folder(&self) -> &Path {
        folder(&self.options)
    }

    /// Makes that folder, before something is saved in it.
    pub fn make_folder(&self) -> Result<(), Fault> {
        std::fs::create_dir_all(self.folder()).map_err(|error| {
            let folder = self.folder().display();
            Fault::new(format!("cannot make the folder `{folder}`: {}", error.kind()))
        })
    }

    /// Follows the disk for ever.
    pub fn watch(&self) {
        loop {
            let start = Instant::now();
            let is_reloaded = self.refresh();
            // However large the folder, looking takes at most a fifth of a core.
            std::thread::sleep(if is_reloaded { GLANCE } else { GLANCE.max(4 * start.elapsed()) });
        }
    }

    /// Loads the packs anew if their files have changed, and tells whether they had.
    pub fn refresh(&self) -> bool {
        let Options { pack, beneath, .. } = &self.options;
        let mut read = lock(&self.stamps);
        let stamps: Vec<u64> =
            beneath.iter().chain([pack]).map(|it| mantlet_store::stamp(it)).collect();
        if stamps == *read {
            return false;
        }
        *read = stamps;
        let loaded = self.load();
        self.edition.send_modify(|edition| {
            edition.version += 1;
            match loaded {
                Ok(desk) => (edition.desk, edition.errors) = (desk, Vec::new()),
                Err(error) => edition.errors = error.errors,
            }
        });
        true
    }

    fn load(&self) -> Result<Desk, Error> {
        let Options { pack, beneath, settings, .. } = &self.options;
        let own = Some(pack).filter(|pack| mantlet_store::holds_pack(pack));
        let paths: Vec<PathBuf> = beneath.iter().chain(own).cloned().collect();
        let pack = mantlet_store::load_pack(&paths)?;
        let pack = if settings.is_empty() { pack } else { pack.set(settings)? };
        build_own(&pack)?;
        Ok(desk(&self.options, Desk::of(Arc::new(pack), paths)))
    }
}

fn folder(options: &Options) -> &Path {
    if options.pack.is_file() { mantlet_store::folder_of(&options.pack) } else { &options.pack }
}

fn desk(options: &Options, desk: Desk) -> Desk {
    desk.with_library(options.library.clone()).confined_to(folder(options).into())
}

/// Builds the user's definitions, as a missing model shows only then.
fn build_own(pack: &Pack) -> Result<(), Error> {
    let mut errors = Vec::new();
    for own in pack.list(None)?.iter().filter(|it| !it.built_in) {
        for error in pack.check_one(own.kind, &own.name).err().into_iter().flat_map(|it| it.errors)
        {
            if !errors.contains(&error) {
                errors.push(error);
            }
        }
    }
    if errors.is_empty() { Ok(()) } else { Err(Error { errors }) }
}
