//! Packs as their users write them.

mod budget;
mod definitions;
mod errors;
mod inheritance;
mod maps;
mod reference;
mod scenarios;

use mantlet_pack::{Folder, Pack, PackError};

/// The four keys that a shell needs.
const SHELL: &str = "caliber = '75 mm'\nmass = '6 kg'\nspeed = '600 m/s'\ndamage = 100\n";

/// A folder of one file, in which `body` starts at line 2.
fn folder(path: &str, body: &str) -> Folder {
    Folder::from_text(path, &format!("format = 1\n{body}"))
}

fn load(body: &str) -> Pack {
    Pack::load([folder("pack.toml", body)]).unwrap()
}

/// Each error as `file:line: message; fix`.
fn lines(error: PackError) -> Vec<String> {
    let line = |error: mantlet_pack::Diagnostic| {
        let place = error.location.map_or(String::new(), |at| format!("{}:{}: ", at.file, at.line));
        format!("{place}{}; {}", error.message, error.fix.unwrap_or_default())
    };
    error.errors.into_iter().map(line).collect()
}

/// The errors of loading the folders and building all in them.
fn errors_of(folders: impl IntoIterator<Item = Folder>) -> Vec<String> {
    lines(Pack::load(folders).and_then(|pack| pack.check()).unwrap_err())
}

/// Asserts that `body` has just one error, on `line`, that says `expected`.
#[track_caller]
fn refused(body: &str, line: usize, expected: &str) {
    let errors = errors_of([folder("pack.toml", body)]);
    let is_it =
        |error: &str| error.starts_with(&format!("pack.toml:{line}: ")) && error.contains(expected);
    assert!(matches!(&errors[..], [error] if is_it(error)), "{body}\ngave {errors:#?}");
}
