//! Every crossing behind every pixel of a 1920×1080 view, sorted, with its cosine: the rasterizer
//! beside Embree's coherent packets of eight rays. Then whole maps, on two cores.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use glam::{DVec2, UVec2};
use mantlet::Frame;
use mantlet::mesh::Mesh;
use mantlet::view::{Camera, Rasterizer, Tile, View};
use mantlet_lab::map::{Look, Mode};
use mantlet_lab::picture::Size;
use mantlet_lab::subject::Subject;
use mantlet_lab::target::Target;
use mantlet_pack::measure::{Length, Thickness};

use crate::crossings::embree::{Embree, Packets, Quality};
use crate::crossings::{all_shapes, shapes::Shape};
use crate::race::{median, print_table, race};

const SIZE: UVec2 = UVec2::new(1920, 1080);
const ROUNDS: usize = 11;
/// In radians.
const YAW: f64 = 0.6;
const PITCH: f64 = 0.2;

pub fn run(models: &[PathBuf]) -> Result<()> {
    let embree = Embree::load()?;
    let rows = all_shapes(models)?
        .iter()
        .map(|(name, shape)| compare(&embree, name, shape))
        .collect::<Result<Vec<_>>>()?;
    let header = [
        "",
        "Triangles",
        "Covered",
        "Crossings a covered pixel",
        "Mantlet, million pixels/s",
        "Embree",
        "× Embree",
        "Pixels that differ",
    ];
    print_table("All crossings of a 1920×1080 view, on one core", &header, rows);
    time_maps(models)
}

fn compare(embree: &Embree, name: &str, shape: &Shape) -> Result<Vec<String>> {
    let mesh = Mesh::new(shape.vertices.clone(), shape.triangles.clone())?;
    let range = 1.5 * mesh.bounds().size().length();
    let camera = Camera::orbiting(mesh.bounds().center(), YAW, PITCH, range, SIZE)
        .framing(shape.vertices.iter().copied());
    let mut scenes =
        [embree.packets(shape, Quality::Medium)?, embree.packets(shape, Quality::High)?];
    let mut rasterizer = Rasterizer::default();

    // Each pixel's count of crossings and the sum of their triangles.
    let mut lists = [(); 2].map(|()| vec![(0u32, 0u32); SIZE.element_product() as usize]);
    let [ours, theirs] = lists.each_mut().map(|list| {
        |pixel: UVec2, triangle: u32| {
            let (count, sum) = &mut list[(pixel.y * SIZE.x + pixel.x) as usize];
            (*count, *sum) = (*count + 1, sum.wrapping_add(triangle));
        }
    });
    let (mut ours, mut theirs) = (ours, theirs);
    rasterize(&mut rasterizer, &mesh, camera, |tile| {
        tile.pixels().for_each(|pixel| {
            tile.crossings(pixel).for_each(|seen| ours(pixel, seen.facet.triangle))
        });
    });
    trace(&mut scenes[0], camera, |pixel, hits| {
        hits.iter().for_each(|hit| theirs(pixel, hit.triangle))
    });
    let [ours, theirs] = &lists;
    let differing = ours.iter().zip(theirs).filter(|(a, b)| a != b).count();
    ensure!(differing < ours.len() / 100, "on {name}, Embree differs on {differing} pixels");

    let times = race(3, ROUNDS, |contender, _| match contender {
        0 => rasterize(&mut rasterizer, &mesh, camera, |tile| {
            tile.for_each_eight(|_, eight| _ = black_box(eight))
        }),
        _ => trace(&mut scenes[contender - 1], camera, |_, hits| _ = black_box(hits)),
    });
    let best = if times[1].seconds() < times[2].seconds() { &times[1] } else { &times[2] };
    let (pixels, covered) =
        (ours.len() as f64, ours.iter().filter(|(count, _)| *count > 0).count() as f64);
    Ok(vec![
        name.into(),
        shape.triangles.len().to_string(),
        format!("{:.0} %", 100.0 * covered / pixels),
        format!("{:.1}", ours.iter().map(|&(count, _)| f64::from(count)).sum::<f64>() / covered),
        format!("{:.0}", pixels / times[0].seconds() / 1e6),
        format!("{:.1}", pixels / best.seconds() / 1e6),
        format!("{:.1}", times[0].speedup_over(best)),
        differing.to_string(),
    ])
}

