//! The one law of motion, in closed form, so that no result depends on the tick.
//!
//! ```text
//! dv/dt = a − ½·C·v·|v|
//! ```
//!
//! `v` is the speed along one axis, `a` a steady acceleration and `C` the drag per unit of mass, in
//! 1/m. It drives a vehicle, slows a shell in air and, with `a` as friction, stops things.
//!
//! The formulas are written with ratios such as sinh(x)/x that tend to 1. One expression then covers
//! motion below and above terminal speed, coasting and no drag, and loses no digits in between.

/// Where a stretch of motion ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Travel {
    /// The speed at the end, in m/s, signed along the axis.
    pub speed: f64,
    /// The distance covered, in meters, signed along the axis.
    pub distance: f64,
}

impl Travel {
    fn toward(self, sign: f64) -> Self {
        Self { speed: self.speed * sign, distance: self.distance * sign }
    }
}

/// How long and how far it takes to come to rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// In seconds.
    pub time: f64,
    /// In meters, never negative.
    pub distance: f64,
}

/// After this many time constants the speed is terminal to the last bit.
const SETTLED: f64 = 20.0;
/// Below these, the first term that a short step leaves out is under 1e-16 of the sum.
const SHORT_X2: f64 = 2e-3;
const SHORT_LOSS: f64 = 0.025;

/// The speed at which drag cancels `acceleration`: √(2a/C), with the sign of `a`.
pub fn terminal_speed(acceleration: f64, drag: f64) -> f64 {
    if acceleration == 0.0 {
        return 0.0;
    }
    (2.0 * acceleration.abs() / drag).sqrt().copysign(acceleration)
}

/// The drag that makes `terminal_speed` the limit of `acceleration`: C = 2a/v².
pub fn drag_for(acceleration: f64, terminal_speed: f64) -> f64 {
    2.0 * acceleration.abs() / (terminal_speed * terminal_speed)
}

/// Moves for `time` seconds. A push against the motion may carry it through zero and back.
#[inline]
pub fn advance(speed: f64, acceleration: f64, drag: f64, time: f64) -> Travel {
    let [travel] = advance_axes([speed], [acceleration], [drag], time);
    travel
}

/// [`advance`] on several axes at once, which lets the compiler put them side by side in registers.
#[inline(always)]
pub(crate) fn advance_axes<const N: usize>(
    speeds: [f64; N],
    accelerations: [f64; N],
    drags: [f64; N],
    time: f64,
) -> [Travel; N] {
    let (mut ends, mut distances, mut margins) = ([0.0; N], [0.0; N], [0.0; N]);
    for axis in 0..N {
        (Travel { speed: ends[axis], distance: distances[axis] }, margins[axis]) =
            short_step(speeds[axis], accelerations[axis], drags[axis], time);
    }
    let mut travels = [Travel::default(); N];
    for axis in 0..N {
        travels[axis] = if margins[axis] >= 0.0 {
            Travel { speed: ends[axis], distance: distances[axis] }
        } else {
            long_step(speeds[axis], accelerations[axis], drags[axis], time)
        };
    }
    travels
}

/// [`advance`] with no push, for a `speed` of 0 or more: the same bits, in fewer steps.
#[inline]
pub(crate) fn glide(speed: f64, drag: f64, time: f64) -> Travel {
    let loss = 0.5 * drag * time * speed;
    if loss <= SHORT_LOSS {
        slowed(speed, speed, loss, time)
    } else {
        long_step(speed, 0.0, drag, time)
    }
}

/// The closed form by its power series, which reach the last bit in a few terms at a game's tick.
/// In x² = k·a·t², signed along the motion, one series is both kinds of wave.
///
/// It has no branch. The result holds only if the margin that comes with it is at least 0.
#[inline(always)]
fn short_step(speed: f64, acceleration: f64, drag: f64, time: f64) -> (Travel, f64) {
    let sign = 1f64.copysign(if speed == 0.0 { acceleration } else { speed });
    let (speed, gain, k) = (speed.abs(), acceleration * sign * time, 0.5 * drag * time);
    let x2 = k * gain;
    let sin_over_x = series(x2, [1.0, 1.0 / 6.0, 1.0 / 120.0, 1.0 / 5040.0]);
    let versine_over_x2 = series(x2, [0.5, 1.0 / 24.0, 1.0 / 720.0, 1.0 / 40320.0]);
    let reach = speed * sin_over_x + gain * versine_over_x2;
    let (loss, pace) = (k * reach, speed + speed * x2 * versine_over_x2 + gain * sin_over_x);

    let least = |a: f64, b: f64| if a < b { a } else { b };
    let margin = least(least(SHORT_X2 - x2.abs(), SHORT_LOSS - loss), pace);
    (slowed(pace, reach, loss, time).toward(sign), margin)
}

/// What a small `loss` l to drag leaves of a speed `pace` at the end and a mean speed `reach`.
#[inline(always)]
fn slowed(pace: f64, reach: f64, loss: f64, time: f64) -> Travel {
    // ln(1 + l) = 2·atanh(s), with s = l/(2 + l).
    let half = (2.0 + loss).recip();
    let s = loss * half;
    let log_over_loss = 2.0 * half * series(s * s, [1.0, 1.0 / 3.0, 1.0 / 5.0, 1.0 / 7.0]);
    Travel { speed: pace / (1.0 + loss), distance: time * reach * log_over_loss }
}

