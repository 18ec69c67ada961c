//! Round numbers.

/// `value` to the nearest of so many `steps` in 1, such as 1000 for three decimals. It is never −0.
pub(crate) fn rounded(value: f64, steps: f64) -> f64 {
    (value * steps).round() / steps + 0.0
}

/// An angle in degrees, without the noise of its way through radians.
pub(crate) fn degrees(angle: f64) -> f64 {
    rounded(angle.to_degrees(), 1e9)
}

/// The greatest power of ten that is no more than `value`.
pub(crate) fn decade(value: f64) -> f64 {
    libm::exp10(libm::log10(value).floor())
}

/// The least number from `value` up that is one of `digits`, which rise from 1, times a power of ten.
pub(crate) fn round_up(value: f64, digits: &[f64]) -> f64 {
    let decade = decade(value);
    digits.iter().map(|digit| digit * decade).find(|&it| it >= value).unwrap_or(10.0 * decade)
}
