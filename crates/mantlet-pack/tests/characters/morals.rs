//! Who follows an order, who joins a conflict, and for whom.

use mantlet::character::{Conflict, Directive, Morals, Offense, Side};

use crate::{assert_refused, sheet};

fn morals(typed: &str) -> Morals {
    typed.parse().unwrap()
}

#[test]
fn the_grid_has_eight_places_and_three_kinds_at_its_center() {
    assert_eq!(Morals::all().count(), 11);
    assert!(Morals::all().all(|kind| morals(&kind.to_string()) == kind));
    for (typed, standard) in [
        ("Autonymous/Non-Judgemental", "autonomous/non-judgmental"),
        ("Allonymous/Judgemental", "allonomous/judgmental"),
        ("judgmental, neutral", "neutral/judgmental"),
        ("Neutral/Neutral", "true-neutral"),
        ("True Neutral", "true-neutral"),
        ("Amoral", "amoral"),
    ] {
        assert_eq!(sheet(&format!("morals = '{typed}'")).morals().to_string(), standard);
    }
    assert_refused("morals = 'lawful good'", &["pack.toml:3", "unknown morals", "variable"]);
}

#[test]
fn the_first_axis_decides_who_follows_an_order() {
    let explained = Directive { understood: true, ..Directive::default() };
    let orders = [explained, Directive::default(), Directive { against_code: true, ..explained }];
    for (row, answers) in [
        ("autonomous", [true, false, false]),
        ("neutral", [true, true, false]),
        ("allonomous", [true; 3]),
    ] {
        for column in ["non-judgmental", "neutral", "judgmental"] {
            assert_eq!(
                orders.map(|order| morals(&format!("{row}/{column}")).follows(order).choice),
                answers
            );
        }
    }
}

#[test]
fn the_second_axis_decides_who_turns_on_a_wrongdoer() {
    let against = Some(Side::Second);
    for (column, sides) in [
        ("non-judgmental", [None, None]),
        ("neutral", [None, against]),
        ("judgmental", [against; 2]),
    ] {
        for row in ["autonomous", "allonomous"] {
            let side = |offense| {
                let conflict =
                    Conflict { offender: Some((Side::First, offense)), ..Conflict::default() };
                morals(&format!("{row}/{column}")).joins(&conflict).choice
            };
            assert_eq!([Offense::Minor, Offense::Grave].map(side), sides);
        }
    }
}

#[test]
fn a_wrongdoers_order_is_obeyed_refused_or_turned_against() {
    let offender = Some((Side::First, Offense::Grave));
    let conflict = Conflict {
        ordered_by: Some(Side::First),
        order_understood: true,
        offender,
        ..Conflict::default()
    };
    let sides = ["allonomous/judgmental", "autonomous/non-judgmental", "neutral/judgmental"]
        .map(|kind| morals(kind).joins(&conflict).choice);
    assert_eq!(sides, [Some(Side::First), None, Some(Side::Second)]);
}

#[test]
fn the_center_takes_no_side_the_best_or_any() {
    let sides = [None, Some(Side::First), Some(Side::Second)];
    for (stronger, ordered_by) in
        sides.into_iter().flat_map(|stronger| sides.map(|order| (stronger, order)))
    {
        let offender = Some((Side::Second, Offense::Grave));
        let conflict = Conflict {
            stronger,
            ordered_by,
            offender,
            order_understood: true,
            nearest: Side::Second,
        };
        assert_eq!(morals("true-neutral").joins(&conflict).choice, None);
        assert_eq!(morals("variable").joins(&conflict).choice, stronger);
        assert_eq!(morals("amoral").joins(&conflict).choice, ordered_by.or(Some(Side::Second)));
    }
}
