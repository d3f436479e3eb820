//! Turning decoded texels into a GPU format and a chain of mips.

use std::iter::successors;

use framewright_model::{ColorSpace, Format, Image, Layers, fresh_revision};
use framewright_source::decode_srgb;
use framewright_threads::prelude::*;
use glam::{Vec4, Vec4Swizzles};
use half::f16;
use image::{ColorType, DynamicImage};

use super::{
    Purpose, Recipe,
    bleed::bleed,
    coverage::keep_coverage,
    encoding::{Encoding, Float, SRGB, Unorm},
    level::{Level, TEXELS_A_TASK},
};

const HALF_MAX: f32 = 65504.0;
/// Enough for the sun in candela a square metre. More would leave no precision for the shade.
const MOST_DIMMING: f32 = 65536.0;
/// What a clear texel's colour weighs in a mip, so that a wholly clear patch keeps one.
const CLEAR_WEIGHT: f32 = 1.0 / 4096.0;

pub(crate) fn prepare(texels: DynamicImage, recipe: Recipe) -> Image {
    let size = [texels.width(), texels.height()];
    let is_float = matches!(texels.color(), ColorType::Rgb32F | ColorType::Rgba32F);
    let is_deep = texels.color().bytes_per_pixel() > texels.color().channel_count();
    let flat = |mips: Vec<Vec<[u8; 4]>>| mips.into_iter().map(Vec::into_flattened).collect();
    let mut dimmed_by = 1.0;
    let (format, mips) = match recipe.color {
        color if recipe.purpose == Purpose::Precise => {
            let mut texels = texels.into_rgba32f().as_chunks::<4>().0.to_vec();
            if color == ColorSpace::Srgb && !is_float {
                texels
                    .iter_mut()
                    .for_each(|texel| texel[..3].iter_mut().for_each(|it| *it = decode_srgb(*it)));
            }
            let mips = chain(texels, size, recipe, &Float).into_iter();
            (Format::Rgba32Float, mips.map(|mip| bytemuck::cast_slice(&mip).to_vec()).collect())
        }
        ColorSpace::Srgb if !is_float => {
            (Format::Rgba8UnormSrgb, flat(chain(rgba_bytes(texels), size, recipe, &*SRGB)))
        }
        ColorSpace::Linear if !is_deep => {
            (Format::Rgba8Unorm, flat(chain(rgba_bytes(texels), size, recipe, &Unorm)))
        }
        _ => {
            let texels = finite_floats(texels);
            if recipe.purpose == Purpose::Light {
                dimmed_by = dimming(&texels);
            }
            let mips = chain(texels, size, recipe, &Float).into_iter();
            (Format::Rgba16Float, mips.map(|mip| half_floats(&mip, dimmed_by)).collect())
        }
    };
    let (revision, layers) = (fresh_revision(), Layers::FLAT);
    Image { revision, size, layers, format, mips, blocks: None, dimmed_by, resident: None }
}

fn rgba_bytes(image: DynamicImage) -> Vec<[u8; 4]> {
    let DynamicImage::ImageRgb8(rgb) = image else {
        let bytes = image.into_rgba8().into_raw();
        return bytemuck::try_cast_vec(bytes).unwrap_or_else(|(_, it)| it.as_chunks().0.to_vec());
    };
    // Every JPEG comes this way, and the image crate's conversion uses one thread.
    let texels = rgb.as_chunks::<3>().0.par_iter().with_min_len(TEXELS_A_TASK);
    texels.map(|&[red, green, blue]| [red, green, blue, 255]).collect()
}

/// One NaN or infinity would spread through every mip.
pub(super) fn finite_floats(image: DynamicImage) -> Vec<[f32; 4]> {
    let finite = |value: f32| match value {
        _ if value.is_nan() => 0.0,
        _ if value.is_infinite() => HALF_MAX.copysign(value),
        _ => value.clamp(-HALF_MAX * MOST_DIMMING, HALF_MAX * MOST_DIMMING),
    };
    let image = image.into_rgba32f();
    image.as_chunks::<4>().0.par_iter().map(|texel| texel.map(finite)).collect()
}

/// The least power of two that brings every colour within the range of half floats.
fn dimming(texels: &[[f32; 4]]) -> f32 {
    let brightest = texels.iter().map(|&texel| Vec4::from(texel).xyz().max_element());
    (brightest.fold(HALF_MAX, f32::max) / HALF_MAX).log2().ceil().exp2()
}

fn half_floats(texels: &[[f32; 4]], dimmed_by: f32) -> Vec<u8> {
    let gain = Vec4::splat(dimmed_by.recip()).with_w(1.0);
    let halves = texels.par_iter().with_min_len(TEXELS_A_TASK).map(|&texel| -> [u8; 8] {
        let value = (Vec4::from(texel) * gain).clamp(Vec4::splat(-HALF_MAX), Vec4::splat(HALF_MAX));
        bytemuck::cast(value.to_array().map(|value| f16::from_f32(value).to_bits()))
    });
    halves.collect::<Vec<_>>().into_flattened()
}

fn chain<E: Encoding>(
    texels: Vec<E::Texel>,
    [width, height]: [u32; 2],
    Recipe { mips, purpose, .. }: Recipe,
    encoding: &E,
) -> Vec<Vec<E::Texel>> {
    let mut top = Level { width: width as usize, height: height as usize, texels };
    let shows_through = purpose.is_see_through()
        && top.texels.par_iter().any(|&texel| encoding.read(texel).w < 1.0);
    if shows_through {
        bleed(&mut top, encoding);
    }
    let weighed = |texel| {
        let value: Vec4 = encoding.read(texel);
        value.with_w(1.0) * (value.w.max(0.0) + CLEAR_WEIGHT)
    };
    let unweighed = |mean: Vec4| encoding.write((mean / mean.w).with_w(mean.w - CLEAR_WEIGHT));
    let next = |level: &Level<E::Texel>| match (mips, shows_through) {
        (false, _) => None,
        (true, true) => level.halved(weighed, unweighed),
        (true, false) => level.halved(|texel| encoding.read(texel), |mean| encoding.write(mean)),
    };
    let mut levels: Vec<_> = successors(Some(top), next).collect();
    if let (Purpose::Cutout { cutoff: cutoff @ 1..=254 }, true) = (purpose, shows_through) {
        keep_coverage(&mut levels, f32::from(cutoff) / 255.0, encoding);
    }
    levels.into_iter().map(|level| level.texels).collect()
}
