//! Every crossing of a ray, sorted, with its cosine: the kernel beside Embree, obvhs and parry3d.

pub mod embree;
pub mod shapes;
pub mod tracers;

use std::hint::black_box;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use mantlet::mesh::{Bounds, Crossing, Ray};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::race::{Times, print_table, race};
use embree::{Embree, Quality};
use shapes::Shape;
use tracers::{Batched, Obvhs, Parry, Single, Tracer};

const ROUNDS: usize = 61;
const RAYS_A_ROUND: usize = 16_384;
const BUILDS: usize = 9;
/// The triangles of the largest mesh, which takes seconds to build, and so is built less often.
const LARGEST: usize = 1_000_000;
const LARGEST_BUILDS: usize = 3;
const CHECKED_RAYS: usize = 100_000;

type Build = for<'a> fn(&'a Embree, &Shape) -> Result<Box<dyn Tracer + 'a>>;

const CONTENDERS: [(&str, Build); 6] = [
    ("Mantlet, batched", |_, shape| Ok(Box::new(Batched(Single::new(shape)?, Default::default())))),
    ("Mantlet, one ray a call", |_, shape| Ok(Box::new(Single::new(shape)?))),
    ("Embree, default build", |embree, shape| Ok(Box::new(embree.scene(shape, Quality::Medium)?))),
    ("Embree, high-quality build", |embree, shape| {
        Ok(Box::new(embree.scene(shape, Quality::High)?))
    }),
    ("obvhs", |_, shape| Ok(Box::new(Obvhs::new(shape)))),
    ("parry3d", |_, shape| Ok(Box::new(Parry::new(shape)?))),
];
/// Where Embree's two builds stand in that list. Each ratio is to the one that did better.
const EMBREE: [usize; 2] = [2, 3];

pub fn run(models: &[PathBuf]) -> Result<()> {
    let embree = Embree::load()?;
    for (name, shape) in &all_shapes(models)? {
        compare(&embree, name, shape)?;
    }
    compare(&embree, "Generated tank", &shapes::tank(LARGEST))?;
    count_faults(&embree)
}

/// About how many triangles the generated tanks have.
pub const SIZES: [usize; 3] = [200, 5_000, 100_000];

/// Generated tanks of three sizes, and then the models, each with its name.
pub fn all_shapes(models: &[PathBuf]) -> Result<Vec<(String, Shape)>> {
    let mut shapes = Vec::from(SIZES.map(|size| ("Generated tank".to_owned(), shapes::tank(size))));
    for path in models {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let shape = read(path, &name).with_context(|| format!("cannot read {}", path.display()))?;
        shapes.push((name, shape));
    }
    Ok(shapes)
}

fn read(path: &Path, name: &str) -> Result<Shape> {
    let mut sibling =
        |name: &str| std::fs::read(path.with_file_name(name)).map_err(|error| error.to_string());
    let model = mantlet_pack::model::Model::read(name, &std::fs::read(path)?, &mut sibling)?;
    Ok(Shape::of(model.triangles().iter().map(|triangle| triangle.corners)))
}

