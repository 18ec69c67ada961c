//! The built-in kinds of shell against worked figures.

use mantlet::armor::Outcome;

use super::*;
use crate::support::assert_near;

#[test]
fn each_kind_meets_a_plate_as_its_rules_say() {
    // Kind, caliber, thickness, angle, and the effective thickness or none for a bounce.
    for (kind, caliber_mm, thickness_mm, degrees, effective_mm) in [
        ("plain", 75.0, 100.0, 0.0, Some(100.0)),
        ("plain", 75.0, 100.0, 30.0, Some(115.47)),
        ("plain", 75.0, 50.0, 60.0, Some(100.0)),
        ("plain", 75.0, 50.0, 69.9, Some(145.49)),
        ("plain", 200.0, 10.0, 70.1, None),
        ("ap", 100.0, 100.0, 60.0, Some(174.34)),
        ("apcr", 100.0, 100.0, 60.0, Some(188.71)),
        ("heat", 100.0, 100.0, 60.0, Some(200.0)),
        ("ap", 100.0, 100.0, 3.0, Some(100.0)),
        ("ap", 100.0, 50.0, 60.0, Some(87.17)),
        ("ap", 122.0, 40.0, 60.0, Some(61.37)),
        ("ap", 122.0, 40.0, 80.0, Some(113.29)),
        ("ap", 120.0, 40.0, 80.0, None),
        ("ap", 100.0, 100.0, 69.0, Some(228.12)),
        ("ap", 100.0, 100.0, 71.0, None),
        ("heat", 122.0, 20.0, 84.0, Some(191.34)),
        ("heat", 122.0, 20.0, 86.0, None),
    ] {
        let mut range = Range::of(&[sheet(0.0, thickness_mm, "")], kind, 1000.0);
        range.shell.caliber_mm = caliber_mm;
        let hit = range.shoot_at_angle(degrees).passage.hits[0];
        assert_eq!(hit.result == Outcome::Ricochet, effective_mm.is_none(), "{kind} at {degrees}°");
        effective_mm.inspect(|&mm| assert_near(hit.effective_mm, mm, 0.005));
    }
}

/// The figures are War Thunder's published ones.
#[test]
fn the_m72_follows_its_range_table_within_two_percent() {
    let mut range = Range::of(&[sheet(0.0, 1.0, "")], "ap", 0.0);
    range.shell = ShellDef::clone(&pack("").shell("m72").unwrap());
    for (range_m, mm) in
        [(10.0, 91.0), (100.0, 88.0), (500.0, 78.0), (1e3, 67.0), (1.5e3, 57.0), (2e3, 49.0)]
    {
        let hit = range.shoot([0.0, 0.0, range_m], DVec3::ZERO).passage.hits[0];
        assert_near(hit.penetration_mm, mm, 0.02 * mm);
    }
}

#[test]
fn a_bounce_costs_each_kind_its_share() {
    for (kind, kept) in [("plain", 0.75), ("ap", 0.75), ("apcr", 0.75), ("heat", 1.0)] {
        let passage = Range::of(&[sheet(0.0, 50.0, "")], kind, 200.0).shoot_at_angle(87.0).passage;
        assert_eq!((passage.outcome, passage.exit.unwrap().wear.share), (Outcome::Ricochet, kept));
    }
    let high_explosive = Range::of(&[sheet(0.0, 50.0, "")], "he", 200.0).shoot_at_angle(89.0);
    assert_eq!(high_explosive.passage.outcome, Outcome::Stopped);
}

#[test]
fn only_plain_shells_do_less_when_they_barely_get_through() {
    for (kind, hp) in
        [("plain", 200.0), ("ap", 400.0), ("apcr", 400.0), ("heat", 400.0), ("he", 400.0)]
    {
        let shelled = Range::of(&[sheet(0.0, 50.0, "")], kind, 50.0).shoot_at_angle(0.0);
        assert_near(shelled.lost("hull"), hp, 1e-9);
    }
}

#[test]
fn a_jet_fades_from_the_back_of_a_screen_and_not_with_range() {
    let mut range =
        Range::of(&[slab(620.0, 600.0, ", spaced = true"), sheet(0.0, 50.0, "")], "heat", 0.0);
    range.shell.penetration = Penetration::Table(vec![(0.0, 200.0), (100.0, 100.0)]);
    assert_near(range.shoot_at_angle(0.0).passage.hits[1].penetration_mm, 180.0 * 0.7, 1e-6);
}

#[test]
fn a_screen_costs_high_explosive_three_times_its_thickness() {
    let range = Range::of(&[sheet(0.5, 10.0, ", spaced = true"), sheet(0.0, 20.0, "")], "he", 50.0);
    let shelled = range.shoot_at_angle(0.0);
    assert_eq!(
        (shelled.effective_mm(), shelled.passage.outcome),
        (vec![30.0, 20.0], Outcome::Penetrated)
    );
    assert_eq!(shelled.passage.exit, None);
}
