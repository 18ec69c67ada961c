//! Buying a character, and rolling one.

use std::sync::Arc;

use mantlet::character::{Character, Sheet, Spending};
use mantlet_pack::Pack;

use crate::sheet;

fn buy(keys: &str) -> Result<Spending, String> {
    let sheet = sheet(keys);
    sheet.rulebook().buy(sheet.character()).map_err(|refusal| refusal.to_string())
}

#[test]
fn a_level_costs_a_point_and_only_attributes_give_back() {
    let left = buy("attributes = { strength = 6, memory = -2 }\nskills = { sword = 5, bow = -3 }")
        .unwrap();
    assert_eq!(left, Spending { attribute_points_left: 8, skill_points_left: 13, talents_left: 1 });
}

#[test]
fn too_much_is_refused_with_the_way_out() {
    for (keys, cause) in [
        (
            "attributes = { strength = 6, memory = 6, agility = 2 }",
            "cost 14 points, and a new character has 12; lower them by 2",
        ),
        ("skills = { sword = 6, bow = 6, axe = 6, club = 1 }", "lower them by 1"),
        ("attributes.strength = 7", "from -4 to 6"),
        ("skills.sword = 7", "grow by training"),
        ("talents = ['arms', 'people']", "2 talents"),
    ] {
        assert!(buy(keys).unwrap_err().contains(cause), "{keys}: {:?}", buy(keys));
    }
}

#[test]
fn a_random_character_spends_everything_and_follows_from_its_seed() {
    let rulebook = Pack::built_in().rulebook().unwrap();
    let random = |seed| {
        let mut character =
            Character { attributes: [("strength".into(), 3)].into(), ..Character::default() };
        rulebook.fill_at_random(&mut character, seed);
        character
    };
    for seed in 0..500 {
        let character = random(seed);
        assert_eq!(
            rulebook.buy(&character),
            Ok(Spending { attribute_points_left: 0, skill_points_left: 0, talents_left: 0 })
        );
        assert_eq!((&character, character.attributes["strength"]), (&random(seed), 3));
        assert_ne!(character, random(seed + 1));
        Sheet::new(Arc::clone(&rulebook), character).unwrap();
    }
}
