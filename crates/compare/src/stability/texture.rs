//! How a picture varies from one pixel to the next.

use super::{BANDS, Mean, colors, difference};
use crate::Picture;

#[derive(Default)]
pub struct Texture {
    /// By band, with the sky last: the difference between pixels that are one art pixel apart.
    pub contrast: [Mean; BANDS + 1],
    /// The same at three art pixels.
    pub wide_contrast: Mean,
    /// By band: the share of neighbours that differ at all, which is one over the mean run.
    pub changes: [Mean; BANDS + 1],
}

impl Texture {
    pub fn add(&mut self, picture: &Picture, bands: &[u8], pixel: usize) {
        each_pair(picture, bands, pixel, |band, error| self.contrast[band].add(error));
        each_pair(picture, bands, 3 * pixel, |_, error| self.wide_contrast.add(error));
        each_pair(picture, bands, 1, |band, error| self.changes[band].add(error.min(1)));
    }
}

/// Visits each two pixels that are `gap` apart, across or down, with the first one's band.
fn each_pair(picture: &Picture, bands: &[u8], gap: usize, mut visit: impl FnMut(usize, u32)) {
    let (colors, width) = (colors(picture), picture.size()[0] as usize);
    let mut along = |colors: &[[u8; 3]], bands: &[u8], shift: usize| {
        for ((&one, &other), &band) in colors.iter().zip(colors.iter().skip(shift)).zip(bands) {
            visit(band.into(), difference(one, other));
        }
    };
    for (colors, bands) in colors.chunks(width).zip(bands.chunks(width)) {
        along(colors, bands, gap);
    }
    along(colors, bands, gap * width);
}
