//! Batches of crossings and of shots through C and C#, beside the same in Rust.
//!
//! Rust starts from rays that are ready. The others pay for checking them, and for copying out.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;
use mantlet::{
    DVec3,
    armor::{Outcome, Shot, Tracer},
    hull::Pose,
    mesh::{Bounds, Crossings, Ray, Scratch},
};
use mantlet_pack::Pack;
use rand::{RngExt, SeedableRng};

use crate::race::{print_table, race_by_own_clocks};

const RAYS: usize = 100_000;
const ROUNDS: usize = 31;
const TYPE: &str = "medium";
const SHELL: &str = "75mm-shot";

/// The CPU seconds of one batch, and the sum of its distances or of its effective armor.
type Answer = (f64, f64);

pub fn run(_: &[PathBuf]) -> Result<()> {
    let pack = Pack::built_in();
    let (tank, shell, rules) = (pack.unit(TYPE)?, pack.shell(SHELL)?, pack.rules()?);
    let (hull, pose) = (&tank.hull, Pose::rest(&tank.hull));
    let rays = rays_at(hull.body_bounds());
    let shot = Shot::new(&shell, rays[0], rules.air.density_kg_m3);

    let (mut scratch, mut found, mut tracer) =
        (Scratch::default(), Crossings::default(), Tracer::default());
    let mut summaries = vec![(Outcome::Miss, 0, [0.0; 3]); RAYS];
    let mut in_rust = |job: &str| -> Answer {
        let start = ProcessTime::now();
        if job == "crossings" {
            hull.parts()[0].mesh().crossings_batch(&rays, &mut scratch, &mut found);
            return (
                start.elapsed().as_secs_f64(),
                found.crossings.iter().map(|it| it.distance).sum(),
            );
        }
        let shots = rays.iter().map(|&ray| Shot { ray, ..shot });
        tracer.shoot_armor_batch(hull, &pose, shots, &rules.armor, |index, passage| {
            let first =
                passage.hits.first().map(|it| [it.effective_mm, it.distance_m, it.penetration_mm]);
            summaries[index] =
                (passage.outcome, passage.hits.len() as u32, first.unwrap_or_default());
        });
        (start.elapsed().as_secs_f64(), summaries.iter().map(|it| it.2[0]).sum())
    };

    let mut peers = [Peer::start("c", &rays)?, Peer::start("csharp", &rays)?];
    let mut rows = Vec::new();
    for job in ["crossings", "shots"] {
        for peer in &mut peers {
            let (ours, theirs) = (in_rust(job).1, peer.answer(job)?.1);
            ensure!(
                ours == theirs,
                "the {job} add up to {ours} in Rust, and to {theirs} in a binding"
            );
        }
        let times = race_by_own_clocks(3, ROUNDS, |contender, _| match contender {
            0 => in_rust(job).0,
            _ => peers[contender - 1].answer(job).expect("it answered this before").0,
        });
        let each = times.iter().map(|it| format!("{:.1}", 1e9 * it.seconds() / RAYS as f64));
        let ratios = times[1..].iter().map(|it| format!("{:.2}×", times[0].speedup_over(it)));
        rows.push([job.into()].into_iter().chain(each).chain(ratios).collect());
    }
    let title =
        format!("Nanoseconds for each of {RAYS} rays at a `{TYPE}`; the goal is within 1.2×");
    print_table(&title, &["Batch", "Rust", "C", "C#", "C over Rust", "C# over Rust"], rows);
    Ok(())
}

/// From all around, 100 m away, at points within `bounds`.
fn rays_at(bounds: Bounds) -> Vec<Ray> {
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    let mut point = || DVec3::from_array(random.random());
    let ray = |_| {
        let (at, way) = (bounds.min + point() * bounds.size(), (point() - 0.5).normalize());
        Ray { origin: at - 100.0 * way, direction: way }
    };
    (0..RAYS).map(ray).collect()
}

/// A program that shares this one's core. It ends when its input is closed.
struct Peer(Child);

impl Peer {
    fn start(language: &str, rays: &[Ray]) -> Result<Self> {
        let here = Path::new(env!("CARGO_MANIFEST_DIR"));
        let numbers =
            rays.iter().flat_map(|ray| [ray.origin, ray.direction]).flat_map(|it| it.to_array());
        let file = here.join("target/rays.bin");
        fs::create_dir_all(here.join("target"))?;
        fs::write(&file, numbers.flat_map(f64::to_ne_bytes).collect::<Vec<_>>())?;
        let mut peer = Command::new(here.join("src/native/peer"));
        peer.args([language, TYPE, SHELL]).arg(file).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut peer = Self(peer.spawn()?);
        // This waits until it is built, and warms it up.
        peer.answer("crossings")?;
        Ok(peer)
    }

    fn answer(&mut self, job: &str) -> Result<Answer> {
        let (input, output) =
            self.0.stdin.as_mut().zip(self.0.stdout.as_mut()).context("no pipes")?;
        writeln!(input, "{job}")?;
        let mut line = String::new();
        BufReader::new(output).read_line(&mut line)?;
        let (seconds, sum) = line.trim().split_once(' ').context("a binding gave no answer")?;
        Ok((seconds.parse()?, sum.parse()?))
    }
}
