//! Plates, boxes and shells to shoot with.

use mantlet::{DVec3, armor::*, hull::*, mesh::Ray, weapon::Air};
use proptest::test_runner::{Config, RngSeed};

pub const AIR: Air =
    Air { gravity_m_s2: 9.81, density_kg_m3: 1.225, wind: DVec3::ZERO, substep_s: 0.02 };

pub const RULES: ArmorRules = ArmorRules {
    layers: LayerRules { touch_cosine: 0.94 },
    de_marre: DeMarre {
        reference_speed_m_s: 1900.0,
        speed_exponent: 1.43,
        mass_exponent: 0.71,
        caliber_exponent: 1.07,
        uncapped: 0.9,
    },
    spread_sigma: 0.0825,
    spread_limit: 0.25,
    bounces: 1,
};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}

/// A `plain` shell of 100 HP that gets through `mm` at any range.
pub fn shell(mm: f64) -> ShellDef {
    ShellDef {
        name: "test".into(),
        kind: ShellKind {
            name: "plain".into(),
            bounce_angle: 70f64.to_radians(),
            normalization: 0.0,
            overmatch: None,
            keeps_after_bounce: 0.75,
            loses_with_range: true,
            gap_loss_per_m: 0.0,
            least_damage: 0.5,
            screen_factor: 1.0,
            spall: None,
            charge: None,
        },
        caliber_mm: 75.0,
        mass_kg: 6.3,
        speed_m_s: 619.0,
        drag_coefficient: 0.505,
        penetration: Penetration::Table(vec![(0.0, mm)]),
        damage: 100.0,
        payload: Default::default(),
        damage_type: "kinetic".into(),
    }
}

/// A part under construction.
pub struct Sheets(pub PartDef);

impl Sheets {
    pub fn new() -> Self {
        Self(PartDef {
            name: "body".into(),
            joint: Joint::Fixed,
            skin: false,
            vertices: Vec::new(),
            faces: Vec::new(),
            plates: Vec::new(),
            volumes: Vec::new(),
        })
    }

    /// A parallelogram that reaches `u` and `v` to each side of `center`, and faces along u × v.
    pub fn quad(mut self, center: DVec3, u: DVec3, v: DVec3, mm: f64, role: Role) -> Self {
        let part = &mut self.0;
        let (first, plate) = (part.vertices.len() as u32, part.plates.len() as u32);
        part.vertices.extend([center - u - v, center + u - v, center + u + v, center - u + v]);
        part.plates.push(Plate::new("piece".into(), "front".into(), mm, role));
        for corners in [[0, 1, 2], [0, 2, 3]] {
            let number = part.faces.len() as u32;
            part.faces.push(Face { corners: corners.map(|corner| first + corner), plate, number });
        }
        self
    }

    /// A wide wall at `z` that faces +Z.
    pub fn wall(self, z: f64, mm: f64, role: Role) -> Self {
        self.quad(DVec3::Z * z, DVec3::X * 50.0, DVec3::Y * 50.0, mm, role)
    }

    /// A closed cube about the origin.
    pub fn cube(self, half: f64, mm: f64, role: Role) -> Self {
        let [x, y, z] = DVec3::AXES.map(|axis| axis * half);
        [(x, y, z), (y, z, x), (z, x, y)].into_iter().fold(self, |sheets, (out, u, v)| {
            sheets.quad(out, u, v, mm, role).quad(-out, v, u, mm, role)
        })
    }

    pub fn hull(self) -> Hull {
        Hull::new(HullDef { parts: vec![self.0], swivels: Vec::new() }).unwrap()
    }
}

/// A ray from 100 m away to the origin, `degrees` off the +Z axis.
pub fn ray_at(degrees: f64) -> Ray {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    Ray::between(100.0 * DVec3::new(sin, 0.0, cos), DVec3::ZERO)
}

pub fn shoot(hull: &Hull, shell: &ShellDef, ray: Ray) -> Passage {
    let shot = Shot::new(shell, ray, AIR.density_kg_m3);
    Tracer::default().shoot(hull, &Pose::rest(hull), &shot, &RULES).clone()
}

pub fn results(passage: &Passage) -> Vec<Outcome> {
    passage.hits.iter().map(|hit| hit.result).collect()
}
