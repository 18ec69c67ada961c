//! What players tell their units.

use std::mem::MaybeUninit;

use mantlet::{
    battle::{self, Move, TeamId, UnitId},
    motion::Steering,
    person,
};

use crate::{
    boundary::{NONE, Result, choice, narrow},
    flight::Mark,
    stats::Helm,
    strike::Stroke,
    unit::component_at,
};

/// Something that a unit can be told, with the fields of the command that it reads. Controls, aims
/// and guards hold until the next of their kind.
#[repr(u32)]
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "only callers make one")]
pub enum Order {
    /// Drive a tank, or walk: `throttle` and `steer`.
    Drive,
    /// Fly an airship: `throttle`, `steer` and `lift`.
    Fly,
    /// Keep the bore of `gun` on `mark`.
    Aim,
    /// Hold `gun` still on the hull.
    HoldGun,
    /// Load `gun` with `shell` from now on.
    Load,
    /// Fire `gun`, if it is loaded. A bow is gun 0.
    Fire,
    /// Switch `tool` on.
    StartTool,
    /// Switch `tool` off.
    StopTool,
    /// Keep the engineer of `station` at `component`.
    Post,
    /// Start a `stroke` at `target`.
    Attack,
    /// Meet attacks by `defense`.
    Guard,
    /// Hold back, and watch for an opening.
    Wait,
    /// As an onlooker, do as their morals say.
    Decide,
    /// As an onlooker, join `team`.
    Join,
}

/// A way to meet an attack.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Defense {
    /// With the legs.
    Dodge,
    /// With a shield.
    Block,
    /// With the weapon.
    Parry,
}

/// An order for one unit of a battle. It holds no id, so peers can exchange it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Command {
    /// What. It says which of the other fields count.
    pub order: MaybeUninit<Order>,
    /// The number of the unit that is told.
    pub unit: u32,
    /// From -1, full astern, to 1, full ahead.
    pub throttle: f64,
    /// From -1, hard left, to 1, hard right.
    pub steer: f64,
    /// From -1, full descent, to 1, full climb.
    pub lift: f64,
    /// The point to aim at.
    pub mark: Mark,
    /// A gun's index.
    pub gun: u32,
    /// A shell's index among the gun's.
    pub shell: u32,
    /// A tool's index.
    pub tool: u32,
    /// A station's index.
    pub station: u32,
    /// A component's index, or `MANTLET_NONE` for wherever the need is greatest.
    pub component: u32,
    /// Another unit's number.
    pub target: u32,
    /// A team's index.
    pub team: u32,
    /// How to strike.
    pub stroke: MaybeUninit<Stroke>,
    /// How to meet attacks.
    pub defense: MaybeUninit<Defense>,
}

impl From<person::Defense> for Defense {
    fn from(defense: person::Defense) -> Self {
        match defense {
            person::Defense::Dodge => Self::Dodge,
            person::Defense::Block => Self::Block,
            person::Defense::Parry => Self::Parry,
        }
    }
}

impl Command {
    pub(crate) fn checked(&self) -> Result<battle::Command> {
        use battle::Order as To;
        let Self { throttle, steer, lift, component, .. } = *self;
        let (gun, tool) = (|| narrow("gun", self.gun), || narrow("tool", self.tool));
        // SAFETY: `Join` is the last.
        let order = match unsafe { choice("order", self.order, Order::Join as u32) }? {
            Order::Drive => To::Drive(Steering { throttle, steer }),
            Order::Fly => To::Fly(Helm { throttle, rudder: steer, lift }.into()),
            Order::Aim => To::Aim { gun: gun()?, mark: Some(self.mark.checked()?) },
            Order::HoldGun => To::Aim { gun: gun()?, mark: None },
            Order::Load => To::Load { gun: gun()?, shell: narrow("shell", self.shell)? },
            Order::Fire => To::Fire { gun: gun()? },
            Order::StartTool => To::Use { tool: tool()?, on: true },
            Order::StopTool => To::Use { tool: tool()?, on: false },
            Order::Post => To::Post {
                station: narrow("station", self.station)?,
                component: (component != NONE).then(|| component_at(component)).transpose()?,
            },
            Order::Attack => To::Move(Move::Attack {
                target: UnitId(self.target),
                stroke: Stroke::checked(self.stroke)?,
            }),
            Order::Guard => To::Move(Move::Guard(self.defense()?)),
            Order::Wait => To::Move(Move::Wait),
            Order::Decide => To::Move(Move::Decide),
            Order::Join => To::Move(Move::Join(TeamId(narrow("team", self.team)?))),
        };
        Ok(battle::Command { unit: UnitId(self.unit), order })
    }

    fn defense(&self) -> Result<person::Defense> {
        // SAFETY: `Parry` is the last.
        Ok(match unsafe { choice("defense", self.defense, Defense::Parry as u32) }? {
            Defense::Dodge => person::Defense::Dodge,
            Defense::Block => person::Defense::Block,
            Defense::Parry => person::Defense::Parry,
        })
    }
}
