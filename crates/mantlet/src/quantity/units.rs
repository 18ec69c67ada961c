//! The dimensions and their units. Imperial sizes are those of the 1959 international yard and pound.

use std::f64::consts::PI;

const INCH: f64 = 0.0254;
const FOOT: f64 = 0.3048;
const MILE: f64 = 1609.344;
const POUND: f64 = 0.453_592_37;
const STANDARD_GRAVITY: f64 = 9.806_65;
const POUND_FORCE: f64 = POUND * STANDARD_GRAVITY;
const DEGREE: f64 = PI / 180.0;

pub(super) struct Unit {
    /// The symbol, then other spellings, with spaces between them.
    spellings: &'static str,
    /// In SI units.
    pub size: f64,
}

impl Unit {
    pub fn symbol(&self) -> &'static str {
        self.spellings.split(' ').next().unwrap_or_default()
    }
}

/// Declares each dimension: its noun, an example in its usual unit, and its units.
macro_rules! dimensions {
    ($($(#[$doc:meta])* $name:ident($noun:literal, $example:literal) $units:tt)*) => {
        /// What a quantity measures. Each variant names the unit in which the engine holds it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Dimension {
            $($(#[$doc])* $name,)*
        }

        impl Dimension {
            /// Every dimension.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its name in a sentence, with the article.
            pub fn noun(self) -> &'static str {
                match self { $(Self::$name => $noun,)* }
            }

            /// A quantity of this dimension, in its usual unit.
            pub fn example(self) -> &'static str {
                match self { $(Self::$name => $example,)* }
            }

            fn units(self) -> &'static [Unit] {
                match self { $(Self::$name => units! $units,)* }
            }
        }
    };
}

macro_rules! units {
    (as $other:ident) => { Dimension::$other.units() };
    ($($spellings:literal = $size:expr),* $(,)?) => { &[$(Unit { spellings: $spellings, size: $size }),*] };
}

dimensions! {
    /// Meters.
    Length("a length", "6.5 m") {
        "mm millimeter millimeters millimetre millimetres" = 1e-3,
        "cm centimeter centimeters centimetre centimetres" = 1e-2,
        "m meter meters metre metres" = 1.0,
        "km kilometer kilometers kilometre kilometres" = 1e3,
        "in inch inches \" ″" = INCH,
        "ft foot feet ' ′" = FOOT,
        "yd yds yard yards" = 0.9144,
        "mi mile miles" = MILE,
    }
    /// Millimeters: the thickness of armor, a caliber, a penetration.
    Thickness("a thickness", "80 mm") { as Length }
    /// Radians.
    Angle("an angle", "30°") {
        "° deg degree degrees º" = DEGREE,
        "rad radian radians" = 1.0,
        "mrad" = 1e-3,
        "MOA arcmin" = DEGREE / 60.0,
    }
    /// A fraction: 1 is 100%.
    Ratio("a percentage", "50%") { "% percent" = 1e-2 }
    /// Seconds.
    Duration("a duration", "8 s") {
        "ms millisecond milliseconds" = 1e-3,
        "s sec secs second seconds" = 1.0,
        "min mins minute minutes" = 60.0,
        "h hr hour hours" = 3600.0,
    }
    /// Kilograms.
    Mass("a mass", "6.3 kg") {
        "g gram grams" = 1e-3,
        "kg kgs kilogram kilograms" = 1.0,
        "t tonne tonnes" = 1e3,
        "gr grain grains" = POUND / 7000.0,
        "oz ounce ounces" = POUND / 16.0,
        "lb lbs pound pounds" = POUND,
    }
    /// Meters a second.
    Speed("a speed", "620 m/s") {
        "m/s mps m/sec" = 1.0,
        "km/h kph kmh km/hr" = 1.0 / 3.6,
        "km/s" = 1e3,
        "ft/s fps ft/sec" = FOOT,
        "mph mi/h" = MILE / 3600.0,
        "kn kt kts knot knots" = 1852.0 / 3600.0,
    }
    /// Meters a second squared.
    Acceleration("an acceleration", "9.81 m/s2") { "m/s2 m/s/s" = 1.0, "ft/s2" = FOOT, "km/h/s" = 1.0 / 3.6 }
    /// Radians a second.
    TurnRate("a turn rate", "40°/s") {
        "°/s deg/s deg/sec degrees/s º/s" = DEGREE,
        "rad/s" = 1.0,
        "rpm" = PI / 30.0,
    }
    /// Radians a second squared.
    TurnAcceleration("a turn acceleration", "15°/s2") { "°/s2 deg/s2 º/s2" = DEGREE, "rad/s2" = 1.0 }
    /// Newtons. A bow's draw weight in pounds is a force.
    Force("a force", "500 N") {
        "mN" = 1e-3,
        "N newton newtons" = 1.0,
        "kN" = 1e3,
        "MN" = 1e6,
        "kgf" = STANDARD_GRAVITY,
        "lbf lb lbs pound pounds" = POUND_FORCE,
    }
    /// Newton seconds.
    Impulse("an impulse", "120 N·s") { "N·s Ns kg·m/s" = 1.0, "kN·s kNs" = 1e3, "lbf·s" = POUND_FORCE }
    /// Joules.
    Energy("an energy", "80 J") {
        "mJ" = 1e-3,
        "J joule joules" = 1.0,
        "kJ" = 1e3,
        "MJ" = 1e6,
        "ft·lbf ft·lb ft·lbs ft-lbf ft-lb ft-lbs" = FOOT * POUND_FORCE,
    }
    /// Kilograms a cubic meter.
    Density("a density", "1.225 kg/m3") {
        "kg/m3" = 1.0,
        "g/cm3" = 1e3,
        "lb/ft3" = POUND / (FOOT * FOOT * FOOT),
    }
    /// Hit points a second.
    HpRate("a rate of hit points", "10 HP/s") { "HP/s HP/sec" = 1.0, "HP/min" = 1.0 / 60.0 }
}

