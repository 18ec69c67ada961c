//! Level 2: the game moves its tanks and traces its shots; Mantlet keeps their health and stats.

use mantlet::{DVec3, Frame, armor::Tracer, stats::Stat, unit::Unit, weapon::Mark};
use mantlet_pack::Pack;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (pack, seed) = (Pack::built_in(), 7);
    let (medium, rules) = (pack.unit("medium")?, pack.rules()?);
    let mut gunner = Unit::new(medium.clone(), seed, 0)?;
    let mut target = Unit::new(medium, seed, 1)?;

    // The game says where they are: one 60 m behind the other.
    let (gunner_root, target_root) = (Frame::at(DVec3::NEG_Z * 60.0), Frame::IDENTITY);
    gunner.aim(0, Some(Mark::still(DVec3::new(0.0, 1.1, -3.0))))?;

    let (mut tracer, mut events, tick_s) = (Tracer::default(), Vec::new(), 1.0 / 60.0);
    for _ in 0..600 {
        gunner.work_guns(&gunner_root, 0.0, 0.0, tick_s);
        if let Some(launch) = gunner.fire(0, &gunner_root, &rules.armor) {
            let shot = launch.shot(&rules.air);
            let passage =
                tracer.shoot(&target.def().hull, &target.pose(target_root), &shot, &rules.armor);
            target.take_shot(passage, &launch.shell.damage_type, &mut events);
            println!("{:?}: {}", passage.outcome, target.explain(Stat::TopSpeed));
        }
        target.advance(tick_s, &mut events);
    }

    let saved = target.save();
    let loaded = Unit::load(target.def().clone(), &saved)?;
    println!(
        "{} events; {} bytes saved; top speed {:.1} m/s",
        events.len(),
        saved.len(),
        loaded.stat(Stat::TopSpeed)
    );
    Ok(())
}
