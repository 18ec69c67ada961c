//! What a table finds wrong with itself, before it is traced to a file and line.

use mantlet::{Invalid, Name, Remedy};

use crate::error::{Diagnostic, Location, PackError};

/// Something wrong at one key of a table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}{}", fix.as_ref().map_or(String::new(), |fix| format!("; {fix}")))]
pub struct Fault {
    /// The keys that lead to the value. An item of a list is its index, from 0.
    pub keys: Vec<String>,
    /// What is wrong.
    pub problem: String,
    /// How to mend it.
    pub fix: Option<String>,
}

impl Fault {
    /// A fault of the table as a whole. [`at`](Self::at) narrows it.
    pub fn new(problem: impl Into<String>) -> Self {
        Self { keys: Vec::new(), problem: problem.into(), fix: None }
    }

    /// A fault for a name that is not among the `known` ones, with the nearest as its fix.
    pub fn unknown<'a>(noun: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const MOST_LISTED: usize = 30;
        let known: Vec<&str> = known.into_iter().collect();
        let fault = Self::new(format!("unknown {noun} `{typed}`"));
        match nearest(typed, known.iter().copied()) {
            Some(near) => fault.fix(format!("did you mean `{near}`?")),
            None if known.is_empty() => fault.fix("there are none to choose from"),
            None if known.len() <= MOST_LISTED => {
                fault.fix(format!("use one of: {}", known.join(", ")))
            }
            None => fault.fix(format!("use one of: {}, ...", known[..MOST_LISTED].join(", "))),
        }
    }

    /// Adds the way to mend it.
    pub fn fix(self, fix: impl Into<String>) -> Self {
        Self { fix: Some(fix.into()), ..self }
    }

    /// Places the fault under `key`, from the inside out: `.at("file").at("model")` is `model.file`.
    pub fn at(mut self, key: impl ToString) -> Self {
        self.keys.insert(0, key.to_string());
        self
    }

    /// Places the fault under several keys, outermost first.
    pub fn under(self, keys: &[&str]) -> Self {
        keys.iter().rfold(self, Self::at)
    }

    pub(crate) fn located(self, location: Option<Location>) -> Diagnostic {
        Diagnostic { message: self.problem, fix: self.fix, location }
    }
}

impl From<Invalid> for Fault {
    fn from(Invalid { keys, problem, remedy, .. }: Invalid) -> Self {
        let fix = remedy.and_then(|remedy| match remedy {
            Remedy::Fix(fix) => Some(fix),
            Remedy::Choose { typed, known } => {
                Self::unknown("", &typed, known.iter().map(Name::as_str)).fix
            }
        });
        Self { keys, problem, fix }
    }
}

/// An error that is in no file, such as an unknown name in a request.
impl From<Fault> for PackError {
    fn from(fault: Fault) -> Self {
        Self { errors: vec![fault.located(None)] }
    }
}

impl From<Invalid> for PackError {
    fn from(invalid: Invalid) -> Self {
        Fault::from(invalid).into()
    }
}

/// The known word that `typed` is most likely a slip for, if any is close.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // These keep hundreds of errors in a huge pack quick to tell.
    const LONGEST_COMPARED: usize = 80;
    const MOST_COMPARED: usize = 5_000;
    let comparable =
        |word: &str| Name::new(word).chars().take(LONGEST_COMPARED).collect::<String>();
    let typed = comparable(typed);
    let likeness = |word: &str| {
        let word = comparable(word);
        let alike = strsim::normalized_damerau_levenshtein(&typed, &word);
        let part_of_it =
            typed.len().min(word.len()) >= 3 && (word.contains(&typed) || typed.contains(&word));
        if part_of_it { alike.max(0.6 + alike / 10.0) } else { alike }
    };
    let close = known
        .into_iter()
        .take(MOST_COMPARED)
        .map(|word| (likeness(word), word))
        .filter(|&(alike, _)| alike >= 0.6);
    close.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, word)| word)
}

/// Why a definition could not be built.
pub(crate) enum Failure {
    /// Its own faults.
    Own(Vec<Fault>),
    /// The errors of a definition that it uses.
    Used(PackError),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Own(vec![fault])
    }
}

impl From<Invalid> for Failure {
    fn from(invalid: Invalid) -> Self {
        Fault::from(invalid).into()
    }
}

impl From<Vec<Fault>> for Failure {
    fn from(faults: Vec<Fault>) -> Self {
        Self::Own(faults)
    }
}

impl From<PackError> for Failure {
    fn from(error: PackError) -> Self {
        Self::Used(error)
    }
}
