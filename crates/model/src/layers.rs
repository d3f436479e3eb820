//! How many pictures an image holds, and how they are arranged.

use std::fmt;

use crate::Dimension;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers {
    pub dimension: Dimension,
    /// A cube has six. For a 3D image, it is the depth.
    pub count: u32,
}

impl Layers {
    pub const FLAT: Self = Self { dimension: Dimension::D2, count: 1 };

    pub fn is_3d(self) -> bool {
        self.dimension == Dimension::D3
    }

    pub fn count_at(self, mip: u32) -> u32 {
        if self.is_3d() { (self.count >> mip).max(1) } else { self.count }
    }

    /// Whether a shader may declare it so. Files do not always tell one picture, or one cube, from
    /// an array of one.
    pub fn binds_as(self, declared: Dimension) -> bool {
        match declared {
            Dimension::D2Array => !self.is_3d(),
            Dimension::CubeArray => {
                matches!(self.dimension, Dimension::Cube | Dimension::CubeArray)
            }
            _ => declared == self.dimension,
        }
    }

    pub fn wgsl_type(self) -> &'static str {
        match self.dimension {
            Dimension::D2 => "texture_2d<f32>",
            Dimension::D2Array => "texture_2d_array<f32>",
            Dimension::Cube => "texture_cube<f32>",
            Dimension::CubeArray => "texture_cube_array<f32>",
            Dimension::D3 => "texture_3d<f32>",
        }
    }
}

impl fmt::Display for Layers {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.dimension {
            Dimension::D2 => write!(out, "a flat picture"),
            Dimension::D2Array => write!(out, "an array of {} layers", self.count),
            Dimension::Cube => write!(out, "a cube"),
            Dimension::CubeArray => write!(out, "an array of {} cubes", self.count / 6),
            Dimension::D3 => write!(out, "a 3D texture of {} slices", self.count),
        }
    }
}
