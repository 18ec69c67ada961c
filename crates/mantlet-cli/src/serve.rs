//! The command that starts the workbench.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use mantlet_pack::Fault;
use mantlet_workbench::{Options, Server};

use crate::console::{Console, Stop};

/// Where the workbench saves if it is given no pack.
const OWN_PACK: &str = "workbench-pack";

/// Open the workbench: see it, change it and play it in a browser
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet serve my-pack")]
pub struct Args {
    /// The pack folder or file to watch and to save to [default: the last --pack, or else
    /// workbench-pack, which the first save makes]
    pack: Option<PathBuf>,
    /// On 127.0.0.1; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 7420)]
    port: u16,
    /// The trait library, in place of the one in your data folder
    #[arg(long, value_name = "PATH")]
    library: Option<PathBuf>,
}

impl Args {
    pub fn run(self, console: Console) -> Result<(), Stop> {
        let mut beneath = console.packs;
        let given = self.pack.or_else(|| beneath.pop());
        if let Some(missing) = given.as_ref().filter(|path| !path.exists()) {
            let fault = Fault::new(format!("there is no `{}`", missing.display()));
            return Err(fault.fix("give a pack's file or folder; `mantlet new` makes one").into());
        }
        let pack = given.unwrap_or_else(|| OWN_PACK.into());
        let saving = match pack.exists() {
            true => format!("It watches `{}`, and saves there.", pack.display()),
            false => format!("The first save makes the folder `{}`.", pack.display()),
        };
        let settings = console.overrides.set.iter().map(|text| text.parse());
        let settings = settings.collect::<Result<_, Fault>>()?;
        let options = Options { pack, beneath, settings, library: self.library, port: self.port };
        let server = Server::bind(options)?;

        let address = format!("http://{}", server.address());
        // The server is of use even if no one reads this.
        match console.json {
            true => writeln!(io::stdout(), r#"{{"address":"{address}"}}"#),
            false => {
                writeln!(io::stdout(), "The workbench is at {address}\n{saving} Ctrl-C stops it.")
            }
        }
        .ok();
        Ok(server.run()?)
    }
}
