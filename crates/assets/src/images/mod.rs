//! Decoding images, once for each content.

mod bleed;
#[cfg(any(feature = "dds", feature = "ktx2"))]
mod containers;
mod coverage;
mod decode;
mod encoding;
mod level;
mod magic;
mod mips;
#[cfg(feature = "exr")]
mod openexr;

use std::{
    collections::HashMap,
    convert::Infallible,
    ops::RangeInclusive,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use framewright_model::{BlockSupport, ColorSpace, Format, Image};
use framewright_source::fingerprint;
use half::f16;
use image::RgbaImage;

pub(crate) use self::{coverage::last_covering_mip, decode::stated_bytes, mips::prepare};
use crate::errors::without_panics;

/// A see-through texture keeps its mips up to this size, by which a pick finds its holes.
pub(crate) const MOST_BYTES_KEPT: usize = 256 * 256 * 4;

/// What an image's numbers will be used as, which decides what may be done to them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// Four numbers that stay as they are.
    Data,
    /// The same, as 32-bit floats.
    Precise,
    /// A colour and its opacity.
    Blended,
    /// A colour, and a mask that passes from `cutoff` 255ths.
    Cutout { cutoff: u8 },
    /// Radiance of any strength; see [`Image::dimmed_by`].
    Light,
}

impl Purpose {
    pub(crate) fn is_see_through(self) -> bool {
        matches!(self, Self::Blended | Self::Cutout { .. })
    }
}

/// Who an image is for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Destination {
    /// Its texels are read on the CPU.
    Sheet,
    /// A material or the environment. Its texels may have been handed to the GPU.
    Texture,
    /// It may have layers.
    Pipeline,
}

/// How a picture is made ready for the GPU.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Recipe {
    pub color: ColorSpace,
    pub mips: bool,
    pub purpose: Purpose,
}

impl Recipe {
    /// For sheets, palettes and tables, in which neighbouring texels have nothing in common.
    pub fn without_mips(color: ColorSpace) -> Self {
        Self { color, mips: false, purpose: Purpose::Data }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    content: u64,
    pub recipe: Recipe,
    pub destination: Destination,
}

impl Key {
    pub fn new(content: u64, recipe: Recipe, destination: Destination) -> Self {
        Self { content, recipe, destination }
    }
}

/// The decoded images that something still holds, so that equal bytes are decoded once.
#[derive(Default)]
pub(crate) struct Images {
    known: Mutex<HashMap<Key, Weak<Image>>>,
    pub block_support: BlockSupport,
}

impl Images {
    /// Decodes a picture that lies inside another file.
    pub fn decode(&self, bytes: &[u8], recipe: Recipe) -> Result<Arc<Image>, String> {
        let key = Key::new(fingerprint(bytes), recipe, Destination::Sheet);
        self.remember(key, || self.make(bytes, key, false))
    }

    /// With `oriented`, a photograph is turned as its EXIF data says.
    pub fn make(&self, bytes: &[u8], key: Key, oriented: bool) -> Result<Image, String> {
        magic::check_feature(bytes)?;
        #[cfg(any(feature = "dds", feature = "ktx2"))]
        if containers::is_container(bytes) {
            return without_panics(|| containers::load(bytes, key, self.block_support));
        }
        Ok(prepare(decode::decode(bytes, oriented)?, key.recipe))
    }

    pub fn without_mips(&self, texels: RgbaImage, color: ColorSpace) -> Arc<Image> {
        self.of_texels(texels, Recipe::without_mips(color))
    }

    pub fn of_texels(&self, texels: RgbaImage, recipe: Recipe) -> Arc<Image> {
        let content = fingerprint(&(texels.dimensions(), texels.as_raw()));
        let key = Key::new(content, recipe, Destination::Sheet);
        let Ok(image) = self.remember(key, || Ok::<_, Infallible>(prepare(texels.into(), recipe)));
        image
    }

    pub fn sweep(&self) {
        self.known().retain(|_, image| image.strong_count() > 0);
    }

    pub fn get(&self, key: Key) -> Option<Arc<Image>> {
        self.known().get(&key).and_then(Weak::upgrade)
    }

    pub fn remember<E>(
        &self,
        key: Key,
        make: impl FnOnce() -> Result<Image, E>,
    ) -> Result<Arc<Image>, E> {
        if let Some(image) = self.get(key) {
            return Ok(image);
        }
        let image = Arc::new(make()?);
        self.known().insert(key, Arc::downgrade(&image));
        Ok(image)
    }

    fn known(&self) -> MutexGuard<'_, HashMap<Key, Weak<Image>>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The top mip of a loaded image, in bytes that mean what its own numbers do.
pub(crate) fn texels(image: &Image) -> RgbaImage {
    let ([width, height], top) = (image.size, &image.mips[0]);
    let byte = |&half: &[u8; 2]| encoding::to_byte(f16::from_ne_bytes(half).to_f32());
    let bytes = match image.format {
        Format::Rgba16Float => top.as_chunks().0.iter().map(byte).collect(),
        _ => top.clone(),
    };
    RgbaImage::from_raw(width, height, bytes).expect("a mip holds every texel")
}

/// Whether any texel is neither clear nor solid.
pub fn is_partly_clear(image: &Image) -> bool {
    /// Shaders take what is more opaque than this for solid.
    const PARTLY_CLEAR: RangeInclusive<u8> = 1..=252;
    let has_any =
        |bytes: &[u8]| bytes.as_chunks::<4>().0.iter().any(|it| PARTLY_CLEAR.contains(&it[3]));
    match image.format {
        Format::Rgba16Float => has_any(&texels(image)),
        _ => has_any(&image.mips[0]),
    }
}
