//! The crossing kernel, checked against geometry and against a brute force.

mod agreement;
mod cases;
mod shapes;
mod watertight;
