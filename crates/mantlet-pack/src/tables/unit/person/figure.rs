//! A person's limbs, as tissues and as a hull.

use std::f64::consts::{FRAC_PI_4, FRAC_PI_8};

use glam::DVec3;
use mantlet::{
    Name,
    hull::{Face, HullDef, Joint, Material, PartDef, Plate, Role, Swivel},
    person::{Kit, Limb, PersonDef},
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Fault, PackError,
    context::Context,
    fault::Failure,
    field::{Entries, Word, refers_to},
    measure::{Length, Point, Ratio, not_negative, positive, vector},
    tables::arms::{SheetKeys, substance},
};

/// The name of a shield's part and zone.
pub(super) const SHIELD: &str = "shield";
const MOST_LIMBS: usize = 64;
const SIDES: u32 = 8;

#[derive(Deserialize, JsonSchema)]
pub struct Figure {
    /// The parts of the body, standing on y = 0 and facing +z. Each is a zone of its own name.
    limbs: Entries<Word, LimbKeys>,
    /// The limb that a counterstrike goes for.
    opening: Word,
    /// What encloses every limb.
    skin: SheetKeys,
    /// What fills it.
    #[schemars(transform = refers_to("material"))]
    flesh: Word,
    /// Where a shield is carried.
    shield_place: Prism,
    /// Where arrows leave from.
    bow_place: Point,
}

#[derive(Deserialize, JsonSchema)]
struct Prism {
    /// One end of its middle line.
    from: Point,
    /// The other end.
    to: Point,
    /// Across it, side to side and front to back. It has eight flat sides.
    #[schemars(transform = positive)]
    size: [Length; 2],
}

#[derive(Deserialize, JsonSchema)]
struct LimbKeys {
    #[serde(flatten)]
    shape: Prism,
    /// What armor must list in `covers` to cover it. Without it, its own name.
    region: Option<Word>,
    /// Makes its front side a zone and a region of this name, as the face is.
    front: Option<Word>,
    /// Bone all round, under the skin: a skull, or ribs.
    casing: Option<SheetKeys>,
    /// Bone along its middle line. The thickness is the diameter.
    bone: Option<SheetKeys>,
    /// Whether an edge that goes through it takes it off.
    #[serde(default)]
    severs: bool,
    /// How often a blow lands on it, relative to the other limbs.
    #[schemars(transform = not_negative)]
    exposure: Ratio,
    /// Multiplies a push on it. Without it, 100%.
    #[schemars(transform = not_negative)]
    leverage: Option<Ratio>,
}

impl Prism {
    fn axis(&self) -> [DVec3; 2] {
        [self.from, self.to].map(vector)
    }

    /// The last of `plates` is on the side that faces forward, and the first on all others.
    fn part(&self, name: Name, plates: Vec<Plate>, index: u32) -> PartDef {
        let [from, to] = self.axis();
        let along = (to - from).normalize();
        let left = along.cross(DVec3::Z).normalize_or(DVec3::X);
        let ahead = left.cross(along);
        let [width, depth] = self.size.map(|it| 0.5 * it.0 / libm::cos(FRAC_PI_8));
        // Counter-clockwise about `along`, with the front between the first two.
        let ring = (0..SIDES).map(|corner| {
            let (sin, cos) = libm::sincos(FRAC_PI_4 * f64::from(corner) - FRAC_PI_8);
            left * width * sin + ahead * depth * cos
        });
        let vertices = ring.flat_map(|offset| [from + offset, to + offset]).collect();

        let walls = (0..SIDES).flat_map(|side| {
            let (this, next) = (2 * side, 2 * ((side + 1) % SIDES));
            let plate = if side == 0 { plates.len() as u32 - 1 } else { 0 };
            [([this, next, next + 1], plate), ([this, next + 1, this + 1], plate)]
        });
        let ends = (1..SIDES - 1).flat_map(|side| {
            let (this, next) = (2 * side, 2 * side + 2);
            [([0, next, this], 0), ([1, this + 1, next + 1], 0)]
        });
        let numbered = walls.chain(ends).zip(index * (4 * SIDES - 4)..);
        let faces =
            numbered.map(|((corners, plate), number)| Face { corners, plate, number }).collect();
        PartDef {
            name,
            joint: Joint::Fixed,
            skin: false,
            vertices,
            faces,
            plates,
            volumes: Vec::new(),
        }
    }
}

