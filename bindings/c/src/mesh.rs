//! Every crossing of a ray with a mesh.

use std::mem::MaybeUninit;

use mantlet::{
    check,
    mesh::{self, Mesh},
};

use crate::{
    boundary::{Buffer, Error, Status, array, call, given, missing, room, sized},
    context::Context,
    geometry::{Ray, Vec3},
    pack::UnitTypeId,
};

/// A batch is checked, traced and copied out this many rays at a time, so that it stays in cache.
const RAYS_AT_ONCE: usize = 256;

/// Triangles that are ready for rays.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MeshId {
    pub bits: u64,
}

/// Where a ray passes through a triangle.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Crossing {
    /// From the ray's origin, in the unit of the vertices.
    pub distance: f64,
    /// Its place in the list that the mesh was made from.
    pub triangle: u32,
    /// Of the angle to the normal: positive at a front face, negative at a back face, never zero.
    pub cosine: f32,
}

impl From<&mesh::Crossing> for Crossing {
    fn from(&mesh::Crossing { distance, triangle, cosine }: &mesh::Crossing) -> Self {
        Self { distance, triangle, cosine }
    }
}

/// Says which ray of a batch is at fault.
pub fn bad_ray(index: usize, error: mantlet::Invalid) -> Error {
    Status::Invalid.because(format_args!("ray {index}: {error}"))
}

/// Makes a mesh from a copy of these vertices, with three indices for each triangle. It may be
/// open, unwelded and wound either way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_create_mesh(
    context: Option<&mut Context>,
    vertices: *const Vec3,
    vertex_count: u32,
    indices: *const u32,
    index_count: u32,
    mesh: Option<&mut MaybeUninit<MeshId>>,
) -> Status {
    call(context, |context| {
        // SAFETY: the header's rule for arrays.
        let (vertices, indices) = unsafe {
            (array("vertices", vertices, vertex_count)?, array("indices", indices, index_count)?)
        };
        let (mesh, (triangles, [])) = (given("mesh", mesh)?, indices.as_chunks()) else {
            let message =
                format_args!("`indices` needs three for each triangle, not {index_count}");
            return Err(Status::Invalid.because(message));
        };
        let made = Mesh::new(vertices.iter().map(|&it| it.into()).collect(), triangles.into())?;
        mesh.write(MeshId { bits: context.meshes.add(made) });
        Ok(())
    })
}

/// Makes a mesh of one part of a type of unit, at rest, in the hull's frame.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_create_part_mesh(
    context: Option<&mut Context>,
    unit_type: UnitTypeId,
    part: u32,
    mesh: Option<&mut MaybeUninit<MeshId>>,
) -> Status {
    call(context, |context| {
        let parts = context.types.get(unit_type.bits)?.hull.parts();
        let part = parts.get(part as usize).ok_or_else(|| missing("part", part))?;
        given("mesh", mesh)?.write(MeshId { bits: context.meshes.add(part.mesh().clone()) });
        Ok(())
    })
}

/// Frees a mesh.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_destroy_mesh(context: Option<&mut Context>, mesh: MeshId) -> Status {
    call(context, |context| context.meshes.remove(mesh.bits).map(drop))
}

/// Every crossing of a ray within `reach`, which may be infinite, nearest first. An edge that two
/// triangles share counts once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_mesh_crossings(
    context: Option<&mut Context>,
    mesh: MeshId,
    ray: Option<&Ray>,
    reach: f64,
    crossings: *mut Crossing,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |context| {
        // SAFETY: the header's rule for buffers.
        let crossings = unsafe { Buffer::new("crossings", crossings, capacity, count) }?;
        let (mesh, ray) = (context.meshes.get(mesh.bits)?, given("ray", ray)?.checked()?);
        let reach = check::within("the reach", reach, 0.0..=f64::INFINITY)?;
        crossings.fill(mesh.crossings(ray, reach, &mut context.work.scratch).iter().map(Into::into))
    })
}

/// The same for many rays at any distance, but faster. There is one more offset than there are
/// rays: the crossings of ray i are those from offset i up to offset i + 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_mesh_crossings_batch(
    context: Option<&mut Context>,
    mesh: MeshId,
    rays: *const Ray,
    ray_count: u32,
    offsets: *mut u32,
    offset_count: u32,
    crossings: *mut Crossing,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |context| {
        // SAFETY: the header's rules for arrays and buffers.
        let (rays, offsets, mut crossings) = unsafe {
            let crossings = Buffer::new("crossings", crossings, capacity, count)?;
            (array("rays", rays, ray_count)?, room("offsets", offsets, offset_count)?, crossings)
        };
        sized("offsets", offsets, rays.len() + 1)?;
        let (mesh, work) = (context.meshes.get(mesh.bits)?, &mut context.work);
        offsets[0].write(0);
        let chunks = rays.chunks(RAYS_AT_ONCE).zip(offsets[1..].chunks_mut(RAYS_AT_ONCE));
        for (first, (rays, ends)) in (0..).step_by(RAYS_AT_ONCE).zip(chunks) {
            work.rays.clear();
            work.rays.extend(rays.iter().map(Ray::unchecked));
            check::rays(&mut work.rays).map_err(|(index, error)| bad_ray(first + index, error))?;
            mesh.crossings_batch(&work.rays, &mut work.scratch, &mut work.crossings);
            for (end, found) in ends.iter_mut().zip(&work.crossings.offsets[1..]) {
                end.write((crossings.len() + found) as u32);
            }
            crossings.add(work.crossings.crossings.iter().map(Into::into));
        }
        crossings.fill([])
    })
}
