//! The file that a command writes its picture to.

use std::{path::PathBuf, str::FromStr};

use mantlet_lab::picture::Picture;
use mantlet_pack::Fault;
use mantlet_store::{Existing, write_atomically};

/// A path that ends in `.png`, so that a slip cannot overwrite a model or a pack.
#[derive(Clone)]
pub struct PngFile(PathBuf);

impl FromStr for PngFile {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let path = PathBuf::from(text);
        let is_png = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
        is_png.then_some(Self(path)).ok_or("the picture is a PNG; end its name with .png")
    }
}

impl PngFile {
    pub fn write(&self, picture: &Picture) -> Result<(), Fault> {
        write_atomically(&self.0, &picture.png(false), Existing::Replace)
    }
}
