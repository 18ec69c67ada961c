use std::path::PathBuf;

use super::{Answer, Asking};
use crate::{
    Error,
    ask::args::table::LibraryPath,
    traits::{Catalog, NewTrait},
};

/// Browse special traits, and keep your own in a library
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet trait show witchs-voice")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    library: LibraryPath,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the traits of the library, the packs and Mantlet itself
    #[command(after_help = "Example:\n  mantlet trait list")]
    List,
    /// List those that hold all these words
    #[command(after_help = "Example:\n  mantlet trait search witch")]
    Search {
        /// In the name, category, description or effects
        #[arg(required = true)]
        words: Vec<String>,
    },
    /// Show one, with what each effect is worth
    #[command(after_help = "Example:\n  mantlet trait show witchs-voice")]
    Show {
        /// Its id or name
        name: String,
    },
    /// Write one into the library, or see what its effects sum to
    #[command(
        after_help = "Example:\n  mantlet trait new Ox-born --category Heritage --effect strength=2 --effect memory=-2"
    )]
    New {
        /// As people read it
        name: String,
        /// Such as Heritage
        #[arg(long, value_name = "TEXT")]
        category: String,
        /// Its story
        #[arg(long, value_name = "TEXT")]
        description: Option<String>,
        /// Such as strength=2, move-speed=-10% or memory=+instinct; may be given several times
        #[arg(long = "effect", value_name = "TARGET=AMOUNT")]
        effects: Vec<String>,
        /// Let it take the place of another of its name
        #[arg(long)]
        replace: bool,
        /// Refuse unless that other is still as it was when a report gave this revision
        #[arg(long, value_name = "HASH", requires = "replace")]
        revision: Option<String>,
        /// Only show the sum, and what would mend it
        #[arg(long)]
        dry_run: bool,
    },
    /// Add the traits of a TOML file to the library: all, or none if one is refused
    #[command(after_help = "Example:\n  mantlet trait add my-traits.toml")]
    Add {
        /// A file with [trait.NAME] tables
        file: PathBuf,
        /// Let a trait take the place of another of its name
        #[arg(long)]
        replace: bool,
    },
    /// Write traits to a TOML file, to share them
    #[command(after_help = "Example:\n  mantlet trait export for-a-friend.toml")]
    Export {
        /// The file to write
        #[arg(value_name = "FILE")]
        output: PathBuf,
        /// Only these, which may be built in; without any, the whole library
        names: Vec<String>,
        /// Overwrite a file that holds something else
        #[arg(long)]
        replace: bool,
    },
    /// Remove one from the library; characters keep their copy
    #[command(after_help = "Example:\n  mantlet trait remove ox-born")]
    Remove {
        /// Its id or name
        name: String,
    },
}

impl Args {
    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        let (pack, library) = (&*at.pack()?, &self.library.open(at.desk)?);
        Ok(Answer::of(match self.action {
            Action::List => Catalog::of(pack, library)?,
            Action::Search { words } => Catalog::of(pack, library)?.search(&words),
            Action::Show { name } => Catalog::of(pack, library)?.show(pack, &name)?,
            Action::New { name, category, description, effects, replace, revision, dry_run } => {
                let description = description.unwrap_or_default();
                let new =
                    NewTrait { name, category, description, effects, replace, revision, dry_run };
                let written = new.answer(pack, library)?;
                let is_allowed = written.objection.is_none();
                return Ok(Answer::of(written).expecting(is_allowed));
            }
            Action::Add { file, replace } => Catalog::add(pack, library, &file, replace)?,
            Action::Export { output, names, replace } => {
                Catalog::export(pack, library, &names, &output, replace)?
            }
            Action::Remove { name } => Catalog::remove(pack, library, &name)?,
        }))
    }
}
