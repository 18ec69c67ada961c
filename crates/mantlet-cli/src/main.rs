//! The `mantlet` command. It only translates: arguments to a question of `mantlet-lab`, and its report to text or JSON.

mod console;
mod progress;
mod serve;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser};
use mantlet_lab::ask::Question;

use crate::console::Console;

/// Combat physics for games: what swords, arrows and shells do to armor, and that to the unit.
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
    /// Print the script with which a shell completes these commands
    #[command(after_help = "Example:\n  source <(mantlet completions bash)")]
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
}

/// Reading the packs is mostly small allocations, and most of a small question's time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let Cli { console, command } = Cli::parse();
    let done = match command {
        Command::Ask(question) => console.ask(*question),
        Command::Serve(args) => args.run(console),
        Command::Completions { shell } => {
            // Written straight out, a closed pipe would make it panic.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "mantlet", &mut script);
            io::stdout().write_all(&script).map_err(console::Stop::Output)
        }
    };
    done.map_or_else(console::Stop::report, |()| ExitCode::SUCCESS)
}
