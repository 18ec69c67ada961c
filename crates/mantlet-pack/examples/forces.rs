//! An airship in a game that has its own physics: Mantlet gives only the force and the torque.

use std::error::Error;

use mantlet::{DVec3, Frame, motion::Helm, unit::Unit};
use mantlet_pack::Pack;

fn main() -> Result<(), Box<dyn Error>> {
    let pack = Pack::built_in();
    let mut ship = Unit::new(pack.airship("goldfish")?, 1, 0)?;
    let engine = ship.def().anatomy.find("left-engine").ok_or("no such component")?;
    ship.set_hp(engine, 0.0, &mut Vec::new())?;

    // These three come from the game's rigid body, each tick.
    let (frame, velocity, spin) = (Frame::IDENTITY, DVec3::Z * 20.0, DVec3::ZERO);
    let helm = Helm { throttle: 1.0, rudder: 0.0, lift: 0.5 };
    let airframe = ship.airframe().ok_or("not an airship")?;
    let forces = airframe.forces(&frame, velocity, spin, helm, &pack.rules()?.air);

    println!(
        "mass {} kg, yaw inertia {:.0} kg·m²",
        airframe.mass_kg(),
        airframe.yaw_inertia_kg_m2()
    );
    println!("force {:.0} N, torque {:.0} N·m", forces.force(), forces.torque);
    Ok(())
}
