use mantlet_lab::list::List;

use crate::console::{Console, Stop};

/// List the shells, tanks, scenarios and all else that the packs define
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet list shells")]
pub struct Args {
    /// Only this kind of definition, such as shell, tank or scenario
    kind: Option<String>,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<(), Stop> {
        console.print(&List { kind: self.kind }.answer(&console.pack()?)?)
    }
}
