//! A map never tells another story than a shot.

use std::path::PathBuf;

use mantlet::{
    Frame, UVec2,
    armor::Outcome,
    hull::{Aim, Pose},
    view::{Surveyor, Tile, Trial, View},
};
use mantlet_lab::{map::Look, picture::Size, shoot::Line, subject::Subject, target::Target};
use mantlet_pack::measure::{Length, Thickness};

use crate::support::{assert_near, range};

/// Shell, yaw, pitch and turret in degrees, and range in meters.
const VIEWS: [(&str, [f64; 4]); 4] = [
    ("75mm-shot", [30.0, 10.0, 0.0, 100.0]),
    ("m72", [-110.0, 4.0, 40.0, 2000.0]),
    ("75mm-heat", [165.0, 25.0, -70.0, 9.0]),
    ("57mm-shot", [70.0, 15.0, 0.0, 1.9]),
];

/// Fires `shoot` at every pixel of each view.
fn assert_agreement(target: &Target) {
    let pack = mantlet_store::load_pack(&[] as &[PathBuf]).unwrap();
    for (shell, [yaw, pitch, turret, range_m]) in VIEWS {
        let aim = Aim { yaw: turret.to_radians(), pitch: 0.0 };
        let (yaw, pitch, size) =
            (yaw.to_radians(), pitch.to_radians(), Size::new(320, 180).unwrap());
        let look = Look { yaw, pitch, range_m, aim, size, draft: true, ..Look::default() };
        let subject = Subject::new(&pack, &[], target, shell).unwrap();
        let (hull, camera) = (&subject.unit.hull, look.panels(&subject).unwrap()[0].camera);
        let pose = Pose::new(hull, Frame::IDENTITY, &vec![aim; hull.swivels().len()]);
        let trial = Trial {
            hull,
            pose: &pose,
            shell: &subject.shell,
            rules: &subject.rules,
            luck: None,
            anatomy: None,
        };

        let (view, mut surveyor) = (View::of_hull(camera, hull, &pose), Surveyor::default());
        let mut range = range(&pack, target, shell, aim, None);
        let (mut visible, mut penetrated, mut differing) = (0, 0, 0);
        for top in (0..camera.size.y).step_by(Tile::HEIGHT as usize) {
            let band = surveyor.band(&trial, &view, top);
            for y in top..camera.size.y.min(top + Tile::HEIGHT) {
                for (x, &cell) in (0..).zip(band.row(y - top)) {
                    let mapped = band
                        .cells
                        .get(cell as usize)
                        .map_or(Outcome::Miss, |cell| cell.reading.outcome);
                    let ray = camera.ray(UVec2::new(x, y));
                    let shot = range.fire(Line { from: ray.origin, at: ray.at(range_m) }).account;
                    visible += u32::from(!shot.hits.is_empty());
                    penetrated += u32::from(shot.outcome == Outcome::Penetrated);
                    differing += u32::from(shot.outcome != mapped);
                }
            }
        }
        let case = format!("{} with {shell}: {differing} of {visible} pixels differ", target.name);
        println!("{case}");
        assert!(visible > 10_000 && differing * 1000 <= visible, "{case}");
        let share = look.draw(&subject).unwrap().shares.penetrated_share;
        assert_near(share, f64::from(penetrated) / f64::from(visible), 0.001);
    }
}

#[test]
fn on_the_light_tank() {
    assert_agreement(&Target::named("light"));
}

#[test]
fn on_the_medium_tank() {
    assert_agreement(&Target::named("medium"));
}

#[test]
fn on_the_heavy_tank() {
    assert_agreement(&Target::named("heavy"));
}

#[test]
#[ignore = "needs the folder MANTLET_MODELS"]
fn on_models_made_for_looks() {
    let folder = PathBuf::from(
        std::env::var_os("MANTLET_MODELS").expect("MANTLET_MODELS names the folder of models"),
    );
    for (file, skin) in
        [("tank_kolos.glb", true), ("tank_kolos.glb", false), ("tank_quaternius.glb", true)]
    {
        let mut target = Target::named(folder.join(file).to_str().unwrap());
        let options = &mut target.options;
        (options.armor, options.length) = (Some(Thickness(55.0)), Some(Length(6.5)));
        (options.forward, options.skin) = (Some("-x".into()), skin);
        assert_agreement(&target);
    }
}
