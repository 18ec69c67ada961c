//! Weak spots that were planted in a box.

use mantlet::{DVec3, armor::Outcome, hull::Aim};
use mantlet_lab::{
    account::Account,
    weakspots::{Proof, Weaknesses, Weakspots},
};

use crate::support::{Quads, Yard, assert_near, range};

const HALF: DVec3 = DVec3::new(1.0, 1.0, 2.0);

fn sweep(yard: &Yard) -> Weaknesses {
    let request = Weakspots {
        target: yard.target.clone(),
        shell: "solid".into(),
        packs: Vec::new(),
        aim: Aim::default(),
        range_m: 2000.0,
        most: 9,
    };
    request.answer(&yard.pack).unwrap()
}

fn shoot(yard: &Yard, proof: &Proof) -> Account {
    range(&yard.pack, &yard.target, "solid", Aim::default(), None).fire(proof.line).account
}

/// A box of 200 mm with a roof of 10 mm, but for its back.
fn open_box() -> Quads {
    let walls = [DVec3::X, DVec3::NEG_X, DVec3::NEG_Y, DVec3::Z];
    let roofed = Quads::default().object("roof_10mm").face(HALF, DVec3::Y).object("walls_200mm");
    walls.into_iter().fold(roofed, |quads, out| quads.face(HALF, out))
}

#[test]
fn a_sound_box_has_only_its_thin_roof() {
    let yard = Yard::new("box.obj", &open_box().face(HALF, DVec3::NEG_Z));
    let found = sweep(&yard);
    assert!(found.holes.is_empty() && found.shot_traps.is_empty());
    let roof = &found.ways_in[0];
    assert_eq!((roof.place.piece.as_str(), roof.proof.pitch_deg), ("roof_10mm", 90.0));
    assert_near(roof.effective_mm, 10.0, 0.01);
    assert_near(roof.area_m2, 2.0 * 4.0, 0.1);
    assert_eq!(shoot(&yard, &roof.proof).hits[0].effective_mm, roof.effective_mm);
    assert_near(found.ways_in[1].effective_mm, 200.0, 0.1);
}

#[test]
fn a_hole_smaller_than_a_pixel_is_found() {
    let hole = DVec3::new(0.3, -0.2, -2.0);
    let corners =
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| DVec3::new(x, y, 0.0));
    let (outer, inner) =
        (corners.map(|it| it - DVec3::Z * 2.0), corners.map(|it| hole + it * 0.002));
    let holed = (0..4).fold(open_box(), |quads, at| {
        quads.quad([outer[at], outer[(at + 1) % 4], inner[(at + 1) % 4], inner[at]])
    });
    let yard = Yard::new("box.obj", &holed);

    let [found] = &sweep(&yard).holes[..] else { panic!("there is one hole") };
    assert!(found.point_m.abs_diff_eq(hole, 1e-5) && found.place.zone == "back");
    assert_near(found.width_m, 0.004, 1e-5);
    assert!(shoot(&yard, &found.proof).hits.iter().all(|hit| hit.zone != "back"));
}

#[test]
fn a_plate_that_turns_shells_into_the_roof_is_a_shot_trap() {
    // A level shot from the front meets it at 75°, and then the roof at 60°.
    let (sin, cos) = libm::sincos(15f64.to_radians());
    let visor = open_box().face(HALF, DVec3::NEG_Z).object("spaced_300mm");
    let yard = Yard::new(
        "box.obj",
        &visor.plate(DVec3::new(0.0, 1.4, 1.0), DVec3::X * 0.5, DVec3::new(0.0, sin, cos) * 0.5),
    );

    let [trap] = &sweep(&yard).shot_traps[..] else { panic!("there is one trap") };
    assert_eq!((trap.off.piece.as_str(), trap.into.piece.as_str()), ("spaced_300mm", "roof_10mm"));
    assert_near(trap.area_m2, sin, 0.02);
    let hits = shoot(&yard, &trap.proof).hits;
    assert_eq!([hits[0].result, hits[1].result], [Outcome::Ricochet, Outcome::Penetrated]);
    assert_near(trap.effective_mm, hits[1].effective_mm / 0.75, 1e-6);
}

#[test]
fn a_box_of_even_armor_stands_best_on_its_corner() {
    // Head-on the shell gets through 95 mm more often than not; at 45° its luck never suffices.
    let found =
        sweep(&Yard::new("cube.obj", &Quads::default().object("armor_95mm").cuboid(DVec3::ONE)));
    assert!([40.0, 45.0].contains(&found.best.yaw_deg), "{:?}", found.best);
    for angle in &found.angles {
        let (sin, cos) = libm::sincos(angle.yaw_deg.to_radians());
        assert_near(angle.visible_m2, 4.0 * (sin.abs() + cos.abs()), 0.05);
    }
    // 95 mm is 0.606 deviations below nominal, and the normal distribution has 72.8 % above that.
    let head_on = found.angles.iter().find(|angle| angle.yaw_deg == 0.0).unwrap();
    assert_near(head_on.exposed_m2, 4.0 * 0.728, 0.02);
}

#[test]
#[cfg(unix)]
fn a_files_name_stays_one_word_of_the_command() {
    let yard = Yard::new(
        "it's $(a) `tank`; \"x\".obj",
        &Quads::default().object("armor_9mm").cuboid(HALF),
    );
    let words = shlex::split(&sweep(&yard).ways_in[0].proof.command).unwrap();
    assert_eq!(words[..5], ["mantlet", "shoot", &yard.target.name, "--with", "solid"]);
}
