//! What crosses between Rust and Python: errors, plain data, points and names.

use mantlet::{DVec3, Invalid, Name, check};
use mantlet_pack::{Diagnostic, Fault, PackError};
use pyo3::prelude::*;
use serde::Serialize;
use serde_json::Value as Json;

pyo3::import_exception!(mantlet._errors, MantletError);

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A Python exception. Every error of Mantlet's becomes a `MantletError`.
pub struct Error(PyErr);

impl From<PackError> for Error {
    fn from(error: PackError) -> Self {
        let text = match &error.errors[..] {
            [Diagnostic { message, fix, location: None }] => {
                Fault { fix: fix.clone(), ..Fault::new(message) }.to_string()
            }
            _ => error.to_string(),
        };
        let mistake = |Diagnostic { message, fix, location }| {
            let (file, place) = location.map(|at| (at.file, (at.line, at.column))).unzip();
            let (line, column) = place.unzip();
            (message, fix, file, line, column)
        };
        let mistakes: Vec<_> = error.errors.into_iter().map(mistake).collect();
        Self(MantletError::new_err((text.trim_start_matches("error: ").to_owned(), mistakes)))
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        PackError::from(fault).into()
    }
}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        PackError::from(invalid).into()
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Fault::new(error.to_string()).into()
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        error.0
    }
}

/// Lists, dictionaries, numbers and strings.
pub type Data<'py> = Bound<'py, PyAny>;

/// `value` as `json.loads` would give it.
pub fn data(py: Python<'_>, value: Json) -> Result<Data<'_>> {
    Ok(pythonize::pythonize(py, &value).map_err(PyErr::from)?)
}

/// The point or vector that the argument called `name` holds.
pub fn vector(name: &str, xyz: [f64; 3]) -> Result<DVec3, Invalid> {
    check::vector(name, xyz.into())
}

/// The place of `typed` among the `names` of some `noun`.
pub fn index_of<'a>(
    noun: &str,
    typed: &str,
    names: impl IntoIterator<Item = &'a str> + Clone,
) -> Result<usize, Fault> {
    let name = Name::new(typed);
    let found = names.clone().into_iter().position(|it| name == it);
    found.ok_or_else(|| Fault::unknown(noun, typed, names))
}

/// The one of an enum's values, `all`, that a pack would write as `typed`.
pub fn choice<T: Copy + Serialize>(noun: &str, typed: &str, all: &[T]) -> Result<T> {
    let names = all.iter().map(serde_json::to_value).collect::<Result<Vec<_>, _>>()?;
    Ok(all[index_of(noun, typed, names.iter().filter_map(|name| name.as_str()))?])
}
