//! Images in memory, and their files.

use std::{io::Cursor, path::Path};

use image::{
    ColorType, DynamicImage, ImageFormat, RgbImage, Rgba32FImage, RgbaImage, buffer::ConvertBuffer,
};

use crate::Error;

const WRONG_LENGTH: &str = "the pixels do not fill the image";

/// What a display shows: 8 bits a channel, sRGB-encoded.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// Over black. Pictures are compared by this.
    opaque: RgbImage,
    /// With straight alpha, if any of it is clear.
    clear: Option<RgbaImage>,
}

impl From<RgbImage> for Picture {
    fn from(opaque: RgbImage) -> Self {
        Self { opaque, clear: None }
    }
}

impl Picture {
    /// Of bytes that are already encoded, with straight alpha.
    pub fn from_srgb(size @ [width, height]: [u32; 2], rgba: &[u8]) -> Result<Self, Error> {
        let (pixels, _) = rgba.as_chunks();
        let mut picture = Self::from_channels(size, pixels.iter().flat_map(over_black).collect())?;
        if pixels.iter().any(|pixel| pixel[3] < u8::MAX) {
            picture.clear = RgbaImage::from_raw(width, height, rgba.to_vec());
        }
        Ok(picture)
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
        if !holds_floats(&image) {
            return Self::from_srgb([image.width(), image.height()], &image.into_rgba8());
        }
        let linear = image.into_rgba32f();
        let (values, _) = linear.as_chunks();
        if has_nan(values) {
            return Err("it holds NaN, which has no colour".into());
        }
        Self::from_linear(linear.dimensions().into(), values)
    }

    pub(crate) fn from_channels([width, height]: [u32; 2], rgb: Vec<u8>) -> Result<Self, Error> {
        Ok(RgbImage::from_raw(width, height, rgb).ok_or(WRONG_LENGTH)?.into())
    }

    pub fn size(&self) -> [u32; 2] {
        self.opaque.dimensions().into()
    }

    pub fn rgb(&self) -> &[u8] {
        self.opaque.as_raw()
    }

    /// With straight alpha.
    pub(crate) fn to_rgba(&self) -> RgbaImage {
        self.clear.clone().unwrap_or_else(|| self.opaque.convert())
    }

    /// Each pixel becomes an opaque square block.
    pub fn enlarged(&self, factor: u32) -> Self {
        let [width, height] = self.size().map(|side| side * factor);
        RgbImage::from_fn(width, height, |x, y| self.opaque[(x / factor, y / factor)]).into()
    }

    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        let mut file = Cursor::new(Vec::new());
        match &self.clear {
            Some(clear) => clear.write_to(&mut file, ImageFormat::Png)?,
            None => self.opaque.write_to(&mut file, ImageFormat::Png)?,
        }
        Ok(file.into_inner())
    }
}

pub(crate) fn holds_floats(image: &DynamicImage) -> bool {
    matches!(image.color(), ColorType::Rgb32F | ColorType::Rgba32F)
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

fn over_black(&[red, green, blue, alpha]: &[u8; 4]) -> [u8; 3] {
    let dim = |code| encode_srgb(decode_srgb(code) * f32::from(alpha) / 255.0);
    if alpha == u8::MAX { [red, green, blue] } else { [red, green, blue].map(dim) }
}

fn decode_srgb(byte: u8) -> f32 {
    let code = f32::from(byte) / 255.0;
    if code <= 0.04045 { code / 12.92 } else { ((code + 0.055) / 1.055).powf(2.4) }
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
        assert_eq!(Picture::from_file(&png).unwrap().rgb(), &[0, 118, 255, 0, 0, 255]);
        assert!(Picture::from_file(&png[..png.len() / 2]).is_err());
    }

    #[test]
    fn a_clear_png_keeps_its_alpha_and_is_compared_over_black() {
        let rgba = [255, 0, 255, 128, 9, 8, 7, 255];
        let png = Picture::from_srgb([2, 1], &rgba).unwrap().to_png().unwrap();
        let read = Picture::from_file(&png).unwrap();
        assert_eq!(read.to_rgba().as_raw(), &rgba);
        assert_eq!(read.rgb(), [188, 0, 188, 9, 8, 7]);
    }

    #[test]
    fn an_exr_holds_the_values_themselves() {
        let values = [[-1.5, 0.18, 1000.0, 0.25], [1e-6, 2.0, 3.0, 1.0]];
        let read = image::load_from_memory(&encode_exr([1, 2], &values).unwrap()).unwrap();
        assert_eq!(read.into_rgba32f().as_raw(), values.as_flattened());
    }
}
