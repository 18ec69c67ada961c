//! A unit's size, armor, components and stats.

use std::{collections::BTreeMap, fmt, str::FromStr, sync::Arc};

use mantlet::{
    DVec3, Name,
    damage::{ComponentId, Fate},
    hull::{Hull, Joint},
    quantity::tidy,
    stats::{Explanation, Stat},
    unit::{Unit, UnitDef},
};
use mantlet_pack::{Fault, measure::Ratio};
use serde::Serialize;

use crate::{Error, text};

/// How much of a component is left, typed as `engine=65%`.
#[derive(Clone, Debug)]
pub struct Damage {
    /// The component.
    pub component: Name,
    /// Its share of its full HP.
    pub left: Ratio,
}

impl FromStr for Damage {
    type Err = Fault;

    fn from_str(typed: &str) -> Result<Self, Fault> {
        let (component, left) =
            typed.split_once('=').ok_or_else(|| Fault::new("write it as in `engine=65%`"))?;
        Ok(Self { component: component.into(), left: left.parse()? })
    }
}

/// What a unit's keys make.
#[derive(Clone, Debug, Serialize)]
pub struct UnitFacts {
    /// Its width, height and length, the gun included.
    pub size_m: DVec3,
    /// Its rigid parts.
    pub parts: Vec<Part>,
    /// Its armor.
    pub zones: Vec<Zone>,
    /// What has HP.
    pub components: Vec<Component>,
    /// Whether the damage puts it out of the fight.
    pub destroyed: bool,
    /// How well it does things.
    pub stats: Vec<StatValue>,
}

/// Triangles that move as one.
#[derive(Clone, Debug, Serialize)]
pub struct Part {
    /// Such as `turret`.
    pub name: Name,
    /// `fixed`, `turns` or `elevates`.
    pub motion: &'static str,
    /// How many it has.
    pub triangles: usize,
    /// Its width, height and length.
    pub size_m: DVec3,
}

/// The armor of one zone.
#[derive(Clone, Debug, Serialize)]
pub struct Zone {
    /// Such as `front`.
    pub name: Name,
    /// Its thinnest plate.
    pub least_mm: f64,
    /// Its thickest.
    pub most_mm: f64,
    /// The components behind it, besides the core.
    pub guards: Vec<Name>,
}

/// Something that has HP.
#[derive(Clone, Debug, Serialize)]
pub struct Component {
    /// Such as `engine`.
    pub name: Name,
    /// What is left.
    pub hp: f64,
    /// What it has when whole.
    pub full_hp: f64,
    /// The parts in which it takes up room, where a shell or its fragments can cross it.
    pub inside: Vec<Name>,
}

/// A stat, and why it has its value.
#[derive(Clone, Debug, Serialize)]
pub struct StatValue {
    /// Which.
    pub stat: Stat,
    /// In SI units and radians.
    #[serde(flatten)]
    pub explanation: Explanation,
    /// The same in words.
    pub text: String,
}

impl UnitFacts {
    pub(super) fn of(def: Arc<UnitDef>, damage: &[Damage]) -> Result<Self, Error> {
        let unit = damaged(def.clone(), damage)?;
        let component = |id| {
            let whole = def.anatomy.component(id);
            let parts = def.hull.parts().iter();
            let housings =
                parts.filter(|part| part.volumes().iter().any(|it| it.component == whole.name));
            let inside = housings.map(|part| part.name().clone()).collect();
            Component {
                name: whole.name.clone(),
                hp: unit.health().hp(id),
                full_hp: whole.hp,
                inside,
            }
        };
        let stats = Stat::ALL
            .into_iter()
            .filter(|&stat| stat == Stat::Camouflage || def.base(stat, 0) > 0.0)
            .map(|stat| {
                let explanation = unit.explain(stat);
                StatValue { stat, text: explanation.to_string(), explanation }
            });
        Ok(Self {
            size_m: def.hull.bounds().size(),
            parts: parts(&def.hull),
            zones: zones(&def),
            components: def.anatomy.ids().map(component).collect(),
            destroyed: unit.is_destroyed(),
            stats: stats.collect(),
        })
    }
}

