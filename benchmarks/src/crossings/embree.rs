//! Embree 4 in its fastest mode for every crossing: `rtcOccluded1` with a filter that records each
//! hit and rejects it.
//!
//! The library is loaded at run time, so this crate builds without it. Types and numbers follow its
//! C headers.

use std::ffi::{c_char, c_void};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use libloading::{Library, library_filename};
use mantlet::mesh::{Crossing, Ray};

use super::shapes::Shape;
use super::tracers::{Tracer, sorted};

type Handle = *mut c_void;

const GEOMETRY_TRIANGLE: u32 = 0;
const BUFFER_INDEX: u32 = 0;
const BUFFER_VERTEX: u32 = 1;
const FORMAT_UINT3: u32 = 0x5003;
const FORMAT_FLOAT3: u32 = 0x9003;
const QUERY_COHERENT: u32 = 1 << 16;

/// `RTCBuildQuality`.
#[derive(Clone, Copy)]
#[repr(C)]
pub enum Quality {
    Medium = 1,
    /// Splits triangles among boxes, and may then report one twice.
    High = 2,
}

#[repr(C, align(16))]
struct RtcRay {
    origin: Vec3,
    near: f32,
    direction: Vec3,
    time: f32,
    far: f32,
    mask: u32,
    id: u32,
    flags: u32,
}

/// The start of `RTCHit`.
#[repr(C)]
struct RtcHit {
    normal: Vec3,
    uv: [f32; 2],
    triangle: u32,
}

#[repr(C, align(32))]
struct RtcRay8 {
    origin: [[f32; 8]; 3],
    near: [f32; 8],
    direction: [[f32; 8]; 3],
    time: [f32; 8],
    far: [f32; 8],
    mask: [u32; 8],
    id_and_flags: [[u32; 8]; 2],
}

/// The start of `RTCHit8`.
#[repr(C)]
struct RtcHit8 {
    normal: [[f32; 8]; 3],
    uv: [[f32; 8]; 2],
    triangle: [u32; 8],
}

/// `RTCOccludedArguments`, with room for the field that some builds add.
#[repr(C)]
struct Query {
    flags: u32,
    features: u32,
    unused: [usize; 4],
}

/// A list for each ray of a packet. A single ray uses the first.
type Found = [Vec<Crossing>; 8];
type Filter = unsafe extern "C" fn(&FilterArguments);

#[repr(C)]
struct FilterArguments {
    valid: *mut i32,
    found: *mut Found,
    context: Handle,
    ray: *const RtcRay,
    hit: *const RtcHit,
    rays: u32,
}

/// Declares the functions that are used, and how to look them up.
macro_rules! functions {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        #[allow(non_snake_case)]
        struct Functions { $($name: unsafe extern "C" fn($($argument),*) $(-> $result)?),* }

        impl Functions {
            fn find(library: &'static Library) -> Result<Functions> {
                // SAFETY: the signatures are those of Embree 4, and the library is never unloaded.
                Ok(unsafe { Functions { $($name: *library.get(stringify!($name))?),* } })
            }
        }
    };
}

functions! {
    rtcNewDevice(*const c_char) -> Handle;
    rtcGetDeviceError(Handle) -> u32;
    rtcNewScene(Handle) -> Handle;
    rtcSetSceneBuildQuality(Handle, Quality);
    rtcNewGeometry(Handle, u32) -> Handle;
    rtcSetNewGeometryBuffer(Handle, u32, u32, u32, usize, usize) -> Handle;
    rtcSetGeometryUserData(Handle, *mut Found);
    rtcSetGeometryOccludedFilterFunction(Handle, Filter);
    rtcCommitGeometry(Handle);
    rtcAttachGeometry(Handle, Handle) -> u32;
    rtcReleaseGeometry(Handle);
    rtcCommitScene(Handle);
    rtcReleaseScene(Handle);
    rtcOccluded1(Handle, *mut RtcRay, Handle);
    rtcOccluded8(*const i32, Handle, *mut RtcRay8, *mut Query);
}

