//! Packs: each definition is built and shown, and those that can be are shot, shot at, or played.
#![no_main]

use mantlet::quantity::Dimension;
use mantlet_fuzz::{PACK, between, edge_numbers, play, shoot, sow, texts, words_of};
use mantlet_lab::show::Show;
use mantlet_pack::{Folder, Pack, PackError, Summary, schema::pack_schema};

libfuzzer_sys::fuzz_target!(init: seed(), |bytes: &[u8]| {
    let folder = Folder::from_files([("a.toml".into(), bytes.into())]).unwrap();
    let pack = match Pack::load([folder]) {
        Ok(pack) => pack,
        Err(error) => return drop(error.to_string()),
    };
    for summary in pack.list(None).unwrap().iter().filter(|it| !it.built_in) {
        drop(put_to_use(&pack, summary).map_err(|error| error.to_string()));
    }
});

fn put_to_use(pack: &Pack, Summary { kind, name, .. }: &Summary) -> Result<(), PackError> {
    pack.check_one(kind, name)?;
    match *kind {
        "shell" => shoot(&PACK.unit("medium")?.hull, &*pack.shell(name)?),
        "tank" | "airship" | "person" => {
            shoot(&pack.unit(name)?.hull, &*PACK.shell("m72")?);
            Show { name: name.to_string(), hp: Vec::new() }.answer(pack)?.to_string();
        }
        "scenario" => {
            let scenario = pack.scenario(name)?;
            // A large battle rightly takes long.
            if scenario.bots.len() < 50 && scenario.battle.tick_s < 0.5 {
                play(&mut scenario.start(1)?, 20);
            }
        }
        _ => {}
    }
    Ok(())
}

fn seed() {
    let blocks = between(&texts("docs", "md"), "\n```");
    let examples = blocks.iter().filter_map(|it| it.strip_prefix("toml")?.split_once('\n'));
    let mut seeds: Vec<String> = examples.map(|(_, text)| text.into()).collect();
    // Each built-in definition alone, with its inner tables.
    for file in texts("crates/mantlet-pack/packs", "toml") {
        let tables: Vec<&str> = file.split("\n[").skip(1).collect();
        let owner = |table: &'_ str| table.split(['.', ']']).take(2).collect::<String>();
        let definitions = tables.chunk_by(|a, b| owner(a) == owner(b));
        seeds.extend(definitions.map(|it| format!("format = 1\n[{}", it.join("\n["))));
    }
    let symbols = Dimension::ALL.iter().flat_map(|it| it.symbols()).map(String::from);
    let names = PACK.list(None).unwrap().into_iter().map(|it| it.name.to_string());
    let words = words_of(&pack_schema()).into_iter().chain(symbols).chain(names);
    sow("pack", seeds, words.chain(edge_numbers()));
}
