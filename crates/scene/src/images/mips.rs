//! Turning decoded texels into a GPU format and a chain of mips.

use std::{array, ops::Range, sync::LazyLock};

use framewright_model::{ColorSpace, Format, Image, fresh_revision};
use glam::Vec4;
use half::f16;
use image::{ColorType, DynamicImage};
use rayon::prelude::*;

const TEXELS_A_TASK: usize = 1 << 15;
/// Enough that every sRGB code, even the darkest, survives the trip through linear light.
const LINEAR_STEPS: usize = 1 << 13;

static LINEAR_FROM_SRGB: LazyLock<[f32; 256]> = LazyLock::new(|| {
    array::from_fn(|code| match code as f32 / 255.0 {
        dark if dark <= 0.04045 => dark / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    })
});

static SRGB_FROM_LINEAR: LazyLock<[u8; LINEAR_STEPS + 1]> = LazyLock::new(|| {
    array::from_fn(|step| match step as f32 / LINEAR_STEPS as f32 {
        dark if dark <= 0.003_130_8 => to_byte(dark * 12.92),
        value => to_byte(1.055 * value.powf(1.0 / 2.4) - 0.055),
    })
});

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Mips {
    All,
    /// For sheets, palettes and tables, in which neighbouring texels have nothing in common.
    None,
}

pub(super) fn prepare(texels: DynamicImage, color: ColorSpace, mips: Mips) -> Image {
    let size = [texels.width(), texels.height()];
    let to_halve = if mips == Mips::All { size } else { [1, 1] };
    let is_float = matches!(texels.color(), ColorType::Rgb32F | ColorType::Rgba32F);
    let is_deep = texels.color().bytes_per_pixel() > texels.color().channel_count();
    let (format, mips) = match color {
        ColorSpace::Srgb if !is_float => (Format::Rgba8UnormSrgb, srgb_mips(texels, to_halve)),
        ColorSpace::Linear if !is_deep => (Format::Rgba8Unorm, linear_mips(texels, to_halve)),
        _ => (Format::Rgba16Float, float_mips(texels, to_halve)),
    };
    Image { revision: fresh_revision(), size, format, mips }
}

fn to_byte(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}

fn rgba_bytes(image: DynamicImage) -> Vec<u8> {
    let DynamicImage::ImageRgb8(rgb) = image else { return image.into_rgba8().into_raw() };
    // Every JPEG comes this way, and the image crate's conversion uses one thread.
    let (texels, _) = rgb.as_chunks::<3>();
    let texels = texels.par_iter().with_min_len(TEXELS_A_TASK);
    texels.map(|&[red, green, blue]| [red, green, blue, 255]).collect::<Vec<_>>().into_flattened()
}

fn srgb_mips(image: DynamicImage, size: [u32; 2]) -> Vec<Vec<u8>> {
    let (linear, srgb) = (&*LINEAR_FROM_SRGB, &*SRGB_FROM_LINEAR);
    let light = |code: u8| linear[usize::from(code)];
    let code = |light: f32| srgb[((light * LINEAR_STEPS as f32 + 0.5) as usize).min(LINEAR_STEPS)];
    mip_chain(
        rgba_bytes(image),
        size,
        |[red, green, blue, alpha]| Vec4::new(light(red), light(green), light(blue), alpha.into()),
        |mean| [code(mean.x), code(mean.y), code(mean.z), (mean.w + 0.5) as u8],
    )
}

fn linear_mips(image: DynamicImage, size: [u32; 2]) -> Vec<Vec<u8>> {
    mip_chain(
        rgba_bytes(image),
        size,
        |texel| Vec4::from(texel.map(f32::from)),
        |mean| (mean + 0.5).to_array().map(|value| value as u8),
    )
}

fn float_mips(image: DynamicImage, size: [u32; 2]) -> Vec<Vec<u8>> {
    let read = |texel: [u8; 8]| {
        Vec4::from(bytemuck::cast::<_, [u16; 4]>(texel).map(|bits| f16::from_bits(bits).to_f32()))
    };
    let write = |texel: Vec4| -> [u8; 8] {
        // One NaN or infinity would spread through every mip.
        let largest = Vec4::splat(f16::MAX.to_f32());
        let finite = Vec4::select(texel.is_nan_mask(), Vec4::ZERO, texel).clamp(-largest, largest);
        bytemuck::cast(finite.to_array().map(|value| f16::from_f32(value).to_bits()))
    };
    let top = image.into_rgba32f().pixels().flat_map(|texel| write(texel.0.into())).collect();
    mip_chain(top, size, read, write)
}

fn mip_chain<const BYTES: usize>(
    top: Vec<u8>,
    size: [u32; 2],
    read: impl Fn([u8; BYTES]) -> Vec4 + Sync,
    write: impl Fn(Vec4) -> [u8; BYTES] + Sync,
) -> Vec<Vec<u8>> {
    let [mut width, mut height] = size.map(|side| side as usize);
    let mut mips = vec![top];
    while width > 1 || height > 1 {
        let (above, _) = mips[mips.len() - 1].as_chunks::<BYTES>();
        let (half_width, half_height) = ((width / 2).max(1), (height / 2).max(1));
        let mut mip = vec![0; half_width * half_height * BYTES];
        let rows = mip.as_chunks_mut().0.par_chunks_mut(half_width);
        rows.with_min_len(TEXELS_A_TASK / half_width).enumerate().for_each(|(y, row)| {
            let lines = covered(y, height);
            halve(&above[lines.start * width..lines.end * width], width, row, &read, &write);
        });
        mips.push(mip);
        (width, height) = (half_width, half_height);
    }
    mips
}

/// The texels that one of the next mip covers along a side: two, or three if the side is odd.
fn covered(at: usize, side: usize) -> Range<usize> {
    2 * at..(2 * at + 2 + side % 2).min(side)
}

/// Fills one row of a mip from the lines above it.
fn halve<T: Copy>(
    lines: &[T],
    width: usize,
    row: &mut [T],
    read: impl Fn(T) -> Vec4,
    write: impl Fn(Vec4) -> T,
) {
    if width.is_multiple_of(2) && lines.len() == 2 * width {
        let (upper, lower) = lines.as_chunks::<2>().0.split_at(width / 2);
        for ((texel, &[a, b]), &[c, d]) in row.iter_mut().zip(upper).zip(lower) {
            *texel = write((read(a) + read(b) + read(c) + read(d)) * 0.25);
        }
        return;
    }
    let share = 1.0 / (covered(0, width).len() * (lines.len() / width)) as f32;
    for (x, texel) in row.iter_mut().enumerate() {
        let sources = lines.chunks(width).flat_map(|line| &line[covered(x, width)]);
        *texel = write(sources.map(|&source| read(source)).sum::<Vec4>() * share);
    }
}
