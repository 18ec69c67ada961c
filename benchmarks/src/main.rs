//! Times Mantlet beside its peers. Start it with `benchmarks/run`.
//!
//! To add a comparison, write a module with a `run` function that checks that the contenders agree,
//! times them with [`race::race`] and prints a table. Then list it in [`COMPARISONS`].

mod airships;
mod balance;
mod battle;
mod commands;
mod crossings;
mod native;
mod odds;
mod orbit;
mod python;
mod race;
mod shots;
mod view;

use std::{path::PathBuf, process::Command};

use anyhow::{Result, ensure};

/// A comparison is given the model files named on the command line, and may have no use for them.
type Comparison = fn(&[PathBuf]) -> Result<()>;

/// The first three use all cores, and the others are pinned to one.
const COMPARISONS: &[(&str, Comparison)] = &[
    ("balance", balance::run),
    ("orbit", orbit::run),
    ("commands", commands::run),
    ("crossings", crossings::run),
    ("shots", shots::run),
    ("view", view::run),
    ("airships", airships::run),
    ("battle", battle::run),
    ("odds", odds::run),
    ("native", native::run),
    ("python", python::run),
];

fn main() -> Result<()> {
    let names: Vec<&str> = COMPARISONS.iter().map(|&(name, _)| name).collect();
    let (chosen, models): (Vec<PathBuf>, Vec<PathBuf>) = std::env::args_os()
        .skip(1)
        .map(PathBuf::from)
        .partition(|word| names.iter().any(|name| word == *name));
    for model in &models {
        ensure!(
            model.is_file(),
            "{} is neither a model file nor a comparison ({})",
            model.display(),
            names.join(", ")
        );
    }
    for (index, (name, run)) in COMPARISONS.iter().enumerate() {
        if chosen == [PathBuf::from(name)] {
            if index > 2 {
                pin_to_a_core();
            }
            println!("\n# {name}");
            run(&models)?;
            println!("\nPeak memory, with the peers and the inputs: {}", race::peak_memory());
        } else if chosen.is_empty() || chosen.contains(&name.into()) {
            // In a process of its own, so that the peak of memory is its own too.
            let status = Command::new(std::env::current_exe()?).arg(name).args(&models).status()?;
            ensure!(status.success(), "the comparison `{name}` failed");
        }
    }
    Ok(())
}

fn pin_to_a_core() {
    if !core_affinity::get_core_ids()
        .and_then(|mut cores| cores.pop())
        .is_some_and(core_affinity::set_for_current)
    {
        eprintln!("This system does not pin threads to a core, so the figures will vary more.");
    }
}
