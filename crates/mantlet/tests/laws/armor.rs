//! What a shell does at a plate, and behind it.

use mantlet::{
    DVec3,
    armor::{Outcome::*, *},
    hull::{Pose, Role::*},
    mesh::Ray,
};
use proptest::prelude::*;

use crate::support::*;

#[test]
fn just_enough_penetration_gets_through_and_does_half_damage() {
    let hull = Sheets::new().wall(0.0, 50.0, Armor).hull();
    let through = shoot(&hull, &shell(100.0), ray_at(60.0));
    assert_eq!(through.outcome, Penetrated);
    assert_near(through.hits[0].damage, 50.0, 1e-9);
    assert_near(through.hits[0].power, 0.5, 1e-12);
    assert_near(through.hits[0].distance_m, 100.0, 1e-12);

    let short = shoot(&hull, &shell(99.99), ray_at(60.0));
    assert_eq!((short.outcome, short.hits[0].damage, short.exit), (Stopped, 0.0, None));
}

#[test]
fn exactly_seventy_degrees_does_not_bounce() {
    let hull = Sheets::new().wall(0.0, 10.0, Armor).hull();
    assert_eq!(shoot(&hull, &shell(500.0), ray_at(70.0)).outcome, Penetrated);
    assert_eq!(shoot(&hull, &shell(500.0), ray_at(70.001)).outcome, Ricochet);
}

#[test]
fn a_table_is_flat_before_its_first_point_and_keeps_its_last_slope() {
    let table = Penetration::Table(vec![(100.0, 200.0), (500.0, 180.0), (1000.0, 130.0)]);
    let shell = ShellDef { penetration: table, ..shell(0.0) };
    for (range, mm) in [(0.0, 200.0), (300.0, 190.0), (500.0, 180.0), (1500.0, 80.0), (9e3, 0.0)] {
        assert_near(shell.penetration_mm(&RULES.de_marre, range, 1.0), mm, 1e-9);
    }
}

#[test]
fn range_weakens_both_power_and_damage() {
    let table = Penetration::Table(vec![(0.0, 200.0), (200.0, 100.0)]);
    let hull = Sheets::new().wall(0.0, 50.0, Armor).hull();
    let hit = shoot(&hull, &ShellDef { penetration: table, ..shell(0.0) }, ray_at(0.0)).hits[0];
    assert_near(hit.penetration_mm, 150.0, 1e-9);
    assert_near(hit.power, 150.0 / 200.0, 1e-12);
    assert_near(hit.damage, 100.0 * (0.5 + 0.5 * 100.0 / 200.0), 1e-9);
}

/// The figures are War Thunder's published ones for the 75 mm M72.
#[test]
fn de_marre_gives_the_m72_range_table() {
    let m72 = ShellDef { penetration: Penetration::DeMarre { capped: false }, ..shell(0.0) };
    let hull = Sheets::new().wall(0.0, 1.0, Armor).hull();
    for (range, mm) in
        [(10.0, 91.0), (100.0, 88.0), (500.0, 78.0), (1e3, 67.0), (1.5e3, 57.0), (2e3, 49.0)]
    {
        let hit = shoot(&hull, &m72, Ray::new(DVec3::Z * range, DVec3::NEG_Z)).hits[0];
        assert_near(hit.penetration_mm, mm, 0.02 * mm);
    }
}

#[test]
fn the_far_wall_is_listed_and_damages_nothing() {
    let passage = shoot(&Sheets::new().cube(1.0, 40.0, Armor).hull(), &shell(100.0), ray_at(0.0));
    let [near, far] = passage.hits[..] else { panic!("{passage:?}") };
    assert_eq!((near.penetration_mm, far.penetration_mm), (100.0, 60.0));
    assert_eq!((near.damage, far.damage), (80.0, 0.0));
    assert_near(passage.exit.unwrap().wear.share, 0.2, 1e-12);
}

#[test]
fn a_lone_plate_is_the_same_from_behind() {
    let hull = Sheets::new().wall(0.0, 40.0, Armor).hull();
    let [front, back] =
        [30.0, 150.0].map(|angle| shoot(&hull, &shell(100.0), ray_at(angle)).hits[0]);
    assert_near(back.effective_mm, front.effective_mm, 1e-9);
    assert_near(back.damage, front.damage, 1e-9);
}

#[test]
fn a_shot_from_inside_damages_nothing() {
    let hull = Sheets::new().cube(1.0, 40.0, Armor).hull();
    let passage = shoot(&hull, &shell(100.0), Ray::new(DVec3::ZERO, DVec3::X));
    assert_eq!((passage.hits.len(), passage.hits[0].damage), (1, 0.0));
}