fn damaged(def: Arc<UnitDef>, damage: &[Damage]) -> Result<Unit, Error> {
    let anatomy = &def.anatomy;
    let hp_left = |Damage { component, left }: &Damage| {
        let names = anatomy.components.iter().map(|known| known.name.as_str());
        let id =
            anatomy.find(component).ok_or_else(|| Fault::unknown("component", component, names))?;
        if !(0.0..=1.0).contains(&left.0) {
            return Err(
                Fault::new(format!("`{component}` cannot be at {left}")).fix("give it 0% to 100%")
            );
        }
        Ok((id, left.0 * anatomy.component(id).hp))
    };
    let mut changes: Vec<(ComponentId, f64)> =
        damage.iter().map(hp_left).collect::<Result<_, _>>()?;
    // A destroyed unit changes no more, so what destroys it comes last.
    changes.sort_by_key(|&(id, hp)| hp == 0.0 && anatomy.component(id).fate != Fate::Survives);

    let mut unit = Unit::new(def.clone(), 0, 0)?;
    for (id, hp) in changes {
        unit.set_hp(id, hp, &mut Vec::new())?;
    }
    Ok(unit)
}

fn parts(hull: &Hull) -> Vec<Part> {
    let parts = hull.parts().iter().map(|part| Part {
        name: part.name().clone(),
        motion: match part.joint() {
            Joint::Fixed => "fixed",
            Joint::Yaw(_) => "turns",
            Joint::Pitch(_) => "elevates",
        },
        triangles: part.mesh().triangle_count(),
        size_m: part.mesh().bounds().size(),
    });
    parts.collect()
}

fn zones(def: &UnitDef) -> Vec<Zone> {
    let mut spans: BTreeMap<&Name, (f64, f64)> = BTreeMap::new();
    for plate in def.hull.parts().iter().flat_map(|part| part.plates()) {
        let (least, most) = spans.entry(&plate.zone).or_insert((f64::INFINITY, 0.0));
        (*least, *most) = (least.min(plate.thickness_mm), most.max(plate.thickness_mm));
    }
    let zone = |(name, (least_mm, most_mm)): (&Name, _)| {
        let guards = def.anatomy.guards.iter().filter(|guard| guard.zone == *name);
        let guards =
            guards.map(|guard| def.anatomy.component(guard.component).name.clone()).collect();
        Zone { name: name.clone(), least_mm, most_mm, guards }
    };
    spans.into_iter().map(zone).collect()
}

impl fmt::Display for UnitFacts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = |size| text::triple(size, " × ") + " m";
        let parts = self.parts.iter().map(|part| {
            vec![
                part.name.to_string(),
                size(part.size_m),
                text::counted(part.triangles, "triangle"),
                part.motion.into(),
            ]
        });
        writeln!(
            f,
            "Size {} (width, height, length)\n{}",
            size(self.size_m),
            text::columns(&[], parts)
        )?;

        let zones = self.zones.iter().map(|zone| {
            let least = if zone.least_mm == zone.most_mm {
                String::new()
            } else {
                tidy(zone.least_mm) + " to "
            };
            let guards = if zone.guards.is_empty() {
                String::new()
            } else {
                format!("guards {}", zone.guards.join(", "))
            };
            vec![zone.name.to_string(), format!("{least}{} mm", tidy(zone.most_mm)), guards]
        });
        writeln!(f, "Armor\n{}", text::columns(&[], zones))?;

        let components = self.components.iter().map(|Component { name, hp, full_hp, inside }| {
            let left = if hp == full_hp { String::new() } else { tidy(*hp) + " of " };
            let place = if inside.is_empty() {
                String::new()
            } else {
                format!("inside {}", inside.join(", "))
            };
            vec![name.to_string(), format!("{left}{} HP", tidy(*full_hp)), place]
        });
        let fate = if self.destroyed { " (the unit is destroyed)" } else { "" };
        writeln!(f, "Components{fate}\n{}", text::columns(&[], components))?;

        write!(
            f,
            "Stats\n{}",
            text::columns(&[], self.stats.iter().map(|stat| vec![stat.text.clone()]))
        )
    }
}
