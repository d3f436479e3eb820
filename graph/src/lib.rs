//! Internal to Framewright: the pipeline language and its compiler. Only the `framewright`
//! package offers an API.
//!
//! Each stage returns a new type:
//!
//! 1. [`Document::load`] reads a file and those that it extends.
//! 2. [`expand`] applies options, `when`, `repeat` and `use`, and evaluates every expression,
//!    giving a flat [`Graph`].
//! 3. The caller reflects the shaders of [`Graph::shader_requests`].
//! 4. [`compile`] binds, versions, orders, culls, places and schedules, giving a [`Plan`].

mod compile;
mod controls;
mod document;
mod expand;
mod expression;
mod graph;
mod permutation;
pub mod plan;
pub mod syntax;
mod targets;
mod version_name;

pub use compile::{Interfaces, Settings, compile};
pub use controls::{Control, ControlKind};
pub use document::Document;
pub use expand::{
    Context, SCENE_FACTS, TARGET_PROPERTIES, check_sub_graph, default_scene, expand, placeholders,
    substitute,
};
pub use expression::{FUNCTIONS, Value as OptionValue};
pub use framewright_source::{Diagnostic, Diagnostics, Span};
pub use graph::Graph;
pub use plan::Plan;
pub use targets::{Target, TargetWrite};
pub use version_name::VersionName;

/// The JSON Schema of the pipeline language.
pub fn schema() -> schemars::Schema {
    use schemars::transform::{RecursiveTransform, Transform};
    let mut schema = schemars::schema_for!(syntax::PipelineFile);
    // A file that `extends` another may leave out any key.
    RecursiveTransform(|part: &mut schemars::Schema| _ = part.remove("required"))
        .transform(&mut schema);
    schema
}
