//! The calls that a game makes, in Rust. `peer.c`, `Peer.cs` and Python's `caller.py` make the same.

use std::{fs, hint::black_box, sync::Arc};

use anyhow::{Result, bail};
use mantlet::{
    DVec3, Fight, Rules,
    armor::{Outcome, ShellDef, Shot, Tracer},
    battle::Event,
    damage::Blaster,
    hull::Pose,
    mesh::{Bounds, Crossings, Mesh, Ray, Scratch},
    stats::Stat,
    unit::{Unit, UnitDef},
};
use mantlet_pack::Pack;
use rand::{RngExt, SeedableRng};

/// Where the other languages find the rays and the packs.
pub const INPUTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/game");
pub const RAYS: usize = 100_000;

const SMALL_PACK: &str = r#"format = 1
[tank.ace]
extends = "medium"
armor = "60 mm"
"#;

pub struct Game {
    /// What rays cross: at first, the body of a `medium`.
    pub mesh: Mesh,
    /// Whether loading a pack builds all its definitions, as C does, or only those that are used.
    pub builds_all: bool,
    pack: Pack,
    rules: Arc<Rules>,
    tank: Arc<UnitDef>,
    shell: Arc<ShellDef>,
    pose: Pose,
    rays: Vec<Ray>,
    fight: Fight,
    snapshot: Fight,
    scratch: Scratch,
    found: Crossings,
    tracer: Tracer,
    blaster: Blaster,
    summaries: Vec<(Outcome, u32, [f64; 3])>,
}

impl Game {
    /// This also writes the [`INPUTS`].
    pub fn new() -> Result<Self> {
        let front = crate::battle::front(1000);
        let pack = Pack::from_text(&front)?;
        let (tank, fight) = (pack.unit("medium")?, pack.scenario("tank-duel")?.start(1)?);
        let rays = rays_at(tank.hull.body_bounds());
        let numbers =
            rays.iter().flat_map(|ray| [ray.origin, ray.direction]).flat_map(|it| it.to_array());
        let bytes: Vec<u8> = numbers.flat_map(f64::to_ne_bytes).collect();
        fs::create_dir_all(INPUTS)?;
        fs::write(format!("{INPUTS}/rays.bin"), bytes)?;
        fs::write(format!("{INPUTS}/small.toml"), SMALL_PACK)?;
        fs::write(format!("{INPUTS}/front.toml"), front)?;
        Ok(Self {
            mesh: tank.hull.parts()[0].mesh().clone(),
            builds_all: true,
            rules: pack.rules()?,
            shell: pack.shell("75mm-shot")?,
            pose: Pose::rest(&tank.hull),
            snapshot: fight.clone(),
            pack,
            tank,
            rays,
            fight,
            scratch: Scratch::default(),
            found: Crossings::default(),
            tracer: Tracer::default(),
            blaster: Blaster::default(),
            summaries: vec![(Outcome::Miss, 0, [0.0; 3]); RAYS],
        })
    }

    /// Does a job `count` times, and gives a sum of its results that is the same in every language.
    /// `duel` and `front` start a battle with that seed.
    pub fn play(&mut self, job: &str, count: usize) -> Result<f64> {
        let Self { mesh, tank, pose, rays, fight, snapshot, scratch, tracer, .. } = self;
        let shot = Shot::new(&self.shell, rays[0], self.rules.air.density_kg_m3);
        let (rules, mut sum) = (&self.rules.armor, 0.0);
        match job {
            "crossings" => {
                mesh.crossings_batch(&rays[..count], scratch, &mut self.found);
                let found = &self.found.crossings;
                sum = found.len() as f64 + found[found.len() - 1].distance;
            }
            "shots" => {
                let shots = rays[..count].iter().map(|&ray| Shot { ray, ..shot });
                tracer.shoot_armor_batch(&tank.hull, pose, shots, rules, |index, passage| {
                    let first = passage.hits.first();
                    let first = first.map(|it| [it.effective_mm, it.distance_m, it.penetration_mm]);
                    self.summaries[index] =
                        (passage.outcome, passage.hits.len() as u32, first.unwrap_or_default());
                });
                sum =
                    black_box(&self.summaries[..count]).iter().step_by(100).map(|it| it.2[0]).sum();
            }
            "pack" => {
                for _ in 0..count {
                    let pack = Pack::from_text(SMALL_PACK)?;
                    if self.builds_all {
                        pack.check()?;
                    }
                    sum += Unit::new(pack.unit("ace")?, 1, 0)?.stat(Stat::Reload);
                }
            }
            "ray" => {
                for &ray in &rays[..count] {
                    mesh.crossings(ray, 1e9, scratch).iter().for_each(|it| sum += it.distance);
                }
            }
            "shot" => {
                let mut events = Vec::new();
                // A wreck takes no damage, so each tank gets only four.
                for rays in rays[..count].chunks(4) {
                    let mut unit = Unit::new(Arc::clone(tank), 1, 0)?;
                    for &ray in rays {
                        let passage = tracer.shoot(&tank.hull, pose, &Shot { ray, ..shot }, rules);
                        let blaster = &mut self.blaster;
                        events.clear();
                        unit.take_shell((shot.shell, passage), pose, rules, blaster, &mut events);
                        passage.hits.iter().for_each(|hit| sum += hit.effective_mm);
                    }
                }
            }
            "step" => {
                for _ in 0..count {
                    let events = fight.step(&[])?.iter();
                    sum += events.filter(|it| matches!(it, Event::Fired { .. })).count() as f64;
                }
            }
            "copy" => {
                for _ in 0..count {
                    snapshot.clone_from(fight);
                    fight.clone_from(black_box(snapshot));
                }
            }
            "save" => {
                for _ in 0..count {
                    let saved = fight.save();
                    fight.load(&saved)?;
                    sum += saved.len() as f64;
                }
            }
            "hash" => sum = f64::from(fight.battle.state_hash() as u32),
            "duel" => *fight = self.pack.scenario("tank-duel")?.start(count as u64)?,
            "front" => *fight = self.pack.scenario("front")?.start(count as u64)?,
            _ => bail!("there is no job `{job}`"),
        }
        Ok(sum)
    }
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
