//! The pipeline language as it is written. The doc comments become the JSON Schema's descriptions.

mod pass;
mod raster;
mod resources;
mod values;
mod view;

use framewright_model::Feature;
use framewright_source::{Located, OneOrMany, ShortOr};
use indexmap::IndexMap;
pub use pass::*;
pub use raster::*;
pub use resources::*;
use schemars::JsonSchema;
use serde::Deserialize;
pub use values::*;
pub use view::*;

pub type Name = Located<String>;
pub type Named<T> = IndexMap<Name, T>;

/// A Framewright pipeline, or a sub-graph that pipelines `use`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PipelineFile {
    /// The version of the language: 1.
    pub version: Option<u32>,
    /// A pipeline to inherit from, or several, of which the later win.
    pub extends: OneOrMany<Name>,
    /// Optional features that the device must have.
    pub requires: OneOrMany<Located<Feature>>,
    /// The target that is shown.
    pub output: Option<Name>,
    /// The scene used when none is given.
    pub scene: Option<Name>,
    /// Names that the user of this file wires with `read`.
    pub inputs: Vec<Name>,
    /// Names that the user of this file wires with `write`.
    pub outputs: Vec<Name>,
    /// Values that change the graph's shape. A change recompiles.
    pub options: Options,
    /// Named expressions.
    #[serde(rename = "let")]
    pub lets: Named<Expr>,
    /// Numbers for shaders that can change while the pipeline runs.
    pub params: Named<ShortOr<Numbers, ParamTable>>,
    /// Values for the members of scene structs that the scene does not give.
    pub defaults: Named<Numbers>,
    /// Textures from files.
    pub images: Named<ShortOr<Name, ImageTable>>,
    /// Samplers, which shaders declare by name.
    pub samplers: Named<SamplerTable>,
    /// Textures that passes write.
    pub targets: Named<TargetTable>,
    /// Storage buffers that passes write.
    pub buffers: Named<BufferTable>,
    /// Arrays of cameras.
    pub views: Named<ViewTable>,
    /// The passes, in the order of the frame.
    pub passes: Named<Template<PassTable>>,
    /// How the output reaches the display.
    pub present: PresentTable,
}

pub type Options = Named<ShortOr<Expr, OptionTable>>;

/// An option with limits on its value.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OptionTable {
    /// A boolean, a number or a string.
    pub default: Expr,
    /// The values allowed.
    #[serde(default)]
    pub choices: Vec<Expr>,
    /// The least and greatest number allowed.
    pub range: Option<[f64; 2]>,
}

/// A param with a range for its control, or with named choices.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ParamTable {
    /// A number, an array of numbers, or a colour.
    pub default: Numbers,
    /// The ends of its slider.
    pub range: Option<[f32; 2]>,
    /// Names for its values 0, 1, 2 and so on, by which it is set.
    #[serde(default)]
    pub choices: Vec<String>,
}

/// How the output reaches the display.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PresentTable {
    /// How an output of another size is scaled.
    pub scale: PresentScale,
}

/// How an output that is not the display's size is scaled. Its shape is always kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PresentScale {
    /// By the largest whole factor that fits.
    #[default]
    Integer,
    /// To fit, blending only across the edges of texels.
    Sharp,
    /// To fit, bilinearly.
    Smooth,
}
