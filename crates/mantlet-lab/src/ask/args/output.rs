//! The files that questions write their pictures, charts and reports to.

use std::path::{Path, PathBuf};

use mantlet_pack::Fault;
use mantlet_store::{Existing, write_atomically};

use crate::{Error, ask::Answer, chart::Format};

/// A path that ends in `.png`, so that a slip cannot overwrite a model or a pack.
pub fn png_file(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_png = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
    is_png.then_some(path).ok_or("the picture is a PNG; end its name with .png")
}

/// Writes the answer's picture, if there is a `path`.
pub fn save_picture(answer: Answer, path: Option<&Path>) -> Result<Answer, Error> {
    if let Some((path, picture)) = path.and_then(|path| Some((path, answer.picture()?))) {
        write_atomically(path, &picture.png(false), Existing::Replace)?;
    }
    Ok(answer)
}

/// Writes the chart of what `answer` gives, if there is a `path`. A wrong ending is refused first.
pub fn save_chart(
    path: Option<&Path>,
    answer: impl FnOnce() -> Result<Answer, Error>,
) -> Result<Answer, Error> {
    let Some(path) = path else { return answer() };
    let (format, answer) = (Format::of(path)?, answer()?);
    for chart in answer.charts()? {
        write_atomically(path, &chart.render(format)?, Existing::Replace)?;
    }
    Ok(answer)
}

/// Refuses a file that is there and may not be replaced, or whose folder is not.
pub fn check_output(path: &Path, force: bool) -> Result<(), Fault> {
    if path.exists() && !force {
        let fault = Fault::new(format!("`{}` already exists", path.display()));
        return Err(fault.fix("choose another name, or add --force to replace it"));
    }
    match path.parent().filter(|it| !it.as_os_str().is_empty() && !it.is_dir()) {
        Some(folder) => Err(Fault::new(format!("there is no folder `{}`", folder.display()))),
        None => Ok(()),
    }
}
