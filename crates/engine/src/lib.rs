//! Internal to Framewright: the clock, file watching, compiling in the background and swapping in
//! a reload. Only the `framewright` package offers an API.

mod build;
mod clock;
mod contents;
mod library;
mod renderer;
mod scenery;
mod watch;

pub use clock::Clock;
pub use contents::{Contents, Grid, float_as_json};
pub use framewright_analysis::{Analyzer, Request, check, controls, files_used, kind, pack, plan};
pub use framewright_assets::{Progress, art, shapes};
pub use framewright_executor::{
    Created, ExternalPass, Gpu, Inspection, Lens, PassStatistics, Pixels, Readback, Rectangle,
    Statistics, Survey, Switches,
};
pub use framewright_graph::{
    Control, ControlKind, Document, OptionValue, Plan, Target, TargetWrite, VersionName, plan,
    schema as pipeline_schema,
};
pub use framewright_model::{
    Bounds, DataType, Define, DeviceProfile, Filter, Format, Input, Key, LightKind, NumberKind,
    Queue, SampledImage, Sampler, Scalar, ScreenMode, Wrap,
};
pub use framewright_scene::{Original, SceneId, schema as scene_schema};
pub use framewright_source::{
    ARCHIVE_ENTRY, BUILT_IN_ROOT, BuiltIns, Diagnostic, Diagnostics, Files, Folder, Packing,
    RECIPES, Route, Severity, Span, Store, archive_around, check_writable, display_path,
    has_extension, is_gltf, is_on_disk, write_whole,
};
pub use framewright_views::{Hit, Ray};
pub use framewright_world::{self as world, Camera, Projection};
pub use renderer::{
    Preload, Reload, Renderer,
    debug::{BadValue, Chosen, Findings, Message, SCENE_TABLES, Step, Subject},
};
pub use scenery::Scenery;
pub use wgpu;