impl Figure {
    pub fn zones(&self) -> impl Iterator<Item = &str> {
        let fronts = self.limbs.iter().filter_map(|(_, limb)| limb.front.as_ref());
        self.limbs.names().chain(fronts.map(|front| front.as_str()))
    }

    pub fn faults(&self) -> Vec<Fault> {
        let flat = |shape: &Prism| {
            (shape.from == shape.to)
                .then(|| Fault::new("it has no length").fix("move `to` or `from`"))
        };
        let limbs = self.limbs.iter();
        let flat_limbs =
            limbs.filter_map(|(name, it)| Some(flat(&it.shape)?.under(&["limbs", name])));
        let too_many = (self.limbs.len() > MOST_LIMBS)
            .then(|| Fault::new(format!("a person has at most {MOST_LIMBS} limbs")).at("limbs"));
        let flat_shield = flat(&self.shield_place).map(|fault| fault.at("shield_place"));
        flat_limbs.chain(flat_shield).chain(too_many).chain(self.opening().err()).collect()
    }

    pub fn opening(&self) -> Result<usize, Fault> {
        self.limbs.index_of("limb", &self.opening).map_err(|fault| fault.at("opening"))
    }

    pub fn limbs(&self, context: &Context<'_>) -> Result<Vec<Limb>, PackError> {
        let limb = |(_, keys): &(Word, LimbKeys)| {
            let walls = [&self.skin].into_iter().chain(&keys.casing);
            Ok(Limb {
                axis: keys.shape.axis(),
                thickness_mm: 1000.0 * keys.shape.size[0].0.min(keys.shape.size[1].0),
                walls: walls.map(|wall| wall.build(context)).collect::<Result<_, _>>()?,
                flesh: substance(context, &self.flesh)?,
                bone: keys.bone.as_ref().map(|bone| bone.build(context)).transpose()?,
                severs: keys.severs,
                exposure: keys.exposure.0,
                leverage: keys.leverage.map_or(1.0, |share| share.0),
            })
        };
        self.limbs.iter().map(limb).collect()
    }

    /// To a shell, each plate is as thick as the armor steel that what is worn there is worth.
    pub fn hull(&self, person: &PersonDef, context: &Context<'_>) -> Result<HullDef, Failure> {
        let steel_mm = |kit: &Kit| -> Result<f64, PackError> {
            let sheets = kit.armor.sheets.iter().map(|sheet| {
                let material = context.get::<Material>("material", &sheet.material.name)?;
                Ok(sheet.thickness_mm * material.effectiveness)
            });
            sheets.sum()
        };
        let mut parts = Vec::new();
        for (index, (name, limb)) in (0..).zip(self.limbs.iter()) {
            let zones = [(limb.region.as_ref().unwrap_or(name), name)].into_iter();
            let plates = zones.chain(limb.front.iter().map(|it| (it, it))).map(|(region, zone)| {
                let covering = person.worn.iter().filter(|kit| kit.armor.covers.contains(region));
                let thickness_mm = covering.map(steel_mm).sum::<Result<f64, _>>()?.abs();
                Ok(Plate::new(region.0.clone(), zone.0.clone(), thickness_mm, Role::Armor))
            });
            parts.push(limb.shape.part(
                name.0.clone(),
                plates.collect::<Result<_, PackError>>()?,
                index,
            ));
        }
        self.check_cover(person, &parts)?;
        if let Some(kit) = &person.shield {
            let plate = Plate::new(SHIELD.into(), SHIELD.into(), steel_mm(kit)?, Role::Fitting);
            parts.push(self.shield_place.part(SHIELD.into(), vec![plate], parts.len() as u32));
        }
        let pivot = vector(self.bow_place);
        let swivels = vec![Swivel { yaw_pivot: pivot, pitch_pivot: pivot }];
        Ok(HullDef { parts, swivels })
    }

    fn check_cover(&self, person: &PersonDef, parts: &[PartDef]) -> Result<(), Fault> {
        let plates = parts.iter().flat_map(|part| &part.plates);
        let regions: std::collections::BTreeSet<&str> =
            plates.map(|it| it.piece.as_str()).collect();
        for (index, Kit { armor, .. }) in person.worn.iter().enumerate() {
            if let Some(region) = armor.covers.iter().find(|it| !regions.contains(it.as_str())) {
                let fault = Fault::unknown("region", region, regions.iter().copied());
                let problem = format!("`{}` covers an {}", armor.name, fault.problem);
                return Err(Fault { problem, ..fault }.at(index).at("wears"));
            }
        }
        Ok(())
    }
}
