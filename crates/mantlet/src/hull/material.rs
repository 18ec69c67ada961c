//! What armor is made of.

use std::sync::Arc;

use crate::Name;

/// What armor is made of. Every plate of one material shares its definition.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// Its name.
    pub name: Name,
    /// The millimeters of armor steel that one of its own is worth against a shell.
    pub effectiveness: f64,
    /// The same against the kinds of shell for which it differs.
    pub against: Vec<(Name, f64)>,
    /// What blades and arrows find it to be.
    pub substance: Arc<Substance>,
}

impl Material {
    /// The millimeters of armor steel that one of its own is worth against a kind of shell.
    pub fn effectiveness_against(&self, kind: &Name) -> f64 {
        let listed = self.against.iter().find(|(name, _)| name == kind);
        listed.map_or(self.effectiveness, |&(_, factor)| factor)
    }
}

/// A material, as blades and arrows find it. Each law has its own constants.
#[derive(Clone, Debug, PartialEq)]
pub struct Substance {
    /// Its name.
    pub name: Name,
    /// From 0 to 10.
    pub hardness: Option<f64>,
    /// The rated energy that breaks a layer of it. Without it, no real blow does.
    pub toughness: Option<f64>,
    /// The rated cut pressure that goes one millimeter deep.
    pub cut_limit: Option<f64>,
    /// Against a real point.
    pub point: Option<Resistance>,
    /// Against a real edge.
    pub edge: Option<Resistance>,
    /// Multiplies the cost of entry: 0.5 for iron, 1.5 for hardened steel.
    pub quality: f64,
    /// The share of a stopped blow that it keeps from the body.
    pub cushion: f64,
    /// A strike glances off if the cosine of its angle from the normal is below this.
    pub glance_cosine: f64,
}

/// What the two stages of penetration cost a good point or edge.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Resistance {
    /// Entry: the joules that it takes to break into a layer `at_mm` thick, head-on.
    pub entry_j: f64,
    /// In millimeters.
    pub at_mm: f64,
    /// That cost goes as the thickness to this power.
    pub exponent: f64,
    /// Travel: the steady friction F₀, in newtons.
    pub friction_n: f64,
    /// The b of the force b·v² that adds to it, in kg/m.
    pub drag_kg_m: f64,
}
