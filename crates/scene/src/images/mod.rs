//! Decoding images, once for each content.

mod mips;

use std::{
    collections::HashMap,
    convert::Infallible,
    io::Cursor,
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use framewright_model::{ColorSpace, Format, Image};
use framewright_source::{Diagnostic, Files, display_path, fingerprint};
use half::f16;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbaImage};

use self::mips::Mips;
use crate::art::{self, FileKind};

const LONGEST_SIDE: u32 = 16384;
const MOST_PIXELS: u32 = 1 << 27;
const KTX_MAGIC: &[u8] = b"\xabKTX";

type Key = (u64, ColorSpace, Mips);

/// The decoded images that something still holds, so that equal bytes are decoded once.
#[derive(Default)]
pub(crate) struct Images(Mutex<HashMap<Key, Weak<Image>>>);

impl Images {
    /// Loads any file that may stand for an image. A picture gets all its mips.
    pub fn load(
        &self,
        files: &Files,
        path: &Path,
        color: ColorSpace,
    ) -> Result<Arc<Image>, Diagnostic> {
        self.load_with(files, path, color, Mips::All)
    }

    pub fn load_without_mips(
        &self,
        files: &Files,
        path: &Path,
        color: ColorSpace,
    ) -> Result<Arc<Image>, Diagnostic> {
        self.load_with(files, path, color, Mips::None)
    }

    /// Decodes a picture that lies inside another file.
    pub fn decode(&self, bytes: &[u8], color: ColorSpace) -> Result<Arc<Image>, String> {
        let content = fingerprint(&(fingerprint(bytes), FileKind::Picture));
        self.remember((content, color, Mips::All), || decode(bytes))
    }

    pub fn without_mips(&self, texels: RgbaImage, color: ColorSpace) -> Arc<Image> {
        let key = (fingerprint(&(texels.dimensions(), texels.as_raw())), color, Mips::None);
        let Ok(image) = self.remember(key, || Ok::<_, Infallible>(texels.into()));
        image
    }

    pub fn sweep(&self) {
        self.known().retain(|_, image| image.strong_count() > 0);
    }

    fn load_with(
        &self,
        files: &Files,
        path: &Path,
        color: ColorSpace,
        mips: Mips,
    ) -> Result<Arc<Image>, Diagnostic> {
        let (blob, kind) = (files.bytes(path)?, FileKind::of(path));
        let mips = if kind.is_table() { Mips::None } else { mips };
        self.remember((fingerprint(&(blob.fingerprint, kind)), color, mips), || match kind {
            FileKind::Aseprite => art::aseprite::first_frame(files, path).map(Into::into),
            FileKind::Cube => art::cube::read(files, path).map(Into::into),
            FileKind::HeadedPalette | FileKind::HexPalette | FileKind::PaintNetPalette => {
                art::palette::read(files, path).map(Into::into)
            }
            FileKind::SheetJson | FileKind::Picture => decode(&blob.bytes).map_err(|why| {
                Diagnostic::error(format!("cannot decode `{}`: {why}", display_path(path))).hint(
                    "an image may be PNG, JPEG, Radiance (.hdr), EXR, Aseprite, a .cube LUT, \
                     or a palette (.gpl, .hex, .pal, .txt)",
                )
            }),
        })
    }

    fn remember<E>(
        &self,
        key @ (_, color, mips): Key,
        decode: impl FnOnce() -> Result<DynamicImage, E>,
    ) -> Result<Arc<Image>, E> {
        if let Some(image) = self.known().get(&key).and_then(Weak::upgrade) {
            return Ok(image);
        }
        let image = Arc::new(mips::prepare(decode()?, color, mips));
        self.known().insert(key, Arc::downgrade(&image));
        Ok(image)
    }

    fn known(&self) -> MutexGuard<'_, HashMap<Key, Weak<Image>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The top mip of a loaded image, in bytes that mean what its own numbers do.
pub(crate) fn texels(image: &Image) -> RgbaImage {
    let ([width, height], top) = (image.size, &image.mips[0]);
    let byte = |&half: &[u8; 2]| (f16::from_ne_bytes(half).to_f32() * 255.0 + 0.5) as u8;
    let bytes = match image.format {
        Format::Rgba16Float => top.as_chunks().0.iter().map(byte).collect(),
        _ => top.clone(),
    };
    RgbaImage::from_raw(width, height, bytes).expect("a mip holds every texel")
}

fn decode(bytes: &[u8]) -> Result<DynamicImage, String> {
    if bytes.starts_with(KTX_MAGIC) {
        return Err("KTX textures are not supported; convert it to PNG".to_owned());
    }
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
    let decoder = reader.map_err(|why| why.to_string())?.into_decoder();
    let decoder = decoder.map_err(|why| match why {
        ImageError::Unsupported(what) => format!("{what}; convert it to PNG"),
        other => other.to_string(),
    })?;
    // The header alone is read so far: a small file can state any size.
    let (width, height) = decoder.dimensions();
    let fits = |side| (1..=LONGEST_SIDE).contains(&side);
    if !fits(width) || !fits(height) || width * height > MOST_PIXELS {
        return Err(format!(
            "it is {width}x{height}, and an image may have 1 to {LONGEST_SIDE} pixels a side \
             and {MOST_PIXELS} in all"
        ));
    }
    DynamicImage::from_decoder(decoder).map_err(|why| why.to_string())
}
