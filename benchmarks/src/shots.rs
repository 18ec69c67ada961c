//! A whole shot at a posed hull, beside Embree's crossings alone on the same triangles.

use std::{hint::black_box, path::PathBuf, sync::Arc};

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use mantlet::{
    Frame,
    armor::{Outcome, Passage, Shot, Tracer},
    hull::{Aim, Hull, Pose},
    mesh::{Bounds, Ray},
    unit::UnitDef,
};
use mantlet_pack::{
    Assets, Folder, ModelOptions, Pack,
    measure::{Length, Thickness},
};

use crate::{
    crossings::{
        SIZES,
        embree::{Embree, Quality},
        scattered,
        shapes::{self, Shape},
        tracers::Tracer as _,
    },
    race::{print_table, race},
};

const ROUNDS: usize = 41;
const SHOTS_A_ROUND: usize = 8192;

/// One has a table of penetration, and the other De Marre's formula, normalization and overmatch.
const SHELLS: [&str; 2] = ["75mm-shot", "m72"];
/// As the built-in medium tank's, so that both shells end in every way.
const ARMOR: Thickness = Thickness(40.0);
const LENGTH: Length = Length(7.5);

#[derive(Clone, Copy)]
enum Call {
    Batch,
    Single,
    BatchWithFragments,
}

const CALLS: [(Call, &str); 3] = [
    (Call::Batch, "batched"),
    (Call::Single, "one shot a call"),
    (Call::BatchWithFragments, "batched, with fragments and components"),
];

pub fn run(models: &[PathBuf]) -> Result<()> {
    let (embree, pack) = (Embree::load()?, Pack::built_in());
    let options = ModelOptions { armor: Some(ARMOR), ..ModelOptions::default() };
    for size in SIZES {
        let file = ("tank.obj", shapes::tank(size).to_obj().into_bytes());
        let assets: Arc<dyn Assets> = Folder::from_text("", "").with_assets([file]).assets;
        compare(
            &embree,
            &pack,
            "Generated tank",
            &*pack.model_unit("tank.obj", assets, &options)?,
        )?;
    }
    // A model that is made for looks is full of inner faces.
    let options = ModelOptions { skin: true, length: Some(LENGTH), ..options };
    for path in models {
        let (name, assets) = mantlet_store::model_assets(path)?;
        let unit = pack.model_unit(&name, assets, &options);
        let unit = unit.with_context(|| format!("cannot read {}", path.display()))?;
        compare(&embree, &pack, &format!("{name}, as a skin"), &unit)?;
    }
    Ok(())
}

fn compare(embree: &Embree, pack: &Pack, name: &str, UnitDef { hull, .. }: &UnitDef) -> Result<()> {
    let pose = Pose::new(hull, Frame::at(DVec3::X * 5.0), &[Aim { yaw: 0.5, pitch: 0.1 }]);
    // Embree is spared the pose: it gets one mesh that stands where the parts do.
    let shape = posed(hull, &pose);
    let mut scenes = [embree.scene(&shape, Quality::Medium)?, embree.scene(&shape, Quality::High)?];
    let rays = scattered(Bounds::of(shape.vertices.iter().copied()), ROUNDS * SHOTS_A_ROUND);
    let (rules, mut tracer) = (pack.rules()?, Tracer::default());
    let shells = [pack.shell(SHELLS[0])?, pack.shell(SHELLS[1])?];
    let fired = shells.each_ref().map(|it| Shot::new(it, rays[0], rules.air.density_kg_m3));
    let mut shoot = |call, shell: usize, rays: &[Ray], take: &mut dyn FnMut(usize, &Passage)| {
        let (shots, rules) = (rays.iter().map(|&ray| Shot { ray, ..fired[shell] }), &rules.armor);
        match call {
            Call::Batch => tracer.shoot_armor_batch(hull, &pose, shots, rules, take),
            Call::BatchWithFragments => tracer.shoot_batch(hull, &pose, shots, rules, take),
            Call::Single => shots
                .enumerate()
                .for_each(|(at, shot)| take(at, tracer.shoot_armor(hull, &pose, &shot, rules))),
        }
    };

    let mut stories = Vec::new();
    for shell in 0..SHELLS.len() {
        let (mut differing, mut layers, mut inside, mut bounces) = (0, 0, 0, 0);
        shoot(Call::Batch, shell, &rays[..SHOTS_A_ROUND], &mut |at, passage| {
            let theirs = scenes[0].crossings(rays[at]).first().map_or(0.0, |it| it.distance);
            let ours = passage.hits.first().map_or(0.0, |it| it.distance_m);
            differing += usize::from((ours - theirs).abs() > 1e-3);
            layers += passage.hits.len();
            inside += usize::from(passage.outcome == Outcome::Penetrated);
            bounces += passage.hits.iter().filter(|hit| hit.result == Outcome::Ricochet).count();
        });
        ensure!(differing < SHOTS_A_ROUND / 100, "on {name}, {differing} first hits differ");
        let each = |count: usize| format!("{:.2}", count as f64 / SHOTS_A_ROUND as f64);
        stories.push([layers, bounces, inside].map(each));
    }

    let ours: Vec<_> = (0..SHELLS.len()).flat_map(|shell| CALLS.map(|it| (shell, it))).collect();
    let times = race(ours.len() + scenes.len(), ROUNDS, |at, round| {
        let rays = &rays[round * SHOTS_A_ROUND..][..SHOTS_A_ROUND];
        match ours.get(at) {
            Some(&(shell, (call, _))) => shoot(call, shell, rays, &mut |_, it| _ = black_box(it)),
            None => scenes[at - ours.len()].trace(rays),
        }
    });
    let (times, embree) = times.split_at(ours.len());
    let rate = |seconds: f64| format!("{:.2}", SHOTS_A_ROUND as f64 / seconds / 1e6);
    let rows = ours.iter().zip(times).map(|(&(shell, (_, call)), times)| {
        let ratio = times.speedup_over(&embree[0]).min(times.speedup_over(&embree[1]));
        let row =
            [format!("{}, {call}", SHELLS[shell]), rate(times.seconds()), format!("{ratio:.2}")];
        [&row[..], &stories[shell]].concat()
    });
    let peer = rate(embree[0].seconds().min(embree[1].seconds()));
    print_table(
        &format!("{name}: {} triangles in {} parts", shape.triangles.len(), hull.parts().len()),
        &["", "Million shots/s", "× Embree", "Layers a shot", "Bounces", "Penetrations"],
        rows.chain([vec!["Embree, crossings alone".into(), peer]]),
    );
    Ok(())
}

fn posed(hull: &Hull, pose: &Pose) -> Shape {
    Shape::of(hull.parts().iter().zip(&pose.parts).flat_map(|(part, frame)| {
        let triangles = 0..part.mesh().triangle_count() as u32;
        triangles.map(|it| part.mesh().corners(it).map(|corner| frame.point(corner)))
    }))
}
