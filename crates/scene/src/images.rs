//! Decoding images and making their mips.

use std::{
    array,
    collections::HashMap,
    ops::Range,
    path::Path,
    sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak},
};

use framewright_model::{ColorSpace, Format, Image, fresh_revision};
use framewright_source::{Diagnostic, Files, display_path, fingerprint};
use glam::Vec4;
use half::f16;
use image::{ColorType, DynamicImage};
use rayon::prelude::*;

const LONGEST_SIDE: u32 = 16384;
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

type ImagesByContent = HashMap<(u64, ColorSpace), Weak<Image>>;

/// The decoded images that something still holds, so that equal bytes are decoded once.
#[derive(Default)]
pub(crate) struct Images(Mutex<ImagesByContent>);

impl Images {
    pub fn load(
        &self,
        files: &Files,
        path: &Path,
        color: ColorSpace,
    ) -> Result<Arc<Image>, Diagnostic> {
        self.decode(&files.bytes(path)?.bytes, color).map_err(|why| {
            Diagnostic::error(format!("cannot decode `{}`: {why}", display_path(path)))
                .hint("images may be PNG, JPEG, Radiance (.hdr) or EXR")
        })
    }

    pub fn decode(&self, bytes: &[u8], color: ColorSpace) -> Result<Arc<Image>, String> {
        let key = (fingerprint(bytes), color);
        if let Some(image) = self.known().get(&key).and_then(Weak::upgrade) {
            return Ok(image);
        }
        let image = Arc::new(decode(bytes, color)?);
        self.known().insert(key, Arc::downgrade(&image));
        Ok(image)
    }

    pub fn sweep(&self) {
        self.known().retain(|_, image| image.strong_count() > 0);
    }

    fn known(&self) -> MutexGuard<'_, ImagesByContent> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn decode(bytes: &[u8], color: ColorSpace) -> Result<Image, String> {
    let decoded = image::load_from_memory(bytes).map_err(|why| why.to_string())?;
    let size = [decoded.width(), decoded.height()];
    if size.iter().any(|side| !(1..=LONGEST_SIDE).contains(side)) {
        let [width, height] = size;
        return Err(format!("it is {width}x{height}, and a side must be 1 to {LONGEST_SIDE}"));
    }
    let is_float = matches!(decoded.color(), ColorType::Rgb32F | ColorType::Rgba32F);
    let is_deep = decoded.color().bytes_per_pixel() > decoded.color().channel_count();
    let (format, mips) = match color {
        ColorSpace::Srgb if !is_float => (Format::Rgba8UnormSrgb, srgb_mips(decoded, size)),
        ColorSpace::Linear if !is_deep => (Format::Rgba8Unorm, linear_mips(decoded, size)),
        _ => (Format::Rgba16Float, float_mips(decoded, size)),
    };
    Ok(Image { revision: fresh_revision(), size, format, mips })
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
