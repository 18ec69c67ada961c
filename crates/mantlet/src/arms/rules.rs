//! The constants of blows and arrows.

use std::sync::Arc;

use super::{Form, RatedRules, Sheet, SwingRules};
use crate::{Name, hull::Substance};

/// The constants of blows and arrows. They come from a pack's `[arms]`.
#[derive(Clone, Debug, PartialEq)]
pub struct ArmsRules {
    /// How rated weapons swing.
    pub rated: RatedRules,
    /// How measured weapons do.
    pub swing: SwingRules,
    /// What happens where they land.
    pub impact: ImpactRules,
    /// What that does to a body.
    pub wound: WoundRules,
    /// How people draw and aim.
    pub archery: ArcheryRules,
}

/// What happens where a blow lands.
#[derive(Clone, Debug, PartialEq)]
pub struct ImpactRules {
    /// The share of a collision's energy that goes into sound and heat.
    pub loss: f64,
    /// A shallower depth is a scratch, in millimeters.
    pub least_cut_mm: f64,
    /// The sharpness of the point and edge that materials are measured with.
    pub sharpness: f64,
    /// A stopped blow that gives its target this speed makes it stumble, in m/s.
    pub stumble_m_s: f64,
    /// And with this one, fall.
    pub fall_m_s: f64,
    /// Each blow uses up its break factor to this power of a weapon's or an armor's life.
    pub fatigue: f64,
    /// What a vehicle's plates are, if their own material has no constants for a strike.
    pub plates: Arc<Substance>,
    /// What lies behind an armor that is struck alone.
    pub backing: Sheet,
}

/// From depth and energy to HP.
#[derive(Clone, Debug, PartialEq)]
pub struct WoundRules {
    /// HP for each cm² of a wound: its depth times its width.
    pub hp_per_cm2: f64,
    /// HP for each joule that reaches the body without cutting it, by [`Form`].
    pub bruise_hp_per_j: [f64; 3],
    /// The damage type of each [`Form`]. A bruise has the blunt one.
    pub damage_types: [Name; 3],
    /// The hands take a rebound up to this without harm, in joules.
    pub harmless_rebound_j: f64,
    /// HP for each joule above that.
    pub strain_hp_per_j: f64,
}

impl WoundRules {
    /// The type of the harm that this form does.
    pub fn damage_type(&self, form: Form) -> &Name {
        &self.damage_types[form as usize]
    }
}

/// How people draw and aim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ArcheryRules {
    /// The heaviest bow that Strength 0 draws fully, in newtons.
    pub draw_n: f64,
    /// So many points of Strength double that.
    pub doubling: f64,
    /// The standard deviation of an arrow's direction at skill 0, each way, in radians.
    pub spread: f64,
    /// The share of that which each point of skill adds; it is negative.
    pub spread_per_skill: f64,
    /// The share that a bow twice too heavy adds.
    pub shake: f64,
    /// In a fight, walking at this speed widens the spread by √2, in m/s.
    pub unsteady_m_s: f64,
    /// The time in which that wears off by a factor of e, in seconds.
    pub aim_time_s: f64,
    /// The width and height of the standing person of an attack rating, in meters.
    pub mark_m: [f64; 2],
}
