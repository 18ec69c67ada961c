//! Attributes, derived values and abilities.

use std::sync::Arc;

use mantlet::{
    character::{Character, Combat, Course, Rulebook, Sheet},
    dice::{Dice, Purpose},
};
use mantlet_pack::Pack;

use crate::{assert_near, assert_refused, bonus, sheet, value};

#[test]
fn attributes_run_from_minus_ten_to_ten_and_average_zero() {
    assert!(sheet("").values().iter().all(|&value| value == 0));
    assert_refused("attributes.strength = 11", &["pack.toml:3", "-10 to 10"]);
    assert_refused("skills.sword = -11", &["-10 to 10"]);
    assert_refused("attributes.strenght = 1", &["did you mean `strength`"]);
    assert_refused("attributes.timing = 1", &["cannot be set"]);

    let giant = sheet("attributes = { strength = 9, instinct = 5 }\ntraits = ['witchs-voice']");
    let strength = giant.explain(giant.rulebook().value_id("strength").unwrap());
    assert_eq!(
        strength.to_string(),
        "Strength 10 = 9 + 5 − 4, Voice of the Dying Witch, the scale ends at 10"
    );
}

#[test]
fn every_attribute_is_in_one_of_three_groups_and_has_four_abilities() {
    let rulebook = Pack::built_in().rulebook().unwrap();
    for (_, attribute) in rulebook.attributes() {
        assert!(["primal-powers", "faculties", "derivates"].contains(&attribute.group.as_str()));
        let levels: Vec<i32> = attribute.abilities.iter().map(|ability| ability.level).collect();
        assert_eq!(levels, [1, 3, 6, 10], "{}", attribute.name);
    }
    for name in [
        "Strength",
        "Memory",
        "Instinct",
        "Intuition",
        "Intelligence",
        "Emotion",
        "Divided Attention",
    ] {
        rulebook.value_id(name).unwrap();
    }
}

/// All that the engine makes of a sheet.
fn outcomes(sheet: &Sheet) -> String {
    let (rulebook, def) = (sheet.rulebook(), sheet.rulebook().def());
    let checks = rulebook.value_names().iter().chain(def.checks.iter().map(|check| &check.name));
    let hours = def.learning.methods.iter().map(|method| {
        let course = Course {
            skill: rulebook.skill_id("sword").unwrap(),
            method: Some(method.name.clone()),
            hours: f64::INFINITY,
            level: 1,
        };
        sheet.train(&course).unwrap().hours()
    });
    let bonuses: Vec<i32> = checks.map(|name| bonus(sheet, name)).collect();
    format!(
        "{bonuses:?} {:?} {:?}",
        hours.collect::<Vec<_>>(),
        Combat::ALL.map(|combat| sheet.combat(combat))
    )
}

#[test]
fn every_effect_of_every_ability_is_applied_from_its_level_on() {
    let built_in = Pack::built_in().rulebook().unwrap();
    for (index, attribute) in built_in.def().attributes.iter().enumerate() {
        for (rung, ability) in attribute.abilities.iter().enumerate() {
            let at = |level: i32, without: Option<usize>| {
                let mut def = built_in.def().clone();
                def.attributes[index].formula = None;
                without.map(|effect| def.attributes[index].abilities[rung].effects.remove(effect));
                let character = Character {
                    attributes: [(attribute.name.clone(), level)].into(),
                    ..Character::default()
                };
                outcomes(&Sheet::new(Arc::new(Rulebook::new(def).unwrap()), character).unwrap())
            };
            for effect in 0..ability.effects.len() {
                assert_ne!(
                    at(ability.level, None),
                    at(ability.level, Some(effect)),
                    "{}",
                    ability.name
                );
                assert_eq!(
                    at(ability.level - 1, None),
                    at(ability.level - 1, Some(effect)),
                    "{}",
                    ability.name
                );
            }
        }
    }
}

#[test]
fn strength_one_gives_a_damage_die_and_two_on_push_and_lift() {
    let (average, strong) = (sheet(""), sheet("attributes.strength = 1"));
    assert_eq!(["push", "lift", "strength"].map(|check| bonus(&strong, check)), [3, 3, 1]);
    let mut dice = Dice::new(1, 0, Purpose::Check);
    assert_eq!(average.roll_blow(&mut dice.roll()), 1.0);
    let mut percents: Vec<i32> =
        (0..200).map(|_| (100.0 * strong.roll_blow(&mut dice.roll())).round() as i32).collect();
    percents.sort();
    percents.dedup();
    assert_eq!(percents, [105, 110, 115, 120, 125, 130]);
    assert_near(strong.mean_blow(), 1.0 + 3.5 * 0.05);
}

#[test]
fn memory_one_gives_two_on_what_a_sense_sets_off() {
    let sheet = sheet("attributes.memory = 1");
    assert_eq!(
        ["recall-smell", "recall-sound", "recall-sight", "recall"]
            .map(|check| bonus(&sheet, check)),
        [3, 3, 3, 1]
    );
}

#[test]
fn patience_and_timing_follow_their_formulas() {
    for (intuition, emotion, experience, timing, patience) in
        [(3, 2, 0, 2, 2), (3, 2, 4, 6, 6), (-3, 0, 0, -2, 0), (0, -4, 1, -1, -3)]
    {
        let sheet = sheet(&format!(
            "attributes = {{ intuition = {intuition}, emotion = {emotion} }}\nskills.experience = {experience}"
        ));
        assert_eq!([value(&sheet, "timing"), value(&sheet, "patience")], [timing, patience]);
        assert_eq!(sheet.patience() as i32, patience.max(0));
    }
}

#[test]
fn modifiers_reach_derived_values_and_their_abilities() {
    let sheet =
        sheet("own_traits.calm = { category = 'Test', effects = { emotion = 2, memory = -2 } }");
    assert_eq!([value(&sheet, "patience"), value(&sheet, "timing")], [2, 1]);
    assert!(sheet.abilities().any(|(attribute, _)| attribute.name == "timing"));
}

#[test]
fn a_circle_is_named() {
    assert_refused(
        "[rulebook.attributes.emotion]\nformula = 'patience - 1'",
        &["emotion -> patience -> emotion"],
    );
    assert_refused(
        "traits = ['witchs-voice']\nown_traits.brute = { category = 'Test', effects = { instinct = '+strength', memory = -2 } }",
        &["strength -> instinct -> strength", "Voice of the Dying Witch", "Brute"],
    );
}

#[test]
fn a_pack_adds_to_the_rulebook() {
    let sheet = sheet(
        "attributes.luck = 3\nskills.lock-picking = 2\n\
         [rulebook.skills]\nlock-picking = { attribute = 'luck', tags = ['low cunning'] }\n\
         [rulebook.attributes.luck]\ngroup = 'faculties'\n\
         abilities.2 = { name = 'Charmed', effects = { low-cunning-checks = 4 } }",
    );
    assert_eq!(bonus(&sheet, "Lock Picking"), 2 + 3 + 4);
    assert_refused("[rulebook.skills]\nstrength = {}", &["pack.toml:4", "already names"]);
    assert_refused("[rulebook.attributes.timing]\nformula = '1d6'", &["pack.toml:4", "rolls dice"]);
    assert_refused("[rulebook.attributes.timing]\nformula = '6 / emotion'", &["divide by zero"]);
    assert_refused(
        "[rulebook.learning.ranks]\nmaster.methods = ['instict']",
        &["did you mean `instinct`"],
    );
}
