//! Which part each of a model's triangles belongs to.

use crate::{
    Fault,
    hull::{
        HullRules, ModelSpec, Pick, Region, all,
        draft::{Facet, Names, selects_nothing},
        names::{Marks, words},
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
    by_region: Vec<(Region, Claim, &'static str)>,
}

impl Division {
    pub fn new(
        spec: &ModelSpec,
        rules: &HullRules,
        model: &Model,
        names: &Names,
    ) -> Result<Self, Vec<Fault>> {
        let mut division = Self { by_name: Marks::new(names), by_region: Vec::new() };
        let picks = spec
            .picks()
            .flat_map(|(key, picks)| picks.to_vec().into_iter().map(move |it| (key, it)));
        all(
            picks.map(|(key, pick)| division.add(key, pick, rules, names).map_err(|it| it.at(key)))
        )?;

        let is_open = |part: usize| spec.picks().all(|(key, _)| rules.parts[part].name != key);
        division.guess(model, rules, is_open);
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
            Pick::Region(region) => self.by_region.push((region, claim, key)),
        }
        Ok(())
    }

    /// Gives each unmarked object its parent's claim, or a greater one that its name hints at.
    fn guess(&mut self, model: &Model, rules: &HullRules, is_open: impl Fn(usize) -> bool) {
        let objects = model.objects();
        let mut triangles_below: Vec<usize> = objects.iter().map(|it| it.triangles.len()).collect();
        for (place, object) in objects.iter().enumerate().rev() {
            if let Some(parent) = object.parent {
                triangles_below[parent] += triangles_below[place];
            }
        }
        let marks = &mut self.by_name.objects;
        for (place, object) in objects.iter().enumerate() {
            let hint = [&object.label, &object.mesh].iter().find_map(|it| hinted(&it.name, rules));
            // A name on the whole model, such as `assault_gun`, says nothing of its parts.
            let is_all = triangles_below[place] == model.triangles().len();
            let guess = hint.filter(|&part| is_open(part) && !is_all).map(Claim::Part);
            marks[place] = marks[place].or(guess.max(object.parent.and_then(|it| marks[it])));
        }
    }

    /// Drops the triangles that are ignored by name.
    pub fn drop_ignored(&self, facets: &mut Vec<Facet>) -> Result<(), Vec<Fault>> {
        let claims = |facet: &Facet| [self.by_name.objects[facet.piece], self.by_name.of(facet)];
        facets.retain(|facet| !claims(facet).contains(&Some(Claim::Ignore)));
        check_some_left(facets)
    }

    /// Gives each triangle, now in the hull's frame, its part, or drops it.
    pub fn assign(&self, facets: &mut Vec<Facet>) -> Result<(), Vec<Fault>> {
        all(self.by_region.iter().map(|(region, _, key)| {
            let holds_any = facets.iter().any(|facet| facet.lies_in(region));
            holds_any.then_some(()).ok_or_else(|| selects_nothing("region", facets).at(key))
        }))?;
        facets.retain_mut(|facet| {
            let regions = self.by_region.iter().filter(|(region, ..)| facet.lies_in(region));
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