/// A device with one thread. It lasts as long as the process.
pub struct Embree {
    functions: Functions,
    device: Handle,
}

impl Embree {
    pub fn load() -> Result<Embree> {
        let folder = std::env::var_os("EMBREE_DIR")
            .context("EMBREE_DIR is not set; start with benchmarks/run")?;
        let path = PathBuf::from(folder).join("lib").join(library_filename("embree4"));
        // SAFETY: loading Embree has no precondition.
        let library = unsafe { Library::new(&path) }
            .with_context(|| format!("cannot load {}", path.display()))?;
        let functions = Functions::find(Box::leak(Box::new(library)))?;
        // SAFETY: the argument is a C string.
        let device = unsafe { (functions.rtcNewDevice)(c"threads=1".as_ptr()) };
        ensure!(!device.is_null(), "Embree could not start");
        Ok(Embree { functions, device })
    }

    pub fn scene(&self, shape: &Shape, quality: Quality) -> Result<Scene<'_>> {
        self.build(shape, quality, record)
    }

    pub fn packets(&self, shape: &Shape, quality: Quality) -> Result<Packets<'_>> {
        self.build(shape, quality, record_packet).map(Packets)
    }

    fn build(&self, shape: &Shape, quality: Quality, filter: Filter) -> Result<Scene<'_>> {
        let (rtc, found) = (&self.functions, Box::into_raw(Box::default()));
        // SAFETY: the handles are live, and each buffer is filled with as many 12-byte items as it
        // was made for.
        unsafe {
            let scene = Scene { rtc, handle: (rtc.rtcNewScene)(self.device), found };
            let geometry = (rtc.rtcNewGeometry)(self.device, GEOMETRY_TRIANGLE);
            let buffer = |kind, format, count| {
                (rtc.rtcSetNewGeometryBuffer)(geometry, kind, 0, format, 12, count)
            };
            let vertices =
                buffer(BUFFER_VERTEX, FORMAT_FLOAT3, shape.vertices.len()).cast::<Vec3>();
            let triangles =
                buffer(BUFFER_INDEX, FORMAT_UINT3, shape.triangles.len()).cast::<[u32; 3]>();
            ensure!(!vertices.is_null() && !triangles.is_null(), "Embree has no room for the mesh");
            shape
                .vertices
                .iter()
                .enumerate()
                .for_each(|(at, vertex)| vertices.add(at).write(vertex.as_vec3()));
            triangles.copy_from(shape.triangles.as_ptr(), shape.triangles.len());
            (rtc.rtcSetGeometryUserData)(geometry, found);
            (rtc.rtcSetGeometryOccludedFilterFunction)(geometry, filter);
            (rtc.rtcCommitGeometry)(geometry);
            (rtc.rtcAttachGeometry)(scene.handle, geometry);
            (rtc.rtcReleaseGeometry)(geometry);
            (rtc.rtcSetSceneBuildQuality)(scene.handle, quality);
            (rtc.rtcCommitScene)(scene.handle);
            let error = (rtc.rtcGetDeviceError)(self.device);
            ensure!(error == 0, "Embree reports error {error}");
            Ok(scene)
        }
    }
}

unsafe extern "C" fn record(arguments: &FilterArguments) {
    // SAFETY: `rtcOccluded1` passes one ray and one hit, and nothing else holds the list while it
    // runs.
    let (ray, hit, found, valid) =
        unsafe { (&*arguments.ray, &*arguments.hit, &mut *arguments.found, &mut *arguments.valid) };
    let cosine = -hit.normal.dot(ray.direction) / hit.normal.length();
    found[0].push(Crossing { distance: ray.far.into(), triangle: hit.triangle, cosine });
    *valid = 0;
}

