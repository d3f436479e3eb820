//! The fixed-function state of raster passes.

use framewright_model::Comparison;
use framewright_source::ShortOr;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Expr, Name};

/// A depth attachment. Depth is reversed: far is 0.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DepthTable {
    /// The depth target.
    pub target: Name,
    /// Its mip level.
    pub mip: Option<Expr>,
    /// Its layer.
    pub layer: Option<Expr>,
    /// The test that a fragment must pass; `greater_equal` if unsaid.
    pub test: Option<Comparison>,
    /// Whether depth is written. If not, the pass may sample the target too.
    pub write: Option<Expr>,
    /// Added to depth, in the format's smallest steps. Negative pushes away.
    pub bias: Option<Expr>,
    /// Added to depth, times the surface's slope. Negative pushes away.
    pub slope_bias: Option<Expr>,
    /// Clamps depth instead of clipping at the near and far planes. Not every device can.
    pub clamp: Option<Expr>,
}

/// Faces to leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cull {
    Back,
    Front,
    None,
}

/// A stencil test, for both faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Stencil {
    /// How the reference must compare with the stored value; `always` if unsaid.
    pub test: Option<Comparison>,
    /// The value that is tested and that `replace` stores.
    pub reference: u8,
    /// What to do when both tests pass.
    pub pass: StencilOperation,
    /// What to do when the stencil test fails.
    pub fail: StencilOperation,
    /// What to do when only the depth test fails.
    pub depth_fail: StencilOperation,
    /// The bits that are tested; all if unsaid.
    pub read_mask: Option<u8>,
    /// The bits that are written; all if unsaid.
    pub write_mask: Option<u8>,
}

impl Stencil {
    pub fn writes(&self) -> bool {
        [self.pass, self.fail, self.depth_fail] != [StencilOperation::Keep; 3]
    }
}

/// A change to a stencil value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StencilOperation {
    #[default]
    Keep,
    Zero,
    Replace,
    Invert,
    Increment,
    Decrement,
    IncrementWrap,
    DecrementWrap,
}

/// A blend by name, or by its factors.
pub type Blend = ShortOr<BlendName, BlendTable>;

/// A common blend.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BlendName {
    /// Replaces what is there.
    None,
    /// Adds to it.
    Add,
    /// Covers it by the new alpha.
    Alpha,
    /// Covers it with a colour that is already multiplied by its alpha.
    Premultiplied,
    /// Multiplies it.
    Multiply,
}

/// `operation(new * source, old * destination)`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BlendTable {
    /// The factor of the new colour; `one` if unsaid.
    pub source: Option<Factor>,
    /// The factor of the old colour; `one` if unsaid.
    pub destination: Option<Factor>,
    /// How the two combine.
    #[serde(default)]
    pub operation: BlendOperation,
    /// The factor of the new alpha; as `source` if unsaid.
    pub alpha_source: Option<Factor>,
    /// The factor of the old alpha; as `destination` if unsaid.
    pub alpha_destination: Option<Factor>,
}

/// A blend factor, named as in WebGPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Factor {
    Zero,
    One,
    Src,
    OneMinusSrc,
    SrcAlpha,
    OneMinusSrcAlpha,
    Dst,
    OneMinusDst,
    DstAlpha,
    OneMinusDstAlpha,
}

/// How a blend's two terms combine. `min` and `max` ignore the factors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BlendOperation {
    #[default]
    Add,
    Subtract,
    ReverseSubtract,
    Min,
    Max,
}
