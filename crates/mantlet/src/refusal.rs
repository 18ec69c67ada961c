//! An error about something that a person wrote, with enough in it to point at the place.

use std::fmt;

use crate::Name;

/// Why a dice expression, a rulebook, a trait or a character cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}{remedy}")]
pub struct Refusal {
    /// The fields and names that lead to the value at fault, from the outside in.
    pub keys: Vec<String>,
    /// What is wrong.
    pub problem: String,
    /// How to mend it.
    pub remedy: Remedy,
}

/// How to mend a [`Refusal`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Do this.
    Fix(String),
    /// Use another name.
    Choose {
        /// The name that means nothing.
        typed: Box<str>,
        /// Those that mean something here.
        known: Vec<Name>,
    },
}

impl Refusal {
    pub(crate) fn new(problem: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { keys: Vec::new(), problem: problem.into(), remedy: Remedy::Fix(fix.into()) }
    }

    pub(crate) fn unknown<'a>(
        noun: &str,
        typed: &str,
        known: impl IntoIterator<Item = &'a Name>,
    ) -> Self {
        let known = known.into_iter().cloned().collect();
        let remedy = Remedy::Choose { typed: typed.into(), known };
        Self { keys: Vec::new(), problem: format!("unknown {noun} `{typed}`"), remedy }
    }

    /// Places it under `keys`.
    pub(crate) fn under(mut self, keys: &[&str]) -> Self {
        self.keys.splice(..0, keys.iter().map(|&key| key.into()));
        self
    }
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fix(fix) => write!(f, "; {fix}"),
            Self::Choose { known, .. } => write!(f, "; use one of: {}", known.join(", ")),
        }
    }
}

/// Returns a [`Refusal`] under these keys unless the condition holds. Both texts are format strings.
macro_rules! require {
    ($holds:expr, [$($key:expr),*], $problem:literal, $fix:literal) => {
        let holds: bool = $holds;
        if !holds {
            let refusal = $crate::Refusal::new(format!($problem), format!($fix));
            return Err(refusal.under(&[$($key),*]));
        }
    };
}
pub(crate) use require;
