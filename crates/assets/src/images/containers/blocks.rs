//! Decoding BC and ETC2 blocks, to the values that a GPU would sample.

use std::array;

use framewright_model::BlockFormat;
use framewright_threads::prelude::*;
use image::DynamicImage;

use super::plain::picture;
use crate::images::encoding::to_byte;

const SIDE: usize = 4;

/// Row by row.
type Block<T> = [[T; 4]; SIDE * SIDE];

pub(super) fn decode(format: BlockFormat, bytes: &[u8], size: [u32; 2]) -> DynamicImage {
    let colors = |decode: fn(&[u8], &mut [u8], usize)| {
        let block = |bytes: &[u8]| {
            let mut block = Block::default();
            decode(bytes, block.as_flattened_mut(), 4 * SIDE);
            block
        };
        picture(size, tiled(format, bytes, size, block))
    };
    let etc2 = |decode: fn(&[u8], &mut [u32])| {
        let block = |bytes: &[u8]| {
            let mut block = [0; SIDE * SIDE];
            decode(bytes, &mut block);
            block.map(u32::to_le_bytes).map(|[blue, green, red, alpha]| [red, green, blue, alpha])
        };
        picture(size, tiled(format, bytes, size, block))
    };
    let floats = |decode: fn(&[u8], &mut [f32], usize, bool), channels: usize, signed| {
        let block = move |bytes: &[u8]| {
            let mut values = [0.0; 3 * SIDE * SIDE];
            decode(bytes, &mut values, channels * SIDE, signed);
            array::from_fn(|at| {
                let mut texel = [0.0, 0.0, 0.0, 1.0];
                texel[..channels].copy_from_slice(&values[at * channels..][..channels]);
                texel
            })
        };
        match signed || channels == 3 {
            true => picture(size, tiled(format, bytes, size, block)),
            false => {
                picture(size, tiled(format, bytes, size, |it| block(it).map(|it| it.map(to_byte))))
            }
        }
    };
    match format {
        BlockFormat::Bc1 => colors(bcdec_rs::bc1),
        BlockFormat::Bc2 => colors(bcdec_rs::bc2),
        BlockFormat::Bc3 => colors(bcdec_rs::bc3),
        BlockFormat::Bc4 { signed } => floats(bcdec_rs::bc4_float, 1, signed),
        BlockFormat::Bc5 { signed } => floats(bcdec_rs::bc5_float, 2, signed),
        BlockFormat::Bc6h { signed } => floats(bcdec_rs::bc6h_float, 3, signed),
        BlockFormat::Bc7 => colors(bcdec_rs::bc7),
        BlockFormat::Etc2Rgb => etc2(texture2ddecoder::decode_etc2_rgb_block),
        BlockFormat::Etc2RgbA1 => etc2(texture2ddecoder::decode_etc2_rgba1_block),
        BlockFormat::Etc2Rgba => etc2(texture2ddecoder::decode_etc2_rgba8_block),
        BlockFormat::Astc { .. } => unreachable!("the Basis transcoder reads ASTC"),
    }
}

/// Whether any texel of these BC1 blocks takes the fourth colour of a block that has three.
pub(super) fn has_clear_bc1_texel(bytes: &[u8]) -> bool {
    bytes.as_chunks::<8>().0.iter().map(|&block| u64::from_le_bytes(block)).any(|block| {
        let indices = (block >> 32) as u32;
        block as u16 <= (block >> 16) as u16 && indices & indices >> 1 & 0x5555_5555 != 0
    })
}

/// What the last blocks hold beyond the picture's edges is dropped.
fn tiled<T: Copy + Default + Send>(
    format: BlockFormat,
    bytes: &[u8],
    size: [u32; 2],
    decode: impl Fn(&[u8]) -> Block<T> + Sync,
) -> Vec<[T; 4]> {
    let [width, height] = size.map(|side| side as usize);
    let mut texels = vec![[T::default(); 4]; width * height];
    let bands = bytes.par_chunks(width.div_ceil(SIDE) * format.bytes());
    texels.par_chunks_mut(width * SIDE).zip(bands).for_each(|(band, blocks)| {
        for (left, block) in (0..).step_by(SIDE).zip(blocks.chunks(format.bytes()).map(&decode)) {
            let across = SIDE.min(width - left);
            for (row, decoded) in band.chunks_mut(width).zip(block.chunks(SIDE)) {
                row[left..][..across].copy_from_slice(&decoded[..across]);
            }
        }
    });
    texels
}
