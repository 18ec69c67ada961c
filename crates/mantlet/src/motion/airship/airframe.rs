//! An airship as it is now, and the forces on it.

use glam::DVec3;

use super::{AirshipDef, Drag, Helm};
use crate::{
    damage::ComponentId,
    drag,
    frame::{Frame, plan},
    motion::Body,
    stats::Stat,
    weapon::Air,
};

/// An airship as it is now, with damage, tools and crew counted in.
///
/// [`Unit::airframe`](crate::unit::Unit::airframe) gives it. It holds until the unit changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Airframe {
    mass_kg: f64,
    yaw_inertia_kg_m2: f64,
    /// The engines on the left, on the center line and on the right.
    banks: [Bank; 3],
    reverse_share: f64,
    /// At full lift, in m/s².
    climb: f64,
    descent: f64,
    floats: bool,
    drag: Drag,
}

/// What engines that share a setting give at full throttle, in m/s² and rad/s² to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Bank {
    ahead: f64,
    turn: f64,
}

/// Speeds, in m/s and rad/s, or accelerations, on the three axes that a pilot controls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rates {
    /// Along the keel.
    pub ahead: f64,
    /// Upward.
    pub up: f64,
    /// In yaw, to the right.
    pub turn: f64,
}

/// What acts on a ship, for a game that moves it with its own physics.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forces {
    /// Of the engines, in the world, in newtons.
    pub thrust: DVec3,
    /// Of the balloon, less the ship's weight, in the world, in newtons.
    pub lift: DVec3,
    /// Of the air, in the world, in newtons.
    pub drag: DVec3,
    /// Of engines and air about the center of mass, in the world, right-handed, in N·m.
    pub torque: DVec3,
}

impl Forces {
    /// The whole force, at the center of mass. Weight is in it, so turn the game's gravity off.
    pub fn force(&self) -> DVec3 {
        self.thrust + self.lift + self.drag
    }
}

impl Airframe {
    /// A ship of `mass_kg` whose stats and shares of HP are as the two functions give.
    pub(crate) fn new(
        def: &AirshipDef,
        mass_kg: f64,
        stat: impl Fn(Stat) -> f64,
        health: impl Fn(ComponentId) -> f64,
    ) -> Self {
        // The stat has the engines' HP in it already. They only decide who gives how much.
        let power = def.power(&health);
        let (mut banks, yaw_inertia_kg_m2) = ([Bank::default(); 3], def.yaw_inertia());
        for engine in &def.engines {
            let part = engine.share * health(engine.component) / power.max(f64::MIN_POSITIVE);
            let (x, thrust) = (engine.offset.x, part * stat(Stat::Thrust));
            let bank = &mut banks[usize::from(x <= 0.0) + usize::from(x < 0.0)];
            bank.ahead += thrust / mass_kg;
            bank.turn += thrust * x / yaw_inertia_kg_m2;
        }
        Self {
            mass_kg,
            yaw_inertia_kg_m2,
            banks,
            reverse_share: def.reverse_share,
            climb: stat(Stat::Climb) / mass_kg,
            descent: stat(Stat::Descent) / mass_kg,
            floats: health(def.balloon) > 0.0,
            drag: Drag {
                longitudinal: stat(Stat::LongitudinalDrag),
                lateral: stat(Stat::LateralDrag),
                vertical: stat(Stat::VerticalDrag),
                angular: stat(Stat::AngularDrag),
            },
        }
    }

    /// In kilograms.
    pub fn mass_kg(&self) -> f64 {
        self.mass_kg
    }

    /// About the vertical, in kg·m².
    pub fn yaw_inertia_kg_m2(&self) -> f64 {
        self.yaw_inertia_kg_m2
    }

    /// Its drag on each axis.
    pub fn drag(&self) -> Drag {
        self.drag
    }

    /// Whether its balloon bears it.
    pub fn floats(&self) -> bool {
        self.floats
    }

