//! The keys of a shell for what it does besides going through armor.

use std::f64::consts::FRAC_PI_4;

use mantlet::armor::{Burst, Mine, Payload, Pellets};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Fault,
    field::{Entries, Word, keys_refer_to},
    measure::{Angle, Duration, Impulse, Length, Ratio, not_negative, positive, share, within},
};

#[derive(Deserialize, JsonSchema)]
pub struct PayloadKeys {
    /// Whether it ends at the first layer that it meets, even one that it gets through.
    #[serde(default)]
    contact_fuse: bool,
    /// The push of a hit, along its path and at the point of impact.
    #[schemars(transform = not_negative)]
    push: Option<Impulse>,
    /// Makes one shot several, each with the whole damage and push.
    pellets: Option<PelletsTable>,
    /// What goes off where its flight ends.
    burst: Option<BurstTable>,
    /// Makes it stop in the air, drift with the wind, and burst when an enemy comes near.
    mine: Option<MineTable>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
struct PelletsTable {
    /// How many.
    #[schemars(range(min = 1, max = 100))]
    count: u8,
    /// The radius of their pattern.
    #[schemars(transform = within(0.0, FRAC_PI_4))]
    spread: Angle,
}

#[derive(Deserialize, JsonSchema)]
struct BurstTable {
    /// It does nothing beyond this.
    #[schemars(transform = positive)]
    radius: Length,
    /// The HP of each type that it takes from every component in reach, such as `{ explosive = 60 }`.
    #[schemars(transform = not_negative, transform = keys_refer_to("damage_type"))]
    damage: Entries<Word, f64>,
    /// It is at full strength up to this share of its radius.
    #[schemars(transform = share)]
    full_within: Ratio,
    /// From there it falls in a straight line to this.
    #[schemars(transform = share)]
    at_edge: Ratio,
    /// The HP that each millimeter of armor in its way takes from each type of damage.
    #[schemars(transform = not_negative)]
    loss_per_mm: f64,
    /// Its push on a unit at full strength, at the nearest point.
    #[schemars(transform = not_negative)]
    push: Option<Impulse>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
struct MineTable {
    /// It stops this long after it is fired.
    #[schemars(transform = within(0.0, 60.0))]
    after: Duration,
    /// It then stays this long.
    #[schemars(transform = positive)]
    lasts: Duration,
    /// It bursts this near to an enemy.
    #[schemars(transform = not_negative)]
    trigger: Length,
}

impl PayloadKeys {
    pub fn fault(&self) -> Option<Fault> {
        let fault =
            || Fault::new("a mine without a burst does nothing").fix("add a `burst`").at("mine");
        (self.mine.is_some() && self.burst.is_none()).then(fault)
    }

    pub fn build(&self) -> Payload {
        Payload {
            contact_fuse: self.contact_fuse,
            push_n_s: self.push.unwrap_or_default().0,
            pellets: self.pellets.map(|it| Pellets { count: it.count, spread: it.spread.0 }),
            burst: self.burst.as_ref().map(|it| Burst {
                radius_m: it.radius.0,
                full_within: it.full_within.0,
                at_edge: it.at_edge.0,
                harms: it.damage.by_name(|hp| *hp),
                loss_per_mm: it.loss_per_mm,
                push_n_s: it.push.unwrap_or_default().0,
            }),
            mine: self.mine.map(|it| Mine {
                after_s: it.after.0,
                lasts_s: it.lasts.0,
                trigger_m: it.trigger.0,
            }),
        }
    }
}
