//! The constants that hold for a whole game.

use crate::{
    Name,
    armor::ArmorRules,
    invalid::{Invalid, ensure, not_negative, positive},
    weapon::Air,
};

/// The constants that hold for a whole game. They come from a pack's `[rules]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    /// How shells meet armor.
    pub armor: ArmorRules,
    /// What they fly through.
    pub air: Air,
    /// How units find each other.
    pub sight: SightRules,
    /// What collisions cost.
    pub collision: CollisionRules,
}

/// How units find each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SightRules {
    /// Within this distance, in meters, a unit sees all round and through camouflage. Suggested: 50.
    pub close_m: f64,
    /// How often each unit looks around, in seconds. Suggested: 0.5.
    pub period_s: f64,
}

/// What a unit suffers when it runs into something.
#[derive(Clone, Debug, PartialEq)]
pub struct CollisionRules {
    /// A change of speed up to this does no harm, in m/s. Suggested: 3.
    pub harmless_m_s: f64,
    /// The harm for each m/s above that, in HP. Suggested: 10.
    pub harm_per_m_s: f64,
    /// Its type. Suggested: `impact`.
    pub damage_type: Name,
}

impl Rules {
    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        let Self { armor, air, sight, collision } = self;
        ensure!(
            (1e-4..=1.0).contains(&air.substep_s),
            "the flight substep must be between 0.1 ms and 1 s"
        );
        ensure!(
            positive([sight.period_s, armor.de_marre.reference_speed_m_s])
                && not_negative([air.gravity_m_s2, air.density_kg_m3, air.wind.length()])
                && not_negative([sight.close_m, collision.harmless_m_s, collision.harm_per_m_s])
                && not_negative([armor.spread_sigma, armor.spread_limit, 1.0 - armor.spread_limit]),
            "the rules hold a value that is negative, infinite or not a number"
        );
        Ok(())
    }
}
