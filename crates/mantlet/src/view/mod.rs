//! A hull as a gunner sees it: every crossing behind every pixel, and what a shell would do there.
//!
//! All rays of a picture start at one muzzle, so triangles are rasterized instead of searched for.
//!
//! 1. A [`View`] projects and clips the triangles for a [`Camera`].
//! 2. A [`Rasterizer`] turns a band of rows into [`Tile`]s, which hold each pixel's crossings in order.
//! 3. A [`Surveyor`] hands those crossings to the layer rule and the shell's law, the same code that
//!    [`Tracer::shoot`](crate::armor::Tracer::shoot) runs, and gives a [`Reading`] for each pixel.
//!
//! Bands share nothing but the view, so a caller may spread them over threads.
//!
//! ```
//! use mantlet::{DVec3, Frame, UVec2, mesh::Mesh, view::{Camera, Rasterizer, View}};
//!
//! // A square plate of two triangles, seen from 2 km.
//! let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| DVec3::new(x, y, 0.0));
//! let plate = Mesh::new(corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]])?;
//! let camera = Camera::orbiting(DVec3::ZERO, 0.0, 0.0, 2000.0, UVec2::splat(24)).framing(corners);
//! let view = View::new(camera, [(&plate, Frame::IDENTITY)]);
//! Rasterizer::default().band(&view, 0, |tile| {
//!     // The pixels of the diagonal lie exactly on the edge that the triangles share.
//!     assert!((0..24).all(|at| tile.crossings(UVec2::splat(at)).count() == 1));
//! });
//! # Ok::<(), mantlet::Invalid>(())
//! ```

mod camera;
mod clip;
mod patch;
mod project;
mod raster;
mod reading;
mod survey;
mod tile;

pub use camera::Camera;
pub use project::{Facet, View};
pub use raster::Rasterizer;
pub use reading::{Reader, Reading, Trial};
pub use survey::{Band, Cell, Surveyor};
pub use tile::{Seen, SeenEight, Tile};
