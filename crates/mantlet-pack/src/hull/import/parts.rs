//! Which part each of a model's triangles belongs to.

use mantlet::mesh::Bounds;

use crate::{
    Fault,
    hull::{
        HullRules, ModelSpec, Pick, all,
        draft::{Facet, selects_nothing},
        names::{Marks, Names, words},
    },
    model::Model,
};

/// Words that make a `gun` or a `barrel` something other than the main gun.
const MISLEADING: [&str; 4] = ["machine", "machinegun", "fuel", "oil"];

/// What a key asks for a triangle. Of a name's claim and a region's, the greater holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// A place in the rules' parts, so that a gun can be cut out of a turret.
    Part(usize),
    Body,
    Ignore,
}

/// The keys of a model that name its parts, resolved.
pub(super) struct Division {
    by_name: Marks<Claim>,
    by_region: Vec<(Bounds, Claim, &'static str)>,
}

impl Division {
    pub fn new(
        spec: &ModelSpec,
        rules: &HullRules,
        model: &Model,
        names: &Names,
    ) -> Result<Self, Vec<Fault>> {
        let keys = [
            ("tracks", &spec.tracks),
            ("turret", &spec.turret),
            ("gun", &spec.gun),
            ("body", &spec.body),
            ("ignore", &spec.ignore),
        ];
        let given = || keys.iter().filter_map(|(key, picks)| Some((*key, picks.as_ref()?)));
        let mut division = Self { by_name: Marks::new(names), by_region: Vec::new() };
        let picks =
            given().flat_map(|(key, picks)| picks.to_vec().into_iter().map(move |it| (key, it)));
        all(
            picks.map(|(key, pick)| division.add(key, pick, rules, names).map_err(|it| it.at(key)))
        )?;

        let is_open = |part: usize| given().all(|(key, _)| rules.parts[part].name != key);
        division.guess(model, rules, is_open);
        division.by_name.inherit(names);
        Ok(division)
    }

    fn add(
        &mut self,
        key: &'static str,
        pick: Pick,
        rules: &HullRules,
        names: &Names,
    ) -> Result<(), Fault> {
        let claim = match key {
            "body" => Claim::Body,
            "ignore" => Claim::Ignore,
            part => Claim::Part(rules.part(part)?),
        };
        match pick {
            Pick::Name(name) => self.by_name.mark(names, &name, claim)?,
            Pick::Region(region) => self.by_region.push((region.bounds(), claim, key)),
        }
        Ok(())
    }

    /// Marks objects whose names hint at a part that no key speaks of.
    fn guess(&mut self, model: &Model, rules: &HullRules, is_open: impl Fn(usize) -> bool) {
        let objects = model.objects();
        let mut triangles_below: Vec<usize> = objects.iter().map(|it| it.triangles.len()).collect();
        for (place, object) in objects.iter().enumerate().rev() {
            if let Some(parent) = object.parent {
                triangles_below[parent] += triangles_below[place];
            }
        }
        let marks = &mut self.by_name.objects;
        // No guess overrules `body` or `ignore` on an ancestor.
        let mut settled = vec![false; objects.len()];
        for (place, object) in objects.iter().enumerate() {
            settled[place] = marks[place] >= Some(Claim::Body)
                || object.parent.is_some_and(|parent| settled[parent]);
            // A name on the whole model, such as `assault_gun`, says nothing of its parts.
            if !settled[place] && triangles_below[place] < model.triangles().len() {
                let part =
                    hinted(&object.label.name, rules).or_else(|| hinted(&object.mesh.name, rules));
                marks[place] = marks[place].or(part.filter(|&part| is_open(part)).map(Claim::Part));
            }
        }
    }

    /// Drops the triangles that are ignored by name.
    pub fn drop_ignored(&self, facets: &mut Vec<Facet>) -> Result<(), Vec<Fault>> {
        facets.retain(|facet| self.by_name.of(facet) != Some(Claim::Ignore));
        check_some_left(facets)
    }

    /// Gives each triangle, now in the hull's frame, its part, or drops it.
    pub fn assign(&self, facets: &mut Vec<Facet>) -> Result<(), Vec<Fault>> {
        all(self.by_region.iter().map(|(region, _, key)| {
            let holds_any = facets.iter().any(|facet| region.contains(facet.center()));
            holds_any.then_some(()).ok_or_else(|| selects_nothing("region", facets).at(key))
        }))?;
        facets.retain_mut(|facet| {
            let regions =
                self.by_region.iter().filter(|(region, ..)| region.contains(facet.center()));
            let claim = regions.map(|&(_, claim, _)| claim).chain(self.by_name.of(facet)).max();
            if let Some(Claim::Part(part)) = claim {
                facet.part = part;
            }
            claim != Some(Claim::Ignore)
        });
        check_some_left(facets)
    }
}

fn check_some_left(facets: &[Facet]) -> Result<(), Vec<Fault>> {
    let fault = || Fault::new("the whole model is ignored").fix("ignore less").at("ignore");
    if facets.is_empty() { Err(vec![fault()]) } else { Ok(()) }
}

/// The part that a name hints at. The last hint holds: a `GunTurret` is a turret.
fn hinted(name: &str, rules: &HullRules) -> Option<usize> {
    let words = words(name);
    if words.iter().any(|word| MISLEADING.contains(&word.as_str())) {
        return None;
    }
    words.iter().rev().find_map(|word| {
        let is_hint = |hint: &&str| word.trim_end_matches('s').ends_with(hint);
        rules.parts.iter().position(|part| part.hints.iter().any(is_hint))
    })
}