#[test]
fn screens_cost_penetration_and_alone_are_a_miss() {
    let screened = || Sheets::new().wall(1.0, 30.0, Screen);
    assert_eq!(shoot(&screened().hull(), &shell(100.0), ray_at(0.0)).outcome, Miss);
    assert_eq!(shoot(&screened().hull(), &shell(20.0), ray_at(0.0)).outcome, Stopped);

    let passage = shoot(&screened().wall(0.0, 80.0, Armor).hull(), &shell(100.0), ray_at(0.0));
    assert_eq!((passage.outcome, results(&passage)), (Stopped, vec![Penetrated, Stopped]));
    assert_eq!(passage.hits[0].damage, 0.0);
}

#[test]
fn a_track_ignores_the_angle_and_counts_once() {
    let hull = Sheets::new().wall(0.0, 20.0, Track).wall(-0.5, 20.0, Track).hull();
    let passage = shoot(&hull, &shell(100.0), ray_at(80.0));
    let [hit] = passage.hits[..] else { panic!("{passage:?}") };
    assert_eq!((passage.outcome, hit.effective_mm, hit.damage), (Miss, 20.0, 90.0));
}

#[test]
fn a_bounced_shell_flies_on_mirrored_and_weaker() {
    let side_wall =
        |sheets: Sheets| sheets.quad(DVec3::X * -10.0, DVec3::Y * 9.0, DVec3::Z * 9.0, 60.0, Armor);
    let hull = side_wall(Sheets::new().wall(0.0, 10.0, Armor)).hull();
    let passage = shoot(&hull, &shell(100.0), ray_at(80.0));
    assert_eq!((passage.outcome, results(&passage)), (Penetrated, vec![Ricochet, Penetrated]));

    let (second, ten_degrees) = (passage.hits[1], 10f64.to_radians());
    assert_eq!(second.penetration_mm, 75.0);
    assert_near(second.angle(), ten_degrees, 1e-9);
    assert_near(second.distance_m, 100.0 + 10.0 / libm::cos(ten_degrees), 1e-9);
    assert_near(second.point.z, 10.0 * libm::tan(ten_degrees), 1e-9);
}

#[test]
fn a_shell_that_bounced_outside_goes_in_through_the_back_of_a_plate() {
    let facing_away =
        |sheets: Sheets| sheets.quad(DVec3::X * -10.0, DVec3::Z * 9.0, DVec3::Y * 9.0, 10.0, Armor);
    let hull = facing_away(Sheets::new().wall(0.0, 10.0, Armor)).hull();
    let second = shoot(&hull, &shell(100.0), ray_at(80.0)).hits[1];
    assert_near(second.damage, 50.0 + 0.5 * (75.0 - second.effective_mm), 1e-9);
}

#[test]
fn a_second_bounce_ends_the_shell() {
    let ceiling = DVec3::new(-8.0, 0.0, 1.0);
    let hull = Sheets::new().wall(0.0, 10.0, Armor).quad(
        ceiling,
        DVec3::Y * 4.0,
        DVec3::X * 4.0,
        10.0,
        Armor,
    );
    let passage = shoot(&hull.hull(), &shell(100.0), ray_at(80.0));
    assert_eq!((results(&passage), passage.exit), (vec![Ricochet, Ricochet], None));
}

#[test]
fn a_jet_fades_over_a_gap() {
    let mut jet = shell(200.0);
    jet.kind.gap_loss_per_m = 0.5;
    let hull = Sheets::new().wall(0.6, 20.0, Screen).wall(0.0, 50.0, Armor).hull();
    assert_near(shoot(&hull, &jet, ray_at(0.0)).hits[1].penetration_mm, 180.0 * 0.7, 1e-9);
}

#[test]
fn a_tracer_keeps_nothing_of_a_shell_that_has_changed() {
    let changes: [fn(&mut ShellDef, &mut ArmorRules); 9] = [
        |shell, _| shell.penetration = Penetration::Table(vec![(0.0, 300.0)]),
        |shell, _| shell.penetration = Penetration::DeMarre { capped: true },
        |shell, _| shell.penetration = Penetration::DeMarre { capped: false },
        |shell, _| shell.speed_m_s = 900.0,
        |shell, _| shell.mass_kg = 9.0,
        |shell, _| shell.caliber_mm = 60.0,
        |_, rules| rules.de_marre.uncapped = 0.8,
        |shell, _| shell.kind.normalization = 0.1,
        |shell, _| shell.kind.bounce_angle = 0.5,
    ];
    let hull = Sheets::new().wall(0.0, 20.0, Armor).hull();
    let (mut shell, mut rules, mut tracer) = (shell(100.0), RULES, Tracer::default());
    for change in changes {
        let fire = |tracer: &mut Tracer, shell: &ShellDef, rules: &ArmorRules| {
            let shot = Shot::new(shell, ray_at(40.0), AIR.density_kg_m3);
            tracer.shoot(&hull, &Pose::rest(&hull), &shot, rules).clone()
        };
        let before = fire(&mut tracer, &shell, &rules);
        change(&mut shell, &mut rules);
        let after = fire(&mut tracer, &shell, &rules);
        assert_ne!(after, before);
        assert_eq!(after, fire(&mut Tracer::default(), &shell, &rules));
    }
}

