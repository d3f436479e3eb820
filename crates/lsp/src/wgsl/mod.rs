//! Shaders, as far as they can be read while they are being typed.

pub mod imports;
pub mod names;
pub mod outline;
