//! KTX2 and DDS files, which hold textures as a GPU does: with mips and layers, and often in
//! compressed blocks.

mod basis;
mod blocks;
#[cfg(feature = "dds")]
mod dds;
#[cfg(feature = "ktx2")]
mod ktx;
mod load;
mod panorama;
mod plain;
mod shape;
mod swizzle;

use framewright_model::BlockFormat;
use image::DynamicImage;

pub(super) use self::load::load;
use self::{basis::Basis, plain::Plain, shape::Shape, swizzle::Swizzle};
use super::magic::{DDS_MAGIC, KTX_MAGIC};
use crate::features::with_feature;

const CUT_OFF: &str = "it is cut off before its end";

#[derive(Clone, Copy, PartialEq)]
enum Coding {
    Plain(Plain),
    Blocks(BlockFormat),
    Basis(Basis),
}

impl Coding {
    /// What one picture of this size takes, unless it is supercompressed.
    fn bytes(self, [width, height]: [u32; 2]) -> usize {
        let ([across, down], bytes) = match self {
            Self::Plain(plain) => ([1, 1], plain.bytes()),
            Self::Blocks(format) => (format.size(), format.bytes()),
            Self::Basis(basis) => (basis.block_size, basis::BLOCK_BYTES),
        };
        width.div_ceil(across) as usize * height.div_ceil(down) as usize * bytes
    }
}

/// Reads all layers of a mip: one after another, or as the transcoder wants them if they are Basis.
type ReadMip<'a> = Box<dyn Fn(u32) -> Result<Vec<u8>, String> + 'a>;

/// A file whose header has been checked.
struct Container<'a> {
    shape: Shape,
    coding: Coding,
    swizzle: Swizzle,
    /// Its blocks are BC1 in the variant that has black where WebGPU's is clear.
    is_opaque_bc1: bool,
    read: ReadMip<'a>,
}

pub(super) fn is_container(bytes: &[u8]) -> bool {
    bytes.starts_with(KTX_MAGIC) || bytes.starts_with(DDS_MAGIC)
}

/// What its top level takes once it is decoded.
pub(super) fn stated_bytes(bytes: &[u8]) -> Option<u64> {
    Some(Container::open(bytes).ok()?.shape.pixels() * 4)
}

impl<'a> Container<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, String> {
        match bytes.starts_with(DDS_MAGIC) {
            true => with_feature!("dds", dds::open(bytes)),
            false => with_feature!("ktx2", ktx::open(bytes)),
        }
    }

    /// Each layer of a mip.
    fn decode(&self, mip: u32) -> Result<Vec<DynamicImage>, String> {
        let (bytes, size) = ((self.read)(mip)?, self.shape.size_at(mip));
        let layers = bytes.chunks(self.coding.bytes(size));
        let mut pictures: Vec<_> = match self.coding {
            Coding::Plain(plain) => layers.map(|layer| plain.decode(layer, size)).collect(),
            Coding::Blocks(format) => layers.map(|it| blocks::decode(format, it, size)).collect(),
            Coding::Basis(basis) => with_feature!("basis", basis.decode(&bytes, size))?,
        };
        for picture in &mut pictures {
            if self.is_opaque_bc1 {
                Swizzle::OPAQUE.apply(picture);
            }
            self.swizzle.apply(picture);
        }
        Ok(pictures)
    }
}

fn unsupported(format: impl std::fmt::Debug) -> String {
    format!("its format, {format:?}, is not supported; save it as BC7, RGBA8 or RGBA16F")
}
