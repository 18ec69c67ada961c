//! Quantities as the fields of a table, and their ranges.
//!
//! A table declares a range on the field, and it reaches the items of a list or map.

use std::{borrow::Cow, fmt, str::FromStr};

use glam::{DVec2, DVec3};
use mantlet::{
    Invalid,
    quantity::{self, Dimension},
};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de};

/// The schema keyword that holds a quantity's [`Dimension`].
pub(crate) const DIMENSION: &str = "x-dimension";

macro_rules! measures {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
        pub struct $name(pub f64);

        impl FromStr for $name {
            type Err = Invalid;

            fn from_str(text: &str) -> Result<Self, Invalid> {
                quantity::parse(text, Dimension::$name).map(Self)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&quantity::show(self.0, Dimension::$name))
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_any(Amount(Dimension::$name)).map(Self)
            }
        }

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                let dimension = Dimension::$name;
                json_schema!({ "type": "string", DIMENSION: dimension, "examples": [dimension.example()] })
            }
        }
    )*};
}

measures! {
    /// Meters.
    Length,
    /// Millimeters: armor, a caliber or a penetration.
    Thickness,
    /// Radians.
    Angle,
    /// A fraction, typed as a percentage.
    Ratio,
    /// Seconds.
    Duration,
    /// Kilograms.
    Mass,
    /// Meters a second.
    Speed,
    /// Meters a second squared.
    Acceleration,
    /// Radians a second.
    TurnRate,
    /// Radians a second squared.
    TurnAcceleration,
    /// Newtons.
    Force,
    /// Newton seconds.
    Impulse,
    /// Joules.
    Energy,
    /// Kilograms a cubic meter.
    Density,
    /// Hit points a second.
    HpRate,
}

/// Reads a quantity from its text, or takes the amount that a pack's check has read from that.
struct Amount(Dimension);

impl<'de> de::Visitor<'de> for Amount {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} like \"{}\"", self.0.noun(), self.0.example())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<f64, E> {
        quantity::parse(text, self.0).map_err(E::custom)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, amount: D) -> Result<f64, D::Error> {
        f64::deserialize(amount)
    }
}

/// A point in a hull's frame: x to the left, y up, z forward.
pub(crate) type Point = [Length; 3];

/// In meters.
pub(crate) fn vector(point: Point) -> DVec3 {
    point.map(|length| length.0).into()
}

/// An x and a z as a point of the ground plan, in meters.
pub(crate) fn on_plan([x, z]: [Length; 2]) -> DVec2 {
    DVec2::new(x.0, z.0)
}

/// Declares that a number or quantity is above zero.
pub(crate) fn positive(schema: &mut Schema) {
    schema.insert("exclusiveMinimum".into(), 0.into());
}

/// Declares that a number or quantity is zero or more.
pub(crate) fn not_negative(schema: &mut Schema) {
    schema.insert("minimum".into(), 0.into());
}

/// Declares that a [`Ratio`] is from 0% to 100%.
pub(crate) fn share(schema: &mut Schema) {
    within(0.0, 1.0)(schema);
}

/// Declares the least and the most that a number or quantity may be, in the unit that its type holds.
pub(crate) fn within(least: f64, most: f64) -> impl Fn(&mut Schema) {
    move |schema| {
        schema.insert("minimum".into(), least.into());
        schema.insert("maximum".into(), most.into());
    }
}
