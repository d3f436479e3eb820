//! How texels hold linear light and alpha.

use std::{array, sync::LazyLock};

use framewright_source::linear_from_srgb;
use glam::Vec4;

/// Enough that every sRGB code, even the darkest, survives the trip through linear light.
const LINEAR_STEPS: usize = 1 << 13;

pub(super) trait Encoding: Sync {
    type Texel: Copy + Send + Sync;

    fn read(&self, texel: Self::Texel) -> Vec4;
    fn write(&self, value: Vec4) -> Self::Texel;
}

pub(super) struct Srgb {
    linear: [f32; 256],
    codes: [u8; LINEAR_STEPS + 1],
}

pub(super) static SRGB: LazyLock<Srgb> = LazyLock::new(|| Srgb {
    linear: array::from_fn(|code| linear_from_srgb([code as u8; 4])[0]),
    codes: array::from_fn(|step| match step as f32 / LINEAR_STEPS as f32 {
        dark if dark <= 0.003_130_8 => to_byte(dark * 12.92),
        value => to_byte(1.055 * value.powf(1.0 / 2.4) - 0.055),
    }),
});

impl Encoding for Srgb {
    type Texel = [u8; 4];

    #[inline]
    fn read(&self, [red, green, blue, alpha]: [u8; 4]) -> Vec4 {
        let light = |code: u8| self.linear[usize::from(code)];
        Vec4::new(light(red), light(green), light(blue), f32::from(alpha) / 255.0)
    }

    #[inline]
    fn write(&self, value: Vec4) -> [u8; 4] {
        let step = |light: f32| ((light * LINEAR_STEPS as f32 + 0.5) as usize).min(LINEAR_STEPS);
        let code = |light: f32| self.codes[step(light)];
        [code(value.x), code(value.y), code(value.z), to_byte(value.w)]
    }
}

pub(super) struct Unorm;

impl Encoding for Unorm {
    type Texel = [u8; 4];

    #[inline]
    fn read(&self, texel: [u8; 4]) -> Vec4 {
        Vec4::from(texel.map(f32::from)) / 255.0
    }

    #[inline]
    fn write(&self, value: Vec4) -> [u8; 4] {
        value.to_array().map(to_byte)
    }
}

pub(super) struct Float;

impl Encoding for Float {
    type Texel = [f32; 4];

    #[inline]
    fn read(&self, texel: [f32; 4]) -> Vec4 {
        texel.into()
    }

    #[inline]
    fn write(&self, value: Vec4) -> [f32; 4] {
        value.into()
    }
}

#[inline]
pub(super) fn to_byte(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}
