//! The engine's one error.

use std::fmt;

use crate::Name;

/// A definition, command, text or saved state that cannot be used.
///
/// A call that returns this has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Invalid {
    /// The fields and names that lead to the value at fault, from the outside in, where it has any.
    pub keys: Vec<String>,
    /// What is wrong.
    pub problem: String,
    /// How to mend it, unless the problem says so.
    pub remedy: Option<Remedy>,
}

/// How to mend what is [`Invalid`].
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

impl Invalid {
    pub(crate) fn new(problem: impl Into<String>) -> Self {
        Self { keys: Vec::new(), problem: problem.into(), remedy: None }
    }

    pub(crate) fn with_fix(problem: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { remedy: Some(Remedy::Fix(fix.into())), ..Self::new(problem) }
    }

    pub(crate) fn unknown<'a>(
        noun: &str,
        typed: &str,
        known: impl IntoIterator<Item = &'a Name>,
    ) -> Self {
        let known = known.into_iter().cloned().collect();
        let remedy = Some(Remedy::Choose { typed: typed.into(), known });
        Self { remedy, ..Self::new(format!("unknown {noun} `{typed}`")) }
    }

    /// Places it under `keys`.
    pub(crate) fn under(mut self, keys: &[&str]) -> Self {
        self.keys.splice(..0, keys.iter().map(|&key| key.into()));
        self
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problem)?;
        match &self.remedy {
            None => Ok(()),
            Some(Remedy::Fix(fix)) => write!(f, "; {fix}"),
            Some(Remedy::Choose { known, .. }) => write!(f, "; use one of: {}", known.join(", ")),
        }
    }
}

/// Returns an [`Invalid`] unless the condition holds. It is given either the keys, the problem and
/// the fix, the last two as format strings, or only the problem, as `format!` takes it.
macro_rules! ensure {
    ($holds:expr, [$($key:expr),*], $problem:literal, $fix:literal) => {
        let holds: bool = $holds;
        if !holds {
            let invalid = $crate::Invalid::with_fix(format!($problem), format!($fix));
            return Err(invalid.under(&[$($key),*]));
        }
    };
    ($holds:expr, $($problem:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err($crate::Invalid::new(format!($($problem)+)));
        }
    };
}
pub(crate) use ensure;

/// Whether every value is finite and above zero.
pub(crate) fn positive<const N: usize>(values: [f64; N]) -> bool {
    values.iter().all(|&value| value > 0.0 && value.is_finite())
}

/// Whether every value is finite and at least zero.
pub(crate) fn not_negative<const N: usize>(values: [f64; N]) -> bool {
    values.iter().all(|&value| value >= 0.0 && value.is_finite())
}
