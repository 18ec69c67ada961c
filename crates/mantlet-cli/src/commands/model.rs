use std::path::PathBuf;

use mantlet_lab::model::Inspect;

use crate::console::{Console, Stop};

/// Show a model file's size, objects and materials
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet model tank.glb")]
pub struct Args {
    /// A .glb, .gltf, .obj or .stl file
    file: PathBuf,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<(), Stop> {
        console.print(&Inspect { file: self.file }.answer()?)
    }
}
