//! Batches through Python beside the same in Rust, and what Python's small calls take.
//!
//! Both start from the same origins and directions, and keep the same results. Rust reuses its
//! memory, while Python checks its input and returns new arrays.

use std::{
    fs,
    hint::black_box,
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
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
    race::{median, print_table, race_by_own_clocks},
};

const RAYS: usize = 100_000;
const ROUNDS: usize = 21;
/// `benchmarks/run` installs the package here.
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/python");

/// What each is called, what prepares it, the call, and how often a round makes it.
const SMALL_CALLS: [(&str, &str, &str, u32); 6] = [
    ("Load the packs", "0", "mantlet.Pack()", 5),
    ("`shoot`", "0", "mantlet.shoot('medium', 'm72', (100, 1.2, 0), (0, 1.2, 0)).outcome", 50),
    ("`Target.shoot`, one shot", "0", "target.shoot('m72', [(100, 1, 0)], [(-1, 0, 0)])", 500),
    (
        "`Unit.take_shot`",
        "(tank := mantlet.Unit('medium')), (shot := mantlet.Launch('m72', (9, 1.2, 0), (-1, 0, 0)))",
        "tank.take_shot(shot)",
        5,
    ),
    (
        "`Battle.step`, `tank-duel`",
        "(battle := mantlet.Battle('tank-duel'))",
        "battle.step()",
        1000,
    ),
    ("The same, `tank-battle`", "(battle := mantlet.Battle('tank-battle'))", "battle.step()", 1000),
];

pub fn run(models: &[PathBuf]) -> Result<()> {
    let (mut python, mut rows) = (Python::start()?, Vec::new());
    for (name, shape) in all_shapes(models)? {
        rows.push(crossings(&mut python, &name, &shape)?);
    }
    rows.push(shots(&mut python)?);
    print_table(
        &format!("Million rays/s, {RAYS} a call; the goal is within 1.2×"),
        &["", "Rust", "Python", "Python's time / Rust's"],
        rows,
    );

    let mut rows = Vec::new();
    for (name, before) in [("`import mantlet`", "pass"), ("The same, after NumPy", "import numpy")]
    {
        let rounds = (0..5).map(|_| import_seconds(before)).collect::<Result<_>>()?;
        rows.push(vec![name.into(), format!("{:.0}", 1e6 * median(rounds))]);
    }
    for (name, setup, call, count) in SMALL_CALLS {
        let mut round = || {
            python.call(setup)?;
            Ok(python.call(&format!("[{call} for _ in range({count})]"))?.0 / f64::from(count))
        };
        let rounds = (0..ROUNDS).map(|_| round()).collect::<Result<_>>()?;
        rows.push(vec![name.into(), format!("{:.1}", 1e6 * median(rounds))]);
    }
    print_table("Small calls from Python", &["", "µs"], rows);
    Ok(())
}

fn crossings(python: &mut Python, name: &str, shape: &Shape) -> Result<Vec<String>> {
    let text = shape.to_obj();
    fs::write(Path::new(FOLDER).join("model.obj"), &text)?;
    python.call("(model := mantlet.Model.load('model.obj'))")?;
    let model = Model::read("model.obj", text.as_bytes(), &mut |_| Err(String::new()))?;
    let shape = Shape::of(model.triangles().iter().map(|triangle| triangle.corners));
    let mesh = Mesh::new(shape.vertices, shape.triangles)?;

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

fn shots(python: &mut Python) -> Result<Vec<String>> {
    python.call("(target := mantlet.Target('medium'))")?;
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
                    (it.spot, it.distance_m, it.angle, millimeters, it.result, it.damage)
                }));
                ends.push((passage.outcome, hits.len()));
            });
            black_box((&ends, &hits)).1.len()
        },
    )
}

/// Origins and directions of any length, which Python then has as `lines`.
fn share_lines(python: &mut Python, bounds: Bounds) -> Result<Vec<[DVec3; 2]>> {
    let lines: Vec<_> =
        scattered(bounds, RAYS).iter().map(|ray| [ray.origin, 3.0 * ray.direction]).collect();
    let numbers = lines.as_flattened().iter().flat_map(DVec3::to_array);
    fs::write(
        Path::new(FOLDER).join("lines"),
        numbers.flat_map(f64::to_ne_bytes).collect::<Vec<_>>(),
    )?;
    python.call("(lines := rays('lines'))")?;
    Ok(lines)
}

/// Times Python's `call` beside `rust`, which tells how many rows it found.
fn compare(
    python: &mut Python,
    name: String,
    call: &str,
    mut rust: impl FnMut() -> usize,
) -> Result<Vec<String>> {
    let call = format!("int({call}.offsets[-1])");
    let (ours, (_, theirs)) = (rust(), python.call(&call)?);
    ensure!(ours as f64 == theirs, "{name}: Rust finds {ours} rows, and Python {theirs}");
    let times = race_by_own_clocks(2, ROUNDS, |contender, _| {
        if contender == 1 {
            return python.call(&call).expect("Python answered this before").0;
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

/// A Python process, which shares this one's core. It ends when its input is closed.
struct Python(Child);

impl Python {
    fn start() -> Result<Self> {
        let mut python = interpreter(include_str!("caller.py"));
        let started = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        Ok(Self(started.context("`benchmarks/run python` installs the package")?))
    }

    /// The CPU seconds that an expression takes, and its value if that is a number.
    fn call(&mut self, expression: &str) -> Result<(f64, f64)> {
        let pipes = self.0.stdin.as_mut().zip(self.0.stdout.as_mut());
        let (input, output) = pipes.context("Python has no pipes")?;
        writeln!(input, "{expression}")?;
        let mut line = String::new();
        BufReader::new(output).read_line(&mut line)?;
        let (seconds, value) = line.trim().split_once(' ').context("Python gave no answer")?;
        Ok((seconds.parse()?, value.parse()?))
    }
}
