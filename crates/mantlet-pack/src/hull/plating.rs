//! The thickness, zone and role of each triangle.
//!
//! The first source that speaks holds: the pack's rules from last to first, the triangle's
//! material, its object or shape, its part, and the base thickness.

use std::{hash::Hash, sync::Arc};

use mantlet::{
    Name,
    hull::{Material, Plate, Role},
};

use super::{
    Facing, HullRules, HullSpec, PlateRule, Region, all,
    draft::{Armor, Draft, Facet, Stated, bounds, selects_nothing},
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
    /// Of each [`Facing`].
    zones: [Name; 6],
    /// The pieces of the left and the right track.
    tracks: [Name; 2],
}

/// The [`Plate`] of one triangle. It only borrows, as a hull has many triangles and few plates.
#[derive(Clone, Copy)]
pub(super) struct PlateOf<'a> {
    piece: &'a Name,
    zone: &'a Name,
    thickness_mm: f64,
    pub role: Role,
    pub solid: bool,
    material: Option<&'a Arc<Material>>,
}

impl<'a> PlateOf<'a> {
    /// What tells two plates apart.
    pub fn identity(self) -> impl Eq + Hash + use<'a> {
        let Self { piece, zone, thickness_mm, role, solid, material } = self;
        (piece, zone, thickness_mm.to_bits(), role as u8, solid, material.map(|it| &it.name))
    }

    pub fn to_plate(self) -> Plate {
        let Self { piece, zone, thickness_mm, role, solid, material } = self;
        let (piece, zone, material) = (piece.clone(), zone.clone(), material.cloned());
        Plate { piece, zone, thickness_mm, role, solid, material }
    }
}

/// What all sources together say of a triangle's armor.
#[derive(Default)]
struct Said<'a> {
    thickness: Option<&'a Stated>,
    material: Option<&'a Name>,
    zone: Option<&'a Name>,
    spaced: Option<bool>,
    solid: Option<bool>,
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
            thickness: rule.thickness.map(|thickness| Stated::Mm(thickness.0)),
            material: rule.material.as_deref().cloned(),
            zone: rule.zone.as_deref().cloned(),
            spaced: rule.spaced,
            solid: rule.solid,
        };
        if armor
            .solid
            .is_some_and(|solid| solid && armor.thickness.is_some() || rule.facing.is_some())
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
        Ok(Self {
            spec,
            hull,
            rules: all(rules).map_err(under("plates"))?,
            zones: Facing::ZONES.map(Name::new),
            tracks: ["left-track", "right-track"].map(Name::new),
        })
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
        &'a self,
        draft: &'a Draft,
        is_solid: &[bool],
        materials: &'a [Arc<Material>],
    ) -> Result<Vec<PlateOf<'a>>, Vec<Fault>> {
        let roof_cosine = libm::cos(self.hull.roof_angle.0);
        let facing = |it: &Facet| Facing::by_cosine(it.area_vector().normalize(), roof_cosine);
        let facings: Vec<Facing> = draft.facets.iter().map(facing).collect();
        let faced = || draft.facets.iter().zip(facings.iter().copied());
        all(self.rules.iter().enumerate().map(|(n, rule)| {
            let is_used = faced().any(|(facet, facing)| rule.selects(facet, Some(facing)));
            is_used.then_some(()).ok_or_else(|| selects_nothing("rule", &draft.facets).at(n))
        }))
        .map_err(under("plates"))?;

        let mut plates = Vec::with_capacity(draft.facets.len());
        for ((facet, facing), &solid) in faced().zip(is_solid) {
            let (part, piece) = (&self.hull.parts[facet.part], &draft.pieces[facet.piece]);
            let piece = if piece.name.is_empty() { &part.name } else { &piece.name };
            let armor = self.armor(draft, facet, Some(facing));
            let role = self.role(facet, &armor);
            let thickness_mm = match armor.thickness {
                _ if solid => 0.0,
                Some(Stated::Mm(mm)) => *mm,
                Some(Stated::Unclear(name)) => return Err(vec![unclear(name)]),
                None => self
                    .thickness_mm(facet, facing, role)
                    .ok_or_else(|| vec![self.no_thickness(piece)])?,
            };
            let usual = if facet.part == 0 { &self.zones[facing as usize] } else { &part.name };
            let zone = armor.zone.unwrap_or(usual);
            let material = armor.material.or(self.spec.material.as_deref());
            let material = material.and_then(|name| materials.iter().find(|it| it.name == *name));
            plates.push(PlateOf { piece, zone, thickness_mm, role, solid, material });
        }
        self.name_tracks(draft, &mut plates);
        Ok(plates)
    }

    fn armor(&'a self, draft: &'a Draft, facet: &Facet, facing: Option<Facing>) -> Said<'a> {
        let rules = self.rules.iter().rev().filter(|rule| rule.selects(facet, facing));
        let material = facet.material.map(|material| &draft.materials[material as usize]);
        let sources = rules.map(|rule| &rule.armor).chain(material);
        sources.chain([&draft.pieces[facet.piece].armor]).fold(Said::default(), |said, weaker| {
            Said {
                thickness: said.thickness.or(weaker.thickness.as_ref()),
                material: said.material.or(weaker.material.as_ref()),
                zone: said.zone.or(weaker.zone.as_ref()),
                spaced: said.spaced.or(weaker.spaced),
                solid: said.solid.or(weaker.solid),
            }
        })
    }

    /// Makes each side's track one piece, whatever objects it is made of, so that it counts once.
    fn name_tracks(&'a self, draft: &Draft, plates: &mut [PlateOf<'a>]) {
        let places: Vec<usize> =
            (0..plates.len()).filter(|&n| plates[n].role == Role::Track).collect();
        let tracks: Vec<Facet> = places.iter().map(|&place| draft.facets[place]).collect();
        let (middle, [left, right]) = (bounds(&draft.facets).center().x, &self.tracks);
        for patch in patches(&tracks) {
            let center = bounds(patch.members.iter().map(|&(member, _)| &tracks[member])).center();
            for (member, _) in patch.members {
                plates[places[member]].piece = if center.x >= middle { left } else { right };
            }
        }
    }

    fn role(&self, facet: &Facet, armor: &Said<'_>) -> Role {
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

fn unclear(name: &Name) -> Fault {
    Fault::new(format!("the underscore in `{name}` could be a decimal point, or part two figures"))
        .fix(
            "rename it as in `armor_12.5mm` or `armor_5mm_12`, or give it a thickness in `plates` or \
             by the custom property `thickness_mm`",
        )
        .at("model")
}
