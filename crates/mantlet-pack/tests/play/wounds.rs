//! Blades and arrows on a body, for a game that owns motion and animation.

use mantlet::{
    DVec3, Frame,
    armor::Outcome,
    arms::{Posed, Strike, Stroke, Sweep, Touch},
    hull::{Pose, Probe},
    mesh::Ray,
    stats::Stat,
    unit::{Thrust, Unit, Wound},
};
use mantlet_pack::Pack;

use crate::support::{assert_near, pack};

fn person(keys: &str) -> (Pack, Unit) {
    let pack = pack(&format!("[person.it]\n{keys}"));
    let unit = Unit::new(pack.unit("it").unwrap(), 1, 0).unwrap();
    (pack, unit)
}

fn cut(pack: &Pack, energy_j: f64) -> Strike {
    let rules = pack.arms().unwrap();
    pack.weapon("longsword").unwrap().strike_at(Stroke::Cut, 0.7, 1.0, &rules).with_energy(energy_j)
}

fn arrow(pack: &Pack, energy_j: f64) -> Strike {
    pack.arrow("bodkin").unwrap().strike(1.0).with_energy(energy_j)
}

/// Strikes from straight ahead, at a place `x` to their left and `y` up.
fn strike(pack: &Pack, unit: &mut Unit, strike: Strike, [x, y]: [f64; 2]) -> Vec<Wound> {
    let thrust = Thrust { strike, ray: Ray::new(DVec3::new(x, y, 2.0), DVec3::NEG_Z), part: None };
    let (pose, rules) = (unit.pose(Frame::IDENTITY), pack.arms().unwrap());
    let wounds = unit.trace_strike(&thrust, &pose, &rules, &mut Probe::default()).unwrap();
    wounds.iter().for_each(|wound| unit.take_wound(wound, &mut Vec::new()).unwrap());
    wounds
}

fn hp(unit: &Unit, component: &str) -> f64 {
    unit.health().hp(unit.def().anatomy.find(component).unwrap())
}

const CHEST: [f64; 2] = [0.0, 1.3];
const RIGHT_ARM: [f64; 2] = [-0.24, 1.125];

#[test]
fn plate_leaves_gaps_and_angle_matters() {
    let (pack, whole) = person("wears = ['harness']");
    let first = |energy_j, place| {
        strike(&pack, &mut whole.clone(), arrow(&pack, energy_j), place).remove(0)
    };
    // 1.5 mm of good steel takes 55 × 1.5^1.67 × 1.1 = 119 J, and its lining 11 more.
    assert_eq!(first(125.0, CHEST).piercing.outcome, Outcome::Stopped);
    assert_eq!(first(150.0, CHEST).piercing.outcome, Outcome::Penetrated);
    assert_eq!(first(140.0, [0.15, 1.3]).piercing.outcome, Outcome::Stopped);
    for (place, zone) in [([0.0, 1.5], "throat"), ([0.0, 1.65], "face")] {
        let wound = first(60.0, place);
        assert!(wound.zone == zone && wound.armor.is_none() && wound.piercing.wound_mm > 0.0);
    }
}

#[test]
fn a_stopped_edge_bruises_and_does_not_bleed() {
    let (pack, mut unit) = person("wears = ['hauberk']");
    strike(&pack, &mut unit, cut(&pack, 100.0), CHEST);
    // Mail cushions 15 % and linen 35 %, and an edge bruises at 0.2 HP a joule.
    assert_near(120.0 - hp(&unit, "torso"), 100.0 * 0.85 * 0.65 * 0.2, 1e-9);
    assert!(unit.health().conditions().is_empty());
    assert_near(100.0 - hp(&unit, "hauberk"), 100.0 * 0.1 * 0.1, 1e-9);
}

#[test]
fn a_deep_cut_severs_and_the_stump_bleeds_to_death() {
    let (pack, whole) = person("weapon = 'arming-sword'");
    assert!(!strike(&pack, &mut whole.clone(), cut(&pack, 80.0), RIGHT_ARM)[0].severed);
    let mut unit = whole.clone();
    assert!(strike(&pack, &mut unit, cut(&pack, 140.0), RIGHT_ARM)[0].severed);
    assert!(
        hp(&unit, "right-arm") == 0.0
            && !unit.fighter().unwrap().is_armed()
            && !unit.is_destroyed()
    );
    unit.advance(20.0, &mut Vec::new());
    assert!(unit.is_destroyed());
}

#[test]
fn a_hurt_arm_swings_slower_and_a_hurt_leg_walks_slower() {
    let (pack, whole) = person("weapon = 'arming-sword'");
    let after = |place| {
        let mut unit = whole.clone();
        strike(&pack, &mut unit, cut(&pack, 50.0), place);
        [Stat::SwingSpeed, Stat::TopSpeed].map(|stat| unit.stat(stat) / whole.stat(stat))
    };
    let (arm, leg) = (after(RIGHT_ARM), after([0.1, 0.5]));
    assert!(arm[0] < 0.9 && arm[0] < leg[0] && leg[1] < 0.8 && leg[1] < arm[1], "{arm:?} {leg:?}");
}