fn compare(embree: &Embree, name: &str, shape: &Shape) -> Result<()> {
    let mut tracers =
        CONTENDERS.iter().map(|(_, build)| build(embree, shape)).collect::<Result<Vec<_>>>()?;
    let rays = scattered(Bounds::of(shape.vertices.iter().copied()), ROUNDS * RAYS_A_ROUND);

    let expected: Vec<_> =
        rays[..CHECKED_RAYS].iter().map(|&ray| tracers[0].crossings(ray).to_vec()).collect();
    let mut differing = Vec::new();
    for (tracer, (contender, _)) in tracers.iter_mut().zip(CONTENDERS) {
        let count = rays
            .iter()
            .zip(&expected)
            .filter(|&(&ray, ours)| !agree(ours, tracer.crossings(ray)))
            .count();
        // The peers round differently near edges. More than a few such rays would mean that they do
        // other work.
        ensure!(
            count < CHECKED_RAYS / 100,
            "on {name}, {contender} differs on {count} of {CHECKED_RAYS} rays"
        );
        differing.push(count);
    }

    let traces = race(tracers.len(), ROUNDS, |at, round| {
        tracers[at].trace(&rays[round * RAYS_A_ROUND..][..RAYS_A_ROUND])
    });
    let rounds = if shape.triangles.len() < LARGEST { BUILDS } else { LARGEST_BUILDS };
    let builds =
        race(tracers.len(), rounds, |at, _| drop(black_box(CONTENDERS[at].1(embree, shape))));
    let over_embree = |times: &[Times], at: usize| {
        let [default, high] = EMBREE.map(|embree| times[at].speedup_over(&times[embree]));
        format!("{:.2}", default.min(high))
    };
    let hits = expected.iter().map(Vec::len).sum::<usize>() as f64 / CHECKED_RAYS as f64;
    print_table(
        &format!("{name}: {} triangles, {hits:.1} crossings a ray", shape.triangles.len()),
        &[
            "",
            "Million rays/s",
            "× Embree",
            "Build, ms",
            "× Embree",
            &format!("Rays of {CHECKED_RAYS} that differ"),
        ],
        CONTENDERS.iter().enumerate().map(|(at, (contender, _))| {
            vec![
                contender.to_string(),
                format!("{:.2}", RAYS_A_ROUND as f64 / traces[at].seconds() / 1e6),
                over_embree(&traces, at),
                format!("{:.3}", builds[at].seconds() * 1e3),
                over_embree(&builds, at),
                differing[at].to_string(),
            ]
        }),
    );
    Ok(())
}

/// Whether both lists hold the same triangles, at much the same distances and angles.
fn agree(ours: &[Crossing], theirs: &[Crossing]) -> bool {
    let same = |a: &Crossing, b: &Crossing| {
        // parry3d turns its normals toward the ray, so the cosine's sign is left out.
        a.triangle == b.triangle
            && (a.distance / b.distance - 1.0).abs() < 1e-3
            && (a.cosine.abs() - b.cosine.abs()).abs() < 1e-2
    };
    let within =
        |some: &[Crossing], all: &[Crossing]| some.iter().all(|a| all.iter().any(|b| same(a, b)));
    within(ours, theirs) && within(theirs, ours)
}

/// Shoots at the vertices of a convex shape and on through its middle, which must give two
/// crossings.
fn count_faults(embree: &Embree) -> Result<()> {
    let (dome, mut random) = (shapes::dome(), Pcg64Mcg::seed_from_u64(2));
    let ray = |_| {
        let (vertex, inside) =
            (dome.vertices[random.random_range(..dome.vertices.len())], point(&mut random) * 0.5);
        Ray::between(vertex + (vertex - inside).normalize() * 12.0, vertex)
    };
    let rays: Vec<Ray> = (0..CHECKED_RAYS).map(ray).collect();
    let mut rows = Vec::new();
    for (contender, build) in CONTENDERS {
        let mut tracer = build(embree, &dome)?;
        let counts: Vec<usize> = rays.iter().map(|&ray| tracer.crossings(ray).len()).collect();
        let (leaks, doubles) =
            (counts.iter().filter(|&&n| n < 2).count(), counts.iter().filter(|&&n| n > 2).count());
        rows.push(vec![contender.to_owned(), leaks.to_string(), doubles.to_string()]);
    }
    print_table(
        &format!("{CHECKED_RAYS} rays at the vertices of a closed mesh"),
        &["", "Leaks", "Double hits"],
        rows,
    );
    Ok(())
}

/// Rays from a sphere around `bounds` to random points in them.
pub fn scattered(bounds: Bounds, count: usize) -> Vec<Ray> {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let ray = |_| {
        let in_ball =
            std::iter::repeat_with(|| point(&mut random)).find(|point| point.length() < 0.5);
        let origin = bounds.center()
            + in_ball.unwrap_or(DVec3::X).normalize() * bounds.size().length() * 1.5;
        Ray::between(origin, bounds.center() + point(&mut random) * bounds.size())
    };
    (0..count).map(ray).collect()
}

/// A point in the cube from −½ to ½.
fn point(random: &mut Pcg64Mcg) -> DVec3 {
    DVec3::from_array(random.random()) - 0.5
}
