//! What every command shares: the packs, standard output, and the ways to stop.

use std::{
    fmt::Display,
    io::{self, BufWriter, IsTerminal, Write},
    path::PathBuf,
    process::ExitCode,
};

use mantlet_lab::Error;
use mantlet_pack::{Fault, Pack};
use serde::Serialize;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Console {
    /// A pack file or folder to load on top of the built-in packs; a later one wins
    #[arg(long = "pack", value_name = "PATH", global = true)]
    pub packs: Vec<PathBuf>,
    /// Override a pack value, such as heavy.gun.reload=8s; may be given several times
    #[arg(long, value_name = "KEY=VALUE", global = true)]
    pub set: Vec<String>,
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
}

impl Console {
    pub fn pack(&self) -> Result<Pack, Error> {
        let pack = mantlet_store::load_pack(&self.packs)?;
        let settings =
            self.set.iter().map(|text| text.parse()).collect::<Result<Vec<_>, Fault>>()?;
        if settings.is_empty() { Ok(pack) } else { pack.set(&settings) }
    }

    /// Prints a report, whose text ends its own last line.
    pub fn print(&self, report: &(impl Serialize + Display)) -> Result<(), Stop> {
        self.print_each([report])
    }

    /// Prints reports as they come; in JSON, one a line.
    pub fn print_each<R: Serialize + Display>(
        &self,
        reports: impl IntoIterator<Item = R>,
    ) -> Result<(), Stop> {
        write_out(|out| {
            reports.into_iter().try_for_each(|report| {
                if !self.json {
                    return write!(out, "{report}");
                }
                serde_json::to_writer(&mut *out, &report)?;
                writeln!(out)
            })
        })
    }
}

/// Writes to standard output through a buffer.
pub fn write_out(
    write: impl FnOnce(&mut BufWriter<io::StdoutLock>) -> io::Result<()>,
) -> Result<(), Stop> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(Stop::Output)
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