#[test]
fn an_arrow_slips_past_a_bone_or_meets_it() {
    let (pack, whole) = person("");
    let left_j = |x| {
        let wounds = strike(&pack, &mut whole.clone(), arrow(&pack, 100.0), [x, 0.5]);
        wounds[0].piercing.exit.map_or(0.0, |exit| exit.energy_j())
    };
    assert!(left_j(0.1) == 0.0 && left_j(0.125) > 50.0);
}

#[test]
fn a_shield_takes_blows_until_it_breaks() {
    let (pack, mut unit) = person("shield = 'shield'");
    // 11,000 over 30 bears 367 J, so each blow of 150 J uses up a sixth.
    for _ in 0..6 {
        assert_eq!(strike(&pack, &mut unit, cut(&pack, 150.0), CHEST)[0].zone, "shield");
    }
    assert_eq!((hp(&unit, "shield"), hp(&unit, "torso")), (0.0, 120.0));
    assert_eq!(strike(&pack, &mut unit, cut(&pack, 150.0), CHEST)[0].zone, "torso");
}

/// Every touch of a level swing through two people, one of whom walks, at so many frames a second.
fn swing_through(unit: &Unit, rate: u32, heading: fn(f64) -> f64) -> Vec<(u32, f64, Touch)> {
    let blade = |time_s| Frame::facing(DVec3::new(0.0, 1.2, 0.0), heading(time_s));
    let pose = |id: u32, time_s: f64| -> Pose {
        let place = [DVec3::new(0.0, 0.0, 0.8), DVec3::new(-0.8, 0.0, 0.5 * time_s)][id as usize];
        unit.pose(Frame::facing(place, 3.0))
    };
    let (mut sweep, mut touches) = (Sweep::new(0.1, 1.0), Vec::new());
    for frame in 0..rate / 6 {
        let times = [frame, frame + 1].map(|it| f64::from(it) / f64::from(rate));
        for id in 0..2 {
            let [before, after] = times.map(|time_s| pose(id, time_s));
            let target = Posed { id, hull: &unit.def().hull, poses: [&before, &after] };
            let touch = sweep.advance(times.map(blade), times[1] - times[0], &target);
            touches.extend(touch.map(|touch| (id, times[0] + touch.time_s, touch)));
        }
    }
    touches
}

#[test]
fn a_swing_touches_each_target_once_and_alike_at_30_and_144_frames_a_second() {
    let (pack, unit) = person("");
    let [slow, fast] =
        [30, 144].map(|rate| swing_through(&unit, rate, |time_s| 25.0 * time_s - 1.5));
    assert_eq!((slow.len(), fast.len()), (2, 2));
    for ((id, time_s, touch), (fast_id, fast_s, fast)) in slow.iter().zip(&fast) {
        assert_eq!((id, &touch.limb), (fast_id, &fast.limb));
        assert_near(*time_s, *fast_s, 1e-6);
        assert_near(touch.point.distance(fast.point), 0.0, 1e-4);
        assert_near(touch.speed_m_s(), fast.speed_m_s(), 1e-2);
    }
    let touch = &slow[0].2;
    assert_eq!(touch.limb, "right-arm");
    assert_near(touch.speed_m_s(), 25.0 * touch.along_m, 1e-9);

    // The touch is all that a wound needs.
    let rules = pack.arms().unwrap();
    let strike = pack.weapon("longsword").unwrap().strike_at(
        Stroke::Cut,
        touch.along_m,
        touch.speed_m_s(),
        &rules,
    );
    let thrust = Thrust { strike, ray: touch.ray, part: Some(touch.part) };
    let pose = unit.pose(Frame::facing(DVec3::new(0.0, 0.0, 0.8), 3.0));
    let wounds = unit.trace_strike(&thrust, &pose, &rules, &mut Probe::default()).unwrap();
    assert!(wounds[0].zone == "right-arm" && wounds[0].piercing.wound_mm > 0.0);
}

#[test]
fn a_swing_that_speeds_up_lands_in_the_same_place_at_either_rate() {
    let (_, unit) = person("");
    let [slow, fast] =
        [30, 144].map(|rate| swing_through(&unit, rate, |time_s| 100.0 * time_s * time_s - 1.5));
    assert_near(slow[0].2.point.distance(fast[0].2.point), 0.0, 1e-4);
    // The speed is the mean over a frame: 200 rad/s² × half of 1/30 s, at 0.8 m.
    assert_near(slow[0].2.speed_m_s(), fast[0].2.speed_m_s(), 2.7);
}
