//! One file for each question: its `Args`, whose doc comments are its help, and their `answer`.

mod balance;
mod character;
mod check;
mod export;
mod fight;
mod fly;
mod history;
mod import;
mod list;
mod loose;
mod map;
mod matrix;
mod model;
mod new;
mod odds;
mod replay;
mod roll;
mod schema;
mod shoot;
mod show;
mod sweep;
mod swing;
mod traits;
mod tune;
mod weakspots;
mod weights;

use std::path::PathBuf;

use mantlet_pack::Fault;

use super::{Answer, Desk, Ending, Split, args::series::Threads, desk::Asking};
use crate::{Error, balance::Job};

// What every question takes. A doc comment here would become the program's help.
#[expect(missing_docs)]
#[derive(clap::Args)]
pub struct Overrides {
    /// Override a pack value, such as heavy.gun.reload=8s; may be given several times
    #[arg(long, value_name = "KEY=VALUE", global = true)]
    pub set: Vec<String>,
}

/// A question, as a command line gives it.
#[expect(missing_docs, reason = "the docs of the `Args` are the help")]
#[derive(clap::Subcommand)]
pub enum Question {
    Fight(fight::Args),
    Replay(replay::Args),
    Shoot(shoot::Args),
    Map(map::Args),
    Weakspots(weakspots::Args),
    Fly(fly::Args),
    Balance(balance::Args),
    Matrix(matrix::Args),
    Sweep(sweep::Args),
    Weights(weights::Args),
    Tune(tune::Args),
    Export(export::Args),
    Import(import::Args),
    Character(character::Args),
    Trait(traits::Args),
    Roll(roll::Args),
    Odds(odds::Args),
    Swing(swing::Args),
    Loose(loose::Args),
    History(history::Args),
    Model(model::Args),
    List(list::Args),
    Show(show::Args),
    Check(check::Args),
    New(new::Args),
    Schema(schema::Args),
}

impl Question {
    /// Whether it plays many fights, and so is worth watching.
    pub fn is_long(&self) -> bool {
        self.threads().is_some()
    }

    /// A job for it, on as many threads as it asks for.
    pub fn job(&self) -> Result<Job, Fault> {
        Job::new(self.threads().and_then(|it| it.threads))
    }

    /// Answers it of the packs at these paths. Any file is within its reach.
    pub fn answer(
        self,
        packs: Vec<PathBuf>,
        overrides: Overrides,
        job: &Job,
    ) -> Result<Answer, Error> {
        self.answer_at(&Desk::new(packs), overrides, job)
    }

    fn threads(&self) -> Option<&Threads> {
        match self {
            Self::Balance(balance::Args { series, .. })
            | Self::Matrix(matrix::Args { series, .. })
            | Self::Sweep(sweep::Args { series, .. })
            | Self::Weights(weights::Args { series, .. })
            | Self::Tune(tune::Args { series, .. }) => Some(&series.threads),
            Self::Check(args) => Some(&args.threads),
            _ => None,
        }
    }

    pub(super) fn split_at(self, desk: &Desk, overrides: Overrides) -> Result<Split, Error> {
        let at = &Asking { desk, set: overrides.set, job: &self.job()? };
        match self {
            Self::Balance(args) if args.plays_all() => {
                Split::new(args.study(at), at.pack()?, args.series)
            }
            Self::Matrix(args) => Split::new(args.study(), at.pack()?, args.series),
            Self::Sweep(args) => Split::new(args.study(), at.pack()?, args.series),
            _ => Err(Fault::new("only a whole balance, matrix or sweep can be split").into()),
        }
    }

    pub(super) fn answer_at(
        self,
        desk: &Desk,
        overrides: Overrides,
        job: &Job,
    ) -> Result<Answer, Error> {
        let at = &Asking { desk, set: overrides.set, job };
        match self {
            Self::Fight(args) => args.answer(at),
            Self::Replay(args) => args.answer(at),
            Self::Shoot(args) => args.answer(at),
            Self::Map(args) => args.answer(at),
            Self::Weakspots(args) => args.answer(at),
            Self::Fly(args) => args.answer(at),
            Self::Balance(args) => args.answer(at),
            Self::Matrix(args) => args.answer(at),
            Self::Sweep(args) => args.answer(at),
            Self::Weights(args) => args.answer(at),
            Self::Tune(args) => args.answer(at),
            Self::Export(args) => args.answer(at),
            Self::Import(args) => args.answer(at),
            Self::Character(args) => args.answer(at),
            Self::Trait(args) => args.answer(at),
            Self::Roll(args) => args.answer(at),
            Self::Odds(args) => args.answer(at),
            Self::Swing(args) => args.answer(at),
            Self::Loose(args) => args.answer(at),
            Self::History(args) => args.answer(at),
            Self::Model(args) => args.answer(at),
            Self::List(args) => args.answer(at),
            Self::Show(args) => args.answer(at),
            Self::Check(args) => args.answer(at),
            Self::New(args) => args.answer(at),
            Self::Schema(args) => args.answer(at),
        }
    }
}
