//! Finding Basis data in a KTX2 file.

use ktx2::{ColorModel, Format, Header, Index, LevelIndex};

use super::{Basis, Content};
use crate::images::containers::{Shape, ktx::File};

/// ETC1S's global data is a header, a description of each picture, and then the codebooks.
const GLOBAL_HEADER_BYTES: usize = 20;
const DESCRIPTION_BYTES: usize = 20;
/// The channel types of the data format descriptor.
const ETC1S_GREEN: u8 = 4;
const ETC1S_ALPHA: u8 = 15;
const UASTC_RGBA: u8 = 3;
const UASTC_GREEN_IN_ALPHA: u8 = 5;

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
}

fn is_ldr_astc(format: Format) -> bool {
    (Format::ASTC_4x4_UNORM_BLOCK.value()..=Format::ASTC_12x12_SRGB_BLOCK.value())
        .contains(&format.value())
}

/// One unpacked mip as a KTX2 array of its own. Given the whole file, the transcoder would refuse a
/// 3D one, trust its stated lengths, and unpack a mip once for each layer.
pub fn lone_mip(file: &File<'_>, shape: Shape, mip: u32, texels: &[u8]) -> Result<Vec<u8>, String> {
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
