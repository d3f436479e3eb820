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
    /// The version of the pipeline language. The default, and the only version, is 1.
    pub version: Option<u32>,
    /// A pipeline to inherit from, or a list of them. Later files override earlier ones.
    pub extends: OneOrMany<Name>,
    /// Optional device features that the pipeline cannot run without.
    pub requires: OneOrMany<Located<Feature>>,
    /// The target that is displayed. It contains linear colour, which is sRGB-encoded once, on
    /// output.
    pub output: Option<Name>,
    /// The scene to render when no other is given.
    pub scene: Option<Name>,
    /// The names that a sub-graph's user connects with `read`. In a top-level pipeline, they are
    /// images supplied by `--image` or by a host program.
    pub inputs: Vec<Name>,
    /// The names that a sub-graph's user connects with `write`.
    pub outputs: Vec<Name>,
    /// Booleans, numbers and strings that shape the graph. Changing one recompiles the pipeline.
    pub options: Options,
    /// Named expressions, which may refer to each other in any order.
    #[serde(rename = "let")]
    pub lets: Named<Expr>,
    /// Numbers for shaders, which can change at any time without a recompile.
    pub params: Named<ShortOr<Numbers, ParamTable>>,
    /// Fallback values for members of `objects`, `materials`, `lights` and `environment` that the
    /// scene does not set, and colours for missing textures.
    pub defaults: Named<Numbers>,
    /// Read-only textures, loaded from files.
    pub images: Named<ShortOr<Name, ImageTable>>,
    /// Samplers, which shaders declare by name.
    pub samplers: Named<SamplerTable>,
    /// Render targets: the textures that passes write.
    pub targets: Named<TargetTable>,
    /// Storage buffers that passes write.
    pub buffers: Named<BufferTable>,
    /// Views: the arrays of cameras that passes draw from.
    pub views: Named<ViewTable>,
    /// The passes, in frame order.
    pub passes: Named<Template<PassTable>>,
    /// How the output is scaled to the display.
    pub present: PresentTable,
}

pub type Options = Named<ShortOr<Expr, OptionTable>>;

/// An option whose values are restricted.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OptionTable {
    /// The default value: a boolean, a number or a string.
    pub default: Expr,
    /// The values that are allowed.
    #[serde(default)]
    pub choices: Vec<Expr>,
    /// The minimum and maximum that are allowed.
    pub range: Option<[f64; 2]>,
}

/// A param with a range for its slider, or with named choices.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ParamTable {
    /// The default value: a number, a list of numbers, or a colour such as `"#ff8800"`.
    pub default: Numbers,
    /// The minimum and maximum of the param's slider.
    pub range: Option<[f32; 2]>,
    /// Names by which the param is set. Shaders see them as 0, 1, 2 and so on.
    #[serde(default)]
    pub choices: Vec<String>,
}

/// How the output is scaled to the display.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PresentTable {
    /// How an output that is not the display's size is scaled. The default is `integer`.
    pub scale: PresentScale,
}

/// How an output that is not the display's size is scaled. Its aspect ratio is preserved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PresentScale {
    /// Scales by the largest whole factor that fits, and letterboxes the rest.
    #[default]
    Integer,
    /// Scales to fit, filtering only across the edges of texels.
    Sharp,
    /// Scales to fit, with bilinear filtering.
    Smooth,
}
