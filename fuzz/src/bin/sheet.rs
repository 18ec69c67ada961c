//! Sheets: every cell is read, and some sheets are imported as a pack.
//!
//! An input that starts with `<` is the XML of a workbook's tab, styles and texts, with a zero
//! between them, and is zipped here, so that no checksum stands in the way.
#![no_main]

use std::{
    fs,
    io::{Cursor, Read, Write},
    path::PathBuf,
    sync::LazyLock,
};

use mantlet::quantity::Dimension;
use mantlet_fuzz::{PACK, edge_numbers, is_one_in, saved, scratch, sow, texts, words_of};
use mantlet_lab::sheets::{Export, Import};
use mantlet_store::{Sheet, Wanted};
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

const KINDS: [(&str, &str); 4] =
    [("shell", "m72"), ("gun", "75mm"), ("sword", "longsword"), ("airship", "goldfish")];
const PARTS: [&str; 3] = ["xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/sharedStrings.xml"];

/// The files within a workbook of our own.
static WORKBOOK: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let mut archive = ZipArchive::new(Cursor::new(exported(KINDS[1], "xlsx"))).unwrap();
    let count = archive.len();
    let file = |index| {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().to_string(), bytes)
    };
    (0..count).map(file).collect()
});

libfuzzer_sys::fuzz_target!(init: seed(), |bytes: &[u8]| {
    let path = if bytes.starts_with(b"<") { workbook(bytes) } else { saved("in.csv", bytes) };
    let wanted = Wanted { likeness: &|header| header.len(), example: &["name"], most_rows: 1000 };
    let Ok(sheets) = Sheet::read_tabs(&path, &wanted) else { return };
    for sheet in &sheets {
        for (row, column) in (0..sheet.row_count()).zip((0..sheet.headings().len()).cycle()) {
            drop(sheet.column(&sheet.headings()[column].name));
            assert!(sheet.quantity(row, column, Dimension::Length, "m").map_or(true, f64::is_finite));
        }
    }
    if !is_one_in(64, bytes) {
        return;
    }
    let (kind, file) = (KINDS[bytes.len() % KINDS.len()].0.into(), scratch("out.toml"));
    let import = Import { sheets: vec![path], kind, file, force: true, ..Import::default() };
    drop(import.answer(&PACK).map(|it| it.to_string()).map_err(|it| it.to_string()));
});

fn workbook(input: &[u8]) -> PathBuf {
    let parts: Vec<_> = PARTS.into_iter().zip(input.split(|&byte| byte == 0)).collect();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, own) in &*WORKBOOK {
        zip.start_file(name, stored).unwrap();
        zip.write_all(parts.iter().find(|it| it.0 == name).map_or(own, |it| it.1)).unwrap();
    }
    saved("in.xlsx", zip.finish().unwrap().get_ref())
}

fn exported((kind, name): (&str, &str), extension: &str) -> Vec<u8> {
    let file = scratch("seed").with_extension(extension);
    let export = Export { kind: kind.into(), names: vec![name.into()], file, force: true };
    fs::read(export.answer(&PACK).unwrap().file).unwrap()
}

fn seed() {
    let part = |name| &WORKBOOK.iter().find(|it| it.0 == name).unwrap().1[..];
    let mut seeds = vec![PARTS.map(part).join(&0)];
    seeds.extend(KINDS.map(|kind| exported(kind, "csv")));
    seeds.extend(texts("crates/mantlet-cli/tests", "tsv").into_iter().map(Vec::from));
    // The length picks the kind.
    let padded = |seed: &Vec<u8>| [0, 1, 2, 3].map(|more| [seed, &b"\n\n\n"[..more]].concat());
    let keys = KINDS.map(|(kind, name)| words_of(&PACK.resolved(kind, name).unwrap())).concat();
    let marks = "1,500|1.500|\u{feff}|\r\n|extends|without| (mm)|t=\"d\"|t=\"b\"|t=\"e\"|t=\"inlineStr\"|r=\"XFD1048576\"|numFmtId=\"9\"|numFmtId=\"14\"";
    let words = marks.split('|').map(String::from).chain(keys).chain(edge_numbers());
    sow("sheet", seeds.iter().flat_map(padded), words);
}
