//! A pack's files as text, and places in them as errors show them.

use std::sync::Arc;

use crate::{
    Fault, Folder,
    error::{Diagnostic, Location},
    tree::{Finding, Place},
};

/// One TOML file, decoded.
pub(crate) struct File {
    /// The index of its folder; the built-in one is 0.
    pub folder: usize,
    /// From the folder.
    pub path: String,
    /// As messages show it.
    pub shown: String,
    pub text: String,
}

pub(super) fn locate(files: &[Arc<File>], place: Place) -> Location {
    let file = &files[place.file];
    Location::new(file.shown.clone(), &file.text, place.start..place.end)
}

pub(crate) fn diagnose(files: &[Arc<File>], (place, fault): Finding) -> Diagnostic {
    fault.located(Some(locate(files, place)))
}

/// Adds the files of the folder at `index`.
pub(super) fn decode(
    index: usize,
    folder: &Folder,
    files: &mut Vec<Arc<File>>,
    findings: &mut Vec<Finding>,
) {
    for (path, bytes) in &folder.files {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        if malformed {
            let start = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let place = Place {
                file: files.len(),
                start,
                end: start + char::REPLACEMENT_CHARACTER.len_utf8(),
            };
            findings.push((
                place,
                Fault::new("this file is not UTF-8 text").fix("save it with the encoding UTF-8"),
            ));
        }
        files.push(Arc::new(File {
            folder: index,
            path: path.clone(),
            shown: folder.label.clone() + path,
            text: text.into(),
        }));
    }
}
