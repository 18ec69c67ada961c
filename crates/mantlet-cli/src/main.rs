//! The `mantlet` command. It only translates: arguments to a question of `mantlet-lab`, and its report to text or JSON.

mod console;
mod progress;
mod serve;

use std::process::ExitCode;

use clap::Parser;
use mantlet_lab::ask::Question;

use crate::console::Console;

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

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Ask(Box<Question>),
    Serve(serve::Args),
}

/// Reading the packs is mostly small allocations, and most of a small question's time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let Cli { console, command } = Cli::parse();
    let done = match command {
        Command::Ask(question) => console.ask(*question),
        Command::Serve(args) => args.run(console),
    };
    done.map_or_else(console::Stop::report, |()| ExitCode::SUCCESS)
}
