use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use mantlet::character::Character;
use mantlet_pack::Fault;
use mantlet_store::{CharacterFile, Existing};

use super::{Answer, Asking};
use crate::{
    Error,
    ask::args::table::{self, LibraryPath},
    character::{Changes, Check, Conduct, Edit, New, Profile, Rules, Train},
};

/// Make, show, test and train a character
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mantlet character new Ada --seed 7\n  mantlet character check ada persuasion"
)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    library: LibraryPath,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Write a new character's file, bought with points or filled in by chance
    #[command(
        after_help = "Example:\n  mantlet character new Ada --set strength=2,sword=3 --seed 7"
    )]
    New {
        /// As people read it
        name: String,
        #[command(flatten)]
        choices: Choices,
        /// Spend the remaining points by chance; the same seed gives the same character
        #[arg(long)]
        seed: Option<u64>,
        /// Start from a copy of this character
        #[arg(long, value_name = "WHO")]
        from: Option<String>,
        /// A talent or special trait of theirs to leave out
        #[arg(long, value_name = "NAME", requires = "from")]
        drop: Vec<String>,
        /// Lift the points and limits, for a veteran or a monster
        #[arg(long)]
        free: bool,
        /// The file to write, in place of NAME.toml
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Only show the sheet and the points left
        #[arg(long)]
        dry_run: bool,
    },
    /// Change a character's file, and keep its comments
    #[command(after_help = "Example:\n  mantlet character edit ada --trait witchs-voice")]
    Edit {
        /// A file, or a character's name
        who: String,
        #[command(flatten)]
        edits: Edits,
        /// Refuse unless the file is still as it was when a report gave this revision
        #[arg(long, value_name = "HASH")]
        revision: Option<String>,
        /// Only show what would come of it
        #[arg(long)]
        dry_run: bool,
    },
    /// Show the sheet, with where each value comes from
    #[command(after_help = "Example:\n  mantlet character show ysolde --html ysolde.html")]
    Show {
        /// A file, or a character's name
        who: String,
        /// Also write it as one printable page, to a file that ends with .html
        #[arg(long, short = 'o', value_name = "FILE")]
        html: Option<PathBuf>,
    },
    /// Roll a check, with its terms and its exact chance
    ///
    /// The options of `edit` count for this one check, and are not saved.
    #[command(allow_negative_numbers = true)]
    #[command(after_help = "Example:\n  mantlet character check ysolde persuasion --difficulty 8")]
    Check {
        /// A file, or a character's name
        who: String,
        /// An attribute, a skill, a check such as lift, or terms such as "timing + intuition"
        #[arg(required = true)]
        check: Vec<String>,
        /// What the total must reach, in place of the rulebook's 6
        #[arg(long, short, conflicts_with = "against")]
        difficulty: Option<i32>,
        /// What the situation adds or takes
        #[arg(long, short, default_value_t = 0)]
        modifier: i32,
        /// An opponent; the higher total wins
        #[arg(long, value_name = "WHO")]
        against: Option<String>,
        /// The opponent's check, if not the same
        #[arg(long, value_name = "CHECK", requires = "against")]
        with: Option<String>,
        /// The face of your own die
        #[arg(long, value_name = "FACE")]
        roll: Option<i32>,
        /// The same seed gives the same roll; without it, it is new each time
        #[arg(long)]
        seed: Option<u64>,
        /// WHO has no file yet, and is average but for the options below
        #[arg(long)]
        new: bool,
        #[command(flatten)]
        edits: Edits,
    },
    /// Train a skill and save the progress, or see how long each level would take
    #[command(allow_negative_numbers = true)]
    #[command(after_help = "Example:\n  mantlet character train ada sword --for 100h")]
    Train {
        /// A file, or a character's name
        who: String,
        /// The skill
        skill: String,
        /// Train for this long, such as 40h
        #[arg(long = "for", value_name = "TIME")]
        time: Option<String>,
        /// Train until this level or rank, such as 7 or master
        #[arg(long, value_name = "LEVEL")]
        until: Option<String>,
        /// By imitation, experiment, study or instinct, in place of the fastest
        #[arg(long, value_name = "METHOD")]
        by: Option<String>,
        /// Only say what would come of it
        #[arg(long)]
        dry_run: bool,
    },
    /// Show which orders a character follows, and whose side they take
    #[command(after_help = "Example:\n  mantlet character morals ysolde")]
    Morals {
        /// A file, or a character's name
        who: String,
    },
    /// List the attributes, abilities, skills, checks and talents
    #[command(after_help = "Example:\n  mantlet character rules")]
    Rules,
}

#[derive(clap::Args)]
struct Choices {
    /// Attributes and skills, such as strength=2,sword=3; a key with a dot overrides a pack value
    #[arg(long, value_name = "NAME=LEVEL", value_parser = levels)]
    set: Vec<String>,
    /// A talent to add
    #[arg(long, value_name = "NAME")]
    talent: Vec<String>,
    /// A special trait to add, from the library or a pack
    #[arg(long = "trait", value_name = "NAME")]
    special: Vec<String>,
    /// Such as autonomous/judgmental, allonomous/neutral, true-neutral, variable or amoral
    #[arg(long)]
    morals: Option<String>,
    /// Who they are, in a line or two
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
}

