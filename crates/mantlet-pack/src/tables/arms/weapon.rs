//! `[sword.NAME]`, `[axe.NAME]`, `[club.NAME]` and `[spear.NAME]`, which have the same keys.

use mantlet::arms::{Build, Measures, Ratings, Stroke, WeaponDef};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Fault,
    context::Context,
    fault::Failure,
    field::{Word, displaces},
    kind::Table,
    measure::{Length, Mass, Thickness, not_negative, positive, within},
};

const RATED: &[&str] = &["rated"];
const MEASURED: &[&str] = &["measured"];

macro_rules! kinds {
    ($($(#[$doc:meta])* $name:ident = $key:literal,)*) => {$(
        $(#[$doc])*
        #[derive(Deserialize, JsonSchema)]
        pub struct $name {
            #[serde(flatten)]
            keys: Weapon,
        }

        impl Table for $name {
            const KEY: &'static str = $key;
            const FAMILY: &'static str = "weapon";
            type Def = WeaponDef;

            fn faults(&self) -> Vec<Fault> {
                self.keys.shape().err().into_iter().collect()
            }

            fn build(&self, context: &Context<'_>) -> Result<WeaponDef, Failure> {
                Ok(self.keys.build(context)?)
            }
        }
    )*};
}

kinds! {
    /// A sword or a dagger.
    Sword = "sword",
    /// An axe, or an axe on a pole.
    Axe = "axe",
    /// A club, a mace or a hammer.
    Club = "club",
    /// A spear.
    Spear = "spear",
}

#[derive(Deserialize, JsonSchema)]
struct Weapon {
    /// Its build on scales up to 10. Such a weapon only cuts.
    #[schemars(transform = displaces(MEASURED))]
    rated: Option<Rated>,
    /// Its build as a tape and a scale find it. Places are from the butt.
    #[schemars(transform = displaces(RATED))]
    measured: Option<Measured>,
    /// From 0, blunt, to 10.
    #[schemars(transform = within(0.0, 10.0))]
    sharpness: f64,
    /// From 0 to 10.
    #[schemars(transform = within(0.0, 10.0))]
    hardness: f64,
    /// The energy of a rated blow that breaks it. A real joule counts as `arms.rated.scale` of these.
    #[schemars(transform = positive)]
    toughness: f64,
    /// What it is made for. The first is the usual one.
    #[schemars(length(min = 1, max = 3))]
    strokes: Vec<StrokeName>,
    /// The length of the wound that a cut leaves.
    #[schemars(transform = not_negative)]
    edge: Thickness,
    /// The width of the wound that its point leaves.
    #[schemars(transform = not_negative)]
    point: Thickness,
    /// The character's skill that wields it.
    skill: Word,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum StrokeName {
    Cut,
    Thrust,
    Stab,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
struct Rated {
    /// How heavy it is.
    #[schemars(transform = within(1.0, 10.0))]
    weight: f64,
    /// How well it moves through the air.
    #[schemars(transform = within(0.0, 10.0))]
    shape: f64,
    /// How long it is.
    #[schemars(transform = within(1.0, 10.0))]
    length: f64,
    /// Its center of mass, in tenths of its length.
    #[schemars(transform = within(0.0, 10.0))]
    balance: f64,
    /// Where it is held, in tenths of its length.
    #[schemars(transform = within(0.0, 10.0))]
    grip: f64,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
struct Measured {
    /// Of the whole weapon.
    #[schemars(transform = positive)]
    mass: Mass,
    /// From butt to tip.
    #[schemars(transform = positive)]
    length: Length,
    /// The length of the blade or head, which ends at the tip.
    #[schemars(transform = positive)]
    blade: Length,
    /// Where it balances.
    #[schemars(transform = positive)]
    balance: Length,
    /// Its radius of gyration about that point: 29% of the length for an even rod.
    #[schemars(transform = positive)]
    gyration: Length,
    /// The middle of the grip.
    #[schemars(transform = not_negative)]
    grip: Length,
    /// How many hands it takes. Without it, one.
    #[schemars(range(min = 1, max = 2))]
    hands: Option<u8>,
}

impl Weapon {
    fn shape(&self) -> Result<Build, Fault> {
        let behind_the_hand = |key| {
            let fault = Fault::new("the grip is beyond the balance point");
            fault.fix("hold it at the balance point, or nearer the butt").under(&[key, "grip"])
        };
        if let Some(Rated { weight, shape, length, balance, grip }) = self.rated {
            let ratings = Ratings { weight, shape, length, balance, grip };
            return (grip <= balance)
                .then_some(Build::Rated(ratings))
                .ok_or(behind_the_hand("rated"));
        }
        let Some(Measured { mass, length, blade, balance, gyration, grip, hands }) = self.measured
        else {
            return Err(Fault::new("this weapon has no size").fix("give it `rated` or `measured`"));
        };
        let lengths = [("blade", blade), ("balance", balance), ("gyration", gyration)];
        if let Some((key, _)) = lengths.into_iter().find(|&(_, part)| part > length) {
            let fault = Fault::new(format!("`{key}` is more than the whole length, {length}"));
            return Err(fault.fix("check the units of both").under(&["measured", key]));
        }
        let measures = Measures {
            mass_kg: mass.0,
            length_m: length.0,
            blade_m: blade.0,
            balance_m: balance.0,
            gyration_m: gyration.0,
            grip_m: grip.0,
            two_handed: hands == Some(2),
        };
        (grip <= balance).then_some(Build::Measured(measures)).ok_or(behind_the_hand("measured"))
    }

    fn build(&self, context: &Context<'_>) -> Result<WeaponDef, Fault> {
        let build = self.shape()?;
        Ok(WeaponDef {
            name: context.name(),
            skill: self.skill.0.clone(),
            build,
            strokes: match build {
                Build::Rated(_) => vec![Stroke::Cut],
                Build::Measured(_) => {
                    self.strokes.iter().map(|&name| Stroke::ALL[name as usize]).collect()
                }
            },
            sharpness: self.sharpness,
            hardness: self.hardness,
            toughness: self.toughness,
            edge_mm: self.edge.0,
            point_mm: self.point.0,
        })
    }
}
