//! The image of a tileset, a tile or an image layer, before it is loaded.

use framewright_source::{Diagnostic, Span};

use super::{Element, cells::base64};

pub(in crate::art::tiled) struct ImageSource {
    pub data: ImageData,
    /// The colour that stands for clear.
    pub transparent: Option<[u8; 4]>,
    pub span: Span,
}

pub(in crate::art::tiled) enum ImageData {
    /// As written. It is looked for only if a visible tile needs it.
    File(String),
    Embedded(Vec<u8>),
}

impl ImageSource {
    /// The image of `holder`, if it has one. The size that it states is often stale, or absent.
    pub(super) fn of(holder: &Element) -> Result<Option<Self>, Diagnostic> {
        let Some(image) = holder.child("image") else { return Ok(None) };
        let data = match (image.get("source"), image.child("data")) {
            (Some(name), _) => ImageData::File(name.to_owned()),
            (None, Some(data)) => base64(&data.content)
                .map(ImageData::Embedded)
                .map_err(|why| data.error(format!("this image cannot be read: {why}")))?,
            (None, None) => return Ok(None),
        };
        Ok(Some(Self { data, transparent: image.color("trans"), span: image.span() }))
    }
}