#[derive(clap::Args)]
struct Edits {
    #[command(flatten)]
    choices: Choices,
    /// A new name
    #[arg(long)]
    name: Option<String>,
    /// A talent or special trait to remove
    #[arg(long, value_name = "NAME")]
    drop: Vec<String>,
}

/// Here `--set` also takes what it does on every command.
fn is_pack_value(typed: &str) -> bool {
    typed.split('=').next().is_some_and(|key| key.contains('.'))
}

fn levels(typed: &str) -> Result<String, &'static str> {
    let mut levels = typed.split(',').filter(|_| !is_pack_value(typed));
    levels.try_for_each(|typed| level(typed).map(drop)).map(|()| typed.into())
}

fn level(typed: &str) -> Result<(String, i32), &'static str> {
    let read = typed.split_once('=').and_then(|(name, level)| {
        Some((name.trim().into(), level.trim().replace('−', "-").parse().ok()?))
    });
    read.ok_or("write a name, = and a whole number, such as strength=2")
}

impl Choices {
    fn changes(self, name: Option<String>, drop: Vec<String>) -> Changes {
        let Self { set, talent, special, morals, description } = self;
        let levels = set.iter().filter(|it| !is_pack_value(it)).flat_map(|it| it.split(','));
        let set = levels.flat_map(level).collect();
        Changes { name, description, morals, set, talents: talent, traits: special, drop }
    }
}

impl Edits {
    fn changes(self) -> Changes {
        self.choices.changes(self.name, self.drop)
    }
}

impl Args {
    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        let mut set = at.set.clone();
        if matches!(self.action, Action::New { .. } | Action::Edit { .. } | Action::Check { .. }) {
            set.retain(|typed| is_pack_value(typed));
        }
        let pack = &*Asking { set, ..*at }.pack()?;
        let (open, library) =
            (|who: &str| at.desk.character(pack, who), || self.library.open(at.desk));
        Ok(match self.action {
            Action::New { name, choices, seed, from, drop, free, output, dry_run } => {
                let from = from.as_deref().map(open).transpose()?;
                let new = New {
                    file: output.unwrap_or_else(|| at.desk.character_path(name.trim())),
                    changes: choices.changes(Some(name), drop),
                    from: from.map(|model| model.sheet().character().clone()),
                    seed,
                    free,
                    dry_run,
                };
                let changed = new.answer(pack, &library()?)?;
                let is_allowed = changed.objection.is_none();
                Answer::of(changed).expecting(is_allowed)
            }
            Action::Edit { who, edits, revision, dry_run } => {
                let edit = Edit { changes: edits.changes(), revision, dry_run };
                let mut file =
                    if dry_run { open(&who) } else { at.desk.character_to_change(pack, &who) }?;
                Answer::of(edit.answer(&mut file, pack, &library()?)?)
            }
            Action::Show { who, html } => {
                let profile = Arc::new(Profile::of(open(&who)?.sheet()));
                html.map(|path| write_page(&profile, &path)).transpose()?;
                Answer::shared(&profile).with_html(move || Ok(profile.html()))
            }
            Action::Check {
                who,
                check,
                difficulty,
                modifier,
                against,
                with,
                roll,
                seed,
                new,
                edits,
            } => {
                let file = (!new).then(|| open(&who)).transpose()?;
                let average = Character { name: who, ..Character::default() };
                let base = file.as_ref().map_or(&average, |file| file.sheet().character());
                let own_pack = file.as_ref().and_then(CharacterFile::pack).unwrap_or(pack);
                let sheet = edits.changes().sheet(base, own_pack, &library()?)?;
                let check = Check {
                    check: check.join(" "),
                    difficulty,
                    modifier,
                    opposing_check: with,
                    seed: table::seed(seed),
                    die: roll,
                };
                let opponent = against.as_deref().map(open).transpose()?;
                let opponent = opponent.as_ref().map(|file| &**file.sheet());
                Answer::of(check.answer(&sheet, opponent)?)
            }
            Action::Train { who, skill, time, until, by, dry_run } => {
                let train = Train { skill, method: by, time, until };
                Answer::of(if dry_run {
                    train.forecast(open(&who)?.sheet())?
                } else {
                    train.answer(&mut at.desk.character_to_change(pack, &who)?, pack)?
                })
            }
            Action::Morals { who } => Answer::of(Conduct::of(open(&who)?.sheet().morals())),
            Action::Rules => Answer::of(Rules::of(&*pack.rulebook()?)),
        })
    }
}

fn write_page(profile: &Profile, path: &Path) -> Result<(), Fault> {
    // A slip must not put the page in place of the character's own file.
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    if ending != "html" && ending != "htm" {
        let fault = Fault::new(format!("`{}` does not name a web page", path.display()));
        return Err(fault.fix("end the name with .html"));
    }
    mantlet_store::write_atomically(path, profile.html().as_bytes(), Existing::Replace)
}
