//! The fixed-function state of raster passes.

use framewright_model::Comparison;
use framewright_source::ShortOr;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Expr, Name};

/// A depth attachment. Depth is reversed: 1 is near and 0 is far.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DepthTable {
    /// The depth target.
    pub target: Name,
    /// The mip level to attach. The default is 0.
    pub mip: Option<Expr>,
    /// The layer to attach. By default each element of the view draws to its own layer.
    pub layer: Option<Expr>,
    /// The test that a fragment must pass. The default is `greater_equal`.
    pub test: Option<Comparison>,
    /// Whether depth is written; if not, the pass may sample the target too. The default is true.
    pub write: Option<Expr>,
    /// A constant depth bias in the format's smallest steps, where negative is farther away. The
    /// default is 0.
    pub bias: Option<Expr>,
    /// A depth bias that is multiplied by the surface's slope, where negative is farther away. The
    /// default is 0.
    pub slope_bias: Option<Expr>,
    /// Clamps depth instead of clipping at the near and far planes, which needs the device feature
    /// `depth_clip_control`. The default is false.
    pub clamp: Option<Expr>,
}

/// Which faces to cull.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cull {
    Back,
    Front,
    None,
}

/// A stencil test, which applies to both front and back faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Stencil {
    /// How the reference must compare with the stored value. The default is `always`.
    pub test: Option<Comparison>,
    /// The value that is tested, and that `replace` stores. The default is 0.
    pub reference: u8,
    /// The operation when both the stencil and depth tests pass. The default is `keep`.
    pub pass: StencilOperation,
    /// The operation when the stencil test fails. The default is `keep`.
    pub fail: StencilOperation,
    /// The operation when only the depth test fails. The default is `keep`.
    pub depth_fail: StencilOperation,
    /// The bits that are tested. The default is all of them.
    pub read_mask: Option<u8>,
    /// The bits that are written. The default is all of them.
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

/// A common blend mode.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BlendName {
    /// Replaces the existing colour.
    None,
    /// Adds the new colour to the existing one.
    Add,
    /// Blends the new colour over the existing one by its alpha.
    Alpha,
    /// Blends a colour that is already multiplied by its alpha over the existing one.
    Premultiplied,
    /// Multiplies the existing colour by the new one.
    Multiply,
}

/// A custom blend mode, which computes `operation(new * source, old * destination)`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BlendTable {
    /// The factor for the new colour. The default is `one`.
    pub source: Option<Factor>,
    /// The factor for the existing colour. The default is `one`.
    pub destination: Option<Factor>,
    /// How the two terms are combined. The default is `add`.
    #[serde(default)]
    pub operation: BlendOperation,
    /// The factor for the new alpha. The default is the same as `source`.
    pub alpha_source: Option<Factor>,
    /// The factor for the existing alpha. The default is the same as `destination`.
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
