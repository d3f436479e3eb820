//! Decoding images, once for each content.

mod bleed;
mod coverage;
mod decode;
mod encoding;
mod level;
mod mips;
mod openexr;

use std::{
    collections::HashMap,
    convert::Infallible,
    ops::RangeInclusive,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use framewright_model::{ColorSpace, Format, Image};
use framewright_source::fingerprint;
use half::f16;
use image::RgbaImage;

pub(crate) use self::{
    coverage::last_covering_mip,
    decode::{decode, stated_bytes},
    mips::prepare,
};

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
    /// Its texels may have been handed to the GPU.
    pub is_texture: bool,
}

impl Key {
    pub fn new(content: u64, recipe: Recipe) -> Self {
        Self { content, recipe, is_texture: false }
    }
}

/// The decoded images that something still holds, so that equal bytes are decoded once.
#[derive(Default)]
pub(crate) struct Images(Mutex<HashMap<Key, Weak<Image>>>);

impl Images {
    /// Decodes a picture that lies inside another file.
    pub fn decode(&self, bytes: &[u8], recipe: Recipe) -> Result<Arc<Image>, String> {
        let key = Key::new(fingerprint(bytes), recipe);
        self.remember(key, || Ok(prepare(decode(bytes, false)?, recipe)))
    }

    pub fn without_mips(&self, texels: RgbaImage, color: ColorSpace) -> Arc<Image> {
        self.of_texels(texels, Recipe::without_mips(color))
    }

    pub fn of_texels(&self, texels: RgbaImage, recipe: Recipe) -> Arc<Image> {
        let key = Key::new(fingerprint(&(texels.dimensions(), texels.as_raw())), recipe);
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
