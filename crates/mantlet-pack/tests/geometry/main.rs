//! Model files, and the hulls that packs make of them.

mod gltf;
mod obj_and_stl;
mod public_models;
mod support;
