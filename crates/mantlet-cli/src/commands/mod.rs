//! One file for each command: its `Args`, whose doc comment is its help, and their `run`.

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

use crate::console::{Console, Stop};

#[derive(clap::Subcommand)]
pub enum Command {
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

impl Command {
    pub fn run(self, console: &Console) -> Result<(), Stop> {
        match self {
            Self::Fight(args) => args.run(console),
            Self::Replay(args) => args.run(console),
            Self::Shoot(args) => args.run(console),
            Self::Map(args) => args.run(console),
            Self::Weakspots(args) => args.run(console),
            Self::Fly(args) => args.run(console),
            Self::Balance(args) => args.run(console),
            Self::Matrix(args) => args.run(console),
            Self::Sweep(args) => args.run(console),
            Self::Weights(args) => args.run(console),
            Self::Tune(args) => args.run(console),
            Self::Export(args) => args.run(console),
            Self::Import(args) => args.run(console),
            Self::Character(args) => args.run(console),
            Self::Trait(args) => args.run(console),
            Self::Roll(args) => args.run(console),
            Self::Odds(args) => args.run(console),
            Self::Swing(args) => args.run(console),
            Self::Loose(args) => args.run(console),
            Self::History(args) => args.run(console),
            Self::Model(args) => args.run(console),
            Self::List(args) => args.run(console),
            Self::Show(args) => args.run(console),
            Self::Check(args) => args.run(console),
            Self::New(args) => args.run(console),
            Self::Schema(args) => args.run(console),
        }
    }
}
