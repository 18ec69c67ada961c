//! Model files, and the hulls that packs make of them.

mod built_in;
mod gltf;
mod obj_and_stl;
mod outward;
mod parts;
mod plating;
mod public_models;
mod shapes;
mod support;
