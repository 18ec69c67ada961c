//! What the geometry tests share.

use glam::DVec3;
use mantlet::{
    hull::{Hull, HullDef, LayerRules, PartDef, Plate, Pose, Probe},
    mesh::{Bounds, Ray},
};
use mantlet_pack::{
    Fault,
    hull::{HullRules, HullSpec},
    measure::{Angle, Thickness},
    model::{Model, ModelError},
};
use proptest::test_runner::{Config, RngSeed};

/// Reads a model that has no files beside it.
pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Model, ModelError> {
    Model::read(name, bytes.as_ref(), &mut |_| Err("no such file".into()))
}

/// The volume that triangles enclose, negative if they are wound clockwise from outside.
pub fn volume(triangles: impl IntoIterator<Item = [DVec3; 3]>) -> f64 {
    triangles.into_iter().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

pub fn corners(model: &Model) -> Vec<[DVec3; 3]> {
    model.triangles().iter().map(|triangle| triangle.corners).collect()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The six faces of a box, counter-clockwise from outside: +x, +y, +z, −x, −y, −z.
pub fn box_faces(center: [f64; 3], size: [f64; 3]) -> Vec<[DVec3; 4]> {
    let face = |n: usize| {
        let sign = if n < 3 { 1.0 } else { -1.0 };
        let [out, u, v] = [n, n + 1, n + 2].map(|axis| DVec3::AXES[axis % 3]);
        [-u - v, u - v, u + v, v - u].map(|corner| {
            let unit = sign * out + corner.dot(u) * u * sign + corner.dot(v) * v;
            DVec3::from(center) + unit * DVec3::from(size) / 2.0
        })
    };
    (0..6).map(face).collect()
}

/// OBJ text for polygons, after the statement `header`.
pub fn obj<const N: usize>(header: &str, polygons: &[[DVec3; N]]) -> String {
    let face: String = (1..=N).rev().map(|back| format!(" -{back}")).collect();
    let polygon = |corners: &[DVec3; N]| {
        corners.map(|p| format!("v {} {} {}\n", p.x, p.y, p.z)).concat() + "f" + &face + "\n"
    };
    format!("{header}\n{}", polygons.iter().map(polygon).collect::<String>())
}

/// Builds a tank's hull from its keys, with `file` as every asset. Tracks are 15 mm, the gun 25 mm.
pub fn build(keys: &str, file: impl AsRef<[u8]>) -> Result<HullDef, Vec<Fault>> {
    let rules = HullRules::tank(2.0, Angle(20_f64.to_radians()), Thickness(15.0), Thickness(25.0));
    let spec: HullSpec = toml::from_str(keys).unwrap();
    spec.build(&rules, &[], &[], &|_| Ok(file.as_ref().to_vec().into()))
}

/// Builds a hull of 40 mm from an OBJ, with further `keys`.
pub fn from_obj(keys: &str, obj: &str) -> Result<HullDef, Vec<Fault>> {
    build(&format!("armor = '40 mm'\nmodel.file = 'a.obj'\n{keys}"), obj)
}

/// The only fault, as `keys: problem; fix`.
pub fn fault(built: Result<HullDef, Vec<Fault>>) -> String {
    let [fault] = &built.unwrap_err()[..] else { panic!("not exactly one fault") };
    format!("{}: {fault}", fault.keys.join("."))
}

pub fn triangles(part: &PartDef) -> impl Iterator<Item = [DVec3; 3]> {
    part.faces.iter().map(|face| face.corners.map(|corner| part.vertices[corner as usize]))
}

pub fn bounds_of(hull: &HullDef, part: &str) -> Bounds {
    let parts = hull.parts.iter().filter(|it| it.name == part);
    Bounds::of(parts.flat_map(|part| part.vertices.iter().copied()))
}

/// The plates on a ray, nearest first, each with the thickness of its whole layer.
pub fn plates_on(hull: &HullDef, from: [f64; 3], direction: DVec3) -> Vec<Plate> {
    let hull = Hull::new(hull.clone()).unwrap();
    let (ray, rules) = (Ray::new(from.into(), direction), LayerRules { touch_cosine: 0.9 });
    let mut probe = Probe::default();
    let layers = hull.layers(&Pose::rest(&hull), ray, &rules, &mut probe).iter();
    layers
        .map(|it| Plate { thickness_mm: it.thickness_mm, ..hull.plate(it.spot).clone() })
        .collect()
}

/// The same as `zone thickness, zone thickness`.
pub fn path(hull: &HullDef, from: [f64; 3], direction: DVec3) -> String {
    let plates = plates_on(hull, from, direction).into_iter();
    plates.map(|it| format!("{} {}", it.zone, it.thickness_mm)).collect::<Vec<_>>().join(", ")
}
