//! Dice: an expression prints as it reads, its chances add up, and what is rolled can come up.
#![no_main]

use mantlet::{
    Name,
    dice::{Dice, Expression, Purpose},
};
use mantlet_fuzz::{between, edge_numbers, sow, texts};

libfuzzer_sys::fuzz_target!(init: seed(), |text: &str| {
    let (names, values) = (["strength", "skill", "huge"].map(Name::new), [3, -10, i32::MIN]);
    let Ok(expression) = Expression::parse(text, &names) else { return };
    let printed = expression.to_string();
    // Spaces may take it past the longest.
    if printed.len() < 500 {
        assert_eq!(Expression::parse(&printed, &names).unwrap().to_string(), printed);
    }
    let Ok(throw) = expression.throw(&values, &mut Dice::new(1, 0, Purpose::Check).roll()) else {
        return;
    };
    // Large odds rightly take seconds.
    let numbers = printed.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<f64>);
    if numbers.map(|it| it + 1.0).product::<f64>() < 5e4
        && let Ok(odds) = expression.odds(&values)
    {
        assert!((odds.outcomes().map(|it| it.1).sum::<f64>() - 1.0).abs() < 1e-9);
        assert!(odds.chance_of(throw.total) > 0.0 && odds.deviation().is_finite());
    }
});

fn seed() {
    let quoted = between(&texts("crates/mantlet/tests/dice", "rs"), "\"");
    let words = "d kh kl dh dl ! min( max( >= <= == != ≥ − × d% strength skill huge".split(' ');
    let words = words.map(String::from).chain(edge_numbers());
    sow("dice", quoted.iter().filter(|it| it.len() < 60), words);
}
