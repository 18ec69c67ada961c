//! What the fuzz targets share: seeds from the project's own files, and a use for what was read.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use mantlet::{
    DVec3, Fight, Frame,
    armor::{ShellDef, Shot, Tracer},
    hull::{Hull, Pose},
    mesh::Ray,
};
use mantlet_lab::story::Narrator;
use mantlet_pack::Pack;
use serde_json::Value as Json;

/// The built-in packs.
pub static PACK: LazyLock<Pack> = LazyLock::new(Pack::built_in);

/// Puts a target's first inputs into its corpus, and the words to try into its dictionary.
pub fn sow(
    target: &str,
    seeds: impl IntoIterator<Item = impl AsRef<[u8]>>,
    words: impl IntoIterator<Item = impl AsRef<[u8]>>,
) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&corpus).unwrap();
    for (number, seed) in seeds.into_iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).unwrap();
    }
    let escaped = |word: &[u8]| word.iter().map(|byte| format!("\\x{byte:02x}")).collect();
    let words: BTreeSet<String> = words.into_iter().map(|word| escaped(word.as_ref())).collect();
    // libFuzzer takes words of 1 to 64 bytes.
    let words = words.iter().filter(|word| (4..=4 * 64).contains(&word.len()));
    let lines: String = words.map(|word| format!("\"{word}\"\n")).collect();
    fs::write(corpus.with_extension("dict"), lines).unwrap();
}

/// The texts of the files with this extension under a folder of the project.
pub fn texts(folder: &str, extension: &str) -> Vec<String> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder));
    let of_entry = |entry: fs::DirEntry| match entry.path() {
        path if path.is_dir() => {
            texts(&format!("{folder}/{}", entry.file_name().display()), extension)
        }
        path if path.extension().is_some_and(|it| it == extension) => {
            vec![fs::read_to_string(path).unwrap()]
        }
        _ => Vec::new(),
    };
    entries.unwrap().flatten().flat_map(of_entry).collect()
}

/// What stands between each pair of `marks` in `texts`, once.
pub fn between(texts: &[String], marks: &str) -> BTreeSet<String> {
    texts.iter().flat_map(|text| text.split(marks).skip(1).step_by(2)).map(Into::into).collect()
}

/// Every key in `json`, and every short text.
pub fn words_of(json: &Json) -> Vec<String> {
    match json {
        Json::Object(entries) => {
            entries.keys().cloned().chain(entries.values().flat_map(words_of)).collect()
        }
        Json::Array(items) => items.iter().flat_map(words_of).collect(),
        Json::String(text) if text.len() < 24 => vec![text.clone()],
        _ => Vec::new(),
    }
}

/// Numbers at the edges of what types hold and readers take.
pub fn edge_numbers() -> impl Iterator<Item = String> {
    "0 -0 -1 1e-15 1e-9 1e9 1e15 1e308 1e999 nan inf 255 256 65536 4294967295 18446744073709551615"
        .split(' ')
        .map(Into::into)
}

/// Whether `input` is among the one in `count` that get a use too slow for all.
pub fn is_one_in(count: u64, input: &[u8]) -> bool {
    xxhash_rust::xxh3::xxh3_64(input).is_multiple_of(count)
}

/// The path of a file of this name in a folder that is this process's own.
pub fn scratch(name: &str) -> PathBuf {
    static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
    FOLDER.path().join(name)
}

/// That file, with `bytes` in it.
pub fn saved(name: &str, bytes: &[u8]) -> PathBuf {
    fs::write(scratch(name), bytes).unwrap();
    scratch(name)
}

/// Shoots at the middle of `hull` from three sides.
pub fn shoot(hull: &Hull, shell: &ShellDef) {
    let (rules, bounds) = (PACK.rules().unwrap(), hull.body_bounds());
    let (pose, mut tracer) =
        (Pose::new(hull, Frame::facing(DVec3::ZERO, 0.0), &[]), Tracer::default());
    for way in [DVec3::X, DVec3::NEG_Z, DVec3::new(0.6, -0.48, 0.64)] {
        let ray = Ray::new(bounds.min.midpoint(bounds.max) - way * bounds.size().length(), way);
        let shot = Shot::new(shell, ray, rules.air.density_kg_m3);
        let passage = tracer.shoot(hull, &pose, &shot, &rules.armor);
        assert!(passage.hits.iter().all(|hit| hit.point.is_finite() && !hit.angle().is_nan()));
    }
}

/// Plays and narrates a few ticks.
pub fn play(fight: &mut Fight, ticks: u32) {
    let mut narrator = Narrator::new(&fight.battle);
    for _ in 0..ticks {
        if fight.step(&[]).is_err() {
            return;
        }
        narrator.follow(&fight.battle);
    }
}
