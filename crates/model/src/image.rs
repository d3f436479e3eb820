//! Decoded images and the ways to sample them.

use std::{any::Any, sync::Arc};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Blocks, Format, Layers};

/// The most that WebGPU allows.
pub const MOST_ANISOTROPY: u16 = 16;

#[derive(Clone, Debug)]
pub struct Image {
    /// From [`fresh_revision`](crate::fresh_revision); the GPU copy is kept while it stays.
    pub revision: u64,
    pub size: [u32; 2],
    pub layers: Layers,
    /// `Rgba8Unorm`, `Rgba8UnormSrgb`, `Rgba16Float` or `Rgba32Float`.
    pub format: Format,
    /// Tightly packed rows from the top, layer after layer, for each mip level. Once it is
    /// `resident` or checked, or if it has `blocks`, they are empty, but for the small ones of a
    /// see-through texture.
    pub mips: Vec<Vec<u8>>,
    /// What goes to the GPU in their place, if it stays compressed.
    pub blocks: Option<Blocks>,
    /// What its colours were divided by to fit its format. It is 1 but for an environment map.
    pub dimmed_by: f32,
    /// Its texture, if it is on the GPU already.
    pub resident: Option<Arc<dyn Any + Send + Sync>>,
}

impl Image {
    /// The bytes of the nearest texel, in the largest mip that it still has. `uv` repeats.
    pub fn texel_at(&self, uv: [f32; 2]) -> Option<[u8; 4]> {
        let level = self.mips.iter().position(|mip| !mip.is_empty());
        let level = level.filter(|_| self.format.info().bytes == 4)?;
        let size = self.size.map(|side| (side >> level).max(1));
        let [x, y] = [0, 1].map(|axis| {
            ((uv[axis].rem_euclid(1.0) * size[axis] as f32) as u32).min(size[axis] - 1)
        });
        self.mips[level].as_chunks().0.get((y * size[0] + x) as usize).copied()
    }
}

/// How the values in an image file are interpreted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ColorSpace {
    /// Colours in sRGB, as a paint program saves them.
    #[default]
    Srgb,
    /// Linear data, such as normals or roughness.
    Linear,
}

/// How a sampler filters between texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Filter {
    Nearest,
    #[default]
    Linear,
}

/// How a sampler treats coordinates outside 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Wrap {
    #[default]
    Clamp,
    Repeat,
    Mirror,
}

/// A test of a new value against a stored one. Depth is reversed, so nearer is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Comparison {
    Never,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    pub magnify: Filter,
    pub minify: Filter,
    pub between_mips: Filter,
    /// Along u, and along v and w.
    pub wrap: [Wrap; 2],
    pub compare: Option<Comparison>,
    /// Counts only when all three filters are linear.
    pub anisotropy: u16,
    pub last_mip: u8,
}

impl Sampler {
    pub const fn new(filter: Filter, wrap: Wrap) -> Self {
        Self {
            magnify: filter,
            minify: filter,
            between_mips: filter,
            wrap: [wrap; 2],
            compare: None,
            anisotropy: 1,
            last_mip: u8::MAX,
        }
    }

    /// For a material's texture, which is often seen at a slant.
    pub const fn anisotropic(self) -> Self {
        Self { anisotropy: MOST_ANISOTROPY, ..self }
    }

    /// The anisotropy that counts.
    pub fn taps(&self) -> u16 {
        if self.is_trilinear() { self.anisotropy.max(1) } else { 1 }
    }

    pub fn is_trilinear(&self) -> bool {
        [self.magnify, self.minify, self.between_mips] == [Filter::Linear; 3]
    }

    pub fn filters(&self) -> bool {
        [self.magnify, self.minify, self.between_mips].contains(&Filter::Linear)
    }
}
