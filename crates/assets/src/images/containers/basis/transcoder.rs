//! Transcoding Basis data to blocks or to texels.

use basisu::{AstcBlock, DecodeFlags, TargetFormat, Transcoder};
use framewright_model::BlockFormat;
use image::DynamicImage;

use super::{Basis, Content};
use crate::images::containers::{Plain, Swizzle};

impl Basis {
    /// What it can become, best first.
    pub fn targets(self) -> Vec<(BlockFormat, TargetFormat)> {
        let bc7 = (BlockFormat::Bc7, TargetFormat::Bc7Rgba);
        let [width, height] = self.block_size;
        let astc = AstcBlock::from_dims(width, height)
            .map(|block| (BlockFormat::Astc { size: self.block_size }, block.passthrough_target()));
        let etc2 = match self.content {
            Content::Opaque => (BlockFormat::Etc2Rgb, TargetFormat::Etc1Rgb),
            Content::WithAlpha => (BlockFormat::Etc2Rgba, TargetFormat::Etc2Rgba),
            Content::TwoChannels => {
                return vec![(BlockFormat::Bc5 { signed: false }, TargetFormat::Bc5Rg)];
            }
            Content::Hdr => return vec![(BlockFormat::Bc6h { signed: false }, TargetFormat::Bc6h)],
            Content::Astc => return Vec::from_iter(astc),
        };
        // Each loses nothing in the format that it is a subset of.
        let ranked = if self.is_etc1s {
            [Some(etc2), Some(bc7), astc]
        } else {
            [astc, Some(bc7), Some(etc2)]
        };
        ranked.into_iter().flatten().collect()
    }

    pub fn decode(self, mip: &[u8], size: [u32; 2]) -> Result<Vec<DynamicImage>, String> {
        let (target, plain) = match self.content {
            Content::Hdr => (TargetFormat::RgbaHalf, Plain::Half(4)),
            _ => (TargetFormat::Rgba32, Plain::RGBA8),
        };
        let layers = transcode(mip, target)?.into_iter();
        let mut pictures: Vec<_> = layers.map(|layer| plain.decode(&layer, size)).collect();
        if self.has_two_channels() {
            pictures.iter_mut().for_each(|picture| Swizzle::RED_AND_ALPHA.apply(picture));
        }
        Ok(pictures)
    }
}

/// Each layer of a [`super::ktx::lone_mip`].
pub fn transcode(mip: &[u8], target: TargetFormat) -> Result<Vec<Vec<u8>>, String> {
    let damaged = |_| "its compressed texels are damaged".to_owned();
    let transcoder = Transcoder::new(mip).map_err(damaged)?;
    let layer = |layer| transcoder.transcode_image(0, layer, 0, target, DecodeFlags::NONE);
    (0..transcoder.layer_count()).map(layer).collect::<Result<_, _>>().map_err(damaged)
}
