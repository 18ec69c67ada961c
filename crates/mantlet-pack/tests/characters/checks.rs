//! Checks, opposed checks and the counterstrike.

use mantlet::{
    character::Counterstrike,
    dice::{Dice, Purpose},
};

use crate::{assert_near, bonus, sheet};

#[test]
fn a_check_is_a_d10_that_succeeds_at_or_above_six() {
    let rulebook = sheet("").rulebook().clone();
    assert_eq!(rulebook.chance(0, rulebook.def().difficulty), 0.5);
    for (bonus, difficulty) in
        (-15..=15).flat_map(|bonus| (-2..=20).map(move |difficulty| (bonus, difficulty)))
    {
        let ways = (1..=10).filter(|die| die + bonus >= difficulty).count();
        assert_eq!(rulebook.chance(bonus, difficulty), ways as f64 / 10.0);
    }
}

#[test]
fn an_opposed_check_goes_to_the_higher_total() {
    let rulebook = sheet("").rulebook().clone();
    for lead in -12..=12 {
        let share = |holds: fn(&i32, &i32) -> bool| {
            (0..100).filter(|way| holds(&(way / 10 + lead), &(way % 10))).count() as f64 / 100.0
        };
        let contest = rulebook.contest(lead + 3, 3);
        assert_eq!(
            [contest.win, contest.tie, contest.loss],
            [share(i32::gt), share(i32::eq), share(i32::lt)]
        );
    }
}

#[test]
fn a_check_says_where_its_terms_come_from() {
    let sheet = sheet("attributes.emotion = 3\nskills.persuasion = 4\ntraits = ['witchs-voice']");
    let check = sheet.check("Persuasion").unwrap();
    let values: Vec<String> = check.values.iter().map(ToString::to_string).collect();
    assert_eq!(values, ["Persuasion -6 = 4 − 10, Voice of the Dying Witch", "Emotion 3"]);
    assert_eq!(check.effects[0].reason, "Warm Voice (Emotion 3)");
    assert_eq!([check.bonus, bonus(&sheet, "persuasion")], [4 - 10 + 3 + 1; 2]);
}

#[test]
fn a_counterstrike_is_read_with_intuition_and_seized_with_emotion() {
    // Timing is (2 − 1)/2 rounded down, plus 1.
    let sheet = sheet("attributes = { intuition = 2, emotion = -1 }\nskills.experience = 1");
    assert_eq!(sheet.check("intuition + Timing").unwrap().name, "read-opening");
    assert_eq!(sheet.check("timing + strength + intuition").unwrap().bonus, 3);
    let [read, seize] = sheet.counterstrike_chances(6);
    assert_near(read, 0.8);
    assert_near(seize, 0.5);

    let mut dice = Dice::new(1, 0, Purpose::Check);
    let outcomes: Vec<Counterstrike> =
        (0..20_000).map(|_| sheet.counterstrike(6, &mut dice.roll())).collect();
    for (outcome, chance) in [
        (Counterstrike::Unread, 0.2),
        (Counterstrike::Hesitated, 0.4),
        (Counterstrike::Seized, 0.4),
    ] {
        let share = outcomes.iter().filter(|&&rolled| rolled == outcome).count() as f64 / 20_000.0;
        assert!((share - chance).abs() < 0.015, "{outcome:?}: {share}");
    }
}
