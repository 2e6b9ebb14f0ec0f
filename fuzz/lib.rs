//! The fuzz targets check the same laws as the property tests do.

#[path = "../tests/kit/mod.rs"]
mod kit;

pub use kit::laws::fuzz;