impl Dimension {
    /// The symbols of its units.
    pub fn symbols(self) -> Vec<&'static str> {
        self.units().iter().map(Unit::symbol).collect()
    }

    /// The size, in SI units, of the unit in which the engine holds it.
    pub(super) fn engine_unit(self) -> f64 {
        if self == Self::Thickness { 1e-3 } else { 1.0 }
    }

    pub(super) fn usual_unit(self) -> &'static Unit {
        self.units_spelled(super::number::split(self.example()).1)[0]
    }

    /// The unit that is spelled exactly so or, failing that, all that are in another letter case.
    pub(super) fn units_spelled(self, typed: &str) -> Vec<&'static Unit> {
        let typed = plain(typed);
        let exact = self.units_where(|spelling| spelling == typed);
        if exact.is_empty() {
            self.units_where(|spelling| spelling.eq_ignore_ascii_case(&typed))
        } else {
            exact
        }
    }

    /// The dimension that has this unit. `kN` is a force, though `kn` is a speed.
    pub(super) fn measured_in(typed: &str) -> Option<Self> {
        let all = || Self::ALL.iter().copied();
        let exact =
            all().find(|dimension| !dimension.units_where(|spelling| spelling == typed).is_empty());
        exact.or_else(|| all().find(|dimension| !dimension.units_spelled(typed).is_empty()))
    }

    fn units_where(self, matches: impl Fn(&str) -> bool) -> Vec<&'static Unit> {
        self.units().iter().filter(|unit| unit.spellings.split(' ').any(&matches)).collect()
    }
}

/// A unit as the table spells it: `kN * s` is `kN·s`, and `m / s²` is `m/s2`.
fn plain(typed: &str) -> String {
    let factors: Vec<&str> = typed
        .split(|c: char| c.is_whitespace() || "*·⋅.".contains(c))
        .filter(|factor| !factor.is_empty())
        .collect();
    factors
        .join("·")
        .replace("·/", "/")
        .replace("/·", "/")
        .replace('²', "2")
        .replace('³', "3")
        .replace('^', "")
}