/// Projecting the mesh is part of the work. Building Embree's tree is not.
#[inline(always)]
fn rasterize(rasterizer: &mut Rasterizer, mesh: &Mesh, camera: Camera, mut take: impl FnMut(Tile)) {
    let view = View::new(camera, [(mesh, Frame::IDENTITY)]);
    (0..SIZE.y)
        .step_by(Tile::HEIGHT as usize)
        .for_each(|top| rasterizer.band(&view, top, &mut take));
}

/// In blocks of 4×2 pixels.
fn trace(
    scene: &mut Packets,
    camera: Camera,
    mut take: impl FnMut(UVec2, &[mantlet::mesh::Crossing]),
) {
    let offsets: [UVec2; 8] =
        std::array::from_fn(|lane| UVec2::new(lane as u32 % 4, lane as u32 / 4));
    let first = camera.toward(DVec2::splat(0.5));
    let [across, down] = DVec2::AXES.map(|axis| (camera.toward(0.5 + axis) - first).as_vec3());
    let steps = offsets.map(|offset| across * offset.x as f32 + down * offset.y as f32);
    for y in (0..SIZE.y).step_by(2) {
        for x in (0..SIZE.x).step_by(4) {
            let corner = first.as_vec3() + across * x as f32 + down * y as f32;
            let found =
                scene.crossings(camera.frame.origin.as_vec3(), steps.map(|step| corner + step));
            offsets
                .iter()
                .zip(found)
                .for_each(|(&offset, hits)| take(UVec2::new(x, y) + offset, hits));
        }
    }
}

fn time_maps(models: &[PathBuf]) -> Result<()> {
    let pack = mantlet_store::load_pack(&[] as &[PathBuf])?;
    let mut targets = Vec::from(["light", "medium", "heavy"].map(Target::named));
    for path in models {
        let mut target = Target::named(&path.to_string_lossy());
        (target.options.skin, target.options.length) = (true, Some(Length(6.5)));
        target.options.armor = Some(Thickness(45.0));
        targets.push(target);
    }
    let pin = |id| _ = core_affinity::set_for_current(core_affinity::CoreId { id });
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).start_handler(pin).build()?;

    let frame = Look { yaw: YAW, pitch: PITCH, ..Look::default() };
    let full =
        Look { size: Size::new(SIZE.x, SIZE.y).map_err(anyhow::Error::msg)?, ..frame.clone() };
    let looks = [
        ("1080p", full.clone(), false),
        ("1080p, draft", Look { draft: true, ..full.clone() }, false),
        ("1080p, damage", Look { mode: Mode::Damage, ..full }, false),
        ("720p with PNG", frame.clone(), true),
        ("720p draft with PNG", Look { draft: true, ..frame }, true),
    ];
    let mut rows = Vec::new();
    for target in &targets {
        let subject = Subject::new(&pack, &[], target, "m72")?;
        let mut row = vec![subject.unit.name.to_string()];
        for (_, look, encode) in &looks {
            let mut walls = Vec::new();
            let cpu = race(1, ROUNDS, |_, _| {
                let start = Instant::now();
                let picture = pool.install(|| look.draw(&subject)).map(|mapped| mapped.picture);
                black_box(picture.ok().filter(|_| *encode).map(|picture| picture.png(true)));
                walls.push(start.elapsed().as_secs_f64());
            });
            look.panels(&subject)?;
            row.push(format!("{:.0} ({:.0})", median(walls) * 1e3, cpu[0].seconds() * 1e3));
        }
        rows.push(row);
    }
    let header: Vec<&str> = [""].into_iter().chain(looks.iter().map(|look| look.0)).collect();
    print_table(
        "A whole map on two cores: ms by the clock (and of both cores' work)",
        &header,
        rows,
    );
    Ok(())
}
