//! Ranks, methods, talents and practice.

use std::sync::Arc;

use mantlet::character::{Course, Sheet, Training};

use crate::{assert_near, assert_refused, sheet, value};

fn train(sheet: &Sheet, skill: &str, method: Option<&str>, hours: f64, level: i32) -> Training {
    let skill = sheet.rulebook().skill_id(skill).unwrap();
    sheet.train(&Course { skill, method: method.map(Into::into), hours, level }).unwrap()
}

/// The hours from the level below to `level` of the sword.
fn hours(keys: &str, method: &str, level: i32) -> f64 {
    let sheet = sheet(&format!("skills.sword = {}\n{keys}", level - 1));
    train(&sheet, "sword", Some(method), f64::INFINITY, level).hours()
}

#[test]
fn there_are_four_ranks() {
    let rulebook = sheet("").rulebook().clone();
    for (levels, rank) in
        [(-10..=0, "untrained"), (1..=3, "trained"), (4..=6, "professional"), (7..=10, "master")]
    {
        assert!(levels.into_iter().all(|level| rulebook.rank(level).name == rank));
    }
}

#[test]
fn each_method_goes_by_its_own_faculties() {
    for (method, level, faculties) in [
        ("imitation", 1, &["intuition", "intelligence"][..]),
        ("experiment", 3, &["intuition"]),
        ("study", 4, &["intelligence"]),
        ("instinct", 7, &["instinct"]),
    ] {
        for faculty in ["intuition", "intelligence", "instinct", "emotion"] {
            // Below 0 there is no ability in the way. Five points halve the rate.
            let share =
                if faculties.contains(&faculty) { 1.0 / faculties.len() as f64 } else { 0.0 };
            let slower = hours(&format!("attributes.{faculty} = -5"), method, level)
                / hours("", method, level);
            assert_near(slower, libm::exp2(share));
        }
    }
}

#[test]
fn an_earlier_method_teaches_next_to_nothing() {
    assert_near(hours("", "imitation", 4), 50.0 * hours("", "study", 4));
    assert_near(hours("", "study", 7), 50.0 * hours("", "instinct", 7));
    assert_near(hours("", "study", 1), 4.0 * hours("", "imitation", 1));
}

#[test]
fn a_talent_speeds_one_group_of_skills() {
    assert_near(hours("talents = ['arms']", "study", 5), 400.0 / 1.5);
    assert_near(hours("talents = ['people']", "study", 5), 400.0);
    assert_refused("talents = ['arm']", &["did you mean `arms`"]);
}

#[test]
fn the_way_to_master_changes_method_with_each_rank() {
    let training = train(&sheet("skills.sword = -2"), "sword", None, f64::INFINITY, 7);
    assert_near(training.hours(), 2.0 * 20.0 + 3.0 * 60.0 + 3.0 * 400.0 + 2000.0);
    let mut methods: Vec<&str> =
        training.lessons.iter().map(|lesson| lesson.method.as_str()).collect();
    methods.dedup();
    assert_eq!(methods, ["imitation", "study", "instinct"]);
    assert_eq!(training.character.learned("sword"), 7);
    assert_eq!(train(&sheet(""), "sword", None, 1e9, 10).character.learned("sword"), 10);
}

#[test]
fn many_short_lessons_teach_as_much_as_one_long() {
    let start = sheet("attributes = { intuition = 3, intelligence = 1 }");
    let mut stepped = Sheet::clone(&start);
    for _ in 0..300 {
        stepped = Sheet::new(
            Arc::clone(start.rulebook()),
            train(&stepped, "bow", None, 1.0, 10).character,
        )
        .unwrap();
    }
    let at_once = train(&start, "bow", None, 300.0, 10).character;
    assert_eq!(stepped.character().skills, at_once.skills);
    assert_near(stepped.character().practice["bow"], at_once.practice["bow"]);
}

#[test]
fn experience_starts_at_zero_and_is_trained_like_a_skill() {
    let start = sheet("");
    let after = Sheet::new(
        Arc::clone(start.rulebook()),
        train(&start, "experience", None, 120.0, 10).character,
    )
    .unwrap();
    assert_eq!(["experience", "timing", "patience"].map(|name| value(&after, name)), [2, 2, 2]);
}
