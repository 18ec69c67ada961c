//! The native part of the Python package. It only translates; `python/mantlet` is what users import.

mod ask;
mod batch;
mod battle;
mod convert;
mod flight;
mod frame;
mod mesh;
mod names;
mod orders;
mod pack;
mod target;
mod unit;
mod wait;

/// The native part of Mantlet.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use crate::{
        ask::{Answer, Split, forms, write},
        battle::Battle,
        flight::{Launch, lead},
        frame::Frame,
        mesh::Mesh,
        pack::Pack,
        target::Posed,
        unit::Unit,
    };
}
