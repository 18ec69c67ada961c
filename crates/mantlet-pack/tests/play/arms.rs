//! The laws of blows and arrows, over the whole range of their inputs.

use std::sync::LazyLock;

use mantlet::{
    arms::{
        Archer, ArmsRules, Build, Collision, Impact, Piercing, Ratings, Strike, Stroke, Trajectory,
        WeaponDef, Wielder, pierce,
    },
    dice::{Dice, Purpose},
    weapon::Air,
};
use mantlet_pack::Pack;
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use crate::support::{assert_near, pack};

static PACK: LazyLock<Pack> = LazyLock::new(Pack::built_in);

fn names(kind: &str) -> Vec<String> {
    PACK.list(Some(kind)).unwrap().iter().map(|it| it.name.to_string()).collect()
}

fn against(strike: Strike, armor: &str, cosine: f64, rules: &ArmsRules) -> Piercing {
    pierce(strike, &PACK.armor(armor).unwrap().on_stand(cosine, rules), rules).unwrap()
}

fn harm(piercing: &Piercing, rules: &ArmsRules) -> f64 {
    piercing.wound_hp(&rules.wound) + piercing.bruise_hp(&rules.wound)
}

/// Any weapon of the armory, or a rated one with any ratings.
fn weapons() -> impl Strategy<Value = WeaponDef> {
    let listed =
        select(names("weapon")).prop_map(|name| WeaponDef::clone(&PACK.weapon(&name).unwrap()));
    let rated =
        (prop::array::uniform5(1..=10u8), 0..=10u8, 0..=10u8).prop_map(|(scales, sharp, hard)| {
            let [weight, shape, length, balance, grip] = scales.map(f64::from);
            WeaponDef {
                build: Build::Rated(Ratings {
                    weight,
                    shape,
                    length,
                    balance,
                    grip: grip.min(balance),
                }),
                sharpness: sharp.into(),
                hardness: hard.into(),
                ..WeaponDef::clone(&PACK.weapon("rated-sword").unwrap())
            }
        });
    prop_oneof![listed, rated]
}

proptest! {
    #![proptest_config(Config {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn every_blow_is_finite_and_conserves_energy(
        weapon in weapons(),
        (strength, skill, roll) in (-10..=10i8, -10..=10i8, 1..=10u8),
        armor in select(names("armor")),
        (cosine, target_kg) in (0.0..=1.0f64, 0.01..1e4f64),
    ) {
        let rules = PACK.arms().unwrap();
        let wielder = Wielder { strength: strength.into(), skill: skill.into() };
        for &stroke in &weapon.strokes {
            let blow = weapon.blow(stroke, wielder, roll.into(), &rules);
            let (strike, piercing) = (blow.strike, against(blow.strike, &armor, cosine, &rules));
            let impact = Impact::new(&weapon, &strike, &piercing, target_kg, 1.0, &rules);
            let slanted = Impact::new(&weapon, &strike, &piercing, target_kg, 0.5, &rules);
            assert_eq!((2.0 * slanted.push_m_s, 4.0 * slanted.rebound_j), (impact.push_m_s, impact.rebound_j));
            let Collision { weapon_energy_j, target_energy_j, .. } = impact.collision;
            let values = [
                blow.point, strike.mass_kg, strike.speed_m_s, weapon_energy_j, target_energy_j,
                piercing.depth_mm, harm(&piercing, &rules), impact.weapon_break_factor,
                impact.push_m_s, impact.rebound_j, impact.strain_hp,
            ];
            prop_assert!(values.iter().all(|value| (0.0..f64::INFINITY).contains(value)), "{values:?}");
            let energy_j = strike.energy_j();
            assert_near(weapon_energy_j + target_energy_j, energy_j, 1e-12 * energy_j);
            let lossy = Collision::new(&strike, target_kg, 0.3);
            assert_near(lossy.weapon_energy_j + lossy.target_energy_j, 0.7 * energy_j, 1e-12 * energy_j);
        }
    }
}

#[test]
fn harm_and_depth_never_fall_as_energy_rises() {
    let rules = PACK.arms().unwrap();
    let blows = names("weapon").into_iter().flat_map(|name| {
        let weapon = PACK.weapon(&name).unwrap();
        let blow = |&stroke: &Stroke| weapon.blow(stroke, Wielder::default(), 5.0, &rules).strike;
        weapon.strokes.iter().map(blow).collect::<Vec<_>>()
    });
    let arrows = names("arrow").into_iter().map(|name| PACK.arrow(&name).unwrap().strike(1.0));
    for strike in blows.chain(arrows) {
        for (armor, cosine) in names("armor").iter().flat_map(|armor| [(armor, 1.0), (armor, 0.5)])
        {
            // Up to 5 real kJ, by which every armor has been cut or broken.
            let at = |step: u32| {
                let energy_j = libm::pow(1.03, step.into()) * strike.scale(&rules);
                against(strike.with_energy(energy_j), armor, cosine, &rules)
            };
            let steps: Vec<Piercing> = (0..290).map(at).collect();
            assert!(steps[289].cuts.last().unwrap().living, "{armor} never gives way");
            for pair in steps.windows(2) {
                assert!(harm(&pair[1], &rules) >= harm(&pair[0], &rules) - 1e-9, "{pair:?}");
                assert!(pair[1].depth_mm >= pair[0].depth_mm, "{pair:?}");
            }
        }
    }
}

