use std::{ops::Range, path::PathBuf};

use mantlet_pack::{Fault, measure::Ratio};

use super::{Answer, Asking, Ending};
use crate::{
    Error,
    ask::args::series::Series,
    balance::{Balance, Part, Study},
};

/// The largest part that is read, in MiB.
const MOST_PART_MIB: u64 = 256;

/// Play a scenario many times: who wins, how soon, and by what
///
/// Ctrl-C stops it, and reports the fights that are finished.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet balance tank-duel --runs 5000 -o duel.html")]
pub struct Args {
    /// A scenario; `mantlet list scenarios` names them
    scenario: String,
    /// How many fights [default: 1000, or with --error as many as that takes]
    #[arg(long, value_name = "N")]
    runs: Option<u64>,
    /// Stop once every win rate is known to within this, such as 0.5%
    #[arg(long, value_name = "PERCENT")]
    error: Option<Ratio>,
    /// Play only these runs, such as 0..5000, and print them as JSON for --merge
    #[arg(long, value_name = "FROM..TO", value_parser = range)]
    #[arg(conflicts_with_all = ["runs", "error", "merge", "output"])]
    part: Option<Range<u64>>,
    /// Report on the parts in these files, in place of playing
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["runs", "error"])]
    merge: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) series: Series,
}

impl Args {
    pub(super) fn study(&self, at: &Asking) -> Balance {
        let (scenario, error) = (self.scenario.clone(), self.error.map(|it| it.0));
        Balance { scenario, runs: self.runs, error, seed: self.series.seed, packs: at.pack_paths() }
    }

    pub(super) fn plays_all(&self) -> bool {
        self.part.is_none() && self.merge.is_empty()
    }

    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        let (balance, pack) = (self.study(at), at.pack()?);
        if let Some(runs) = self.part {
            let part = balance.part(&pack, runs.clone(), at.job)?;
            let ending = if part.runs == [runs] { Ending::Done } else { Ending::Cancelled };
            let text = format!("{}\n", serde_json::json!(part));
            let mut answer = Answer::worded(part, text);
            answer.ending = ending;
            return Ok(answer);
        }
        let merged =
            self.merge.iter().map(|it| read_part(it)).reduce(|all, next| all?.merge(next?));
        self.series.report(at.job, || match merged {
            Some(part) => balance.conclude(&pack, part?),
            None => balance.answer(&pack, at.job),
        })
    }
}

fn read_part(path: &std::path::Path) -> Result<Part, Fault> {
    serde_json::from_slice(&mantlet_store::read_file(path, MOST_PART_MIB)?).map_err(|error| {
        Fault::new(format!("`{}` is not a part: {error}", path.display()))
            .fix("make one with `mantlet balance SCENARIO --part 0..1000 > FILE`")
    })
}

fn range(text: &str) -> Result<Range<u64>, &'static str> {
    let ends = text.split_once("..");
    let range =
        ends.and_then(|(from, to)| Some(from.trim().parse().ok()?..to.trim().parse().ok()?));
    range.ok_or("write the first run and the one after the last, such as 0..5000")
}
