use mantlet_lab::arms::History;

use crate::console::{Console, Stop};

/// Compare blows and arrows with published measurements of real ones
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self, console: &Console) -> Result<(), Stop> {
        console.print(&History::new(&console.pack()?)?)
    }
}
