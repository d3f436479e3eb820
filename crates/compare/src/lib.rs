//! Internal to Framewright: image files, image metrics and the report of a comparison. Only the
//! `framewright` package offers an API.

mod animation;
mod metrics;
mod page;
mod picture;
mod radiance;
mod report;
pub mod stability;

pub use animation::Animation;
pub use metrics::{Difference, values_diverge};
pub use picture::{Picture, encode_exr, has_nan};
pub use radiance::Radiance;
pub use report::{FrameRange, Pass, Report, Variant};

/// Why an image could not be read, written or compared.
pub type Error = Box<dyn std::error::Error + Send + Sync>;
