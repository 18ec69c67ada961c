//! Any order, to any unit, with any numbers in it.

use std::sync::LazyLock;

use mantlet::{
    DVec3,
    arms::Stroke,
    battle::{Battle, Command, Move, Order, TeamId, UnitId},
    damage::ComponentId,
    motion::{Helm, Steering},
    person::Defense,
    weapon::Mark,
};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::{
    soak::assert_sound,
    support::{fire, pack, play},
};

const WRECK: UnitId = UnitId(1);
const UNITS: u32 = 6;

/// A tank, the wreck that it has just made, an airship, an archer, a knight and an onlooker.
static BATTLE: LazyLock<Battle> = LazyLock::new(|| {
    let pack = pack(
        r#"
        [tank.frail]
        extends = "crate"
        components.hull.hp = 1

        [scenario.all]
        onlookers.team = "crowd"
        teams.red = { units = ["crate"], at = ["0 m", "-50 m"] }
        teams.blue.at = ["0 m", "50 m"]
        teams.blue.units = [
          "frail",
          { unit = "goldfish", at = ["200 m", "0 m"] },
          { unit = "archer", at = ["30 m", "1 m"] },
          { unit = "knight", at = ["30 m", "0 m"] },
        ]
        teams.crowd = { units = ["smith"], at = ["31 m", "0 m"] }
        "#,
    );
    let mut battle = pack.scenario("all").unwrap().start(1).unwrap().battle;
    play(&mut battle, &[fire(UnitId(0))], 1.0);
    assert!(battle.combatant(WRECK).unwrap().unit.is_destroyed());
    battle
});

fn number() -> impl Strategy<Value = f64> + Clone {
    let edges =
        [0.0, -0.0, 1.0, 1.01, 5e-324, 1e9, -1e150, 1e154, f64::MAX, f64::INFINITY, f64::NAN];
    prop_oneof![3 => -1.0..1.0, 1 => select(edges.to_vec())]
}

fn index() -> impl Strategy<Value = u8> + Clone {
    prop_oneof![4 => 0..2u8, 2 => 0..12u8, 1 => Just(u8::MAX)]
}

fn unit() -> impl Strategy<Value = UnitId> {
    prop_oneof![9 => 0..=UNITS, 1 => Just(u32::MAX)].prop_map(UnitId)
}

fn order() -> impl Strategy<Value = Order> {
    let vector = || [number(), number(), number()].prop_map(DVec3::from);
    let mark = (vector(), vector()).prop_map(|(point, velocity)| Mark { point, velocity });
    let component = prop::option::of(index().prop_map(|id| ComponentId(id.into())));
    let fencing = prop_oneof![
        (unit(), select(Stroke::ALL.to_vec()))
            .prop_map(|(target, stroke)| Move::Attack { target, stroke }),
        select(Defense::ALL.to_vec()).prop_map(Move::Guard),
        select(vec![Move::Wait, Move::Decide]),
        index().prop_map(|team| Move::Join(TeamId(team))),
    ];
    prop_oneof![
        [number(), number()]
            .prop_map(|[throttle, steer]| Order::Drive(Steering { throttle, steer })),
        vector().prop_map(|it| Order::Fly(Helm { throttle: it.x, rudder: it.y, lift: it.z })),
        (index(), any::<bool>()).prop_map(|(tool, on)| Order::Use { tool, on }),
        (index(), component).prop_map(|(station, component)| Order::Post { station, component }),
        (index(), prop::option::of(mark)).prop_map(|(gun, mark)| Order::Aim { gun, mark }),
        (index(), index()).prop_map(|(gun, shell)| Order::Load { gun, shell }),
        index().prop_map(|gun| Order::Fire { gun }),
        fencing.prop_map(Order::Move),
    ]
}

/// Whether no battle may take it. A new kind of order must be added here, and to [`order`].
fn is_plainly_bad(Command { unit, order }: Command) -> bool {
    let is_off_its_lever = |levers: &[f64]| levers.iter().any(|it| !(-1.0..=1.0).contains(it));
    unit == WRECK
        || unit.0 >= UNITS
        || match order {
            Order::Drive(it) => is_off_its_lever(&[it.throttle, it.steer]),
            Order::Fly(it) => is_off_its_lever(&[it.throttle, it.rudder, it.lift]),
            Order::Aim { mark: Some(it), .. } if !(it.point + it.velocity).is_finite() => true,
            Order::Use { tool: index, .. }
            | Order::Post { station: index, .. }
            | Order::Aim { gun: index, .. }
            | Order::Load { shell: index, .. }
            | Order::Fire { gun: index }
            | Order::Move(Move::Join(TeamId(index))) => index == u8::MAX,
            Order::Move(Move::Attack { target, .. }) => target == unit || target.0 >= UNITS,
            Order::Move(Move::Guard(_) | Move::Wait | Move::Decide) => false,
        }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn an_order_is_either_refused_and_changes_nothing_or_leaves_the_battle_sound(
        commands in prop::collection::vec((unit(), order()), 200),
    ) {
        let mut battle = BATTLE.clone();
        for command in commands.into_iter().map(|(unit, order)| Command { unit, order }) {
            let (hash, events) = (battle.state_hash(), battle.events().to_vec());
            let verdict = battle.check(&command);
            if verdict.is_ok() {
                prop_assert!(!is_plainly_bad(command), "{command:?}");
                prop_assert!(battle.step(&[command]).is_ok());
                assert_sound(&battle);
            } else {
                // A good order before it must not be carried out either.
                let living = battle.combatants().filter(|it| it.unit.gun_works(0));
                let both: Vec<_> = living.map(|it| fire(it.id)).chain([command]).collect();
                prop_assert_eq!(battle.step(&both).map(drop), verdict);
                prop_assert_eq!((battle.state_hash(), battle.events()), (hash, &events[..]));
            }
        }
        prop_assert_eq!(battle.snapshot(), battle.snapshot(), "the state holds a NaN");
    }
}
