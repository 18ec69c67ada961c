//! The keys of `[material.NAME]` that blades and arrows read.

use std::{f64::consts::FRAC_PI_2, sync::Arc};

use mantlet::{
    Name,
    hull::{Material, Resistance, Substance},
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Fault, PackError,
    context::Context,
    measure::{Angle, Energy, Force, Ratio, Thickness, not_negative, positive, share, within},
};

#[derive(Deserialize, JsonSchema)]
pub struct SubstanceKeys {
    /// Up to 10. A real point or edge that is softer pays for entry by the ratio of the two.
    #[schemars(transform = within(0.01, 10.0))]
    hardness: Option<f64>,
    /// The cut pressure of a rated blow that goes 1 mm deep.
    #[schemars(transform = positive)]
    cut_limit: Option<f64>,
    /// The energy of a rated blow that breaks it. A real joule counts as `arms.rated.scale` of these.
    #[schemars(transform = positive)]
    toughness: Option<f64>,
    /// What it costs a good real point, such as a bodkin.
    point: Option<ResistanceKeys>,
    /// What it costs a good real edge.
    edge: Option<ResistanceKeys>,
    /// Multiplies the cost of entry for both. Without it, 1.
    #[schemars(transform = positive)]
    quality: Option<f64>,
    /// The share of a stopped blow that it keeps from the body. Without it, none.
    #[schemars(transform = share)]
    cushion: Option<Ratio>,
    /// A blade or an arrow glances off above this angle from the normal. Without it, never.
    #[schemars(transform = within(0.0, FRAC_PI_2))]
    glances_above: Option<Angle>,
}

#[derive(Deserialize, JsonSchema)]
struct ResistanceKeys {
    /// The energy that breaks into a layer as thick as `at`, head-on.
    #[schemars(transform = not_negative)]
    entry: Option<Energy>,
    /// Without it, 1 mm.
    #[schemars(transform = positive)]
    at: Option<Thickness>,
    /// That energy goes as the thickness to this power. Without it, 1.
    #[schemars(transform = within(0.0, 4.0))]
    exponent: Option<f64>,
    /// The steady force that stops what has entered.
    #[schemars(transform = not_negative)]
    friction: Option<Force>,
    /// The b, in kg/m, of a force b × speed² that adds to it.
    #[schemars(transform = not_negative)]
    drag: Option<f64>,
}

impl ResistanceKeys {
    fn build(&self) -> Resistance {
        Resistance {
            entry_j: self.entry.unwrap_or_default().0,
            at_mm: self.at.map_or(1.0, |at| at.0),
            exponent: self.exponent.unwrap_or(1.0),
            friction_n: self.friction.unwrap_or_default().0,
            drag_kg_m: self.drag.unwrap_or(0.0),
        }
    }
}

impl SubstanceKeys {
    pub fn faults(&self) -> Vec<Fault> {
        let endless = |(key, keys): (&str, &Option<ResistanceKeys>)| {
            let law = keys.as_ref()?.build();
            let fault = Fault::new("drag alone never brings anything to rest");
            (law.drag_kg_m > 0.0 && law.friction_n == 0.0)
                .then(|| fault.fix("give a `friction` too").under(&[key, "drag"]))
        };
        [("point", &self.point), ("edge", &self.edge)].into_iter().filter_map(endless).collect()
    }

    pub fn build(&self, name: Name) -> Substance {
        Substance {
            name,
            hardness: self.hardness,
            toughness: self.toughness,
            cut_limit: self.cut_limit,
            point: self.point.as_ref().map(ResistanceKeys::build),
            edge: self.edge.as_ref().map(ResistanceKeys::build),
            quality: self.quality.unwrap_or(1.0),
            cushion: self.cushion.unwrap_or_default().0,
            glance_cosine: self.glances_above.map_or(0.0, |angle| libm::cos(angle.0)),
        }
    }
}

/// The material of this name, as blades and arrows find it.
pub fn substance(context: &Context<'_>, name: &str) -> Result<Arc<Substance>, PackError> {
    Ok(Arc::clone(&context.get::<Material>("material", name)?.substance))
}
