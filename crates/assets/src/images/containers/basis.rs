//! Basis Universal's ETC1S and UASTC, which are transcoded to what a GPU has, and ASTC, which the
//! same transcoder reads.

use basisu::{AstcBlock, DecodeFlags, TargetFormat, Transcoder};
use framewright_model::BlockFormat;
use image::DynamicImage;
use ktx2::{ColorModel, Format, Header, Index, LevelIndex};

use super::{Plain, Shape, Swizzle, ktx::File};

pub(super) const BLOCK_BYTES: usize = 16;
/// ETC1S's global data is a header, a description of each picture, and then the codebooks.
const GLOBAL_HEADER_BYTES: usize = 20;
const DESCRIPTION_BYTES: usize = 20;
/// The channel types of the data format descriptor.
const ETC1S_GREEN: u8 = 4;
const ETC1S_ALPHA: u8 = 15;
const UASTC_RGBA: u8 = 3;
const UASTC_GREEN_IN_ALPHA: u8 = 5;

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Opaque,
    WithAlpha,
    /// Red in the colour and green in the alpha, as for a normal map.
    TwoChannels,
    Hdr,
    Astc,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Basis {
    pub is_etc1s: bool,
    pub block_size: [u32; 2],
    content: Content,
}

impl Basis {
    pub fn of(file: &File<'_>) -> Option<Self> {
        let descriptor = file.basic_dfd()?;
        let channel = descriptor.sample_information.last()?.channel_type;
        let content = match (file.header().format, descriptor.color_model?, channel) {
            (None, ColorModel::ETC1S, ETC1S_GREEN) => Content::TwoChannels,
            (None, ColorModel::ETC1S, ETC1S_ALPHA) => Content::WithAlpha,
            (None, ColorModel::UASTC, UASTC_GREEN_IN_ALPHA) => Content::TwoChannels,
            (None, ColorModel::UASTC, UASTC_RGBA) => Content::WithAlpha,
            (None, ColorModel::ETC1S | ColorModel::UASTC, _) => Content::Opaque,
            (Some(Format::ASTC_4x4_SFLOAT_BLOCK | Format::ASTC_6x6_SFLOAT_BLOCK), ..) => {
                Content::Hdr
            }
            (Some(format), ..) if is_ldr_astc(format) => Content::Astc,
            _ => return None,
        };
        let is_etc1s = descriptor.color_model == Some(ColorModel::ETC1S);
        let block_size = [0, 1].map(|axis| descriptor.texel_block_dimensions[axis].get().into());
        Some(Self { is_etc1s, block_size, content })
    }

    /// What it can become, best first.
    pub fn targets(self) -> Vec<(BlockFormat, TargetFormat)> {
        let bc7 = (BlockFormat::Bc7, TargetFormat::Bc7Rgba);
        let [width, height] = self.block_size;
        let astc = AstcBlock::from_dims(width, height)
            .map(|block| (BlockFormat::Astc { size: self.block_size }, block.passthrough_target()));
        let etc2 = match self.content {
            Content::Opaque => (BlockFormat::Etc2Rgb, TargetFormat::Etc1Rgb),
            Content::WithAlpha => (BlockFormat::Etc2Rgba, TargetFormat::Etc2Rgba),
            Content::TwoChannels => {
                return vec![(BlockFormat::Bc5 { signed: false }, TargetFormat::Bc5Rg)];
            }
            Content::Hdr => return vec![(BlockFormat::Bc6h { signed: false }, TargetFormat::Bc6h)],
            Content::Astc => return Vec::from_iter(astc),
        };
        // Each loses nothing in the format that it is a subset of.
        let ranked = if self.is_etc1s {
            [Some(etc2), Some(bc7), astc]
        } else {
            [astc, Some(bc7), Some(etc2)]
        };
        ranked.into_iter().flatten().collect()
    }

    pub fn has_two_channels(self) -> bool {
        self.content == Content::TwoChannels
    }

