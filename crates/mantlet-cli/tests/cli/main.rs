//! The command as its users run it.

mod arms;
mod ask;
mod balance;
mod characters;
mod docs;
mod fight;
mod fly;
mod help;
mod limits;
mod packs;
mod pictures;
mod sheets;
mod shoot;
mod stored;
mod traits;

use std::{
    path::Path,
    process::{Command, Output},
};

/// The command, to be run in `folder` with the space-separated `arguments`.
fn mantlet(folder: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mantlet"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

/// What a command that succeeds prints with `--json`.
#[track_caller]
fn json(folder: impl AsRef<Path>, arguments: &str) -> serde_json::Value {
    let Output { status, stdout, stderr } =
        mantlet(folder, arguments).arg("--json").output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    serde_json::from_slice(&stdout).unwrap()
}

/// The error of a command that must refuse its input and print no result.
#[track_caller]
fn refusal(folder: impl AsRef<Path>, arguments: &str) -> String {
    let Output { status, stdout, stderr } = mantlet(folder, arguments).output().unwrap();
    assert_eq!((status.code(), &stdout[..]), (Some(2), &b""[..]), "{arguments}");
    String::from_utf8(stderr).unwrap()
}
