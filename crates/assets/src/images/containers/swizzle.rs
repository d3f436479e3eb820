//! Rearranging channels, as a file asks. WebGPU's views cannot.

use image::DynamicImage;

const SOURCES: &[u8] = b"rgba01";

/// For each channel, the index of what it takes among [`SOURCES`].
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Swizzle([usize; 4]);

impl Swizzle {
    pub const NONE: Self = Self([0, 1, 2, 3]);
    pub const OPAQUE: Self = Self([0, 1, 2, 5]);
    pub const RED_AND_ALPHA: Self = Self([0, 3, 4, 5]);

    /// From text such as `rrr1`.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let index = |at: usize| SOURCES.iter().position(|it| Some(it) == text.get(at));
        Some(Self([index(0)?, index(1)?, index(2)?, index(3)?]))
    }

    pub fn apply(self, picture: &mut DynamicImage) {
        match picture {
            _ if self == Self::NONE => {}
            DynamicImage::ImageRgba8(texels) => self.rearrange(texels, u8::MAX),
            DynamicImage::ImageRgba16(texels) => self.rearrange(texels, u16::MAX),
            DynamicImage::ImageRgba32F(texels) => self.rearrange(texels, 1.0),
            _ => unreachable!("containers decode to four channels"),
        }
    }

    fn rearrange<T: Copy + Default>(self, channels: &mut [T], one: T) {
        for texel in channels.as_chunks_mut::<4>().0 {
            let [red, green, blue, alpha] = *texel;
            *texel = self.0.map(|source| [red, green, blue, alpha, T::default(), one][source]);
        }
    }
}
