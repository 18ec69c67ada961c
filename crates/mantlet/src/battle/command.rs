//! What players and bots tell their units.

use serde::{Deserialize, Serialize};

use super::{Battle, Move, UnitId};
use crate::{
    damage::ComponentId,
    invalid::{Invalid, ensure},
    motion::{Controls, Helm, Steering},
    weapon::Mark,
};

/// An order for one unit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Command {
    /// Who.
    pub unit: UnitId,
    /// What.
    pub order: Order,
}

/// Something that a unit can be told. All but [`Fire`](Self::Fire) hold until the next of their kind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    /// Hold a tank's controls so.
    Drive(Steering),
    /// Hold an airship's helm so.
    Fly(Helm),
    /// Switch a tool on or off.
    Use {
        /// The tool's index.
        tool: u8,
        /// Which.
        on: bool,
    },
    /// Keep an engineer at one component.
    Post {
        /// The station's index.
        station: u8,
        /// The component, or none to go wherever the need is greatest.
        component: Option<ComponentId>,
    },
    /// Keep a gun's bore on a point. To allow for drop, see [`lead`](crate::weapon::lead).
    Aim {
        /// The gun's index.
        gun: u8,
        /// The point, or none to hold still on the hull.
        mark: Option<Mark>,
    },
    /// Load this shell from now on.
    Load {
        /// The gun's index.
        gun: u8,
        /// The shell's index among the gun's.
        shell: u8,
    },
    /// Fire at the start of this tick. A gun that is not loaded does nothing.
    Fire {
        /// The gun's index.
        gun: u8,
    },
    /// Fence, or take a side. A person walks by [`Drive`](Self::Drive), and a bow is gun 0.
    Move(Move),
}

impl Battle {
    /// Checks a command as [`step`](Self::step) would, so that a server can drop one bad command
    /// and keep the rest.
    pub fn check(&self, command: &Command) -> Result<(), Invalid> {
        let id = command.unit;
        ensure!(id.index() < self.units.len(), "there is no unit {}", id.0);
        let (unit, name) = (&self.units[id.index()], &self.state.actors[id.index()].name);
        ensure!(!unit.is_destroyed(), "`{name}` is destroyed and takes no orders");
        let held = self.state.actors[id.index()].controls;
        match command.order {
            Order::Fly(Helm { throttle, rudder, lift }) => {
                ensure!(
                    matches!(held, Controls::Airship(_)),
                    "`{name}` is no airship, and cannot fly"
                );
                ensure!(
                    [throttle, rudder, lift].iter().all(|lever| lever.abs() <= 1.0),
                    "a helm's levers are from −1 to 1, and `{name}` got {throttle}, {rudder} and {lift}"
                );
                Ok(())
            }
            Order::Use { tool, .. } => unit.check_tool(tool.into()),
            Order::Post { station, component } => unit.check_post(station.into(), component),
            Order::Drive(Steering { throttle, steer }) => {
                ensure!(
                    matches!(held, Controls::Tracked(_)),
                    "`{name}` is no tank, and cannot drive"
                );
                ensure!(
                    throttle.abs() <= 1.0 && steer.abs() <= 1.0,
                    "throttle and steer are from −1 to 1, and `{name}` got {throttle} and {steer}"
                );
                Ok(())
            }
            Order::Aim { gun, mark } => unit.check_aim(gun.into(), mark),
            Order::Load { gun, shell } => unit.check_shell(gun.into(), shell.into()),
            Order::Move(order) => self.check_move(id, order),
            Order::Fire { gun } => unit.check_gun(gun.into()),
        }
    }

    /// Carries out a command that has passed [`check`](Self::check).
    pub(super) fn obey(&mut self, command: &Command) -> Result<(), Invalid> {
        let index = command.unit.index();
        match command.order {
            Order::Drive(steering) => {
                self.state.actors[index].controls = Controls::Tracked(steering)
            }
            Order::Fly(helm) => self.state.actors[index].controls = Controls::Airship(helm),
            Order::Use { tool, on } => {
                self.units[index].use_tool(tool.into(), on, &mut self.work.health_events)?;
                self.report_health(command.unit);
            }
            Order::Post { station, component } => {
                self.units[index].post(station.into(), component)?
            }
            Order::Aim { gun, mark } => self.units[index].aim(gun.into(), mark)?,
            Order::Load { gun, shell } => self.units[index].load_shell(gun.into(), shell.into())?,
            Order::Move(order) => self.make_move(command.unit, order),
            Order::Fire { .. } if self.state.actors[index].is_helpless() => {}
            Order::Fire { gun } => self.fire(command.unit, gun),
        }
        Ok(())
    }
}