#[test]
fn with_friction_alone_twice_the_speed_goes_four_times_as_deep() {
    let pack = pack("[material.flesh]\npoint.friction = '100 N'");
    let (rules, arrow) = (pack.arms().unwrap(), pack.arrow("broadhead").unwrap());
    let depth = |speed| against(arrow.strike(speed), "bare", 1.0, &rules).depth_mm;
    assert_near(depth(60.0) / depth(30.0), 4.0, 1e-12);
    // 13.5 J against 100 N.
    assert_near(depth(30.0), 135.0, 1e-9);
}

#[test]
fn with_the_full_law_the_heavier_arrow_of_equal_energy_goes_deeper() {
    let (rules, arrow) = (PACK.arms().unwrap(), PACK.arrow("bodkin").unwrap());
    let depth = |mass_kg, armor| {
        let strike = Strike { mass_kg, ..arrow.strike(1.0) }.with_energy(80.0);
        against(strike, armor, 1.0, &rules).depth_mm
    };
    assert!(["bare", "gambeson"].into_iter().all(|armor| depth(0.09, armor) > depth(0.03, armor)));
    // m/(2b)·ln(1 + b·v²/F₀), with b = 0.02 kg/m and F₀ = 100 N.
    assert_near(depth(0.04, "bare"), 1000.0 * libm::log(1.0 + 0.02 * 4000.0 / 100.0), 1e-9);
}

#[test]
fn a_layer_cut_in_two_takes_what_it_takes_whole() {
    let (rules, arrow) = (PACK.arms().unwrap(), PACK.arrow("bodkin").unwrap().strike(50.0));
    let flesh = rules.impact.backing.living();
    let slice = mantlet::arms::Stratum { thickness_mm: 100.0, ..flesh };
    let [whole, sliced] =
        [&[flesh][..], &[slice, slice, flesh]].map(|it| pierce(arrow, it, &rules));
    assert_near(sliced.unwrap().depth_mm, whole.unwrap().depth_mm, 1e-9);
}

#[test]
fn the_sweet_spot_delivers_the_whole_swing() {
    let (rules, sword) = (PACK.arms().unwrap(), PACK.weapon("longsword").unwrap());
    let (Build::Measured(it), swing) = (sword.build, &rules.swing) else { panic!() };
    let energy = |place| {
        let (mass, speed) = it.cut_at(place, Wielder::default(), swing);
        0.5 * mass * speed * speed
    };
    let best =
        (23..=112).map(|cm| f64::from(cm) / 100.0).max_by(|a, b| energy(*a).total_cmp(&energy(*b)));
    assert_near(best.unwrap(), it.sweet_spot(swing), 0.005);
    let turn_rate = swing.turn_rate * it.pace(Stroke::Cut, Wielder::default(), swing);
    assert_near(
        energy(it.sweet_spot(swing)),
        0.5 * it.inertia(swing) * turn_rate * turn_rate,
        1e-9,
    );
}

#[test]
fn without_air_an_arrow_flies_the_textbook_arc() {
    let air = Air { density_kg_m3: 0.0, ..PACK.rules().unwrap().air };
    assert_near(Trajectory::farthest(50.0, 0.0, &air).range_m(), 2500.0 / 9.81, 0.01);
    for range_m in [100.0, 240.0] {
        let arc = Trajectory::to(range_m, 50.0, 0.0, &air).unwrap();
        assert_near(arc.elevation, 0.5 * libm::asin(9.81 * range_m / 2500.0), 1e-5);
    }
    assert_eq!(Trajectory::to(260.0, 50.0, 0.0, &air), None);
}

#[test]
fn the_attack_rating_is_how_often_rolled_arrows_hit() {
    let rules = PACK.arms().unwrap().archery;
    let draw =
        PACK.bow("war-bow").unwrap().draw(Archer { strength: Some(4.0), skill: 3.0 }, &rules);
    let mut roll = Dice::new(1, 0, Purpose::Scatter).roll();
    let mut within = |size_m: f64| 2.0 * roll.normal_within(draw.spread * 60.0, 1e9).abs() < size_m;
    let hits = (0..20_000).filter(|_| within(0.45) && within(1.75)).count();
    assert_near(draw.attack_rating(60.0, &rules), hits as f64 / 200.0, 1.0);
}
