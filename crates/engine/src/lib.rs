//! Internal to Framewright: the clock, file watching, compiling in the background and swapping in
//! a reload. Only the `framewright` package offers an API.

mod build;
mod check;
mod clock;
mod controls;
mod fit;
mod folders;
mod kind;
mod renderer;
mod request;
mod uses;
mod watch;

pub use check::{check, plan};
pub use clock::Clock;
pub use controls::controls;
pub use framewright_assets::Progress;
pub use framewright_executor::{
    Created, ExternalPass, Gpu, Inspection, Lens, PassStatistics, Pixels, Statistics, Survey,
    Switches,
};
pub use framewright_graph::{
    Control, ControlKind, Document, OptionValue, Plan, Target, TargetWrite, plan,
    schema as pipeline_schema,
};
pub use framewright_model::{
    Define, Filter, Format, LightKind, Queue, SampledImage, Sampler, Scalar, ScreenMode,
    VariableKind, Wrap,
};
pub use framewright_scene::{
    AnimationData, Camera, Geometry, Hit, LightData, LightId, MaterialData, MaterialId, MeshData,
    MeshId, ObjectData, ObjectId, Projection, Transform, schema as scene_schema,
};
pub use framewright_source::{
    BUILT_IN_ROOT, BuiltIns, Diagnostic, Diagnostics, Files, Folder, Route, Severity, Span,
    check_writable, display_path, has_extension, is_gltf, write_whole,
};
pub use kind::kind;
pub use renderer::{Reload, Renderer};
pub use request::Request;
pub use uses::built_ins_used;
pub use wgpu;
