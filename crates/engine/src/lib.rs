//! Internal to Framewright: the clock, file watching, compiling in the background and swapping in
//! a reload. Only the `framewright` package offers an API.

mod build;
mod check;
mod clock;
mod fit;
mod renderer;
mod request;
mod watch;

pub use check::{check, plan};
pub use clock::Clock;
pub use framewright_executor::{Created, ExternalPass, Gpu, PassStatistics, Pixels, Statistics};
pub use framewright_graph::{Plan, schema as pipeline_schema};
pub use framewright_model::{Filter, Queue, SampledImage, Sampler, ScreenMode, Wrap};
pub use framewright_scene::{
    Camera, Geometry, LightData, LightId, LightKind, MaterialData, MaterialId, MeshData, MeshId,
    ObjectData, ObjectId, Projection, Transform, schema as scene_schema,
};
pub use framewright_source::{
    BuiltIns, Diagnostic, Diagnostics, Files, Severity, display_path, write_whole,
};
pub use renderer::{Reload, Renderer};
pub use request::Request;
pub use wgpu;
