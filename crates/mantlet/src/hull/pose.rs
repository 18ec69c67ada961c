//! Where a hull's parts are.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Hull, Joint, Swivel};
use crate::{
    frame::{Frame, heading_of, plan},
    mesh::Ray,
};

/// Where a gun points, relative to its hull.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Aim {
    /// Radians to the right of straight ahead.
    pub yaw: f64,
    /// Radians up.
    pub pitch: f64,
}

/// The frame of each of a hull's parts in the world. Keep old ones for lag compensation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pose {
    /// For each of [`Hull::parts`], what takes it from rest to the world. A game that animates
    /// the parts itself writes these.
    pub parts: Vec<Frame>,
}

impl Pose {
    /// The hull at the origin, with its guns straight ahead.
    pub fn rest(hull: &Hull) -> Self {
        Self::new(hull, Frame::IDENTITY, &[])
    }

    /// The hull at `root`, with an aim for each swivel. Swivels without one point straight ahead.
    pub fn new(hull: &Hull, root: Frame, aims: &[Aim]) -> Self {
        let mut pose = Self::default();
        pose.set(hull, root, |swivel| aims.get(swivel).copied().unwrap_or_default());
        pose
    }

    /// As [`new`](Self::new), reusing this pose's memory.
    pub fn set(&mut self, hull: &Hull, root: Frame, aim_of: impl Fn(usize) -> Aim) {
        self.parts.clear();
        self.parts.extend(hull.parts.iter().map(|part| match part.joint {
            Joint::Fixed => root,
            Joint::Yaw(swivel) => root * hull.swivels[swivel].turret(aim_of(swivel)),
            Joint::Pitch(swivel) => root * hull.swivels[swivel].barrel(aim_of(swivel)),
        }));
    }
}

impl Swivel {
    /// The line of the bore, from its pivot, in the hull's frame.
    pub fn bore(&self, aim: Aim) -> Ray {
        let barrel = self.barrel(aim);
        Ray { origin: barrel.point(self.pitch_pivot), direction: barrel.forward() }
    }

    /// The aim that puts `point`, in the hull's frame, on the line of the bore.
    pub fn aim_at(&self, point: DVec3) -> Aim {
        let (arm, to_point) = (self.pitch_pivot - self.yaw_pivot, point - self.yaw_pivot);
        // Seen from above, the bore is a tangent to the circle that its sideways offset sweeps.
        let along = (plan(to_point).length_squared() - arm.x * arm.x).max(0.0).sqrt();
        let parallax = if arm.x == 0.0 { 0.0 } else { libm::atan2(arm.x, along) };
        Aim {
            yaw: heading_of(plan(to_point)) + parallax,
            pitch: libm::atan2(to_point.y - arm.y, along - arm.z),
        }
    }

    fn turret(&self, aim: Aim) -> Frame {
        Frame::yawed_about(self.yaw_pivot, aim.yaw)
    }

    fn barrel(&self, aim: Aim) -> Frame {
        self.turret(aim) * Frame::pitched_about(self.pitch_pivot, aim.pitch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_off_center_gun_points_at_what_it_aims_at() {
        let swivel = Swivel {
            yaw_pivot: DVec3::new(0.2, 1.5, -0.4),
            pitch_pivot: DVec3::new(0.7, 2.0, 0.6),
        };
        for point in [DVec3::new(30.0, 4.0, -12.0), DVec3::new(-5.0, 0.0, 9.0)] {
            let bore = swivel.bore(swivel.aim_at(point));
            assert!(bore.at(bore.origin.distance(point)).abs_diff_eq(point, 1e-12));
        }
    }
}
