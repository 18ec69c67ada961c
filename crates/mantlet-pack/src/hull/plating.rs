//! The thickness, zone and role of each triangle.
//!
//! The first source that speaks holds: the pack's rules from last to first, the triangle's
//! material, its object or shape, its part, and the base thickness.

use std::sync::Arc;

use mantlet::{
    Name,
    hull::{Material, Plate, Role},
};

use super::{
    Facing, HullRules, HullSpec, PlateRule, Region, all,
    draft::{Armor, Draft, Facet, bounds, selects_nothing},
    names::Marks,
    patches::patches,
    under,
};
use crate::Fault;

/// A hull's `armor` and `plates`, with their names resolved.
pub(super) struct Plating<'a> {
    spec: &'a HullSpec,
    hull: &'a HullRules,
    rules: Vec<Rule<'a>>,
}

struct Rule<'a> {
    named: Option<Marks<()>>,
    part: Option<usize>,
    facing: Option<&'a [Facing]>,
    region: Option<Region>,
    armor: Armor,
}

impl<'a> Rule<'a> {
    fn new(rule: &'a PlateRule, hull: &HullRules, draft: &Draft) -> Result<Self, Fault> {
        let armor = Armor {
            thickness_mm: rule.thickness.map(|thickness| thickness.0),
            material: rule.material.as_deref().cloned(),
            zone: rule.zone.as_deref().cloned(),
            spaced: rule.spaced,
            solid: rule.solid,
        };
        if armor
            .solid
            .is_some_and(|solid| solid && armor.thickness_mm.is_some() || rule.facing.is_some())
        {
            return Err(Fault::new("a solid is as thick as it is drawn, on all its sides")
                .fix("take `thickness` and `facing` out of this rule")
                .at("solid"));
        }
        if armor == Armor::default() {
            let fix = "add `thickness`, `material`, `zone`, `spaced` or `solid`";
            return Err(Fault::new("this rule sets nothing").fix(fix));
        }
        let named = rule.name.as_ref().map(|names| {
            Marks::named(&draft.names, names.as_slice()).map_err(|fault| fault.at("name"))
        });
        let part = rule.part.as_ref().map(|part| hull.part(part).map_err(|fault| fault.at("part")));
        Ok(Self {
            named: named.transpose()?,
            part: part.transpose()?,
            facing: rule.facing.as_ref().map(|facing| facing.as_slice()),
            region: rule.region,
            armor,
        })
    }

    fn selects(&self, facet: &Facet, facing: Option<Facing>) -> bool {
        self.part.is_none_or(|part| part == facet.part)
            && self.facing.is_none_or(|wanted| facing.is_some_and(|it| wanted.contains(&it)))
            && self.named.as_ref().is_none_or(|marks| marks.of(facet).is_some())
            && self.region.is_none_or(|region| facet.lies_in(&region))
    }
}

impl<'a> Plating<'a> {
    pub fn new(spec: &'a HullSpec, hull: &'a HullRules, draft: &Draft) -> Result<Self, Vec<Fault>> {
        let rules = spec.plates.iter().enumerate();
        let rules = rules.map(|(n, rule)| Rule::new(rule, hull, draft).map_err(|it| it.at(n)));
        Ok(Self { spec, hull, rules: all(rules).map_err(under("plates"))? })
    }

    /// For each triangle, whether it is armor by what can be told before its outside is known.
    pub fn armor_whichever_way_it_faces(&self, draft: &Draft) -> Vec<bool> {
        let role = |facet| self.role(facet, &self.armor(draft, facet, None));
        draft.facets.iter().map(|facet| role(facet) == Role::Armor).collect()
    }

    /// For each triangle, whether it is a face of a solid.
    pub fn solids(&self, draft: &Draft) -> Vec<bool> {
        draft
            .facets
            .iter()
            .map(|facet| self.armor(draft, facet, None).solid == Some(true))
            .collect()
    }

