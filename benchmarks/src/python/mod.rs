//! Batches and single calls through Python, beside the same in Rust.
//!
//! In a batch both start from the same origins and directions, and keep the same results. Rust
//! reuses its memory, while Python checks its input and returns new arrays.

use std::{
    fs,
    hint::black_box,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;
use glam::DVec3;
use mantlet::{
    armor::{Shot, Tracer},
    hull::Pose,
    mesh::{Bounds, Crossings, Mesh, Ray, Scratch},
};
use mantlet_pack::{Pack, model::Model};

use crate::{
    crossings::{all_shapes, scattered, shapes::Shape},
    native::{
        self, Peer, SINGLE_CALLS,
        game::{Game, INPUTS},
    },
    race::{median, print_table, race_by_own_clocks},
};

const RAYS: usize = 100_000;
const ROUNDS: usize = 21;
/// `benchmarks/run` installs the package here.
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/python");

pub fn run(models: &[PathBuf]) -> Result<()> {
    let (mut game, mut rows) = (Game::new()?, Vec::new());
    let mut python = Peer::start(interpreter(include_str!("caller.py")).arg(INPUTS))
        .context("`benchmarks/run python` installs the package")?;
    for (name, shape) in all_shapes(models)? {
        rows.push(crossings(&mut python, &name, &shape)?);
    }
    rows.push(shots(&mut python)?);
    print_table(
        &format!("Million rays/s, {RAYS} a call; the goal is within 1.2×"),
        &["", "Rust", "Python", "Python's time / Rust's"],
        rows,
    );

    let body = (0..game.mesh.triangle_count() as u32).map(|at| game.mesh.corners(at));
    game.mesh = share_mesh(&mut python, &Shape::of(body))?;
    game.builds_all = false;
    let peers = std::slice::from_mut(&mut python);
    let rows = SINGLE_CALLS.into_iter().map(|row| native::compare(row, &mut game, peers));
    let header = ["", "Rust", "Python", "Python over Rust"];
    print_table("Microseconds for each", &header, rows.collect::<Result<Vec<_>>>()?);

    let mut rows = Vec::new();
    for (name, before) in [("`import mantlet`", "pass"), ("The same, after NumPy", "import numpy")]
    {
        let rounds = (0..5).map(|_| import_seconds(before)).collect::<Result<_>>()?;
        rows.push(vec![name.into(), format!("{:.0}", 1e6 * median(rounds))]);
    }
    let question = "mantlet.shoot('medium', 'm72', (100, 1.2, 0), (0, 1.2, 0)).outcome";
    let rounds = (0..10 * ROUNDS).map(|_| Ok(python.ask(question)?.0)).collect::<Result<_>>()?;
    rows.push(vec!["The question `shoot`".into(), format!("{:.0}", 1e6 * median(rounds))]);
    print_table("Python's alone", &["", "µs"], rows);
    Ok(())
}

/// The mesh of a shape as it is read from a file, which Python then has as `model`.
fn share_mesh(python: &mut Peer, shape: &Shape) -> Result<Mesh> {
    let text = shape.to_obj();
    fs::write(Path::new(FOLDER).join("model.obj"), &text)?;
    python.ask("(model := mantlet.Model.load('model.obj'))")?;
    let model = Model::read("model.obj", text.as_bytes(), &mut |_| Err(String::new()))?;
    let shape = Shape::of(model.triangles().iter().map(|triangle| triangle.corners));
    Ok(Mesh::new(shape.vertices, shape.triangles)?)
}

fn crossings(python: &mut Peer, name: &str, shape: &Shape) -> Result<Vec<String>> {
    let mesh = share_mesh(python, shape)?;
    let lines = share_lines(python, mesh.bounds())?;
    let (mut rays, mut scratch, mut found) = (Vec::new(), Scratch::default(), Crossings::default());
    let name = format!("Crossings, {name}, {} triangles", mesh.triangle_count());
    compare(python, name, "model.crossings(*lines, threads=1)", || {
        rays.clear();
        rays.extend(lines.iter().map(|&[origin, direction]| Ray::new(origin, direction)));
        mesh.crossings_batch(&rays, &mut scratch, &mut found);
        black_box(&found).crossings.len()
    })
}

fn shots(python: &mut Peer) -> Result<Vec<String>> {
    python.ask("(target := mantlet.Target('medium'))")?;
    let pack = Pack::built_in();
    let (tank, shell, rules) = (pack.unit("medium")?, pack.shell("m72")?, pack.rules()?);
    let (pose, lines) = (Pose::rest(&tank.hull), share_lines(python, tank.hull.bounds())?);
    let first = Shot::new(&shell, Ray::new(lines[0][0], lines[0][1]), rules.air.density_kg_m3);
    let (mut tracer, mut ends, mut hits) = (Tracer::default(), Vec::new(), Vec::new());
    compare(
        python,
        "Shots, `m72` at `medium`".into(),
        "target.shoot('m72', *lines, threads=1)",
        || {
            ends.clear();
            hits.clear();
            let shots =
                lines.iter().map(|&[from, along]| Shot { ray: Ray::new(from, along), ..first });
            tracer.shoot_armor_batch(&tank.hull, &pose, shots, &rules.armor, |_, passage| {
                hits.extend(passage.hits.iter().map(|it| {
                    let millimeters = [it.thickness_mm, it.effective_mm, it.penetration_mm];
                    (it.spot, it.distance_m, it.angle(), millimeters, it.result, it.damage)
                }));
                ends.push((passage.outcome, hits.len()));
            });
            black_box((&ends, &hits)).1.len()
        },
    )
}

/// Origins and directions of any length, which Python then has as `lines`.
fn share_lines(python: &mut Peer, bounds: Bounds) -> Result<Vec<[DVec3; 2]>> {
    let lines: Vec<_> =
        scattered(bounds, RAYS).iter().map(|ray| [ray.origin, 3.0 * ray.direction]).collect();
    let numbers = lines.as_flattened().iter().flat_map(DVec3::to_array);
    fs::write(
        Path::new(FOLDER).join("lines"),
        numbers.flat_map(f64::to_ne_bytes).collect::<Vec<_>>(),
    )?;
    python.ask("(lines := rays('lines'))")?;
    Ok(lines)
}

/// Times Python's `call` beside `rust`, which tells how many rows it found.
fn compare(
    python: &mut Peer,
    name: String,
    call: &str,
    mut rust: impl FnMut() -> usize,
) -> Result<Vec<String>> {
    let call = format!("int({call}.offsets[-1])");
    let (ours, (_, theirs)) = (rust(), python.ask(&call)?);
    ensure!(ours as f64 == theirs, "{name}: Rust finds {ours} rows, and Python {theirs}");
    let times = race_by_own_clocks(2, ROUNDS, |contender, _| {
        if contender == 1 {
            return python.ask(&call).expect("Python answered this before").0;
        }
        let start = ProcessTime::now();
        rust();
        start.elapsed().as_secs_f64()
    });
    let rate = |at: usize| format!("{:.2}", RAYS as f64 / times[at].seconds() / 1e6);
    Ok(vec![name, rate(0), rate(1), format!("{:.2}", times[0].speedup_over(&times[1]))])
}

fn import_seconds(before: &str) -> Result<f64> {
    let clock = "time.process_time()";
    let script = format!("import time; {before}; t = {clock}; import mantlet; print({clock} - t)");
    Ok(String::from_utf8(interpreter(&script).output()?.stdout)?.trim().parse()?)
}

fn interpreter(script: &str) -> Command {
    let mut python = Command::new(Path::new(FOLDER).join("bin/python"));
    python.args(["-c", script]).current_dir(FOLDER);
    python
}