unsafe extern "C" fn record_packet(arguments: &FilterArguments) {
    assert_eq!(arguments.rays, 8);
    // SAFETY: there are eight rays and hits, and nothing else holds the lists while this runs.
    let (rays, hits, found, valid) = unsafe {
        (
            &*arguments.ray.cast::<RtcRay8>(),
            &*arguments.hit.cast::<RtcHit8>(),
            &mut *arguments.found,
            &mut *arguments.valid.cast::<[i32; 8]>(),
        )
    };
    let dot = |a: &[[f32; 8]; 3], b: &[[f32; 8]; 3], lane: usize| {
        a[0][lane] * b[0][lane] + a[1][lane] * b[1][lane] + a[2][lane] * b[2][lane]
    };
    let cosines: [f32; 8] = std::array::from_fn(|lane| {
        -dot(&hits.normal, &rays.direction, lane) / dot(&hits.normal, &hits.normal, lane).sqrt()
    });
    for lane in (0..8).filter(|&lane| valid[lane] != 0) {
        found[lane].push(Crossing {
            distance: rays.far[lane].into(),
            triangle: hits.triangle[lane],
            cosine: cosines[lane],
        });
    }
    *valid = [0; 8];
}

/// A scene for coherent packets of eight rays.
pub struct Packets<'a>(Scene<'a>);

impl Packets<'_> {
    /// The sorted crossings of eight rays from one origin, along `ways` of any length.
    pub fn crossings(&mut self, origin: Vec3, ways: [Vec3; 8]) -> &Found {
        #[repr(C, align(32))]
        struct Valid([i32; 8]);
        let [x, y, z] = [0, 1, 2].map(|axis| ways.map(|way| way[axis]));
        let scale: [f32; 8] =
            std::array::from_fn(|at| 1.0 / (x[at] * x[at] + y[at] * y[at] + z[at] * z[at]).sqrt());
        let mut rays = RtcRay8 {
            origin: origin.to_array().map(|it| [it; 8]),
            near: [0.0; 8],
            direction: [x, y, z].map(|axis| std::array::from_fn(|at| axis[at] * scale[at])),
            time: [0.0; 8],
            far: [f32::INFINITY; 8],
            mask: [!0; 8],
            id_and_flags: [[0; 8]; 2],
        };
        let (valid, mut query) =
            (Valid([-1; 8]), Query { flags: QUERY_COHERENT, features: !0, unused: [0; 4] });
        let Scene { rtc, handle, found } = self.0;
        // SAFETY: the scene is committed, and `&mut self` shows that no earlier result is still borrowed.
        unsafe {
            (*found).iter_mut().for_each(Vec::clear);
            (rtc.rtcOccluded8)(valid.0.as_ptr(), handle, &mut rays, &mut query);
            (*found).iter_mut().filter(|list| list.len() > 1).for_each(|list| _ = sorted(list));
            &*found
        }
    }
}

pub struct Scene<'a> {
    rtc: &'a Functions,
    handle: Handle,
    /// Owned; the filter writes to it.
    found: *mut Found,
}

impl Tracer for Scene<'_> {
    fn crossings(&mut self, ray: Ray) -> &[Crossing] {
        let (origin, direction) = (ray.origin.as_vec3(), ray.direction.as_vec3());
        let mut ray = RtcRay {
            origin,
            near: 0.0,
            direction,
            time: 0.0,
            far: f32::INFINITY,
            mask: !0,
            id: 0,
            flags: 0,
        };
        // SAFETY: the scene is committed, and `&mut self` shows that no earlier result is still
        // borrowed.
        unsafe {
            (*self.found)[0].clear();
            (self.rtc.rtcOccluded1)(self.handle, &mut ray, std::ptr::null_mut());
            sorted(&mut (*self.found)[0])
        }
    }
}

impl Drop for Scene<'_> {
    fn drop(&mut self) {
        // SAFETY: both are owned by this scene and not used again.
        unsafe {
            (self.rtc.rtcReleaseScene)(self.handle);
            drop(Box::from_raw(self.found));
        }
    }
}
