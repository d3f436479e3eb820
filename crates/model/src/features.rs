//! What a device may be able to do beyond WebGPU's defaults.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;

/// An optional device feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Feature {
    /// The type `f16` in shaders.
    F16,
    /// Subgroup operations in compute and fragment shaders.
    Subgroups,
    /// `@builtin(primitive_index)`.
    PrimitiveIndex,
    /// `@builtin(clip_distances)`.
    ClipDistances,
    /// The types `i64` and `u64` in shaders.
    Int64,
    /// `atomic<i64>` and `atomic<u64>`.
    Int64Atomics,
    /// `atomic<f32>`.
    Float32Atomics,
    /// Linear filtering of 32-bit float textures.
    Float32Filterable,
    /// Rendering to `rg11b10ufloat`.
    Rg11b10ufloatRenderable,
    /// Clamping depth instead of clipping it.
    DepthClipControl,
    /// Indirect draws whose first instance is not 0.
    IndirectFirstInstance,
}

impl Feature {
    pub const NAMED: [(Self, &str); 11] = [
        (Self::F16, "f16"),
        (Self::Subgroups, "subgroups"),
        (Self::PrimitiveIndex, "primitive_index"),
        (Self::ClipDistances, "clip_distances"),
        (Self::Int64, "int64"),
        (Self::Int64Atomics, "int64_atomics"),
        (Self::Float32Atomics, "float32_atomics"),
        (Self::Float32Filterable, "float32_filterable"),
        (Self::Rg11b10ufloatRenderable, "rg11b10ufloat_renderable"),
        (Self::DepthClipControl, "depth_clip_control"),
        (Self::IndirectFirstInstance, "indirect_first_instance"),
    ];
}

impl fmt::Display for Feature {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(Self::NAMED[*self as usize].1)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features(u32);

impl Features {
    pub const ALL: Self = Self(u32::MAX);

    pub fn has(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 == 1
    }

    pub fn with(self, feature: Feature) -> Self {
        Self(self.0 | 1 << feature as u32)
    }
}

impl FromIterator<Feature> for Features {
    fn from_iter<I: IntoIterator<Item = Feature>>(features: I) -> Self {
        features.into_iter().fold(Self::default(), Self::with)
    }
}