fn point(reach: f64) -> impl Strategy<Value = DVec3> {
    [-reach..reach, -reach..reach, -reach..reach].prop_map(DVec3::from)
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn more_penetration_never_does_worse(
        plates in prop::collection::vec((point(1.0), point(3.0), point(3.0), 0.0..60.0, 0..4usize), 1..8),
        from in point(30.0), weak in 1.0..200.0, extra in 0.0..200.0,
    ) {
        let add = |sheets: Sheets, (center, u, v, mm, role): (_, _, _, _, usize)| {
            sheets.quad(center, u, v, mm, [Armor, Screen, Fitting, Track][role])
        };
        let hull = plates.into_iter().fold(Sheets::new(), add).hull();
        let ray = Ray::between(from, DVec3::ZERO);
        let (weak, strong) = (shoot(&hull, &shell(weak), ray), shoot(&hull, &shell(weak + extra), ray));

        prop_assert!(strong.hits.len() >= weak.hits.len());
        prop_assert!(weak.outcome != Penetrated || strong.outcome == Penetrated);
        for (weak, strong) in weak.hits.iter().zip(&strong.hits) {
            prop_assert_eq!(weak.spot, strong.spot);
            prop_assert!(strong.damage >= weak.damage - 1e-9);
        }
    }

    /// The law works on cosines, and its sources on angles.
    #[test]
    fn a_plate_counts_as_its_thickness_over_the_cosine_of_the_turned_angle(
        degrees in 0.0..89.0, mm in 1.0..80.0, normalization in 0.0..0.3,
    ) {
        let mut shell = shell(100.0);
        shell.kind.normalization = normalization;
        shell.kind.overmatch = Some(Overmatch { turns_above: 2.0, turn_factor: 1.4, no_bounce_above: 3.0 });
        let hit = shoot(&Sheets::new().wall(0.0, mm, Armor).hull(), &shell, ray_at(degrees)).hits[0];

        let (angle, ratio) = (f64::to_radians(degrees), shell.caliber_mm / mm);
        let turn = if ratio > 2.0 { normalization * 1.4 * ratio / 2.0 } else { normalization };
        assert_near(hit.angle(), angle, 1e-11);
        assert_near(hit.effective_mm, mm / libm::cos((angle - turn).max(0.0)), 1e-9);
    }

    #[test]
    fn splitting_a_plate_into_touching_sheets_changes_nothing(
        sheets in prop::collection::vec((1.0..40.0, 0.0..=1.0), 2..6),
        degrees in 0.0..85.0, mm in 10.0..400.0, has_caliber_rules: bool,
    ) {
        let mut shell = shell(mm);
        if has_caliber_rules {
            shell.kind.normalization = 5f64.to_radians();
            shell.kind.overmatch = Some(Overmatch { turns_above: 2.0, turn_factor: 1.4, no_bounce_above: 3.0 });
        }
        let (mut split, mut z) = (Sheets::new(), 0.0);
        for &(mm, gap) in &sheets {
            split = split.wall(z, mm, Armor);
            z -= gap * mm / 1000.0;
        }
        let whole = Sheets::new().wall(0.0, sheets.iter().map(|sheet| sheet.0).sum(), Armor);
        let [whole, split] = [whole, split].map(|it| shoot(&it.hull(), &shell, ray_at(degrees)));

        prop_assert_eq!((whole.outcome, results(&whole)), (split.outcome, results(&split)));
        assert_near(split.hits[0].effective_mm, whole.hits[0].effective_mm, 1e-6);
        assert_near(split.hits[0].damage, whole.hits[0].damage, 1e-6);
    }

    /// The shell bounces at, or a hair short of, the very line where a floor meets a wall.
    #[test]
    fn a_bounce_into_a_joint_never_leaks(
        short in prop_oneof![Just(0.0), 0.0..1e-5, 0.0..1e-2], degrees in 70.1..89.9, side in -0.5..0.5, y in -1.0..1.0,
    ) {
        let floor = Sheets::new().quad(DVec3::X * 5.0, DVec3::X * 5.0, DVec3::Y * 5.0, 10.0, Armor);
        let hull = floor.quad(DVec3::Z * 5.0, DVec3::Y * 5.0, DVec3::Z * 5.0, 500.0, Armor).hull();
        let joint = DVec3::new(short, y, 0.0);
        let from = joint + ray_at(degrees).origin + DVec3::Y * 100.0 * side;
        prop_assert_eq!(shoot(&hull, &shell(100.0), Ray::between(from, joint)).outcome, Stopped);
    }
}