    /// The plate of each triangle, which now faces outward.
    pub fn plates(
        &self,
        draft: &Draft,
        is_solid: &[bool],
        materials: &[Arc<Material>],
    ) -> Result<Vec<Plate>, Vec<Fault>> {
        let facing =
            |facet: &Facet| Facing::of(facet.area_vector().normalize(), self.hull.roof_angle);
        let faced = || draft.facets.iter().map(|facet| (facet, facing(facet)));
        all(self.rules.iter().enumerate().map(|(n, rule)| {
            let is_used = faced().any(|(facet, facing)| rule.selects(facet, Some(facing)));
            is_used.then_some(()).ok_or_else(|| selects_nothing("rule", &draft.facets).at(n))
        }))
        .map_err(under("plates"))?;

        let zones = Facing::ZONES.map(Name::new);
        let plates = faced().zip(is_solid).map(|((facet, facing), &solid)| {
            let (part, piece) = (&self.hull.parts[facet.part], &draft.pieces[facet.piece]);
            let piece = if piece.name.is_empty() { &part.name } else { &piece.name }.clone();
            let armor = self.armor(draft, facet, Some(facing));
            let role = self.role(facet, &armor);
            let thickness_mm = solid
                .then_some(0.0)
                .or(armor.thickness_mm)
                .or_else(|| self.thickness_mm(facet, facing, role));
            let zone = if facet.part == 0 { &zones[facing as usize] } else { &part.name };
            let material = armor.material.as_ref().or(self.spec.material.as_deref());
            Ok(Plate {
                thickness_mm: thickness_mm.ok_or_else(|| vec![self.no_thickness(&piece)])?,
                piece,
                zone: armor.zone.unwrap_or_else(|| zone.clone()),
                role,
                solid,
                material: material
                    .and_then(|name| materials.iter().find(|it| it.name == *name))
                    .cloned(),
            })
        });
        let mut plates = plates.collect::<Result<Vec<_>, Vec<Fault>>>()?;
        name_tracks(draft, &mut plates);
        Ok(plates)
    }

    fn armor(&self, draft: &Draft, facet: &Facet, facing: Option<Facing>) -> Armor {
        let rules = self.rules.iter().rev().filter(|rule| rule.selects(facet, facing));
        let material = facet.material.map(|material| &draft.materials[material as usize]);
        let sources = rules.map(|rule| &rule.armor).chain(material);
        sources.chain([&draft.pieces[facet.piece].armor]).fold(Armor::default(), Armor::or)
    }

    fn role(&self, facet: &Facet, armor: &Armor) -> Role {
        if armor.spaced == Some(true) { Role::Screen } else { self.hull.parts[facet.part].role }
    }

    /// The thickness where nothing gives an exact one.
    fn thickness_mm(&self, facet: &Facet, facing: Facing, role: Role) -> Option<f64> {
        let part = &self.hull.parts[facet.part];
        let factor = part.factor.or((facing == Facing::Front).then_some(self.hull.front_factor));
        let factor = factor.filter(|_| role == Role::Armor).unwrap_or(1.0);
        part.thickness.map(|own| own.0).or(self.spec.armor.map(|base| base.0 * factor))
    }

    fn no_thickness(&self, piece: &Name) -> Fault {
        let fault = Fault::new(format!("nothing gives `{piece}` a thickness"));
        match self.spec.model {
            Some(_) => fault.at("model").fix(
                "set a base thickness with `armor = \"40 mm\"` in the pack or `--armor 40mm`; or \
                 put one in a name, as in `armor_40mm`; or give it the custom property \
                 `thickness_mm`, and tick Include > Custom Properties when Blender exports glTF; \
                 or, if the armor is drawn with its thickness, set `solid = true` or `--solid`",
            ),
            None => fault.at("shapes").fix("set `armor = \"40 mm\"`, or the shape's `thickness`"),
        }
    }
}

/// Makes each side's track one piece, whatever objects it is made of, so that it counts once.
fn name_tracks(draft: &Draft, plates: &mut [Plate]) {
    let places: Vec<usize> = (0..plates.len()).filter(|&n| plates[n].role == Role::Track).collect();
    let tracks: Vec<Facet> = places.iter().map(|&place| draft.facets[place]).collect();
    let middle = bounds(&draft.facets).center().x;
    let [left, right] = ["left-track", "right-track"].map(Name::new);
    for patch in patches(&tracks) {
        let center = bounds(patch.members.iter().map(|&(member, _)| &tracks[member])).center();
        for (member, _) in patch.members {
            plates[places[member]].piece = if center.x >= middle { &left } else { &right }.clone();
        }
    }
}
