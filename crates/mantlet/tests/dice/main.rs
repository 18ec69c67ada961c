//! Dice expressions, against brute force, closed forms and their own rolls.

use std::collections::BTreeMap;

use mantlet::{
    Name,
    dice::{Dice, Expression, Odds, Purpose},
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

/// An expression as text, and its odds by counting every way that its dice can fall.
#[derive(Clone, Debug)]
struct Counted {
    text: String,
    odds: BTreeMap<i64, f64>,
}

/// Every total of one die and its chance. An exploding one is followed until 10⁻¹⁴ is left.
fn faces(sides: i64, explodes: bool) -> Vec<(i64, f64)> {
    let (mut faces, mut base, mut chance) = (Vec::new(), 0, 1.0);
    while chance > 1e-14 && (explodes || base == 0) {
        chance /= sides as f64;
        faces.extend((1..=sides - i64::from(explodes)).map(|face| (base + face, chance)));
        base += sides;
    }
    faces
}

fn pool(count: usize, sides: i64, explodes: bool, keep: &str, number: usize) -> Counted {
    let (faces, mut odds) = (faces(sides, explodes), BTreeMap::new());
    for way in 0..faces.len().pow(count as u32) {
        let mut dice: Vec<(i64, f64)> =
            (0..count).map(|die| faces[way / faces.len().pow(die as u32) % faces.len()]).collect();
        dice.sort_by_key(|die| die.0);
        let kept = match keep {
            "kh" => &dice[count - number..],
            "kl" => &dice[..number],
            "dh" => &dice[..count - number],
            "dl" => &dice[number..],
            _ => &dice,
        };
        *odds.entry(kept.iter().map(|die| die.0).sum()).or_default() +=
            dice.iter().map(|die| die.1).product::<f64>();
    }
    let keep = if keep.is_empty() { String::new() } else { format!("{keep}{number}") };
    Counted { text: format!("{count}d{sides}{}{keep}", if explodes { "!" } else { "" }), odds }
}

fn join(left: &Counted, symbol: &str, right: &Counted) -> Counted {
    // A divisor must not reach 0.
    let (right, text) = match symbol {
        "/" => {
            (&join(right, "max", &number(1)), format!("({}) / max({}, 1)", left.text, right.text))
        }
        "min" | "max" => (right, format!("{symbol}({}, {})", left.text, right.text)),
        _ => (right, format!("({}) {symbol} ({})", left.text, right.text)),
    };
    let mut odds = BTreeMap::new();
    for ((&a, p), (&b, q)) in left.odds.iter().flat_map(|a| right.odds.iter().map(move |b| (a, b)))
    {
        let value = match symbol {
            "+" => a + b,
            "-" => a - b,
            "*" => a * b,
            "/" => (a as f64 / b as f64).floor() as i64,
            "min" => a.min(b),
            "max" => a.max(b),
            ">=" => (a >= b).into(),
            "<" => (a < b).into(),
            "==" => (a == b).into(),
            _ => (a != b).into(),
        };
        *odds.entry(value).or_default() += p * q;
    }
    Counted { text, odds }
}

fn number(value: i64) -> Counted {
    Counted { text: value.to_string(), odds: [(value, 1.0)].into() }
}

fn pools() -> impl Strategy<Value = Counted> {
    let keeps = || prop::sample::select(vec!["", "kh", "kl", "dh", "dl"]);
    let sized = |(count, sides, explodes, keep, number): (usize, _, _, _, usize)| {
        pool(count, sides, explodes, keep, number % (count + 1))
    };
    prop_oneof![
        3 => (0..=5usize, 1..=7i64, Just(false), keeps(), 0..60usize).prop_map(sized),
        1 => (1..=2usize, 2..=6i64, Just(true), keeps(), 0..60usize).prop_map(sized),
    ]
}

fn expressions() -> impl Strategy<Value = Counted> {
    let leaf = prop_oneof![3 => pools(), 1 => (-5..=12i64).prop_map(number)].boxed();
    let symbol = |symbols: &'static [&'static str]| prop::sample::select(symbols);
    let pair = (leaf.clone(), symbol(&["+", "-", "*", "/", "min", "max"]), leaf.clone());
    let pair = pair.prop_map(|(left, symbol, right)| join(&left, symbol, &right)).boxed();
    let three = (pair.clone(), symbol(&["+", "-", ">=", "<", "==", "!="]), leaf.clone());
    prop_oneof![leaf, pair, three.prop_map(|(left, symbol, right)| join(&left, symbol, &right))]
}

