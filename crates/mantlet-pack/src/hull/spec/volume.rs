//! The keys of a component's `volumes`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::OneOrMore;
use crate::{
    field::Word,
    measure::{Point, Ratio, positive, share},
};

/// The room that a component takes up: by `from` and `to`, by `at` and `size`, or by `name`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct VolumeSpec {
    /// The part that it moves with, such as `turret`. By default the body, or that of what `name` finds.
    pub part: Option<Word>,
    /// One corner of a box, as shares of its part's width, height and length, from the right, the bottom and the back.
    #[schemars(transform = share)]
    pub from: Option<[Ratio; 3]>,
    /// The opposite corner. Such a box fits any hull that inherits it.
    #[schemars(transform = share)]
    pub to: Option<[Ratio; 3]>,
    /// The center of a box, in the hull's frame.
    pub at: Option<Point>,
    /// Its width, height and length.
    #[schemars(transform = positive)]
    pub size: Option<Point>,
    /// Objects (with their children), materials or shapes, which then are no armor. `*` stands for anything.
    pub name: Option<OneOrMore<String>>,
}
