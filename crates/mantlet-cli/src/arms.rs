//! The arguments that `swing` and `loose` share.

use std::{path::PathBuf, sync::Arc};

use mantlet::character::Sheet;
use mantlet_lab::{
    Error,
    chart::{Chart, Format},
};
use mantlet_pack::{Fault, Pack, measure::Angle};
use mantlet_store::{CharacterFile, Existing};

#[derive(clap::Args)]
pub struct Trial {
    /// From -10 to 10; 0 is the human average
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub strength: Option<f64>,
    /// With this weapon, from -10 to 10
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub skill: Option<f64>,
    /// A character, by file or name, whose strength, skill and abilities count
    #[arg(long, short, value_name = "WHO", visible_alias = "archer")]
    character: Option<String>,
    /// The armor that is struck, with flesh behind it; see `mantlet list armor`
    #[arg(long, value_name = "ARMOR")]
    pub against: Option<String>,
    /// From the armor's normal; without it, head-on
    #[arg(long, requires = "against", allow_hyphen_values = true)]
    angle: Option<Angle>,
    /// Leave the result to chance
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Also draw a chart, as .svg or .png
    #[arg(long, short = 'o', value_name = "FILE")]
    chart: Option<PathBuf>,
}

impl Trial {
    pub fn angle(&self) -> f64 {
        self.angle.unwrap_or_default().0
    }

    pub fn sheet(&self, pack: &Pack) -> Result<Option<Arc<Sheet>>, Error> {
        let open = |who| Ok(Arc::clone(CharacterFile::open(pack, who)?.sheet()));
        self.character.as_deref().map(open).transpose()
    }

    /// Writes the chart, if one is asked for.
    pub fn draw(&self, chart: impl FnOnce() -> Result<Chart, Fault>) -> Result<(), Fault> {
        let Some(path) = &self.chart else { return Ok(()) };
        let format = Format::of(path)?;
        mantlet_store::write_atomically(path, &chart()?.render(format)?, Existing::Replace)
    }
}
