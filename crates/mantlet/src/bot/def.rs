//! A bot's temperament.

use serde::{Deserialize, Serialize};

use crate::{
    Name,
    invalid::{Invalid, ensure, not_negative, positive},
};

/// How a bot fights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BotDef {
    /// Its name.
    pub name: Name,
    /// The time between its decisions, in seconds. Suggested: 0.2.
    pub reaction_s: f64,
    /// It closes to this distance from its target, in meters. Suggested: 220.
    pub range_m: f64,
    /// A tank stands with its hull turned this far from its target, in radians. Suggested: 30°.
    pub hull_angle: f64,
    /// It fires once its aim circle is down to this multiple of the best, or fits on the target.
    /// Suggested: 1.3.
    pub steadiness: f64,
    /// It sweeps its gun this far to each side while it searches, in radians. Suggested: 45°.
    pub sweep: f64,
    /// One sweep to both sides and back takes this long, in seconds. Suggested: 12.
    pub sweep_s: f64,
    /// For this long after a hit from an unseen gun it looks that way, in seconds. Suggested: 10.
    pub alarm_s: f64,
    /// Its present target counts as nearer by this share, so that it does not swing between two.
    /// Suggested: 0.3.
    pub loyalty: f64,
    /// With nothing in sight that it can penetrate, it holds fire for this long, in seconds, and
    /// then tries its luck. Suggested: 20.
    pub hold_fire_s: f64,
    /// A tank goes round an enemy that it cannot penetrate at this distance, in meters. Suggested: 60.
    pub flank_m: f64,
    /// An airship keeps its keel this far above the ground, in meters. Suggested: 60.
    pub clearance_m: f64,
    /// With its target abeam, an airship makes this share of its top speed. Suggested: 0.35.
    pub cruise: f64,
    /// It lets no tool wear a component below this share of its HP. Suggested: 0.65.
    pub wear_limit: f64,
    /// An archer takes up their other weapon when an enemy is this near, in meters. Suggested: 4.
    pub melee_range_m: f64,
}

impl BotDef {
    pub(super) fn validate(&self) -> Result<(), Invalid> {
        ensure!(
            positive([self.reaction_s, self.sweep_s])
                && not_negative([self.alarm_s, self.loyalty, self.hold_fire_s])
                && not_negative([self.range_m, self.hull_angle, self.steadiness, self.sweep])
                && not_negative([self.flank_m, self.clearance_m, self.melee_range_m])
                && not_negative([self.cruise, self.wear_limit]),
            "bot `{}` needs reaction and sweep times above 0, and no negative value",
            self.name
        );
        Ok(())
    }
}
