//! The recordings in the pack's folder.

use std::{ffi::OsStr, fs, path::PathBuf};

use axum::{
    Json,
    extract::{Path, State},
    routing::{get, post},
};
use mantlet_lab::fight::Fought;
use mantlet_pack::Fault;
use mantlet_store::{Existing, Recording, read_file, write_atomically};
use serde_json::{Value, json};

use super::Router;
use crate::{
    bench::{Bench, Shared},
    reply::{Refusal, Upload},
};

const EXTENSION: &str = "mrec";
const MOST_UPLOAD_MIB: usize = 32;
/// The longest name that is kept, in characters.
const MOST_NAME: usize = 60;

pub fn routes() -> Router {
    Router::new().route("/recordings", get(list)).route("/recordings/{name}", post(upload))
}

/// The file of this name, unless it is out of reach.
pub fn path(bench: &Bench, name: &str) -> Result<PathBuf, Fault> {
    let path = bench.shelf.folder().join(name);
    bench.desk().reach(&path).map(|()| path)
}

/// Saves `bytes` under the first name like `stem` that is free, or that holds them already.
pub fn keep(bench: &Bench, stem: &str, bytes: &[u8]) -> Result<Json<Value>, Refusal> {
    let plain = |it: char| if it.is_alphanumeric() || it == '_' { it } else { '-' };
    let stem: String = stem.chars().take(MOST_NAME).map(plain).collect();
    bench.shelf.make_folder()?;
    for copy in 1.. {
        let number = if copy == 1 { String::new() } else { format!("-{copy}") };
        let name = format!("{stem}{number}.{EXTENSION}");
        let path = path(bench, &name)?;
        if !path.exists() {
            write_atomically(&path, bytes, Existing::Keep)?;
        } else if !read_file(&path, MOST_UPLOAD_MIB as u64).is_ok_and(|old| old == bytes) {
            continue;
        }
        return Ok(Json(json!({ "recording": name })));
    }
    unreachable!("a folder holds only so many files")
}

async fn list(State(bench): Shared) -> Result<Json<Value>, Refusal> {
    let listed = bench.work(|bench| {
        let is_recording = |it: &OsStr| it.eq_ignore_ascii_case(EXTENSION);
        let entries = fs::read_dir(bench.shelf.folder()).into_iter().flatten().flatten();
        let mut names: Vec<String> = entries
            .filter(|entry| entry.path().extension().is_some_and(is_recording))
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(|name| path(bench, name).is_ok())
            .collect();
        names.sort();
        Ok(Json(json!({ "recordings": names })))
    });
    listed.await
}

async fn upload(
    State(bench): Shared,
    Path(name): Path<PathBuf>,
    Upload(bytes): Upload<MOST_UPLOAD_MIB>,
) -> Result<Json<Value>, Refusal> {
    let kept = bench.work(move |bench| {
        Recording::<Fought>::from_bytes(&bytes, &name)?;
        keep(bench, &name.file_stem().unwrap_or("recording".as_ref()).to_string_lossy(), &bytes)
    });
    kept.await
}
