//! Special traits, and their sum.

use mantlet_pack::Pack;

use crate::{assert_refused, bonus, load, sheet, value};

fn own(effects: &str) -> String {
    format!("own_traits.mine = {{ category = 'Test', effects = {{ {effects} }} }}")
}

#[test]
fn the_witchs_voice_and_a_dozen_more_are_built_in_and_balance() {
    let pack = Pack::built_in();
    let traits = pack.list(Some("traits")).unwrap();
    assert_eq!(traits.len(), 13);
    for summary in traits {
        let special = pack.special_trait(&summary.name).unwrap();
        assert!(!special.description.is_empty());
        assert_eq!(
            pack.rulebook().unwrap().points(&special.effects).unwrap().iter().sum::<f64>(),
            0.0
        );
    }
}

#[test]
fn the_witchs_voice_does_all_four_things() {
    let keys = "attributes = { strength = -3, instinct = 2, perception = -2 }\nskills = { haggling = 4, insight = 2 }";
    let (plain, cursed) = (sheet(keys), sheet(&format!("{keys}\ntraits = ['witchs-voice']")));
    let change = |name| value(&cursed, name) - value(&plain, name);
    assert_eq!(
        ["persuasion", "deception", "haggling", "storytelling", "command"].map(change),
        [-10; 5]
    );
    assert_eq!(["insight", "intimidation", "memory"].map(change), [0; 3]);
    assert_eq!(["strength", "agility", "endurance", "perception"].map(change), [2; 4]);
    // One point of its own, and one through Perception.
    assert_eq!(change("divided-attention"), 2);
    assert_eq!(bonus(&cursed, "intimidation") - bonus(&plain, "intimidation"), 2 + 4);
}

#[test]
fn an_unbalanced_trait_is_refused_with_its_sum_and_mends_that_work() {
    assert_refused(
        &own("strength = 3, memory = -2"),
        &["pack.toml:3", "sum to +1", "set `strength` to 2", "set `memory` to -3"],
    );
    assert_refused(
        &own("sword = 1, harm-taken = '20%'"),
        &["sum to -1.5", "set `sword` to 4", "set `harm-taken` to \"+5%\""],
    );
    assert_refused(&own("lift-checks = 1, strength = '-instinct'"), &["add a benefit worth +1.75"]);
    for mended in [
        "strength = 2, memory = -2",
        "sword = 4, harm-taken = '20%'",
        "sword = 1, harm-taken = '+5%'",
    ] {
        load(&own(mended)).unwrap();
    }
}

#[test]
fn points_are_amount_times_price_and_a_followed_attribute_is_priced_at_the_reference() {
    let priced = |prices: &str, effects: &str| {
        load(&format!("{}\n[rulebook.prices]\n{prices}", own(effects))).is_ok()
    };
    assert!(priced("skill = 2", "sword = 1, memory = -2") && !priced("", "sword = 1, memory = -2"));
    assert!(priced("", "strength = '+instinct', memory = -2"));
    assert!(priced("reference = 3", "strength = '+instinct', memory = -3"));
    assert!(priced("", "blow-energy = '1%', move-speed = '2%', bleeding = '3%'"));
}

#[test]
fn an_effect_that_means_nothing_is_refused() {
    assert_refused(&own("wepon-skills = 1"), &["did you mean `weapon-skills`"]);
    assert_refused(&own("spoken-weapon-skills = -5, strength = 5"), &["unknown effect"]);
    assert_refused(&own("strength = '10%'"), &["a whole number"]);
    assert_refused(&own("move-speed = 1"), &["a percentage"]);
    assert_refused(&own("strength = '+luck'"), &["unknown attribute or skill `luck`"]);
    assert_refused(&own("strength = 21, memory = -21"), &["too much"]);
    assert_refused(&own("strength = '+strength', memory = -2"), &["strength -> strength"]);
    assert_refused(&own(""), &["no effects"]);
    assert_refused("traits = ['red-temper', 'Red Temper']", &["twice"]);
}
