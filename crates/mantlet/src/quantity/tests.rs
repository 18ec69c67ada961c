use proptest::{prelude::*, test_runner::RngSeed};

use super::{Dimension::*, *};

#[test]
fn units_have_their_defined_sizes() {
    let cases = [
        ("75 mm", Length, 0.075),
        ("3in", Length, 0.0762),
        ("150 lbf", Force, 667.233_242_289),
        ("420 gr", Mass, 0.027_215_542_2),
        ("30deg", Angle, std::f64::consts::FRAC_PI_6),
        ("2 mrad", Angle, 0.002),
        ("50 %", Ratio, 0.5),
        ("48 KM/H", Speed, 40.0 / 3.0),
        ("60 mph", Speed, 26.8224),
        ("2 rad / s", TurnRate, 2.0),
        ("120 kN·s", Impulse, 120e3),
        ("120 kN s", Impulse, 120e3),
        ("1.225 kg/m³", Density, 1.225),
        ("9.81 m/s^2", Acceleration, 9.81),
        ("10 hp/s", HpRate, 10.0),
        ("2 min", Duration, 120.0),
        ("1 ft-lbf", Energy, 1.355_817_948_33),
        ("−1.5e2m", Length, -150.0),
    ];
    for (text, dimension, expected) in cases {
        let value = parse(text, dimension).unwrap();
        assert!((value / expected - 1.0).abs() < 1e-11, "{text} gave {value}");
    }
}

#[test]
fn thickness_is_exact_in_any_unit() {
    for tenths in 1..3000 {
        let expected = Ok(f64::from(tenths) / 10.0);
        for unit in ["e-1 mm", "e-2 cm", "e-4 m"] {
            assert_eq!(parse(&format!("{tenths}{unit}"), Thickness), expected);
        }
    }
}

#[test]
fn whole_degrees_equal_the_standard_conversion() {
    for degrees in 0..=360 {
        assert_eq!(parse(&format!("{degrees}°"), Angle), Ok(f64::from(degrees).to_radians()));
    }
}

#[test]
fn separators_are_read_where_they_have_one_meaning() {
    let cases = [
        ("6,5 m", 6.5),
        ("0,125 m", 0.125),
        ("1.500 m", 1.5),
        (".5 m", 0.5),
        ("1 500 m", 1500.0),
        ("1,500.5 m", 1500.5),
        ("1.500,5 m", 1500.5),
        ("1,500,000 m", 1.5e6),
        ("1'500\u{a0}m", 1500.0),
    ];
    for (text, expected) in cases {
        assert_eq!(parse(text, Length), Ok(expected), "{text}");
    }
}

#[test]
fn errors_name_the_cause_and_the_fix() {
    let cases = [
        ("75", Thickness, "write \"75 mm\""),
        ("0.5", Ratio, "\"50%\""),
        ("1,500 m", Length, "write \"1500 m\" or \"1.50 m\""),
        ("75 kg", Length, "is a mass, but a length is needed"),
        ("75 kN", Length, "is a force"),
        ("75 cubits", Length, "not a known unit"),
        ("5 mj", Energy, "`mJ` or `MJ`"),
        ("1e999 m", Length, "out of range"),
        ("NaN m", Length, "not a length"),
        ("1 5 m", Length, "not a length"),
        ("1.2.3 m", Length, "not a length"),
        ("", Mass, "6.3 kg"),
    ];
    for (text, dimension, expected) in cases {
        let message = parse(text, dimension).unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn every_example_is_shown_as_it_was_typed() {
    for &dimension in Dimension::ALL {
        assert_eq!(
            show(parse(dimension.example(), dimension).unwrap(), dimension),
            dimension.example()
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_finite_or_refused(text in "[-+−0-9.,eE '’_]{0,9}(m|in|°|é|)") {
        prop_assert!(parse(&text, Length).ok().is_none_or(f64::is_finite));
    }
}
