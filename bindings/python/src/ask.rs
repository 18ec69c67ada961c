//! The lab's questions, each by its name and a request in JSON, here or in parts.

use std::{path::PathBuf, sync::Arc};

use mantlet_lab::{
    ask::{self, Ending, Request},
    balance::{Job, Part},
    chart::Format,
};
use mantlet_pack::{Fault, PackError};
use mantlet_store::{Existing, write_atomically};
use pyo3::prelude::*;

use crate::{
    convert::{Data, Result, data},
    pack::Pack,
    wait,
};

/// A report in all its forms. Each is made when it is asked for.
#[pyclass(frozen, module = "mantlet._native")]
pub struct Answer {
    answer: Arc<ask::Answer>,
    #[pyo3(get)]
    command: Option<String>,
}

#[pymethods]
impl Answer {
    #[new]
    fn new(py: Python, question: &str, fields: &str, pack: Option<&Bound<PyAny>>) -> Result<Self> {
        let (request, pack) = (request(question, fields)?, Pack::of(pack)?);
        let (command, desk) = (command(&request, &pack)?, pack.desk());
        let (job, is_long) = (request.job()?, request.is_long());
        let answer = match is_long {
            true => wait::long(py, job, move |job| request.answer(&desk, job)),
            false => wait::short(py, move || request.answer(&desk, &job)),
        };
        Self::of(answer??, command)
    }

    fn json(&self, py: Python) -> String {
        py.detach(|| self.answer.json_text())
    }

    fn text(&self, py: Python) -> String {
        py.detach(|| self.answer.text())
    }

    fn picture(&self, py: Python) -> Result<Option<Vec<u8>>> {
        let answer = Arc::clone(&self.answer);
        wait::short(py, move || answer.picture().map(|it| it.png(false)))
    }

    fn chart_png(&self, py: Python) -> Result<Option<Vec<u8>>> {
        let first = || self.answer.charts()?.first().map(|it| it.render(Format::Png)).transpose();
        Ok(py.detach(first)?)
    }

    fn svgs(&self, py: Python) -> Result<Vec<String>> {
        Ok(py.detach(|| self.answer.svgs())?)
    }

    fn html(&self, py: Python) -> Result<Option<String>> {
        Ok(py.detach(|| self.answer.html())?)
    }
}

impl Answer {
    fn of(answer: ask::Answer, command: Option<String>) -> Result<Self> {
        match answer.ending {
            Ending::Failed(error) => Err(error.into()),
            _ => Ok(Self { answer: Arc::new(answer), command }),
        }
    }
}

/// `balance`, `matrix` or `sweep`, ready to be played in parts. A part is JSON.
#[pyclass(frozen, module = "mantlet._native")]
pub struct Split {
    split: Arc<ask::Split>,
    command: Option<String>,
    /// With only the models that the question needs.
    #[pyo3(get)]
    pack: Pack,
}

#[pymethods]
impl Split {
    #[new]
    fn new(py: Python, question: &str, fields: &str, pack: Option<&Bound<PyAny>>) -> Result<Self> {
        let (request, pack) = (request(question, fields)?, Pack::of(pack)?);
        let command = command(&request, &pack)?;
        let made = wait::short(py, move || -> Result<_, PackError> {
            let pack = pack.unused()?;
            Ok(Self { split: Arc::new(request.split(&pack.desk())?), command, pack })
        });
        Ok(made??)
    }

    /// The most runs that it plays.
    #[getter]
    fn runs(&self) -> u64 {
        self.split.runs()
    }

    /// How many runs a part should have, to keep this many `tasks` busy.
    fn part_size(&self, tasks: u64) -> u64 {
        self.split.part_size(tasks)
    }

    fn play(&self, py: Python, start: u64, end: u64, threads: usize) -> Result<String> {
        let split = Arc::clone(&self.split);
        let part = wait::long(py, Job::new(Some(threads))?, move |job| split.part(start..end, job));
        Ok(serde_json::to_string(&part??)?)
    }

    /// Merges `parts`, an iterator that gives them in order, until no more are needed.
    fn conclude(&self, py: Python, parts: &Bound<PyAny>) -> Result<Answer> {
        let mut all: Option<Part> = None;
        for part in parts.try_iter()? {
            let part: Part = serde_json::from_str(part?.extract()?)?;
            let merged = match all.take() {
                Some(earlier) => earlier.merge(part)?,
                None => part,
            };
            if self.split.is_settled(all.insert(merged)) {
                break;
            }
        }
        let (split, all) = (Arc::clone(&self.split), all.ok_or(Fault::new("there are no parts"))?);
        Answer::of(wait::short(py, move || split.conclude(all))??, self.command.clone())
    }
}

fn request(question: &str, fields: &str) -> Result<Request> {
    Ok(Request::new(question, &serde_json::from_str(fields)?)?)
}

fn command(request: &Request, pack: &Pack) -> Result<Option<String>> {
    Ok(pack.is_of_files().then(|| request.command(&pack.desk())).transpose()?)
}

/// Every question and its fields.
#[pyfunction]
pub fn forms(py: Python<'_>) -> Result<Data<'_>> {
    data(py, serde_json::to_value(ask::forms())?)
}

/// Replaces a file, all at once or not at all.
#[pyfunction]
pub fn write(py: Python, path: PathBuf, contents: &[u8]) -> Result<()> {
    Ok(py.detach(|| write_atomically(&path, contents, Existing::Replace))?)
}
