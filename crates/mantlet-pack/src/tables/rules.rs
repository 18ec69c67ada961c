//! `[rules]`

use std::f64::consts::FRAC_PI_2;

use glam::DVec3;
use mantlet::{
    CollisionRules, Rules, SightRules,
    armor::{ArmorRules, DeMarre},
    hull::LayerRules,
    weapon::Air,
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    context::Context,
    fault::Failure,
    field::{Word, refers_to},
    kind::Table,
    measure::{
        Acceleration, Angle, Density, Duration, Length, Ratio, Speed, not_negative, positive,
        share, within,
    },
};

/// The constants of the whole game. A pack sets only the keys that it changes.
#[derive(Deserialize, JsonSchema)]
pub struct RulesTable {
    /// How shells meet armor.
    armor: ArmorTable,
    /// The penetration of a shell without a table: 100 mm × (speed / reference)^a × kg^b / (caliber / 100 mm)^c.
    de_marre: DeMarreTable,
    /// What shells fly through.
    air: AirTable,
    /// How units find each other.
    sight: SightTable,
    /// What it costs to run into something.
    collision: CollisionTable,
}

#[derive(Deserialize, JsonSchema)]
struct ArmorTable {
    /// The standard deviation of a shot's penetration and of its damage.
    #[schemars(transform = share)]
    spread: Ratio,
    /// The most that either strays.
    #[schemars(transform = share)]
    spread_limit: Ratio,
    /// How many bounces a shell survives.
    bounces: u8,
    /// Sheets that touch are one layer if they are parallel to within this.
    #[schemars(transform = within(0.0, FRAC_PI_2))]
    parallel_within: Angle,
}

#[derive(Deserialize, JsonSchema)]
struct DeMarreTable {
    /// The speed at which a capped 100 mm shell of 1 kg gets through 100 mm.
    #[schemars(transform = positive)]
    reference_speed: Speed,
    /// The formula's a.
    #[schemars(transform = within(0.0, 4.0))]
    speed_exponent: f64,
    /// The formula's b.
    #[schemars(transform = within(0.0, 4.0))]
    mass_exponent: f64,
    /// The formula's c.
    #[schemars(transform = within(0.0, 4.0))]
    caliber_exponent: f64,
    /// The share of that which a shell without a cap gets through.
    #[schemars(transform = positive)]
    uncapped: Ratio,
}

#[derive(Deserialize, JsonSchema)]
struct AirTable {
    /// Downward.
    #[schemars(transform = not_negative)]
    gravity: Acceleration,
    /// Of the air. At 0 there is no drag.
    #[schemars(transform = not_negative)]
    density: Density,
    /// The air's velocity along x, y and z.
    wind: [Speed; 3],
    /// A flight is a chain of straight pieces that last this long, whatever the tick.
    #[schemars(transform = within(1e-4, 1.0))]
    substep: Duration,
}

#[derive(Deserialize, JsonSchema)]
struct SightTable {
    /// Within this distance a unit sees all round, and through camouflage.
    #[schemars(transform = not_negative)]
    close: Length,
    /// How often each unit looks around.
    #[schemars(transform = positive)]
    period: Duration,
}

#[derive(Deserialize, JsonSchema)]
struct CollisionTable {
    /// A change of speed up to this does no harm.
    #[schemars(transform = not_negative)]
    harmless: Speed,
    /// The HP that each m/s above that takes.
    #[schemars(transform = not_negative)]
    harm_per_m_s: f64,
    /// The type of that harm.
    #[schemars(transform = refers_to("damage_type"))]
    damage_type: Word,
}

impl Table for RulesTable {
    const KEY: &'static str = "rules";
    const NAMED: bool = false;
    type Def = Rules;

    fn build(&self, _: &Context<'_>) -> Result<Rules, Failure> {
        let Self { armor, de_marre, air, sight, collision } = self;
        Ok(Rules {
            armor: ArmorRules {
                layers: LayerRules { touch_cosine: libm::cos(armor.parallel_within.0) },
                de_marre: DeMarre {
                    reference_speed_m_s: de_marre.reference_speed.0,
                    speed_exponent: de_marre.speed_exponent,
                    mass_exponent: de_marre.mass_exponent,
                    caliber_exponent: de_marre.caliber_exponent,
                    uncapped: de_marre.uncapped.0,
                },
                spread_sigma: armor.spread.0,
                spread_limit: armor.spread_limit.0,
                bounces: armor.bounces,
            },
            air: Air {
                gravity_m_s2: air.gravity.0,
                density_kg_m3: air.density.0,
                wind: DVec3::from(air.wind.map(|speed| speed.0)),
                substep_s: air.substep.0,
            },
            sight: SightRules { close_m: sight.close.0, period_s: sight.period.0 },
            collision: CollisionRules {
                harmless_m_s: collision.harmless.0,
                harm_per_m_s: collision.harm_per_m_s,
                damage_type: collision.damage_type.0.clone(),
            },
        })
    }
}
