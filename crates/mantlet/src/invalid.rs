//! The engine's one error.

/// A definition, command or saved state that cannot be used. The message says what and why.
///
/// A call that returns this has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(String);

impl Invalid {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

/// Returns an [`Invalid`] with the formatted message unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err($crate::invalid::Invalid::new(format!($($message)+)));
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
