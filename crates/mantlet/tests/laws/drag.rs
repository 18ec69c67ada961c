//! The closed form against a fine numerical integration.

use mantlet::drag::{self, Travel};
use proptest::prelude::*;

use crate::support::{assert_near, seeded};

/// Classical Runge-Kutta on dv/dt = a − ½·C·v·|v|.
fn integrate(speed: f64, push: f64, drag: f64, time: f64) -> Travel {
    const STEPS: u32 = 20_000;
    let (h, slope) = (time / f64::from(STEPS), |v: f64| push - 0.5 * drag * v * v.abs());
    (0..STEPS).fold(Travel { speed, distance: 0.0 }, |Travel { speed: v, distance }, _| {
        let k1 = slope(v);
        let k2 = slope(v + 0.5 * h * k1);
        let k3 = slope(v + 0.5 * h * k2);
        let k4 = slope(v + h * k3);
        Travel {
            speed: v + h / 6.0 * (k1 + 2.0 * k2 + 2.0 * k3 + k4),
            distance: distance + h * (v + h / 6.0 * (k1 + k2 + k3)),
        }
    })
}

fn or_zero(range: std::ops::Range<f64>) -> impl Strategy<Value = f64> {
    prop_oneof![1 => Just(0.0), 4 => range]
}

fn any_size() -> impl Strategy<Value = f64> {
    or_zero(-15.0..15.0).prop_map(|power| if power == 0.0 { 0.0 } else { libm::exp10(power) })
}

proptest! {
    #![proptest_config(seeded(400))]

    /// Below and above terminal speed, coasting, against the motion, and without drag.
    #[test]
    fn agrees_with_integration(
        speed in or_zero(-80.0..80.0), push in or_zero(-10.0..10.0), drag in or_zero(0.0..0.1), time in 0.0..30.0,
    ) {
        let (exact, stepped) = (drag::advance(speed, push, drag, time), integrate(speed, push, drag, time));
        assert_near(exact.speed, stepped.speed, 1e-7);
        assert_near(exact.distance, stepped.distance, 1e-6);
    }

    #[test]
    fn does_not_depend_on_the_tick(
        speed in -80.0..80.0, push in -10.0..10.0, drag in 0.0..0.1, time in 0.0..2000.0, cut in 0.0..1.0,
    ) {
        let whole = drag::advance(speed, push, drag, time);
        let first = drag::advance(speed, push, drag, time * cut);
        let second = drag::advance(first.speed, push, drag, time * (1.0 - cut));
        assert_near(second.speed, whole.speed, 1e-9);
        assert_near(first.distance + second.distance, whole.distance, 1e-7);
    }

    #[test]
    fn never_overshoots_at_any_scale(
        speed in any_size(), back: bool, push in any_size(), drag in any_size(), time in any_size(),
    ) {
        let speed = if back { -speed } else { speed };
        let travel = drag::advance(speed, push, drag, time);
        let terminal = drag::terminal_speed(push, drag);
        let slack = 1e-9 * travel.speed.abs();
        prop_assert!(travel.distance.is_finite());
        prop_assert!((speed.min(terminal) - slack..=speed.max(terminal) + slack).contains(&travel.speed));
    }

    #[test]
    fn friction_ends_at_rest(speed in 0.1..80.0, friction in 0.1..10.0, drag in 0.001..0.1) {
        let stop = drag::stop(speed, friction, drag);
        let stepped = integrate(speed, -friction, drag, stop.time);
        assert_near(stepped.speed, 0.0, 1e-6);
        assert_near(stepped.distance, stop.distance, 1e-5);
        let long_after = drag::brake(-speed, friction, drag, 2.0 * stop.time);
        prop_assert_eq!(long_after, Travel { speed: 0.0, distance: -stop.distance });
    }
}
