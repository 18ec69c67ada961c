//! Maps and weak spots, against single shots and against geometry.

mod agreement;
mod maps;
mod support;
mod weakspots;