fn odds(text: &str) -> Odds {
    text.parse::<Expression>().unwrap().odds(&[]).unwrap()
}

fn refusal(text: &str) -> String {
    text.parse::<Expression>().and_then(|expression| expression.odds(&[])).unwrap_err().to_string()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn odds_agree_with_enumeration(counted in expressions()) {
        let odds = odds(&counted.text);
        for value in odds.outcomes().map(|outcome| outcome.0).chain(counted.odds.keys().copied()) {
            let expected = counted.odds.get(&value).unwrap_or(&0.0);
            prop_assert!((odds.chance_of(value) - expected).abs() < 1e-12, "{} at {value}", counted.text);
        }
    }

    #[test]
    fn odds_agree_with_rolled_frequencies(counted in expressions(), seed: u64) {
        const ROLLS: u32 = 2000;
        let expression: Expression = counted.text.parse().unwrap();
        let (mut dice, mut counts) = (Dice::new(seed, 0, Purpose::Check), BTreeMap::<i64, u32>::new());
        for _ in 0..ROLLS {
            *counts.entry(expression.throw(&[], &mut dice.roll()).unwrap().total).or_default() += 1;
        }
        // Dvoretzky, Kiefer and Wolfowitz: the running sums differ by more than ε with a chance
        // under 2·exp(−2nε²), here 10⁻⁶.
        let (mut rolled, mut computed) = (0.0, 0.0);
        for (value, chance) in expression.odds(&[]).unwrap().outcomes() {
            rolled += f64::from(counts.remove(&value).unwrap_or(0)) / f64::from(ROLLS);
            computed += chance;
            prop_assert!((rolled - computed).abs() < 0.0603, "{} at {value}", counted.text);
        }
        prop_assert!(counts.is_empty(), "{} rolled what it cannot: {counts:?}", counted.text);
    }

    #[test]
    fn the_standard_spelling_reads_back(counted in expressions()) {
        let expression: Expression = counted.text.parse().unwrap();
        prop_assert_eq!(expression.to_string().parse(), Ok(expression));
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_text_is_refused_or_has_odds_that_sum_to_one(text in "([0-9]|[1-9]?d[1-9]|[dé!%()*/<>=,+ -]|k[hl]|max\\(|999999999999){0,7}") {
        let Ok(expression) = text.parse::<Expression>() else { return Ok(()) };
        let Ok(throw) = expression.throw(&[], &mut Dice::new(0, 0, Purpose::Check).roll()) else { return Ok(()) };
        // Long numbers make work that is allowed, but slow for a test.
        if throw.total.abs() < 100 && throw.working.len() < 50 && let Ok(odds) = expression.odds(&[]) {
            prop_assert!((odds.outcomes().map(|outcome| outcome.1).sum::<f64>() - 1.0).abs() < 1e-11, "{text}");
        }
    }
}

#[test]
fn large_pools_match_their_closed_forms() {
    let close = |found: f64, expected: f64| {
        assert!((found / expected - 1.0).abs() < 1e-10, "{found} is not {expected}")
    };
    let sum = odds("100d10");
    close(sum.mean(), 550.0);
    close(sum.deviation(), (100.0 * 99.0 / 12.0f64).sqrt());
    // The rarest results keep their digits.
    close(sum.chance_of(100), 1e-100);
    close(sum.chance_of(999), 100.0 * 1e-100);
    close(odds("1000d6").mean(), 3500.0);
    // The highest of n is at most v with the chance (v/s)ⁿ.
    close(odds("500d1000kh1").chance_of(999), libm::pow(0.999, 500.0) - libm::pow(0.998, 500.0));
    // The highest ten and the lowest ninety are all hundred, and the lowest mirror the highest.
    close(odds("100d20kh10").mean() + odds("100d20kl90").mean(), 1050.0);
    close(odds("20d10kh5").chance_of(47), odds("20d10kl5").chance_of(55 - 47));
    // An exploding die's mean is (s + 1)/2 × s/(s − 1).
    close(odds("10d6!").mean(), 42.0);
    close(odds("200d2!").mean(), 600.0);
    close(odds("5d6!kh2").mean() + odds("5d6!kl3").mean(), 21.0);
}

#[test]
fn explosions_are_followed_until_under_a_trillionth_is_left() {
    for text in
        ["d2!", "d6!", "10d6!", "d100!", "4d6!kh3", "4d6!kl1", "d4! + d6! - d8! + d10! + d12!"]
    {
        let left = 1.0 - odds(text).outcomes().map(|outcome| outcome.1).sum::<f64>();
        assert!((0.0..1e-12).contains(&left), "{text} leaves {left}");
    }
    assert_eq!(odds("d6!").chance_of(6), 0.0);
}

#[test]
fn spellings_agree() {
    for (typed, standard) in [
        (" 4 D 6 K H 3 ", "4d6kh3"),
        ("4d6dl", "4d6kh3"),
        ("4d6kh3!", "4d6!kh3"),
        ("d%−2×3", "1d100 - 2 * 3"),
        ("d20≥+5", "1d20 >= 5"),
        ("3d6!==10", "3d6! == 10"),
        ("3d6 != 10", "3d6 != 10"),
        ("3d6!>=10", "3d6! >= 10"),
    ] {
        assert_eq!(typed.parse::<Expression>().unwrap().to_string(), standard);
    }
    for (text, value) in
        [("2 + 3 * 4", 14), ("10 - 3 - 2", 5), ("-7 / 2", -4), ("7 / -2", -4), ("-7 / -2", 3)]
    {
        assert_eq!(odds(text).chance_of(value), 1.0, "{text}");
    }
}

#[test]
fn names_take_their_values() {
    let names = ["timing", "divided-attention", "dodge", "divided"].map(Name::new);
    let mean =
        |text| Expression::parse(text, &names).unwrap().odds(&[3, 5, 7, 100]).unwrap().mean();
    assert_eq!(mean("Divided Attention-timing"), 2.0);
    assert_eq!(mean("divided_attention + divided-attention - divided"), -90.0);
    assert_eq!(mean("d1+dodge"), 8.0);
    assert!((mean("1d10 + timing >= 9") - 0.5).abs() < 1e-15);
}

#[test]
fn a_throw_shows_which_dice_count() {
    let expression: Expression = "6d4!kh2 + 1".parse().unwrap();
    let throw = expression.throw(&[], &mut Dice::new(3, 0, Purpose::Check).roll()).unwrap();
    let (kept, dropped): (Vec<_>, Vec<_>) = throw.pools[0].dice.iter().partition(|die| die.kept);
    assert_eq!(throw.total, kept[0].total() + kept[1].total() + 1);
    assert!(dropped.iter().all(|die| kept.iter().all(|kept| die.total() <= kept.total())));
    assert_eq!(throw.working.matches('(').count(), 4);
}

#[test]
fn mistakes_and_excess_are_refused_by_name() {
    for (text, cause) in [
        ("", "empty"),
        ("3d", "number of sides"),
        ("3d6 2", "cannot read `2` after `3d6`"),
        ("(3d6", "`)`"),
        ("d0", "cannot have 0 sides"),
        ("d1!", "for ever"),
        ("2d6kh3", "only 2"),
        ("3d6!=10", "two things"),
        ("d6 * 1.5", "whole numbers"),
        ("6 / (d6 - 1)", "divide by zero"),
        ("d6 + luck", "unknown name `luck`"),
        ("1 < d6 < 5", "cannot read `< 5`"),
        ("99999999999999999999d6", "limit"),
        ("10001d6", "10000 dice"),
        ("999999999999 * 999999999999", "limit"),
        ("1000d1000000", "span"),
        ("1000d1000kh500", "steps"),
        (&"(".repeat(501), "500 characters"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
    assert_eq!(odds(&format!("{}1{}", "(".repeat(249), ")".repeat(249))).mean(), 1.0);
}
