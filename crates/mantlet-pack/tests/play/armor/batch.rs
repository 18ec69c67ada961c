//! Many shots in one call.

use std::sync::Arc;

use mantlet::{
    DVec3, Frame,
    armor::{Luck, Outcome, Passage, ShellDef, Shot, Tracer, Wear},
    dice::{Dice, Purpose},
    hull::{Aim, Hull, Pose},
    mesh::Ray,
};
use mantlet_pack::Pack;
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use super::{lines, sheet, slab};
use crate::support::pack;

const SHELLS: [&str; 5] = ["m72", "75mm-shot", "100mm-heat", "75mm-he", "57mm-apcr"];

thread_local! {
    static PACK: Pack = pack(&format!(
        "[tank.blocks]\nshapes = [{}, {}, {}]",
        sheet(1.0, 10.0, ""),
        slab(100.0, 60.0, ""),
        slab(70.0, 0.0, ""),
    ));
}

fn shells(pack: &Pack) -> [Arc<ShellDef>; 5] {
    SHELLS.map(|name| pack.shell(name).unwrap())
}

/// Shots of all sorts at a hull that stands at `root`: some start inside it, some miss it, and some
/// have no direction.
fn mixed<'a>(pack: &Pack, shells: &'a [Arc<ShellDef>], root: Frame, seed: u64) -> Vec<Shot<'a>> {
    let (rules, mut dice) = (pack.rules().unwrap(), Dice::new(seed, 0, Purpose::Spread));
    let (mut roll, mut shell) = (dice.roll(), &shells[0]);
    let shots = lines(roll.below(150)).map(|(from, at)| {
        if roll.below(8) == 0 {
            shell = &shells[roll.below(shells.len() as u32) as usize];
        }
        let ray = match roll.below(12) {
            0 => Ray::between(at, from),
            1 => Ray::between(from, at + DVec3::Y * 3.0),
            2 => Ray::between(from, from),
            _ => Ray::between(from, at),
        };
        let shot = Shot::new(shell, root.ray(ray), rules.air.density_kg_m3);
        if roll.below(2) == 0 {
            return shot;
        }
        Shot {
            luck: Luck::roll(&rules.armor, dice.roll()),
            flown_m: roll.between(0.0, 900.0),
            speed_m_s: shot.speed_m_s * roll.between(0.6, 1.0),
            wear: Wear { share: roll.between(0.3, 1.0), bounces: roll.below(2) as u8 },
            ..shot
        }
    });
    shots.collect()
}

fn turned(hull: &Hull, root: Frame, yaw: f64) -> Pose {
    Pose::new(hull, root, &[Aim { yaw, pitch: 0.1 }])
}

/// Unlike `==`, this tells 0 from −0.
fn bits(passage: &Passage) -> String {
    format!("{passage:?}")
}

proptest! {
    #![proptest_config(Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_batch_gives_the_bits_of_one_shot_after_another(
        unit in prop::sample::select(&["light", "medium", "heavy", "blocks"]),
        heading in -3.0..3.0,
        yaw in -3.0..3.0,
        seed: u64,
    ) {
        PACK.with(|pack| {
            let (def, shells) = (pack.unit(unit).unwrap(), shells(pack));
            let (hull, rules) = (&def.hull, &pack.rules().unwrap().armor);
            let root = Frame::facing(DVec3::new(700.0, 20.0, -90.0), heading);
            let (pose, shots) = (turned(hull, root, yaw), mixed(pack, &shells, root, seed));

            let (mut tracer, mut whole, mut armor) = (Tracer::default(), Vec::new(), Vec::new());
            let all = || shots.iter().copied();
            tracer.shoot_batch(hull, &pose, all(), rules, |at, it| whole.push((at, bits(it))));
            tracer.shoot_armor_batch(hull, &pose, all(), rules, |at, it| armor.push((at, bits(it))));

            assert_eq!([whole.len(), armor.len()], [shots.len(); 2]);
            for (at, shot) in shots.iter().enumerate() {
                let new = Tracer::default;
                assert_eq!(whole[at], (at, bits(new().shoot(hull, &pose, shot, rules))));
                assert_eq!(armor[at], (at, bits(new().shoot_armor(hull, &pose, shot, rules))));
            }
        });
    }
}

#[test]
fn a_batch_allocates_nothing_once_its_tracer_has_grown() {
    let pack = Pack::built_in();
    let (def, shells, rules) = (pack.unit("medium").unwrap(), shells(&pack), pack.rules().unwrap());
    let pose = turned(&def.hull, Frame::IDENTITY, 0.6);
    let shots: Vec<_> = (0..9).flat_map(|it| mixed(&pack, &shells, Frame::IDENTITY, it)).collect();

    let (mut tracer, mut outcomes) = (Tracer::default(), vec![Outcome::Miss; shots.len()]);
    let mut shoot = || {
        tracer.shoot_batch(&def.hull, &pose, shots.iter().copied(), &rules.armor, |at, passage| {
            outcomes[at] = passage.outcome;
        });
    };
    assert!(allocation_counter::measure(&mut shoot).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut shoot).count_total, 0);
    for outcome in [Outcome::Penetrated, Outcome::Stopped, Outcome::Ricochet, Outcome::Miss] {
        assert!(outcomes.contains(&outcome), "no shot ends as {outcome:?}");
    }
}
