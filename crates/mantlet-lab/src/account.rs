//! What one shot did to one unit, in names and everyday units. `shoot` and `fight` both tell it so.

use std::fmt;

use mantlet::{
    Name,
    armor::{Hit, Outcome},
    damage::{ComponentId, HealthEvent},
    hull::Role,
    unit::UnitDef,
};
use serde::{Deserialize, Serialize};

use crate::text::percent;

/// What one shot did to one unit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Account {
    /// How it ended.
    pub outcome: Outcome,
    /// Every layer that it met, in order.
    pub hits: Vec<LayerHit>,
    /// What it took from each component.
    pub damage: Vec<Damage>,
}

/// One layer that a shot met.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LayerHit {
    /// Such as `turret`.
    pub part: Name,
    /// The object or shape within the part.
    pub piece: Name,
    /// Such as `front`.
    pub zone: Name,
    /// The triangle's number in its model file, or among the hull's shapes.
    pub triangle: u32,
    /// Where, in the frame that the shot was given in.
    pub point_m: [f64; 3],
    /// From the muzzle, along the shell's path.
    pub distance_m: f64,
    /// From the normal.
    pub angle_deg: f64,
    /// What it is made of, unless that is armor steel.
    pub material: Option<Name>,
    /// The actual thickness.
    pub thickness_mm: f64,
    /// What it counts as at this angle.
    pub effective_mm: f64,
    /// What the shell had left on arrival.
    pub penetration_mm: f64,
    /// cos(angle) × penetration at this range / at the muzzle.
    pub power: f64,
    /// Whether passing it still leaves the shell outside.
    pub screen: bool,
    /// Whether the shell was on its way in.
    pub entering: bool,
    /// What happened.
    pub result: Outcome,
}

/// What a component lost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Damage {
    /// Its name.
    pub component: Name,
    /// The HP dealt, which may be more than it had.
    pub hp: f64,
    /// The HP that remain.
    pub hp_left: f64,
}

impl LayerHit {
    /// A hit on a unit of the type `def`.
    pub fn new(def: &UnitDef, hit: &Hit) -> Self {
        let plate = def.hull.plate(hit.spot);
        Self {
            part: def.hull.part(hit.spot).name().clone(),
            piece: plate.piece.clone(),
            zone: plate.zone.clone(),
            triangle: hit.spot.triangle,
            point_m: hit.point.to_array(),
            distance_m: hit.distance_m,
            angle_deg: hit.angle().to_degrees(),
            material: plate.material.as_ref().map(|it| it.name.clone()),
            thickness_mm: hit.thickness_mm,
            effective_mm: hit.effective_mm,
            penetration_mm: hit.penetration_mm,
            power: hit.power,
            screen: hit.role != Role::Armor,
            entering: hit.entering,
            result: hit.result,
        }
    }
}

impl Damage {
    /// The loss that `event` tells of, if it does.
    pub fn new(def: &UnitDef, event: &HealthEvent) -> Option<Self> {
        let &HealthEvent::Damaged { component, hp, hp_left } = event else { return None };
        Some(Self { component: component_name(def, component), hp, hp_left })
    }
}

pub(crate) fn component_name(def: &UnitDef, id: ComponentId) -> Name {
    def.anatomy.component(id).name.clone()
}

impl Account {
    /// Such as `bounces off medium at 300 m, with 31% power.`
    pub(crate) fn headline(&self, target: &str) -> String {
        let Some(first) = self.hits.first() else { return format!("misses {target}.") };
        let verb = match self.outcome {
            Outcome::Penetrated => "penetrates",
            Outcome::Stopped => "fails to penetrate",
            Outcome::Ricochet => "bounces off",
            Outcome::Miss => "clips",
        };
        let got_in = |hit: &&LayerHit| hit.result == Outcome::Penetrated && !hit.screen;
        let LayerHit { distance_m, power, .. } = self.hits.iter().find(got_in).unwrap_or(first);
        format!("{verb} {target} at {distance_m:.0} m, with {} power.", percent(*power, 0))
    }

    /// A line for each layer, and one for the damage.
    pub(crate) fn details(&self) -> impl Iterator<Item = String> {
        self.hits.iter().map(LayerHit::to_string).chain(self.damage_line())
    }

    pub(crate) fn damage_line(&self) -> Option<String> {
        (!self.damage.is_empty()).then(|| losses(&self.damage))
    }
}

/// Such as `hull −210 HP (790 left), optics −210 HP (190 left)`.
pub(crate) fn losses(damage: &[Damage]) -> String {
    let loss = |Damage { component, hp, hp_left }: &Damage| {
        format!("{component} −{hp:.0} HP ({} left)", whole_hp(*hp_left))
    };
    damage.iter().map(loss).collect::<Vec<_>>().join(", ")
}

/// A component with any HP at all still works, so it must not read as 0.
pub(crate) fn whole_hp(hp: f64) -> f64 {
    if hp > 0.0 { hp.round_ties_even().max(1.0) } else { 0.0 }
}

impl fmt::Display for LayerHit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { part, zone, angle_deg, .. } = self;
        match (part == zone, self.entering || self.screen) {
            (true, true) => write!(f, "{part}")?,
            (false, true) => write!(f, "{part} {zone}")?,
            (true, false) => write!(f, "{part}, from inside")?,
            (false, false) => write!(f, "{part} {zone}, from inside")?,
        }
        let material = self.material.as_ref().map_or(String::new(), |it| format!(" of {it}"));
        write!(f, ": {} mm{material} at ", millimeters(self.thickness_mm, 0))?;
        if self.result == Outcome::Ricochet {
            return write!(f, "{angle_deg:.1}° is too glancing: it bounces");
        }
        // A close call gets the decimals that show which way it went.
        let decimals = usize::from((self.effective_mm - self.penetration_mm).abs() < 1.0) * 2;
        let [effective, left] =
            [self.effective_mm, self.penetration_mm].map(|mm| millimeters(mm, decimals));
        let result = if self.result == Outcome::Stopped { "it stops" } else { "it goes through" };
        write!(f, "{angle_deg:.0}° counts as {effective} mm; the shell has {left} mm: {result}")
    }
}

/// With at least one decimal where a thin plate has one.
fn millimeters(mm: f64, decimals: usize) -> String {
    let decimals = decimals.max(usize::from(mm < 20.0));
    let text = format!("{mm:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}
