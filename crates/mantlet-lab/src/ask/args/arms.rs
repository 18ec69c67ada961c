//! The arguments that `swing` and `loose` share.

use std::{path::PathBuf, sync::Arc};

use mantlet::character::Sheet;
use mantlet_pack::{Pack, measure::Angle};

use crate::{Error, ask::Desk};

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
    pub chart: Option<PathBuf>,
}

impl Trial {
    pub fn angle(&self) -> f64 {
        self.angle.unwrap_or_default().0
    }

    pub fn sheet(&self, desk: &Desk, pack: &Pack) -> Result<Option<Arc<Sheet>>, Error> {
        let open = |who| Ok(Arc::clone(desk.character(pack, who)?.sheet()));
        self.character.as_deref().map(open).transpose()
    }
}
