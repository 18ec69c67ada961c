//! The `mantlet` command. It only translates: arguments to a question of `mantlet-lab`, and its report to text or JSON.

mod arms;
mod commands;
mod console;
mod lab;
mod picture;
mod table;
mod target;

use std::process::ExitCode;

use clap::Parser;

use crate::{commands::Command, console::Console};

/// Combat physics for games: what a shell does to armor, and what that does to the tank.
#[derive(Parser)]
#[command(
    name = "mantlet",
    bin_name = "mantlet",
    version,
    after_help = "Example:\n  mantlet fight tank-duel"
)]
struct Cli {
    #[command(flatten)]
    console: Console,
    #[command(subcommand)]
    command: Command,
}

/// Reading the packs is mostly small allocations, and most of a small question's time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let Cli { console, command } = Cli::parse();
    command.run(&console).map_or_else(console::Stop::report, |()| ExitCode::SUCCESS)
}