    pub fn decode(self, mip: &[u8], size: [u32; 2]) -> Result<Vec<DynamicImage>, String> {
        let (target, plain) = match self.content {
            Content::Hdr => (TargetFormat::RgbaHalf, Plain::Half(4)),
            _ => (TargetFormat::Rgba32, Plain::RGBA8),
        };
        let layers = transcode(mip, target)?.into_iter();
        let mut pictures: Vec<_> = layers.map(|layer| plain.decode(&layer, size)).collect();
        if self.has_two_channels() {
            pictures.iter_mut().for_each(|picture| Swizzle::RED_AND_ALPHA.apply(picture));
        }
        Ok(pictures)
    }
}

fn is_ldr_astc(format: Format) -> bool {
    (Format::ASTC_4x4_UNORM_BLOCK.value()..=Format::ASTC_12x12_SRGB_BLOCK.value())
        .contains(&format.value())
}

/// Each layer of a [`lone_mip`].
pub(super) fn transcode(mip: &[u8], target: TargetFormat) -> Result<Vec<Vec<u8>>, String> {
    let damaged = |_| "its compressed texels are damaged".to_owned();
    let transcoder = Transcoder::new(mip).map_err(damaged)?;
    let layer = |layer| transcoder.transcode_image(0, layer, 0, target, DecodeFlags::NONE);
    (0..transcoder.layer_count()).map(layer).collect::<Result<_, _>>().map_err(damaged)
}

/// One unpacked mip as a KTX2 array of its own. Given the whole file, the transcoder would refuse a
/// 3D one, trust its stated lengths, and unpack a mip once for each layer.
pub(super) fn lone_mip(
    file: &File<'_>,
    shape: Shape,
    mip: u32,
    texels: &[u8],
) -> Result<Vec<u8>, String> {
    let header = file.header();
    let is_etc1s = file.color_model() == Some(ColorModel::ETC1S);
    let Index { dfd_byte_offset, dfd_byte_length, .. } = header.index;
    let descriptor = &file.data()[dfd_byte_offset as usize..][..dfd_byte_length as usize];
    let global = match is_etc1s {
        true => global_data(file.supercompression_global_data(), shape, mip)
            .ok_or("lacks its ETC1S codebooks")?,
        false => Vec::new(),
    };
    let start = Header::LENGTH + LevelIndex::LENGTH;
    let index = Index {
        dfd_byte_offset: start as u32,
        dfd_byte_length,
        kvd_byte_offset: 0,
        kvd_byte_length: 0,
        sgd_byte_offset: (start + descriptor.len()) as u64,
        sgd_byte_length: global.len() as u64,
    };
    let level = LevelIndex {
        byte_offset: index.sgd_byte_offset + index.sgd_byte_length,
        byte_length: texels.len() as u64,
        uncompressed_byte_length: if is_etc1s { 0 } else { texels.len() as u64 },
    };
    let [pixel_width, pixel_height] = shape.size_at(mip);
    let header = Header {
        pixel_width,
        pixel_height,
        pixel_depth: 0,
        layer_count: shape.layers.count_at(mip),
        face_count: 1,
        level_count: 1,
        supercompression_scheme: header.supercompression_scheme.filter(|_| is_etc1s),
        index,
        ..header
    };
    Ok([&header.as_bytes()[..], &level.as_bytes(), descriptor, &global, texels].concat())
}

/// With the descriptions of only this mip's pictures.
fn global_data(whole: &[u8], shape: Shape, mip: u32) -> Option<Vec<u8>> {
    let start = |mip| {
        let pictures: u32 = (0..mip).map(|it| shape.layers.count_at(it)).sum();
        GLOBAL_HEADER_BYTES + pictures as usize * DESCRIPTION_BYTES
    };
    let codebooks = whole.get(start(shape.mips)..)?;
    Some([&whole[..start(0)], &whole[start(mip)..start(mip + 1)], codebooks].concat())
}
