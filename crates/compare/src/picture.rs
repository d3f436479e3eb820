//! Images in memory, and their files.

use std::{io::Cursor, path::Path};

use image::{ColorType, ImageFormat, RgbImage, Rgba32FImage};

use crate::Error;

const WRONG_LENGTH: &str = "the pixels do not fill the image";

/// What a display shows: opaque, 8 bits a channel, sRGB-encoded.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture(pub(crate) RgbImage);

impl Picture {
    /// Drops the alpha of bytes that are already encoded.
    pub fn from_srgb(size: [u32; 2], rgba: &[u8]) -> Result<Self, Error> {
        let rgb = rgba.chunks_exact(4).flat_map(|pixel| [pixel[0], pixel[1], pixel[2]]);
        Self::from_channels(size, rgb.collect())
    }

    /// Clamps and encodes linear values. NaN becomes black.
    pub fn from_linear(size: [u32; 2], values: &[[f32; 4]]) -> Result<Self, Error> {
        let rgb = values.iter().flat_map(|&[r, g, b, _]| [r, g, b].map(encode_srgb));
        Self::from_channels(size, rgb.collect())
    }

    /// Whether the name is that of an image file, even of a format that cannot be read.
    pub fn is_file_name(path: &Path) -> bool {
        ImageFormat::from_path(path).is_ok()
    }

    /// Floats, as in an EXR file, are linear, and become what a display would show.
    pub fn from_file(bytes: &[u8]) -> Result<Self, Error> {
        let image = image::load_from_memory(bytes)?;
        if !matches!(image.color(), ColorType::Rgb32F | ColorType::Rgba32F) {
            return Ok(Self(image.into_rgb8()));
        }
        let linear = image.into_rgba32f();
        let (values, _) = linear.as_chunks();
        if has_nan(values) {
            return Err("it holds NaN, which has no colour".into());
        }
        Self::from_linear(linear.dimensions().into(), values)
    }

    pub(crate) fn from_channels([width, height]: [u32; 2], rgb: Vec<u8>) -> Result<Self, Error> {
        Ok(Self(RgbImage::from_raw(width, height, rgb).ok_or(WRONG_LENGTH)?))
    }

    pub fn size(&self) -> [u32; 2] {
        self.0.dimensions().into()
    }

    pub fn rgb(&self) -> &[u8] {
        self.0.as_raw()
    }

    /// Each pixel becomes a square block.
    pub fn enlarged(&self, factor: u32) -> Self {
        let [width, height] = self.size().map(|side| side * factor);
        Self(RgbImage::from_fn(width, height, |x, y| self.0[(x / factor, y / factor)]))
    }

    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        let mut file = Cursor::new(Vec::new());
        self.0.write_to(&mut file, ImageFormat::Png)?;
        Ok(file.into_inner())
    }
}

/// Whether a channel that a display shows is NaN.
pub fn has_nan(values: &[[f32; 4]]) -> bool {
    values.iter().any(|pixel| pixel[..3].iter().any(|channel| channel.is_nan()))
}

/// An OpenEXR file of 32-bit linear RGBA, exactly as given.
pub fn encode_exr([width, height]: [u32; 2], values: &[[f32; 4]]) -> Result<Vec<u8>, Error> {
    let image = Rgba32FImage::from_raw(width, height, values.as_flattened().to_vec());
    let mut file = Cursor::new(Vec::new());
    image.ok_or(WRONG_LENGTH)?.write_to(&mut file, ImageFormat::OpenExr)?;
    Ok(file.into_inner())
}

fn encode_srgb(linear: f32) -> u8 {
    let encoded =
        if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    to_byte(encoded)
}

/// The cast saturates, and takes NaN to zero.
pub(crate) fn to_byte(fraction: f32) -> u8 {
    (fraction * 255.0).round() as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_png_holds_clamped_srgb() {
        let values = [[0.0, 0.18, 1.0, 0.0], [-1.0, f32::NAN, f32::INFINITY, 1.0]];
        let png = Picture::from_linear([2, 1], &values).unwrap().to_png().unwrap();
        assert_eq!(Picture::from_file(&png).unwrap().0.as_raw(), &[0, 118, 255, 0, 0, 255]);
        assert!(Picture::from_file(&png[..png.len() / 2]).is_err());
    }

    #[test]
    fn an_exr_holds_the_values_themselves() {
        let values = [[-1.5, 0.18, 1000.0, 0.25], [1e-6, 2.0, 3.0, 1.0]];
        let read = image::load_from_memory(&encode_exr([1, 2], &values).unwrap()).unwrap();
        assert_eq!(read.into_rgba32f().as_raw(), values.as_flattened());
    }
}
