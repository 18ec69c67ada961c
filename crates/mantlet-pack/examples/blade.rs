//! An animated sword: the game moves the blade, and asks each frame what it has touched.

use mantlet::{
    DVec3, Frame,
    arms::{Posed, Stroke, Sweep},
    hull::Probe,
    unit::{Thrust, Unit},
};
use mantlet_pack::Pack;

const FRAME_S: f64 = 1.0 / 60.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pack = Pack::built_in();
    let (sword, rules) = (pack.weapon("longsword")?, pack.arms()?);
    let def = pack.unit("duelist")?;
    let mut enemy = Unit::new(def.clone(), 1, 0)?;
    // An animation would write each limb's frame into `pose.parts`.
    let pose = enemy.pose(Frame::facing(DVec3::new(0.0, 0.0, 0.7), 3.0));

    // A level cut at 35 rad/s. The blade's frame is at the butt, with +Z toward the tip.
    let blade = |frame: u32| Frame::facing(DVec3::Y * 1.2, 35.0 * FRAME_S * f64::from(frame) - 1.5);
    let mut swing = Sweep::new(0.22, 1.13);
    for frame in 0..6 {
        let target = Posed { id: 0, hull: &def.hull, poses: [&pose, &pose] };
        let Some(touch) = swing.advance([blade(frame), blade(frame + 1)], FRAME_S, &target) else {
            continue;
        };
        let strike = sword.strike_at(Stroke::Cut, touch.along_m, touch.speed_m_s(), &rules);
        let thrust = Thrust { strike, ray: touch.ray, part: Some(touch.part) };
        for wound in enemy.trace_strike(&thrust, &pose, &rules, &mut Probe::default())? {
            let (speed, depth) = (touch.speed_m_s(), wound.piercing.wound_mm);
            println!("{} at {speed:.1} m/s: {depth:.0} mm deep", touch.limb);
            enemy.take_wound(&wound, &mut Vec::new())?;
        }
    }
    println!("{}", enemy.explain(mantlet::stats::Stat::SwingSpeed));
    Ok(())
}
