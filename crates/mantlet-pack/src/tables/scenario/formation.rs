//! Where each unit of a group stands.

use glam::DVec2;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Formation {
    #[default]
    Line,
    Column,
    Wedge,
    Block,
}

impl Formation {
    /// The place of unit `index` of `count`, in spacings to the right and to the rear of the middle of the front.
    pub fn slot(self, index: u32, count: u32) -> DVec2 {
        let in_rows_of = |width: u32| {
            DVec2::new(
                f64::from(index % width) - 0.5 * f64::from(width - 1),
                f64::from(index / width),
            )
        };
        match self {
            Self::Line => in_rows_of(count),
            Self::Column => in_rows_of(1),
            Self::Block => in_rows_of((count - 1).isqrt() + 1),
            Self::Wedge => {
                let rank = f64::from(index.div_ceil(2));
                DVec2::new(if index.is_multiple_of(2) { rank } else { -rank }, rank)
            }
        }
    }
}
