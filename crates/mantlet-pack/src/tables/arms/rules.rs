//! `[arms]`

use mantlet::arms::{ArcheryRules, ArmsRules, ImpactRules, RatedRules, SwingRules, WoundRules};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{armor::SheetKeys, substance};
use crate::{
    Fault,
    context::Context,
    fault::Failure,
    field::{Word, refers_to},
    kind::Table,
    measure::{
        Angle, Duration, Energy, Force, Length, Mass, Ratio, Speed, TurnRate, not_negative,
        positive, share, within,
    },
};

/// The constants of blows and arrows. A pack sets only the keys that it changes.
#[derive(Deserialize, JsonSchema)]
pub struct ArmsTable {
    /// The formulas of weapons on scales up to 10.
    rated: Rated,
    /// How people swing and thrust measured weapons.
    swing: Swing,
    /// What happens where a blow lands.
    impact: Impact,
    /// What that does to a body.
    wound: Wound,
    /// How people draw and aim.
    archery: Archery,
}

#[derive(Deserialize, JsonSchema)]
struct Rated {
    /// Added to (1d10 + skill)/2 for the impact point.
    point_offset: f64,
    /// Added to strength and skill in the speed.
    #[schemars(transform = positive)]
    vigor: f64,
    /// What each point of weight takes from that.
    vigor_per_weight: f64,
    /// What each point of shape adds.
    vigor_per_shape: f64,
    /// Divides the speed.
    #[schemars(transform = positive)]
    speed_divisor: f64,
    /// What each point of strength and of skill puts on the lever of the effective mass.
    lever_per_wielder: f64,
    /// What each point of weight puts there.
    lever_per_weight: f64,
    /// What each point of weight adds to the effective mass.
    #[schemars(transform = positive)]
    mass_per_weight: f64,
    /// So many rated joules are a real one.
    #[schemars(transform = positive)]
    scale: f64,
    /// A point of length in a fight.
    #[schemars(transform = positive)]
    length: Length,
}

#[derive(Deserialize, JsonSchema)]
struct Swing {
    /// A swing turns about a point this far behind the grip.
    #[schemars(transform = positive)]
    pivot: Length,
    /// How fast an average person turns the reference `inertia` in one hand.
    #[schemars(transform = positive)]
    turn_rate: TurnRate,
    /// About the pivot, in kg·m².
    #[schemars(transform = positive)]
    inertia: f64,
    /// Speed goes as inertia to this power.
    #[schemars(transform = within(-1.0, 0.0))]
    exponent: f64,
    /// The mass that each arm puts behind a thrust.
    #[schemars(transform = positive)]
    arm: Mass,
    /// The speed of an empty hand, underarm.
    #[schemars(transform = positive)]
    thrust: Speed,
    /// And overarm.
    #[schemars(transform = positive)]
    stab: Speed,
    /// Multiplies the speed with both hands.
    #[schemars(transform = positive)]
    two_hands: Ratio,
    /// What each point of Strength adds to the speed.
    per_strength: Ratio,
    /// What each point of skill adds.
    per_skill: Ratio,
    /// At skill 0, a roll of 1 or 10 lands this share of the length from the sweet spot.
    #[schemars(transform = share)]
    stray: Ratio,
    /// What each point of skill adds to that.
    stray_per_skill: Ratio,
    /// A roll of 1 takes this from a thrust's speed, and a 10 adds it.
    #[schemars(transform = share)]
    thrust_luck: Ratio,
}

#[derive(Deserialize, JsonSchema)]
struct Impact {
    /// The share of a collision's energy that goes into sound and heat.
    #[schemars(transform = share)]
    loss: Ratio,
    /// A shallower depth is a scratch.
    #[schemars(transform = positive)]
    least_cut: Length,
    /// Of the good point and edge that materials are measured with.
    #[schemars(transform = positive)]
    sharpness: f64,
    /// A stopped blow that gives its target this speed makes it stumble.
    #[schemars(transform = positive)]
    stumble: Speed,
    /// And with this one, fall.
    #[schemars(transform = positive)]
    fall: Speed,
    /// In a fight, each blow uses up its break factor to this power of a weapon's or an armor's life.
    #[schemars(transform = within(1.0, 10.0))]
    fatigue: f64,
    /// What a blade or an arrow takes a vehicle's plates for, if their own material has no constants for it.
    #[schemars(transform = refers_to("material"))]
    plates: Word,
    /// What lies behind the armor in `swing` and `loose`.
    backing: SheetKeys,
}

