//! What one shot does beyond the layers: its fragments, the components that it crosses, its blast.

use mantlet::{
    Name,
    armor::Passage,
    damage::{Blast, Risk, Shock},
    unit::UnitDef,
};
use serde::Serialize;

use crate::{account::component_name, text::percent};

/// What one shot does beyond the layers. Points are in the frame that the shot was given in.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Aftermath {
    /// The fragments that it throws behind armor.
    pub fragments: Vec<FragmentPath>,
    /// Each passing of the shell or a fragment through a component's volume.
    pub crossed: Vec<CrossedVolume>,
    /// The components that it damages only by chance.
    pub risks: Vec<ComponentRisk>,
    /// Its burst, if it has one.
    pub blast: Option<BlastReach>,
}

/// The straight flight of one fragment.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FragmentPath {
    /// On the back of a plate.
    pub from_m: [f64; 3],
    /// Where it ends.
    pub to_m: [f64; 3],
    /// The zone of the wall that it ends at, if any.
    pub wall: Option<Name>,
}

/// One passing through a component's volume.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CrossedVolume {
    /// Its name.
    pub component: Name,
    /// An index into the fragments, or none for the shell itself.
    pub fragment: Option<u32>,
    /// Where it goes in.
    pub from_m: [f64; 3],
    /// Where it comes out or ends.
    pub to_m: [f64; 3],
}

/// A component that a shot damages by chance.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ComponentRisk {
    /// Its name.
    pub component: Name,
    /// From 0 to 1.
    pub chance: f64,
    /// What it then loses.
    pub hp: f64,
    /// How the roll went; none for a nominal shot, which is not rolled.
    pub damaged: Option<bool>,
}

/// A burst, and where it gets through.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BlastReach {
    /// Where it goes off.
    pub point_m: [f64; 3],
    /// It does nothing beyond this.
    pub radius_m: f64,
    /// The best way to each component that it harms.
    pub breaches: Vec<BlastBreach>,
}

/// Where a burst gets at a component.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BlastBreach {
    /// Its name.
    pub component: Name,
    /// On the plate.
    pub point_m: [f64; 3],
    /// From the burst.
    pub distance_m: f64,
    /// The plate and all that shields it.
    pub armor_mm: f64,
}

impl Aftermath {
    pub(crate) fn new(
        def: &UnitDef,
        passage: &Passage,
        damage_type: &Name,
        burst: Option<(Blast, &Shock)>,
    ) -> Self {
        let fragments = passage.fragments.iter().map(|it| FragmentPath {
            from_m: it.from.to_array(),
            to_m: it.to.to_array(),
            wall: it.wall.map(|spot| def.hull.plate(spot).zone.clone()),
        });
        let crossed = passage.crossed.iter().map(|it| CrossedVolume {
            component: it.component.clone(),
            fragment: it.fragment,
            from_m: it.from.to_array(),
            to_m: it.to.to_array(),
        });
        Self {
            fragments: fragments.collect(),
            crossed: crossed.collect(),
            risks: risks(def, passage, burst.map_or(&[], |(_, shock)| &shock.risks), damage_type),
            blast: burst.map(|(blast, shock)| BlastReach::new(def, &blast, shock)),
        }
    }

    /// A line for what is at risk, and one for the burst.
    pub(crate) fn details(&self) -> impl Iterator<Item = String> {
        let risks = self.risks.iter().map(|ComponentRisk { component, chance, hp, damaged }| {
            let chance = percent(*chance, 0);
            match damaged {
                None => format!("{component} ({chance} for −{hp:.0} HP)"),
                Some(true) => format!("{component} ({chance}: damaged)"),
                Some(false) => format!("{component} ({chance}: spared)"),
            }
        });
        let risks = risks.collect::<Vec<_>>().join(", ");
        let subject = match self.fragments.len() {
            0 if self.blast.is_some() => "its blast strikes".into(),
            0 => "it crosses".into(),
            count => format!("it and {count} fragments cross"),
        };
        let crossed = (!risks.is_empty()).then(|| format!("{subject} {risks}"));
        self.blast.iter().map(BlastReach::line).chain(crossed)
    }
}

/// The worst risk to each component, where that is not certain.
fn risks(
    def: &UnitDef,
    passage: &Passage,
    of_blast: &[Risk],
    damage_type: &Name,
) -> Vec<ComponentRisk> {
    let mut all: Vec<Risk> =
        def.anatomy.risks(&def.hull, passage).chain(of_blast.iter().copied()).collect();
    all.sort_by_key(|risk| risk.component.index());
    let worst = |own: &[Risk]| {
        let by_harm =
            |a: &Risk, b: &Risk| a.amount.total_cmp(&b.amount).then(a.chance.total_cmp(&b.chance));
        own.iter().copied().max_by(by_harm)
    };
    let tell = |risk: Risk| ComponentRisk {
        component: component_name(def, risk.component),
        chance: risk.chance,
        hp: risk.amount * def.anatomy.component(risk.component).multiplier(damage_type),
        damaged: passage.luck.seed.map(|_| risk.befalls(&passage.luck)),
    };
    let by_component = all.chunk_by(|a, b| a.component == b.component);
    by_component.filter_map(worst).filter(|risk| risk.chance < 1.0).map(tell).collect()
}

impl BlastReach {
    fn new(def: &UnitDef, blast: &Blast, shock: &Shock) -> Self {
        let breaches = shock.harms.iter().zip(&shock.breaches).map(|(harm, breach)| BlastBreach {
            component: component_name(def, harm.component),
            point_m: breach.point.to_array(),
            distance_m: breach.distance_m,
            armor_mm: breach.armor_mm,
        });
        Self {
            point_m: blast.origin.to_array(),
            radius_m: blast.burst.radius_m,
            breaches: breaches.collect(),
        }
    }

    fn line(&self) -> String {
        let way = |alike: &[BlastBreach]| {
            let names: Vec<&str> = alike.iter().map(|it| it.component.as_str()).collect();
            let BlastBreach { distance_m, armor_mm, .. } = alike[0];
            format!("{} through {armor_mm:.0} mm at {distance_m:.1} m", names.join(" and "))
        };
        let ways: Vec<String> =
            self.breaches.chunk_by(|a, b| a.point_m == b.point_m).map(way).collect();
        if ways.is_empty() {
            "it bursts, and gets through no armor".into()
        } else {
            format!("it bursts, and reaches {}", ways.join(", "))
        }
    }
}