/// The polynomial in `x` with these coefficients, lowest power first.
#[inline]
pub(crate) fn series(x: f64, [a, b, c, d]: [f64; 4]) -> f64 {
    (a + b * x) + x * x * (c + d * x)
}

#[inline(never)]
fn long_step(speed: f64, acceleration: f64, drag: f64, time: f64) -> Travel {
    let sign = if acceleration == 0.0 { speed.signum() } else { acceleration.signum() };
    let (speed, push) = (speed * sign, acceleration.abs());
    if speed >= 0.0 {
        return with_push(speed, push, drag, time).toward(sign);
    }
    let stop = stop(speed, push, drag);
    if time < stop.time {
        return against_push(-speed, push, drag, time).toward(-sign);
    }
    let back = with_push(0.0, push, drag, time - stop.time);
    Travel { distance: back.distance - stop.distance, ..back }.toward(sign)
}

/// Moves for `time` seconds against a positive `friction` in m/s², which ends at rest.
pub fn brake(speed: f64, friction: f64, drag: f64, time: f64) -> Travel {
    let stop = stop(speed, friction, drag);
    let travel = if time < stop.time {
        against_push(speed.abs(), friction, drag, time)
    } else {
        Travel { speed: 0.0, distance: stop.distance }
    };
    travel.toward(speed.signum())
}

/// Comes to rest against a positive `friction` in m/s².
///
/// With k = C/2 and r = |v|·√(k/a): time = atan(r)/√(a·k), distance = ln(1 + r²)/(2k).
pub fn stop(speed: f64, friction: f64, drag: f64) -> Stop {
    let speed = speed.abs();
    let r = speed * (0.5 * drag).sqrt() / friction.sqrt();
    Stop {
        time: speed * over(libm::atan(r), r) / friction,
        distance: 0.5 * speed * speed * over(libm::log1p(r * r), r * r) / friction,
    }
}

/// The speed left after coasting `distance` meters: v·exp(−½·C·x).
pub fn coast(speed: f64, drag: f64, distance: f64) -> f64 {
    speed * libm::exp(-0.5 * drag * distance)
}

/// The speed left after `distance` meters against `friction` in m/s², or 0 if it stops short:
/// v² = v₀²·exp(−C·x) − 2a·(1 − exp(−C·x))/C.
pub(crate) fn after_braking(speed: f64, friction: f64, drag: f64, distance: f64) -> f64 {
    let (coasted, decay) = (coast(speed, drag, distance), drag * distance);
    let lost = 2.0 * friction * distance * over(-libm::expm1(-decay), decay);
    (coasted * coasted - lost).max(0.0).sqrt()
}

/// For v, a ≥ 0, with k = C/2 and x = t·√(a·k):
/// distance = ln(cosh x + k·v·t·sinh(x)/x)/k, and the speed is its derivative.
fn with_push(speed: f64, push: f64, drag: f64, time: f64) -> Travel {
    let rate = (0.5 * drag * push).sqrt();
    let settling = if rate * time > SETTLED { SETTLED / rate } else { time };
    let x = rate * settling;
    let grown = libm::expm1(x);
    let (ratio, half_decay) = (over(grown, x), 0.5 / (grown + 1.0));
    let wave = Wave {
        cos: 1.0 + grown * grown * half_decay,
        sin_over_x: ratio * (grown + 2.0) * half_decay,
        versine_over_x2: ratio * ratio * half_decay,
    };
    let travel = wave.travel(speed, push, drag, settling);
    Travel { distance: travel.distance + travel.speed * (time - settling), ..travel }
}

/// As [`with_push`] with circular functions, for a push of size `push` against `speed`, short of rest.
fn against_push(speed: f64, push: f64, drag: f64, time: f64) -> Travel {
    let half_x = 0.5 * (0.5 * drag * push).sqrt() * time;
    let (sin, cos) = libm::sincos(half_x);
    let ratio = over(sin, half_x);
    let wave = Wave {
        cos: 1.0 - 2.0 * sin * sin,
        sin_over_x: ratio * cos,
        versine_over_x2: 0.5 * ratio * ratio,
    };
    let travel = wave.travel(speed, -push, drag, time);
    Travel { speed: travel.speed.max(0.0), ..travel }
}

/// cos x, sin(x)/x and |1 − cos x|/x², circular or hyperbolic.
struct Wave {
    cos: f64,
    sin_over_x: f64,
    versine_over_x2: f64,
}

impl Wave {
    fn travel(&self, speed: f64, push: f64, drag: f64, time: f64) -> Travel {
        let reach = time * (speed * self.sin_over_x + push * time * self.versine_over_x2);
        let loss = 0.5 * drag * reach;
        Travel {
            speed: (speed * self.cos + push * time * self.sin_over_x) / (1.0 + loss),
            distance: reach * over(libm::log1p(loss), loss),
        }
    }
}

/// f(x)/x, for an f that starts out like x.
fn over(f_of_x: f64, x: f64) -> f64 {
    if x == 0.0 { 1.0 } else { f_of_x / x }
}