#[derive(Deserialize, JsonSchema)]
struct Wound {
    /// The HP that each cm² of a wound takes: its depth times its width.
    #[schemars(transform = not_negative)]
    hp_per_cm2: f64,
    /// The harm of a point.
    point: FormKeys,
    /// The harm of an edge.
    edge: FormKeys,
    /// The harm of anything blunt. Every bruise has its damage type.
    blunt: FormKeys,
    /// The hands take a rebound up to this without harm.
    #[schemars(transform = not_negative)]
    harmless_rebound: Energy,
    /// The HP that each joule above that takes.
    #[schemars(transform = not_negative)]
    strain_per_j: f64,
}

#[derive(Deserialize, JsonSchema)]
struct FormKeys {
    /// Of the wound that it leaves.
    #[schemars(transform = refers_to("damage_type"))]
    damage_type: Word,
    /// The HP that each joule takes that reaches the body without cutting it.
    #[schemars(transform = not_negative)]
    bruise_per_j: f64,
}

#[derive(Deserialize, JsonSchema)]
struct Archery {
    /// The heaviest bow that Strength 0 draws fully.
    #[schemars(transform = positive)]
    draw: Force,
    /// So many points of Strength double that.
    #[schemars(transform = within(0.1, 1000.0))]
    doubling: f64,
    /// The standard deviation of an arrow's direction at skill 0, each way.
    #[schemars(transform = within(1e-6, 0.2))]
    spread: Angle,
    /// What each point of skill adds to that.
    #[schemars(transform = within(-0.099, 0.0))]
    spread_per_skill: Ratio,
    /// What a bow twice too heavy adds.
    #[schemars(transform = not_negative)]
    shake: Ratio,
    /// In a fight, walking at this speed widens the spread by √2.
    #[schemars(transform = positive)]
    unsteady: Speed,
    /// The time in which that wears off by a factor of e.
    #[schemars(transform = positive)]
    aim_time: Duration,
    /// The width and height of the standing person of an attack rating.
    #[schemars(transform = positive)]
    mark: [Length; 2],
}

impl Table for ArmsTable {
    const KEY: &'static str = "arms";
    const NAMED: bool = false;
    type Def = ArmsRules;

    fn build(&self, context: &Context<'_>) -> Result<ArmsRules, Failure> {
        let Self { rated, swing, impact, wound, archery } = self;
        let plates = substance(context, &impact.plates)?;
        plates.check_every_law().map_err(|it| Fault::from(it).under(&["impact", "plates"]))?;
        let forms = [&wound.point, &wound.edge, &wound.blunt];
        Ok(ArmsRules {
            rated: RatedRules {
                point_offset: rated.point_offset,
                vigor: rated.vigor,
                vigor_per_weight: rated.vigor_per_weight,
                vigor_per_shape: rated.vigor_per_shape,
                speed_divisor: rated.speed_divisor,
                lever_per_wielder: rated.lever_per_wielder,
                lever_per_weight: rated.lever_per_weight,
                mass_per_weight: rated.mass_per_weight,
                scale: rated.scale,
                length_m: rated.length.0,
            },
            swing: SwingRules {
                pivot_m: swing.pivot.0,
                turn_rate: swing.turn_rate.0,
                inertia_kg_m2: swing.inertia,
                exponent: swing.exponent,
                arm_kg: swing.arm.0,
                thrust_m_s: swing.thrust.0,
                stab_m_s: swing.stab.0,
                two_hands: swing.two_hands.0,
                per_strength: swing.per_strength.0,
                per_skill: swing.per_skill.0,
                stray: swing.stray.0,
                stray_per_skill: swing.stray_per_skill.0,
                thrust_luck: swing.thrust_luck.0,
            },
            impact: ImpactRules {
                loss: impact.loss.0,
                least_cut_mm: 1000.0 * impact.least_cut.0,
                sharpness: impact.sharpness,
                stumble_m_s: impact.stumble.0,
                fall_m_s: impact.fall.0,
                fatigue: impact.fatigue,
                plates,
                backing: impact.backing.build(context)?,
            },
            wound: WoundRules {
                hp_per_cm2: wound.hp_per_cm2,
                bruise_hp_per_j: forms.map(|form| form.bruise_per_j),
                damage_types: forms.map(|form| form.damage_type.0.clone()),
                harmless_rebound_j: wound.harmless_rebound.0,
                strain_hp_per_j: wound.strain_per_j,
            },
            archery: ArcheryRules {
                draw_n: archery.draw.0,
                doubling: archery.doubling,
                spread: archery.spread.0,
                spread_per_skill: archery.spread_per_skill.0,
                shake: archery.shake.0,
                unsteady_m_s: archery.unsteady.0,
                aim_time_s: archery.aim_time.0,
                mark_m: archery.mark.map(|length| length.0),
            },
        })
    }
}
