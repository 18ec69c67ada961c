//! Level 1: what does this shot do to this hull? Nothing is kept, and nothing is changed.

use mantlet::{
    DVec3, Frame,
    armor::{Shot, Tracer},
    hull::{Aim, Pose},
    mesh::Ray,
};
use mantlet_pack::Pack;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pack = Pack::built_in();
    let (tank, shell, rules) = (pack.unit("medium")?, pack.shell("m72")?, pack.rules()?);

    // The tank stands angled at 30°, with its turret turned back toward the gun.
    let root = Frame::facing(DVec3::ZERO, 30f64.to_radians());
    let pose = Pose::new(&tank.hull, root, &[Aim { yaw: -30f64.to_radians(), pitch: 0.0 }]);

    let mut tracer = Tracer::default();
    for x in [-1.0, 0.0, 1.6] {
        let ray = Ray::new(DVec3::new(x, 1.2, 300.0), DVec3::NEG_Z);
        let shot = Shot::new(&shell, ray, rules.air.density_kg_m3);
        let passage = tracer.shoot(&tank.hull, &pose, &shot, &rules.armor);

        println!("x = {x} m: {:?}", passage.outcome);
        for hit in &passage.hits {
            let (zone, angle) = (&tank.hull.plate(hit.spot).zone, hit.angle().to_degrees());
            println!("  {zone}: {} mm at {angle:.0}°, {:?}", hit.thickness_mm, hit.result);
        }
    }
    Ok(())
}
