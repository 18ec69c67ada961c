use std::path::PathBuf;

use super::{Answer, Asking};
use crate::{Error, model::Inspect};

/// Show a model file's size, objects and materials
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet model tank.glb")]
pub struct Args {
    /// A .glb, .gltf, .obj or .stl file
    file: PathBuf,
}

impl Args {
    pub(super) fn answer(self, _: &Asking) -> Result<Answer, Error> {
        Ok(Answer::of(Inspect { file: self.file }.answer()?))
    }
}
