//! `[bow_kind.NAME]`, `[bow.NAME]` and `[arrow.NAME]`

use std::sync::Arc;

use mantlet::{
    Name,
    arms::{ArrowDef, Bite, BowDef, BowKind, Form},
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Fault,
    context::Context,
    fault::Failure,
    field::{Word, refers_to},
    kind::Table,
    measure::{
        Duration, Force, Length, Mass, Ratio, Thickness, not_negative, positive, share, within,
    },
};

/// What all bows of one build share.
#[derive(Deserialize, JsonSchema)]
pub struct BowKindTable {
    /// The energy in a drawn bow, as a share of draw weight × power stroke.
    #[schemars(transform = share)]
    stores: Ratio,
    /// The virtual mass, which is sped up with the arrow, for each 100 J stored at full draw.
    #[schemars(transform = not_negative)]
    virtual_mass: Mass,
    /// The part of the draw length that stores nothing.
    #[schemars(transform = not_negative)]
    brace_height: Length,
    /// Multiplies the force that an archer can draw, as a windlass does.
    #[schemars(transform = positive)]
    leverage: f64,
    /// Multiplies the spread of its arrows.
    #[schemars(transform = positive)]
    spread: Ratio,
    /// The character's skill that shoots it.
    skill: Word,
    /// The time between shots, unless a bow has its own.
    #[schemars(transform = positive)]
    reload: Duration,
    /// What it shoots, unless a bow has its own.
    #[schemars(transform = refers_to("arrow"))]
    arrow: Word,
}

/// A kind's physics, and what its bows start from.
pub struct KindDef {
    kind: BowKind,
    skill: Name,
    reload: Duration,
    arrow: Name,
}

impl Table for BowKindTable {
    const KEY: &'static str = "bow_kind";
    type Def = KindDef;

    fn build(&self, _: &Context<'_>) -> Result<KindDef, Failure> {
        let kind = BowKind {
            stores: self.stores.0,
            virtual_kg_per_j: self.virtual_mass.0 / 100.0,
            brace_m: self.brace_height.0,
            leverage: self.leverage,
            spread: self.spread.0,
        };
        let (skill, arrow) = (self.skill.0.clone(), self.arrow.0.clone());
        Ok(KindDef { kind, skill, reload: self.reload, arrow })
    }
}

/// A bow or a crossbow.
#[derive(Deserialize, JsonSchema)]
pub struct Bow {
    /// Its build: longbow, recurve, compound, crossbow, or a kind of your own.
    #[schemars(transform = refers_to("bow_kind"))]
    kind: Word,
    /// The peak force of a full draw.
    #[schemars(transform = positive)]
    draw_weight: Force,
    /// From the grip to the string at full draw; for a crossbow, how far the string travels.
    #[schemars(transform = positive)]
    draw_length: Length,
    /// The time between shots. Without it, its kind's.
    #[schemars(transform = positive)]
    reload: Option<Duration>,
    /// What it shoots unless told otherwise. Without it, its kind's.
    #[schemars(transform = refers_to("arrow"))]
    arrow: Option<Word>,
}

impl Table for Bow {
    const KEY: &'static str = "bow";
    type Def = BowDef;

    fn build(&self, context: &Context<'_>) -> Result<BowDef, Failure> {
        let of_kind: Arc<KindDef> = context.get("bow_kind", &self.kind)?;
        if self.draw_length.0 <= of_kind.kind.brace_m {
            let brace = Length(of_kind.kind.brace_m);
            let fault = Fault::new(format!("the string already stands {brace} from the grip"));
            return Err(fault.fix("draw it farther than that").at("draw_length").into());
        }
        Ok(BowDef {
            name: context.name(),
            kind: of_kind.kind,
            skill: of_kind.skill.clone(),
            draw_weight_n: self.draw_weight.0,
            draw_length_m: self.draw_length.0,
            reload_s: self.reload.unwrap_or(of_kind.reload).0,
            arrow: self.arrow.as_deref().unwrap_or(&of_kind.arrow).clone(),
        })
    }
}

/// An arrow or a bolt.
#[derive(Deserialize, JsonSchema)]
pub struct Arrow {
    /// With its head and vanes.
    #[schemars(transform = positive)]
    mass: Mass,
    /// Of the shaft.
    #[schemars(transform = positive)]
    diameter: Thickness,
    /// On the area of the shaft.
    #[schemars(transform = not_negative)]
    drag_coefficient: f64,
    /// Of its head against armor, from 0, blunt, to 10.
    #[schemars(transform = within(0.0, 10.0))]
    sharpness: f64,
    /// Of its head, from 0 to 10.
    #[schemars(transform = within(0.0, 10.0))]
    hardness: f64,
    /// Of the wound that its head leaves.
    #[schemars(transform = not_negative)]
    width: Thickness,
    /// Multiplies the forces that stop it inside a target.
    #[schemars(transform = positive)]
    friction: Ratio,
}

impl Table for Arrow {
    const KEY: &'static str = "arrow";
    type Def = ArrowDef;

    fn build(&self, context: &Context<'_>) -> Result<ArrowDef, Failure> {
        Ok(ArrowDef {
            name: context.name(),
            mass_kg: self.mass.0,
            diameter_mm: self.diameter.0,
            drag_coefficient: self.drag_coefficient,
            head: Bite {
                form: Form::Point,
                sharpness: self.sharpness,
                hardness: self.hardness,
                width_mm: self.width.0,
                friction: self.friction.0,
            },
        })
    }
}
