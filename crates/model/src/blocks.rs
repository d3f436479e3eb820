//! Block-compressed texture formats, and which of them a device can sample.

/// Each is sRGB or linear as its image's `format` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockFormat {
    Bc1,
    Bc2,
    Bc3,
    Bc4 { signed: bool },
    Bc5 { signed: bool },
    Bc6h { signed: bool },
    Bc7,
    Etc2Rgb,
    Etc2RgbA1,
    Etc2Rgba,
    Astc { size: [u32; 2] },
}

impl BlockFormat {
    /// A block's width and height.
    pub fn size(self) -> [u32; 2] {
        if let Self::Astc { size } = self { size } else { [4, 4] }
    }

    /// Of one block.
    pub fn bytes(self) -> usize {
        match self {
            Self::Bc1 | Self::Bc4 { .. } | Self::Etc2Rgb | Self::Etc2RgbA1 => 8,
            _ => 16,
        }
    }
}

/// An image's texels as the GPU keeps them.
#[derive(Clone, Debug)]
pub struct Blocks {
    pub format: BlockFormat,
    /// Laid out like [`Image::mips`](crate::Image::mips), and emptied when those are.
    pub mips: Vec<Vec<u8>>,
}

/// The default is a device that can sample none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BlockSupport {
    pub bc: bool,
    pub bc_3d: bool,
    pub etc2: bool,
    pub astc: bool,
    pub astc_3d: bool,
}

impl BlockSupport {
    pub fn has(self, format: BlockFormat, is_3d: bool) -> bool {
        use BlockFormat::{Astc, Etc2Rgb, Etc2RgbA1, Etc2Rgba};
        match format {
            Etc2Rgb | Etc2RgbA1 | Etc2Rgba => self.etc2 && !is_3d,
            Astc { .. } => self.astc && (self.astc_3d || !is_3d),
            _ => self.bc && (self.bc_3d || !is_3d),
        }
    }
}
