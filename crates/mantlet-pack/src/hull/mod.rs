//! From a pack's keys to the engine's [`HullDef`].
//!
//! A model or a list of shapes becomes a draft of welded triangles, each in a part. They are
//! turned outward, each gets its plate, and the parts and pivots are assembled.

mod assemble;
mod draft;
mod import;
mod names;
mod outward;
mod patches;
mod plating;
mod rules;
mod shapes;
mod solid;
mod spec;
mod swivels;
mod volumes;
mod weld;

use std::{collections::BTreeSet, sync::Arc};

use draft::Draft;
use mantlet::hull::{HullDef, Material};
pub use rules::{HullRules, PartRules};
pub use spec::*;
use volumes::VolumeSpecs;

use crate::{
    Fault,
    context::Context,
    fault::Failure,
    source::{Admit, Fetch},
};

impl HullSpec {
    /// Builds the hull with the files and materials of its pack.
    pub(crate) fn build_in(
        &self,
        rules: &HullRules,
        volumes: &VolumeSpecs,
        context: &Context<'_>,
    ) -> Result<HullDef, Failure> {
        let of_shapes = self.shapes.iter().map(|shape| &shape.material);
        let named = self.plates.iter().map(|rule| &rule.material).chain(of_shapes);
        let materials =
            named.chain([&self.material]).flatten().map(|name| context.get("material", name));
        let materials = materials.collect::<Result<Vec<_>, _>>()?;
        let keys: &[&str] = if self.model.is_some() { &["model", "file"] } else { &["shapes"] };
        let draft =
            self.draft(rules, &|path| context.asset(keys, path), &|n| context.spend(keys, n))?;
        Ok(self.finish(draft, rules, &materials, volumes)?)
    }

    /// Builds the hull, given the `materials` that it names. A fault's keys start at this table.
    pub fn build(
        &self,
        rules: &HullRules,
        materials: &[Arc<Material>],
        volumes: &VolumeSpecs,
        fetch: &Fetch,
    ) -> Result<HullDef, Vec<Fault>> {
        self.finish(self.draft(rules, fetch, &|_| Ok(()))?, rules, materials, volumes)
    }

    fn draft(&self, rules: &HullRules, fetch: &Fetch, admit: &Admit) -> Result<Draft, Vec<Fault>> {
        let islands = self.takes_islands();
        match &self.model {
            Some(model) => {
                import::draft(model, rules, islands, fetch, admit).map_err(under("model"))
            }
            None if self.shapes.is_empty() => {
                let fix = "give a `model` or `shapes`, or `extends` a unit that has one";
                Err(vec![Fault::new("this unit has no hull").fix(fix)])
            }
            None => shapes::draft(&self.shapes, rules, islands, admit).map_err(under("shapes")),
        }
    }

    fn finish(
        &self,
        mut draft: Draft,
        rules: &HullRules,
        materials: &[Arc<Material>],
        volumes: &VolumeSpecs,
    ) -> Result<HullDef, Vec<Fault>> {
        let rooms = volumes::cut_out(volumes, rules, &mut draft)?;
        let plating = plating::Plating::new(self, rules, &draft)?;
        let is_armor = plating.armor_whichever_way_it_faces(&draft);
        outward::turn_outward(&mut draft.facets, &is_armor);
        let (is_solid, source) =
            (plating.solids(&draft), if self.model.is_some() { "model" } else { "shapes" });
        solid::settle(&mut draft, &is_solid).map_err(|fault| vec![fault.at(source)])?;
        let plates = plating.plates(&draft, &is_solid, materials)?;
        let mut parts = assemble::parts(&draft, &plates, rules);
        volumes::place(rooms, rules, &mut parts)?;
        Ok(HullDef { parts, swivels: swivels::swivels(&draft, rules, &self.pivots) })
    }

    /// The zones that rules and shapes name and that are not `known`, and so would guard nothing.
    pub(crate) fn unknown_zones(&self, known: &BTreeSet<&str>) -> Vec<Fault> {
        let of_rules = self.plates.iter().enumerate().map(|(n, it)| ("plates", n, &it.zone));
        let of_shapes = self.shapes.iter().enumerate().map(|(n, it)| ("shapes", n, &it.zone));
        let faults = of_rules.chain(of_shapes).filter_map(|(key, n, zone)| {
            let zone = zone.as_ref().filter(|zone| !known.contains(zone.as_str()))?;
            let fault = Fault::unknown("zone", zone, known.iter().copied());
            let fix = "a zone of your own must be in some component's `zones`";
            let fix = fault.fix.as_ref().map_or(fix.into(), |near| format!("{near} ({fix})"));
            Some(fault.fix(fix).at("zone").at(n).at(key))
        });
        faults.collect()
    }
}

/// Places faults under `key`.
fn under(key: &str) -> impl Fn(Vec<Fault>) -> Vec<Fault> {
    move |faults| faults.into_iter().map(|fault| fault.at(key)).collect()
}

/// All of the values, or all of the faults.
fn all<T>(results: impl IntoIterator<Item = Result<T, Fault>>) -> Result<Vec<T>, Vec<Fault>> {
    let mut faults = Vec::new();
    let values = results.into_iter().filter_map(|result| result.map_err(|it| faults.push(it)).ok());
    let values = values.collect();
    if faults.is_empty() { Ok(values) } else { Err(faults) }
}
