//! What every command shares: the packs, standard output, and the ways to stop.

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    path::PathBuf,
    process::ExitCode,
    sync::Arc,
};

use mantlet_lab::{
    Error,
    ask::{Ending, Overrides, Question},
};
use mantlet_pack::Fault;

use crate::progress;

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Console {
    /// A pack file or folder to load on top of the built-in packs; a later one wins
    #[arg(long = "pack", value_name = "PATH", global = true)]
    pub packs: Vec<PathBuf>,
    #[command(flatten)]
    pub overrides: Overrides,
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
}

impl Console {
    /// Answers a question, and prints its report.
    pub fn ask(self, question: Question) -> Result<(), Stop> {
        let (job, is_long) = (Arc::new(question.job()?), question.is_long());
        let work = || question.answer(self.packs, self.overrides, &job);
        let answer = if is_long { progress::watch(&job, work) } else { work() }?;

        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let printed = answer.write(&mut out, self.json).and_then(|()| out.flush());
        // These exit codes outrank a closed pipe's.
        match answer.ending {
            Ending::Done => printed.map_err(Stop::Output),
            Ending::Unmet => Err(Stop::Unmet),
            Ending::Cancelled => Err(Stop::Interrupted),
            Ending::Failed(error) => Err(error.into()),
        }
    }
}

/// Why a command did not succeed.
pub enum Stop {
    /// Exits with 2.
    BadInput(Error),
    /// The report, already printed, shows that something expected does not hold. Exits with 1.
    Unmet,
    /// Ctrl-C was pressed, and what was finished has been printed. Exits with 130.
    Interrupted,
    /// Standard output cannot be written.
    Output(io::Error),
}

impl<E: Into<Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::BadInput(error.into())
    }
}

impl Stop {
    /// Tells the user, and gives the exit code.
    pub fn report(self) -> ExitCode {
        let error = match self {
            Self::BadInput(error) => error,
            Self::Unmet => return ExitCode::from(1),
            Self::Interrupted => return ExitCode::from(130),
            // The reader, such as `head`, has all that it wants.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Output(error) => Fault::new(format!("cannot write the result: {error}")).into(),
        };
        let color = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        // With standard error closed there is no one left to tell.
        writeln!(io::stderr(), "{}", error.render(color)).ok();
        ExitCode::from(2)
    }
}
