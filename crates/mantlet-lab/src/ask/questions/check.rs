use std::{path::PathBuf, sync::Arc};

use mantlet_pack::Pack;
use rayon::prelude::*;

use super::{Answer, Asking, Ending};
use crate::{
    Error,
    ask::args::series::Threads,
    check::{Check, Checked},
};

/// Find every mistake in packs, and in the models and maps that they name, and test their expectations
///
/// It exits with 1 if an expectation is broken.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet check my-pack")]
pub struct Args {
    /// Pack files or folders, as if each followed a --pack
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) threads: Threads,
}

impl Args {
    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        let load = || {
            if self.paths.is_empty() {
                return at.pack();
            }
            at.overridden(Arc::new(mantlet_store::load_pack(
                &[at.pack_paths(), self.paths].concat(),
            )?))
        };
        let check = |pack: Arc<Pack>| {
            // A pack remembers what it has built, so this puts the bulk of the check on all threads.
            let own: Vec<_> = pack.list(None)?.into_iter().filter(|it| !it.built_in).collect();
            at.job
                .host(|| own.par_iter().for_each(|it| drop(pack.check_one(it.kind, &it.name))))?;
            Check.answer(&pack, at.job)
        };
        Ok(match load().and_then(check) {
            Ok(report) => {
                let holds = report.ok;
                Answer::of(report).expecting(holds)
            }
            // Here the errors are the result too. As text they are told like any others.
            Err(error) => {
                let mut answer = Answer::worded(Checked::from(error.clone()), String::new());
                answer.ending = Ending::Failed(error);
                answer
            }
        })
    }
}
