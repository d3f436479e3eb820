//! Uncompressed texels. Missing colours are 0 and a missing alpha is 1, as on a GPU.

use half::f16;
use image::{DynamicImage, ImageBuffer, Pixel, Rgba};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Plain {
    /// Red, green, blue and alpha as bit fields of a little-endian number.
    Masked {
        bytes: usize,
        masks: [u32; 4],
    },
    /// These three hold a count of channels.
    Unorm16(usize),
    Half(usize),
    Float(usize),
    Rg11b10,
    Rgb9e5,
}

impl Plain {
    pub const R8: Self = Self::masked(1, [0xff, 0, 0, 0]);
    pub const RG8: Self = Self::masked(2, [0xff, 0xff00, 0, 0]);
    pub const RGB8: Self = Self::masked(3, [0xff, 0xff00, 0xff_0000, 0]);
    pub const BGR8: Self = Self::masked(3, [0xff_0000, 0xff00, 0xff, 0]);
    pub const RGBA8: Self = Self::masked(4, [0xff, 0xff00, 0xff_0000, 0xff00_0000]);
    pub const BGRA8: Self = Self::masked(4, [0xff_0000, 0xff00, 0xff, 0xff00_0000]);
    pub const BGRX8: Self = Self::masked(4, [0xff_0000, 0xff00, 0xff, 0]);
    pub const RGB10A2: Self = Self::masked(4, [0x3ff, 0x3ff << 10, 0x3ff << 20, 3 << 30]);
    pub const R5G6B5: Self = Self::masked(2, [0xf800, 0x7e0, 0x1f, 0]);

    pub const fn masked(bytes: usize, masks: [u32; 4]) -> Self {
        Self::Masked { bytes, masks }
    }

    /// Of one texel.
    pub fn bytes(self) -> usize {
        match self {
            Self::Masked { bytes, .. } => bytes,
            Self::Unorm16(channels) | Self::Half(channels) => 2 * channels,
            Self::Float(channels) => 4 * channels,
            Self::Rg11b10 | Self::Rgb9e5 => 4,
        }
    }

    pub fn decode(self, bytes: &[u8], size: [u32; 2]) -> DynamicImage {
        let texels = bytes.chunks_exact(self.bytes());
        match self {
            Self::RGBA8 => picture(size, bytes.as_chunks::<4>().0.to_vec()),
            Self::Masked { masks, .. } if masks.iter().all(|mask| mask.count_ones() <= 8) => {
                let texel = |it| fields(number(it), masks, u8::MAX.into()).map(|it| it as u8);
                picture(size, texels.map(texel).collect())
            }
            Self::Masked { masks, .. } => {
                let texel = |it| fields(number(it), masks, u16::MAX.into()).map(|it| it as u16);
                picture(size, texels.map(texel).collect())
            }
            Self::Unorm16(_) => {
                picture(size, texels.map(|it| channels(it, u16::from_le_bytes, u16::MAX)).collect())
            }
            Self::Half(_) => {
                let read = |bytes| f16::from_le_bytes(bytes).to_f32();
                picture(size, texels.map(|it| channels(it, read, 1.0)).collect())
            }
            Self::Float(_) => {
                picture(size, texels.map(|it| channels(it, f32::from_le_bytes, 1.0)).collect())
            }
            Self::Rg11b10 => picture(size, texels.map(number).map(small_floats).collect()),
            Self::Rgb9e5 => picture(size, texels.map(number).map(shared_exponent).collect()),
        }
    }
}

pub(super) fn picture<T>([width, height]: [u32; 2], texels: Vec<[T; 4]>) -> DynamicImage
where
    Rgba<T>: Pixel<Subpixel = T>,
    DynamicImage: From<ImageBuffer<Rgba<T>, Vec<T>>>,
{
    let buffer = ImageBuffer::<Rgba<T>, _>::from_raw(width, height, texels.into_flattened());
    buffer.expect("a layer holds every texel").into()
}

fn number(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
}

/// Each is scaled to run from 0 to `one`.
fn fields(number: u32, masks: [u32; 4], one: u64) -> [u64; 4] {
    std::array::from_fn(|channel| match u64::from(masks[channel]) {
        0 if channel == 3 => one,
        0 => 0,
        mask => ((u64::from(number) & mask) * one + mask / 2) / mask,
    })
}

fn channels<T: Default + Copy, const N: usize>(
    texel: &[u8],
    read: impl Fn([u8; N]) -> T,
    one: T,
) -> [T; 4] {
    let mut values = [T::default(), T::default(), T::default(), one];
    values.iter_mut().zip(texel.as_chunks().0).for_each(|(value, &bytes)| *value = read(bytes));
    values
}

/// They are half floats that lack the sign and the last bits.
fn small_floats(number: u32) -> [f32; 4] {
    let halves = [(number & 0x7ff) << 4, (number >> 11 & 0x7ff) << 4, number >> 22 << 5];
    let [red, green, blue] = halves.map(|bits| f16::from_bits(bits as u16).to_f32());
    [red, green, blue, 1.0]
}

fn shared_exponent(number: u32) -> [f32; 4] {
    /// The exponent's bias, and the bits of a mantissa.
    const OFFSET: f32 = 15.0 + 9.0;
    let scale = ((number >> 27) as f32 - OFFSET).exp2();
    let [red, green, blue] = [0, 9, 18].map(|shift| (number >> shift & 0x1ff) as f32 * scale);
    [red, green, blue, 1.0]
}
