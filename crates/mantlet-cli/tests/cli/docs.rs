//! Runs the examples of the README and the manual. `TRYCMD=overwrite` writes their output anew.
//!
//! A block whose opening fence says `file=NAME` is saved under that name, in the one folder where every `console`
//! block runs. Each `toml` block that starts with `format = 1` must load, unless its fence says `invalid`, or
//! `needs=NAME` for a file that a command makes.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use mantlet_pack::Pack;

#[test]
fn every_example_holds() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let in_folder =
        |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let pages = in_folder(root.join("docs"))
        .chain(in_folder(root).filter(|path| path.ends_with("README.md")));

    let folder = tempfile::tempdir().unwrap();
    let examples = trycmd::TestCases::new();
    for page in pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        for block in fs::read_to_string(&page).unwrap().split("\n```").skip(1).step_by(2) {
            let (fence, text) = block.split_once('\n').unwrap_or_default();
            if fence.starts_with("toml")
                && text.starts_with("format = 1")
                && !fence.contains(" needs=")
            {
                let error = Pack::from_text(text).err();
                assert_eq!(
                    error.is_some(),
                    fence.contains(" invalid"),
                    "{}:\n{text}\n{error:?}",
                    page.display()
                );
            }
            if let Some(name) = fence.split(' ').find_map(|word| word.strip_prefix("file=")) {
                let mut file = File::create_new(folder.path().join(name))
                    .expect("no two blocks have one name");
                writeln!(file, "{text}").unwrap();
            }
        }
        examples.case(page);
    }
    // trycmd runs commands in the current folder. No other test here depends on it.
    std::env::set_current_dir(&folder).unwrap();
    // The trait library of whoever runs the tests is not read.
    let home = folder.path().to_string_lossy();
    examples.env("HOME", &*home).env("XDG_DATA_HOME", &*home);
    examples.register_bin("mantlet", Path::new(env!("CARGO_BIN_EXE_mantlet"))).run();
}
