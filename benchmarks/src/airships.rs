//! Ten thousand airships for a minute, beside Rapier under the same forces.

use std::{hint::black_box, path::PathBuf};

use anyhow::{Context, Result, ensure};
use mantlet::{
    DQuat, DVec3, Frame,
    motion::{Airframe, Body, Helm},
    unit::Unit,
    weapon::Air,
};
use mantlet_pack::Pack;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rapier3d::prelude::{MassProperties, PhysicsWorld, RigidBodyBuilder, Vector};

use crate::race::{print_table, race};

const SHIPS: usize = 10_000;
const TICK_S: f64 = 1.0 / 60.0;
const ROUNDS: usize = 60;
const TICKS_A_ROUND: usize = 60;
/// So many ships are checked against the reference.
const CHECKED: usize = 104;

#[derive(Clone, Copy)]
struct Ship {
    airframe: Airframe,
    helm: Helm,
    heading: f64,
}

pub fn run(_: &[PathBuf]) -> Result<()> {
    let pack = Pack::built_in();
    let air = pack.rules()?.air;
    let mut airframes = Vec::new();
    for ship in pack.list(Some("airship"))? {
        airframes
            .push(Unit::new(pack.airship(&ship.name)?, 0, 0)?.airframe().context("no airship")?);
    }
    let mut rows = Vec::new();
    for (name, most_rudder) in [("straight, climbing or diving", 0.0), ("turning too", 1.0)] {
        let mut random = Pcg64::seed_from_u64(1);
        let ship = |&airframe| Ship {
            airframe,
            helm: Helm {
                throttle: random.random_range(0.2..=1.0),
                rudder: most_rudder * random.random_range(-1.0..=1.0),
                lift: random.random_range(-1.0..=1.0),
            },
            heading: random.random_range(-3.0..=3.0),
        };
        let fleet: Vec<Ship> = airframes.iter().cycle().take(SHIPS).map(ship).collect();
        rows.extend(compare(name, &fleet, &air)?);
    }
    let header = ["flight", "contender", "million steps/s", "Mantlet is as fast", "worst error, m"];
    print_table("10,000 airships for a minute at 60 Hz", &header, rows);
    Ok(())
}

fn compare(flight: &str, fleet: &[Ship], air: &Air) -> Result<Vec<Vec<String>>> {
    let mut bodies: Vec<Body> =
        fleet.iter().map(|ship| Body::new(DVec3::ZERO, ship.heading)).collect();
    let ships: Vec<_> = fleet.iter().map(|ship| (ship.airframe, ship.helm)).collect();
    // Rapier's default is four solver substeps a tick. With no contacts one will do, and is faster.
    let mut worlds = [4, 1].map(|substeps| world(fleet, substeps));
    let times = race(3, ROUNDS, |contender, _| {
        for _ in 0..TICKS_A_ROUND {
            match contender {
                0 => Airframe::advance_fleet(&ships, black_box(&mut bodies), air, TICK_S),
                peer => step_rapier(fleet, &mut worlds[peer - 1], air),
            }
        }
    });

    let truths: Vec<DVec3> = fleet[..CHECKED].iter().map(|ship| reference(ship, air)).collect();
    let worst = |places: &mut dyn Iterator<Item = DVec3>| {
        places.zip(&truths).map(|(place, truth)| place.distance(*truth)).fold(0.0, f64::max)
    };
    let of_rapier = |world: &PhysicsWorld| {
        worst(&mut world.bodies.iter().map(|(_, it)| wide(it.translation())))
    };
    let errors = [
        worst(&mut bodies.iter().map(Body::position)),
        of_rapier(&worlds[0]),
        of_rapier(&worlds[1]),
    ];
    ensure!(errors.iter().all(|&error| error < 10.0), "the contenders disagree: {errors:?} m");

    let row = |(index, name): (usize, &str)| {
        vec![
            flight.into(),
            name.into(),
            format!("{:.1}", (SHIPS * TICKS_A_ROUND) as f64 / times[index].seconds() / 1e6),
            format!("{:.1}×", times[0].speedup_over(&times[index])),
            format!("{:.1e}", errors[index]),
        ]
    };
    Ok(["Mantlet", "rapier3d, default", "rapier3d, one substep"]
        .into_iter()
        .enumerate()
        .map(row)
        .collect())
}

/// Bodies without colliders, so that Rapier spends nothing on collisions either.
fn world(fleet: &[Ship], substeps: usize) -> PhysicsWorld {
    let mut world = PhysicsWorld { gravity: Vector::ZERO, ..PhysicsWorld::default() };
    world.integration_parameters.dt = TICK_S as f32;
    world.integration_parameters.num_solver_iterations = substeps;
    for Ship { airframe, heading, .. } in fleet {
        let inertia = Vector::splat(airframe.yaw_inertia_kg_m2() as f32);
        let body = RigidBodyBuilder::dynamic()
            .rotation(Vector::NEG_Y * *heading as f32)
            .additional_mass_properties(MassProperties::new(
                Vector::ZERO,
                airframe.mass_kg() as f32,
                inertia,
            ))
            .gyroscopic_forces_enabled(false)
            .can_sleep(false);
        world.bodies.insert(body);
    }
    world
}

fn step_rapier(fleet: &[Ship], world: &mut PhysicsWorld, air: &Air) {
    let narrow = |vector: DVec3| Vector::from_array(vector.as_vec3().to_array());
    for (ship, (_, body)) in fleet.iter().zip(world.bodies.iter_mut()) {
        let rotation = DQuat::from_array(body.rotation().to_array().map(f64::from));
        let frame = Frame::new(DVec3::ZERO, rotation);
        let forces =
            ship.airframe.forces(&frame, wide(body.linvel()), wide(body.angvel()), ship.helm, air);
        body.reset_forces(false);
        body.reset_torques(false);
        body.add_force(narrow(forces.force()), false);
        body.add_torque(narrow(forces.torque), false);
    }
    world.step();
}

fn wide(vector: Vector) -> DVec3 {
    DVec3::from_array(vector.to_array().map(f64::from))
}

/// Where the forces take a ship, by classical Runge-Kutta at a tenth of the tick.
fn reference(ship: &Ship, air: &Air) -> DVec3 {
    // Position, velocity, and heading with turn rate.
    type State = [DVec3; 3];
    let slope = |[_, velocity, yaw]: State| {
        let (frame, airframe) = (Frame::facing(DVec3::ZERO, yaw.x), &ship.airframe);
        let forces = airframe.forces(&frame, velocity, DVec3::NEG_Y * yaw.y, ship.helm, air);
        let turn = -forces.torque.y / airframe.yaw_inertia_kg_m2();
        [velocity, forces.force() / airframe.mass_kg(), DVec3::new(yaw.y, turn, 0.0)]
    };
    let along = |from: State, way: State, time: f64| [0, 1, 2].map(|n| from[n] + way[n] * time);
    let (h, start) = (TICK_S / 10.0, [DVec3::ZERO, DVec3::ZERO, DVec3::X * ship.heading]);
    let end = (0..10 * ROUNDS * TICKS_A_ROUND).fold(start, |state, _| {
        let k1 = slope(state);
        let k2 = slope(along(state, k1, 0.5 * h));
        let k3 = slope(along(state, k2, 0.5 * h));
        let k4 = slope(along(state, k3, h));
        along(state, [0, 1, 2].map(|n| k1[n] + 2.0 * (k2[n] + k3[n]) + k4[n]), h / 6.0)
    });
    end[0]
}
