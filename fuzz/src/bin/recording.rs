//! Recordings: the input is the JSON, without the built-in packs. It is zipped, read, replayed,
//! and then played to its end whatever its hashes say.
#![no_main]

use std::{
    io::Write,
    sync::{Arc, LazyLock},
};

use flate2::{Compression, write::GzEncoder};
use mantlet::battle::Battle;
use mantlet_fuzz::{PACK, edge_numbers, is_one_in, saved, sow, words_of};
use mantlet_lab::{
    fight::{Fight, Fought},
    replay::Replay,
    story::Narrator,
};
use mantlet_pack::{Folder, Pack, PackError, SavedFolder};
use mantlet_store::Recording;
use serde_json::json;

static BUILT_IN: LazyLock<SavedFolder> =
    LazyLock::new(|| PACK.sources("tank-duel").unwrap().folders.remove(0));

libfuzzer_sys::fuzz_target!(init: seed(), |json: &[u8]| {
    let mut zipped = GzEncoder::new(Vec::new(), Compression::none());
    zipped.write_all(json).unwrap();
    let file = saved("a.mrec", &zipped.finish().unwrap());
    let Ok(mut recording) = Recording::<Fought>::read(&file) else { return };
    recording.report.to_string();
    drop(play_on(&recording));
    // Reading the built-in packs from text takes the most time, and finds the least.
    if is_one_in(8, json) {
        recording.sources.folders.insert(0, BUILT_IN.clone());
        Replay { recording }.answer().to_string();
    }
});

fn play_on(recording: &Recording<Fought>) -> Result<(), PackError> {
    let pack = Pack::load(recording.sources.folders.iter().map(Folder::from))?;
    let def = Arc::clone(&pack.scenario(&recording.scenario)?.battle);
    if def.deployments.len() < 50 {
        let mut battle = Battle::new(def, recording.seed)?;
        let mut narrator = Narrator::new(&battle);
        for tick in &recording.ticks {
            battle.step(&tick.commands)?;
            narrator.follow(&battle);
        }
    }
    Ok(())
}

fn seed() {
    let sides = [
        ("light", "light", 20),
        ("goldfish", "light", 99),
        ("archer", "ruffian", 6),
        ("knight", "ruffian", 1),
    ];
    let seeds = sides.map(|(red, blue, distance_m)| {
        let text = format!(
            "format=1\n[scenario.a]\ndistance='{distance_m} m'\ntime_limit='2 s'\nticks_per_second=4\n\
             teams.r.units=['{red}']\nteams.b.units=['{blue}']"
        );
        let fight = Fight { scenario: "a".into(), seed: 1 };
        let mut recording = fight.record(&Pack::from_text(&text).unwrap()).unwrap();
        recording.sources.folders.remove(0);
        json!({ "mantlet_recording": 1, "fight": recording })
    });
    let words = seeds.iter().flat_map(words_of).chain(edge_numbers());
    sow("recording", seeds.iter().map(|it| it.to_string()), words);
}
