//! What the geometry tests share.

use glam::DVec3;
use mantlet_pack::model::{Model, ModelError};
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
