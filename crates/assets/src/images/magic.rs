//! Telling image formats apart by their first bytes.

use image::ImageFormat;

use crate::features::needs;

pub(super) const PNG_MAGIC: &[u8] = b"\x89PNG\r\n\x1a\n";
pub(super) const JPEG_MAGIC: &[u8] = b"\xff\xd8";
pub(super) const EXR_MAGIC: &[u8] = b"\x76\x2f\x31\x01";
/// Then `RADIANCE`, `RGBE` or the name of another program.
pub(super) const RADIANCE_MAGIC: &[u8] = b"#?";
pub(super) const DDS_MAGIC: &[u8] = b"DDS ";
/// Of either version.
pub(super) const KTX_MAGIC: &[u8] = b"\xabKTX";

pub(super) fn is_webp(bytes: &[u8]) -> bool {
    matches!(image::guess_format(bytes), Ok(ImageFormat::WebP))
}

/// Refuses a format that is off, even if another crate has turned on the image crate's codec.
pub(super) fn check_feature(bytes: &[u8]) -> Result<(), String> {
    let formats = [
        ("png", cfg!(feature = "png"), bytes.starts_with(PNG_MAGIC)),
        ("jpeg", cfg!(feature = "jpeg"), bytes.starts_with(JPEG_MAGIC)),
        ("webp", cfg!(feature = "webp"), is_webp(bytes)),
        ("hdr", cfg!(feature = "hdr"), bytes.starts_with(RADIANCE_MAGIC)),
        ("exr", cfg!(feature = "exr"), bytes.starts_with(EXR_MAGIC)),
        ("dds", cfg!(feature = "dds"), bytes.starts_with(DDS_MAGIC)),
        ("ktx2", cfg!(feature = "ktx2"), bytes.starts_with(KTX_MAGIC)),
    ];
    let missing = formats.into_iter().find(|&(_, is_on, is_it)| is_it && !is_on);
    missing.map_or(Ok(()), |(feature, ..)| Err(needs(feature)))
}
