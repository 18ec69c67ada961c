//! Every crossing of a ray with a triangle mesh, each exactly once.
