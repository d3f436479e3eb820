//! From the bytes of a picture to its texels.

use std::io::Cursor;

use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, metadata::Orientation,
};

use super::magic::{EXR_MAGIC, JPEG_MAGIC, PNG_MAGIC, RADIANCE_MAGIC, is_webp};
use crate::errors::without_panics;

const LONGEST_SIDE: usize = 16384;
pub(super) const MOST_PIXELS: usize = 1 << 27;

/// With `oriented`, a photograph is turned as its EXIF data says.
pub(super) fn decode(bytes: &[u8], oriented: bool) -> Result<DynamicImage, String> {
    #[cfg(feature = "exr")]
    if bytes.starts_with(EXR_MAGIC) {
        return without_panics(|| super::openexr::decode(bytes)).map(Into::into);
    }
    // The decoders of these make up for a missing end.
    if bytes.starts_with(PNG_MAGIC) && !png_is_whole(bytes)
        || bytes.starts_with(JPEG_MAGIC) && !jpeg_is_whole(bytes)
        || is_webp(bytes) && !riff_is_whole(bytes)
    {
        return Err("it is cut off before its end".to_owned());
    }
    without_panics(|| decode_whole(bytes, oriented))
}

fn decode_whole(bytes: &[u8], oriented: bool) -> Result<DynamicImage, String> {
    let explain = |why| match why {
        ImageError::Unsupported(what) => format!("{what}; convert it to PNG"),
        other => other.to_string(),
    };
    let mut decoder: Box<dyn ImageDecoder> = match bytes.starts_with(RADIANCE_MAGIC) {
        #[cfg(feature = "hdr")]
        true => Box::new(image::codecs::hdr::HdrDecoder::new_nonstrict(bytes).map_err(explain)?),
        _ => {
            let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
            Box::new(reader.map_err(|why| why.to_string())?.into_decoder().map_err(explain)?)
        }
    };
    let (width, height) = decoder.dimensions();
    check_size(width as usize, height as usize)?;
    let orientation = decoder.orientation().ok().filter(|_| oriented);
    let mut image = DynamicImage::from_decoder(decoder).map_err(explain)?;
    image.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
    Ok(image)
}

/// What a picture's top level will take on the GPU, by its header; 0 if that cannot be read.
pub(crate) fn stated_bytes(bytes: &[u8]) -> u64 {
    let measure = || {
        #[cfg(any(feature = "dds", feature = "ktx2"))]
        if super::containers::is_container(bytes) {
            return super::containers::stated_bytes(bytes);
        }
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?;
        let is_float = matches!(reader.format()?, ImageFormat::Hdr | ImageFormat::OpenExr);
        let (width, height) = reader.into_dimensions().ok()?;
        check_size(width as usize, height as usize).ok()?;
        Some(u64::from(width) * u64::from(height) * if is_float { 8 } else { 4 })
    };
    without_panics(|| Ok(measure())).ok().flatten().unwrap_or(0)
}

/// Call it on the header's word, before decoding: a small file can state any size.
pub(super) fn check_size(width: usize, height: usize) -> Result<(), String> {
    let fits = |side| (1..=LONGEST_SIDE).contains(&side);
    if fits(width) && fits(height) && width * height <= MOST_PIXELS {
        return Ok(());
    }
    Err(format!(
        "it is {width}x{height}, and an image may have 1 to {LONGEST_SIDE} pixels a side \
         and {MOST_PIXELS} in all"
    ))
}

/// Its second word counts the bytes that follow.
fn riff_is_whole(bytes: &[u8]) -> bool {
    let stated = bytes[4..].split_first_chunk();
    stated.is_some_and(|(&length, rest)| rest.len() >= u32::from_le_bytes(length) as usize)
}

/// Each chunk is a length, a name, its data and a checksum.
fn png_is_whole(bytes: &[u8]) -> bool {
    let mut rest = &bytes[PNG_MAGIC.len()..];
    while let Some((&length, chunk)) = rest.split_first_chunk() {
        let Some(next) =
            chunk.get(u32::from_be_bytes(length) as usize..).and_then(|it| it.get(8..))
        else {
            break;
        };
        if chunk.starts_with(b"IEND") {
            return true;
        }
        rest = next;
    }
    false
}

/// Segments are skipped whole, since one may hold a thumbnail with an end marker of its own.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    const END_OF_IMAGE: u8 = 0xd9;
    let mut rest = &bytes[JPEG_MAGIC.len()..];
    loop {
        let skipped = match *rest {
            [0xff, END_OF_IMAGE, ..] => return true,
            // These markers are followed by the length of their segment.
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 1,
        };
        let Some(next) = rest.get(skipped..) else { return false };
        rest = next;
    }
}