    /// What `helm` does to it before drag: a = F/m, and the engines' torque over its inertia.
    #[inline]
    pub fn accelerations(&self, helm: Helm, air: &Air) -> Rates {
        let Helm { throttle, rudder, lift } = helm;
        let [left, middle, right] = [throttle + rudder, throttle, throttle - rudder].map(|lever| {
            let lever = lever.clamp(-1.0, 1.0);
            if lever < 0.0 { lever * self.reverse_share } else { lever }
        });
        let [on_left, in_middle, on_right] = self.banks;
        let lifted = lift * if lift < 0.0 { self.descent } else { self.climb };
        Rates {
            ahead: left * on_left.ahead + right * on_right.ahead + middle * in_middle.ahead,
            up: if self.floats { lifted } else { -air.gravity_m_s2 },
            turn: left * on_left.turn + right * on_right.turn,
        }
    }

    /// The airspeeds and turn rate that it settles at under `helm`.
    pub fn terminal(&self, helm: Helm, air: &Air) -> Rates {
        let push = self.accelerations(helm, air);
        let turn = drag::terminal_speed(push.turn, self.drag.angular);
        Rates {
            ahead: self.speed_in_turn(push.ahead.abs(), turn.abs()).copysign(push.ahead),
            up: drag::terminal_speed(push.up, self.drag.vertical),
            turn,
        }
    }

    /// The steady speed u along the keel under a `push` a, at a `turn` rate ω.
    ///
    /// The ship slips outward at w = √(2·ω·u/C_lateral), which costs it ω·w of its push, so
    /// a = ½·C·u² + ω·w. Each term alone bounds u, and bisection finds it.
    fn speed_in_turn(&self, push: f64, turn: f64) -> f64 {
        let Drag { longitudinal, lateral, .. } = self.drag;
        let straight = drag::terminal_speed(push, longitudinal);
        let slipping = 0.5 * lateral * push * push / (turn * turn * turn);
        if turn == 0.0 || !slipping.is_finite() {
            return straight;
        }
        let cost =
            |u: f64| 0.5 * longitudinal * u * u + turn * drag::terminal_speed(turn * u, lateral);
        let halve = |(low, high): (f64, f64), _| {
            let middle = low.midpoint(high);
            if cost(middle) < push { (middle, high) } else { (low, middle) }
        };
        (0..f64::MANTISSA_DIGITS).fold((0.0, straight.min(slipping)), halve).1
    }

    /// The forces on it in `frame`, at a `velocity` in m/s and a right-handed `spin` in rad/s, all
    /// in the world. It may be tilted; righting it is up to the game.
    #[inline]
    pub fn forces(
        &self,
        frame: &Frame,
        velocity: DVec3,
        spin: DVec3,
        helm: Helm,
        air: &Air,
    ) -> Forces {
        let (push, Drag { longitudinal, lateral, vertical, angular }) =
            (self.accelerations(helm, air), self.drag);
        let airspeed = frame.local_vector(velocity - air.wind);
        let drag = -0.5 * DVec3::new(lateral, vertical, longitudinal) * airspeed * airspeed.abs();
        // A turn to the right is negative about the up axis.
        let turn_rate = -spin.dot(frame.up());
        let turn = push.turn - 0.5 * angular * turn_rate * turn_rate.abs();
        Forces {
            thrust: frame.forward() * (push.ahead * self.mass_kg),
            lift: DVec3::Y * (push.up * self.mass_kg),
            drag: frame.basis * drag * self.mass_kg,
            torque: frame.up() * (-turn * self.yaw_inertia_kg_m2),
        }
    }

    /// Gives `body` an `impulse` in N·s at `point`, both in the world: Δv = J/m, Δω = r × J/I.
    pub fn push(&self, body: &mut Body, impulse: DVec3, point: DVec3) {
        body.velocity += impulse / self.mass_kg;
        let arm = plan(point) - body.place();
        body.turn_rate += arm.perp_dot(plan(impulse)) / self.yaw_inertia_kg_m2;
    }
}
