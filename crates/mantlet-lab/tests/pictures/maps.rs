//! A map's figures against geometry and against sampled shots, and its picture.

use mantlet::{DVec3, UVec2, armor::Outcome, hull::Aim};
use mantlet_lab::{
    map::{Look, Mode},
    picture::Size,
};

use crate::support::{Quads, Yard, assert_near, range};

const MIDDLE: UVec2 = UVec2::new(100, 60);

fn look(yaw_deg: f64) -> Look {
    Look {
        yaw: yaw_deg.to_radians(),
        range_m: 5000.0,
        size: Size::new(201, 121).unwrap(),
        ..Look::default()
    }
}

/// A box 2 m wide, 2 m high and 4 m long.
fn cuboid(mm: u32) -> Quads {
    Quads::default().object(&format!("armor_{mm}mm")).cuboid(DVec3::new(1.0, 1.0, 2.0))
}

#[test]
fn the_shares_are_those_of_the_projected_faces() {
    let subject = Yard::new("box.obj", &cuboid(60)).subject("solid");
    // At 30° the front counts as 69 mm and the side as 120 mm. At 15° the side is too glancing.
    for (yaw_deg, bounces) in [(30.0, false), (15.0, true)] {
        let shares = Look { size: Size::default(), ..look(yaw_deg) }.draw(&subject).unwrap().shares;
        let (sin, cos) = libm::sincos(f64::to_radians(yaw_deg));
        let front = 2.0 * cos / (2.0 * cos + 4.0 * sin);
        assert_near(shares.penetrated_share, front, 0.002);
        assert_near(
            if bounces { shares.ricochet_share } else { shares.stopped_share },
            1.0 - front,
            0.002,
        );
    }
}

#[test]
fn effective_thickness_adds_screens_and_gaps() {
    let screened = cuboid(60).object("spaced_120mm").plate(DVec3::Z * 2.5, DVec3::X, DVec3::Y);
    let yard = Yard::new("box.obj", &screened);
    let needs_mm =
        |shell| look(0.0).pick(&yard.subject(shell), MIDDLE).unwrap().effective_mm.unwrap();
    assert_near(needs_mm("solid"), 120.0 + 60.0, 1e-6);
    // A jet loses a quarter over half a meter.
    assert_near(needs_mm("jet"), 120.0 + 60.0 / 0.75, 1e-6);
}

#[test]
fn chance_and_damage_are_the_means_of_many_shots() {
    const SHOTS: u32 = 20_000;
    for mm in [60, 85, 96] {
        let screened = cuboid(mm).object("spaced_10mm").plate(DVec3::Z * 2.5, DVec3::X, DVec3::Y);
        let yard = Yard::new("box.obj", &screened);
        let picked = look(0.0).pick(&yard.subject("solid"), MIDDLE).unwrap();
        let mut range = range(&yard.pack, &yard.target, "solid", Aim::default(), Some(1));
        let (mut through, mut hp) = (0.0, 0.0);
        for shot in (0..SHOTS).map(|_| range.fire(picked.line).account) {
            through += f64::from(shot.outcome == Outcome::Penetrated);
            hp +=
                shot.damage.iter().filter(|it| it.component == "hull").map(|it| it.hp).sum::<f64>();
        }
        assert_near(picked.chance, through / f64::from(SHOTS), 0.01);
        assert_near(picked.damage_hp, hp / f64::from(SHOTS), 1.5);
    }
}

#[test]
fn with_a_seed_it_has_the_luck_of_that_shot() {
    let yard = Yard::new("box.obj", &cuboid(100));
    let subject = yard.subject("solid");
    let through = |seed: &u64| {
        let look = Look { seed: Some(*seed), ..look(0.0) };
        let line = look.pick(&subject, MIDDLE).unwrap().line;
        let shot =
            range(&yard.pack, &yard.target, "solid", Aim::default(), look.seed).fire(line).account;
        let through = shot.outcome == Outcome::Penetrated;
        assert_eq!(look.draw(&subject).unwrap().shares.penetrated_share, f64::from(through));
        through
    };
    assert!((1..12).contains(&(0..12).filter(through).count()));
}

#[test]
fn a_pixel_has_the_color_that_the_legend_gives_it() {
    for (mm, mode, key) in [
        (50, Mode::Chance, 4),
        (200, Mode::Chance, 0),
        (100, Mode::Chance, 2),
        (50, Mode::Thickness, 2),
    ] {
        let mapped = Look { mode, up_to_mm: Some(100.0), ..look(0.0) }
            .draw(&Yard::new("box.obj", &cuboid(mm)).subject("solid"))
            .unwrap();
        let pixel = mapped.picture.pixels()[(MIDDLE.y * 201 + MIDDLE.x) as usize];
        // Shading darkens it a little.
        for (seen, listed) in pixel.into_iter().zip(mapped.legend.keys[key].color.0) {
            assert_near(f64::from(seen) / f64::from(listed), 0.95, 0.05);
        }
    }
}

#[test]
fn the_picture_is_the_same_on_any_number_of_threads() {
    let subject = Yard::new("box.obj", &cuboid(90)).subject("solid");
    let look = Look { sheet: true, pitch: 0.3, size: Size::default(), ..look(10.0) };
    let draw = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| look.draw(&subject).unwrap())
    };
    assert_eq!(draw(1), draw(3));
}

#[test]
fn any_size_zoom_and_range_can_be_drawn() {
    let subject = Yard::new("box.obj", &cuboid(90)).subject("solid");
    for (width, height) in [(1, 1), (8192, 2), (3, 900), (577, 325)] {
        for (zoom, range_m) in [(0.01, 0.01), (1000.0, 2.0), (1.0, 100_000.0)] {
            let look = Look { size: Size::new(width, height).unwrap(), zoom, range_m, ..look(0.0) };
            let png = look.draw(&subject).unwrap().picture.png(true);
            assert_eq!(
                png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap().info().size(),
                (width, height)
            );
        }
    }
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let subject = Yard::new("box.obj", &cuboid(90)).subject("solid");
    let refusal = |look: Look| look.draw(&subject).unwrap_err().to_string();
    assert!(refusal(Look { range_m: 0.0, ..look(0.0) }).contains("range"));
    assert!(refusal(Look { pitch: 2.0, ..look(0.0) }).contains("pitch"));
    assert!(refusal(Look { zoom: f64::NAN, ..look(0.0) }).contains("zoom"));
    assert!(
        refusal(Look { sheet: true, size: Size::new(3, 2).unwrap(), ..look(0.0) })
            .contains("eight views")
    );
    assert!(look(0.0).pick(&subject, UVec2::new(201, 0)).is_err());
    assert_eq!(" 640 × 480".parse(), Size::new(640, 480));
    for size in ["8193x1", "0x5", "99999999999x1"] {
        assert!(size.parse::<Size>().unwrap_err().contains("8192"));
    }
}
