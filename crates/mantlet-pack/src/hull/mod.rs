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
mod spec;
mod swivels;
mod weld;

use std::sync::Arc;

use mantlet::hull::{HullDef, Material};
pub use rules::{HullRules, PartRules};
pub use spec::*;

use crate::{Bytes, Fault, fault::Failure, pack::Context};

/// Fetches a file by its path from the pack file that names the model.
pub type Asset<'a> = dyn Fn(&str) -> Result<Bytes, Fault> + 'a;

impl HullSpec {
    /// Builds the hull with the files and materials of its pack.
    pub(crate) fn build_in(
        &self,
        rules: &HullRules,
        context: &Context<'_>,
    ) -> Result<HullDef, Failure> {
        let of_shapes = self.shapes.iter().map(|shape| &shape.material);
        let named = self.plates.iter().map(|rule| &rule.material).chain(of_shapes);
        let materials =
            named.chain([&self.material]).flatten().map(|name| context.get("material", name));
        let materials = materials.collect::<Result<Vec<_>, _>>()?;
        Ok(self.build(rules, &materials, &|path| context.asset(&["model", "file"], path))?)
    }

    /// Builds the hull, given the `materials` that it names. A fault's keys start at this table.
    pub fn build(
        &self,
        rules: &HullRules,
        materials: &[Arc<Material>],
        asset: &Asset,
    ) -> Result<HullDef, Vec<Fault>> {
        let mut draft = match &self.model {
            Some(model) => import::draft(model, rules, asset).map_err(under("model"))?,
            None if self.shapes.is_empty() => {
                let fix = "give a `model` or `shapes`, or `extends` a unit that has one";
                return Err(vec![Fault::new("this unit has no hull").fix(fix)]);
            }
            None => shapes::draft(&self.shapes, rules).map_err(under("shapes"))?,
        };
        let plating = plating::Plating::new(self, rules, &draft)?;
        let is_armor = plating.armor_whichever_way_it_faces(&draft);
        outward::turn_outward(&mut draft.facets, &is_armor);
        let plates = plating.plates(&draft, materials)?;
        Ok(HullDef {
            parts: assemble::parts(&draft, &plates, rules),
            swivels: swivels::swivels(&draft, rules, &self.pivots),
        })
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
