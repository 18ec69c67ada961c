//! The constants of fencing.

/// The constants of fencing. They come from a pack's `[fencing]`. Bonuses add to a check's die.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FightRules {
    /// From the start of an average stroke until it lands, in seconds.
    pub wind_up_s: f64,
    /// From then until the next can start.
    pub recovery_s: f64,
    /// Each of those varies by up to this share.
    pub unevenness: f64,
    /// The wind-up of a counterstrike.
    pub counter_s: f64,
    /// How long a stumble takes.
    pub stumble_s: f64,
    /// How long it takes to get up.
    pub fall_s: f64,
    /// For a waiting fighter, this long without an attack is one exchange.
    pub lull_s: f64,
    /// What an arm and a step add to a weapon's reach, in meters.
    pub lunge_m: f64,
    /// Nobody defends against an attack from farther round than this, in radians.
    pub guard_arc: f64,
    /// The farthest that a cut comes in from the side, in radians.
    pub cut_arc: f64,
    /// The bonus of each [`Defense`](super::Defense).
    pub defense: [f64; 3],
    /// The bonus of a defender who is waiting.
    pub waiting: f64,
    /// The bonus of one who is in the middle of a stroke; it is negative.
    pub busy: f64,
    /// The bonus of an arm or a leg that has lost all its speed; it is negative.
    pub crippled: f64,
    /// So many kilograms of load take one point from a dodge.
    pub kg_per_point: f64,
    /// The chance that a failed attack leaves an opening.
    pub opening: f64,
    /// What each failed attack before it, in a row, adds to that.
    pub opening_per_failure: f64,
    /// What each point of the attacker's skill adds; it is negative.
    pub opening_per_skill: f64,
    /// The difficulty of the two checks of Timing.
    pub timing_difficulty: i32,
    /// The difficulty of then hitting the opening.
    pub opening_difficulty: f64,
    /// Each so many HP of a wound add a stack of bleeding.
    pub hp_per_stack: f64,
    /// A side looks best to an onlooker once it has this many times the other's health.
    pub clear_lead: f64,
}
