//! The room that a component takes up inside a hull.

use crate::{
    Name,
    mesh::{Bounds, Mesh, Ray, Scratch},
};

/// The room that a component takes up. It moves with its part, and costs a shot no penetration.
#[derive(Clone, Debug)]
pub struct Volume {
    /// The name of the component, such as `engine`.
    pub component: Name,
    /// In the hull's frame at rest, in meters.
    pub shape: VolumeShape,
}

/// The shape of a [`Volume`].
#[derive(Clone, Debug)]
pub enum VolumeShape {
    /// A box along the axes.
    Box(Bounds),
    /// All that lies between a line's first and last crossing of these triangles.
    Mesh(Box<Mesh>),
}

impl Volume {
    /// The box around it.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        match &self.shape {
            VolumeShape::Box(bounds) => *bounds,
            VolumeShape::Mesh(mesh) => mesh.bounds(),
        }
    }

    /// The distances, up to `reach_m`, between which `ray` is within it.
    pub fn span(&self, ray: Ray, reach_m: f64, scratch: &mut Scratch) -> Option<[f64; 2]> {
        let [mut near, mut far] = line_through(self.bounds(), ray);
        if let VolumeShape::Mesh(mesh) = &self.shape
            && near <= far
        {
            // From outside its box, so that a ray which starts within it finds both walls.
            let start_m = near - mesh.bounds().size().max_element();
            let crossings =
                mesh.crossings(Ray { origin: ray.at(start_m), ..ray }, f64::INFINITY, scratch);
            [near, far] = [crossings.first()?, crossings.last()?].map(|it| start_m + it.distance);
        }
        Some([near.max(0.0), far.min(reach_m)]).filter(|[near, far]| near <= far)
    }
}

/// The distances at which the line of `ray` enters and leaves a box; out of order if it misses.
fn line_through(bounds: Bounds, ray: Ray) -> [f64; 2] {
    let [to_min, to_max] = [bounds.min, bounds.max].map(|it| (it - ray.origin) / ray.direction);
    // A line in the plane of a face gives 0 / 0, and counts as between the two faces.
    let slabs = (0..3).filter(|&axis| !(to_min[axis].is_nan() || to_max[axis].is_nan()));
    slabs.fold([f64::MIN, f64::MAX], |[near, far], axis| {
        [near.max(to_min[axis].min(to_max[axis])), far.min(to_min[axis].max(to_max[axis]))]
    })
}
