//! Internal to Framewright: runs a compiled plan on the GPU. Only the `framewright` package
//! offers an API.
//!
//! [`Pipelines`] makes a plan's GPU pipelines, on any thread. An [`Executor`] then makes every other
//! GPU object, once, and runs frames with them.

mod adapter;
mod assets;
mod bindings;
mod calibrate;
mod convert;
mod data;
mod draw;
mod encode;
mod executor;
mod external;
mod features;
mod frame_tables;
mod geometry;
mod gpu;
mod kept;
mod kernel;
mod materials;
mod memory;
mod output;
mod pack;
mod params;
mod pipelines;
mod restarts;
mod schedule;
mod statistics;
mod timing;
mod verdict;

pub use executor::{Compiled, Executor, Frame, Switches};
pub use external::ExternalPass;
pub use gpu::{Created, Gpu};
pub use output::{Inspection, Lens, Pixels, Placement, Readback, Rectangle, Survey};
pub use pipelines::Pipelines;
pub use schedule::Schedule;
pub use statistics::{PassStatistics, Statistics};
