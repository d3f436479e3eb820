//! Giving clear texels the colours around them. Filters mix in whatever a paint program left
//! there, mostly black, which would show as a fringe.

use std::iter::successors;

use framewright_threads::prelude::*;
use glam::Vec4;

use super::{
    encoding::Encoding,
    level::{Level, TEXELS_A_TASK},
};

/// Visible texels, and every alpha, stay as they are.
pub(super) fn bleed<E: Encoding>(level: &mut Level<E::Texel>, encoding: &E) {
    let premultiplied = |texel| {
        let value = encoding.read(texel);
        (value * value.w).with_w(value.w)
    };
    let first = level.halved(premultiplied, |mean| mean);
    let blurs: Vec<Level<Vec4>> =
        successors(first, |blur| blur.halved(|it: Vec4| it, |it| it)).collect();
    let (width, height) = (level.width, level.height);
    let bled = |(at, &texel): (usize, &E::Texel)| {
        if encoding.read(texel).w > 0.0 {
            return texel;
        }
        let (x, y) = (at % width, at / width);
        let around = |at: usize, side: usize| at.saturating_sub(1)..(at + 2).min(side);
        let lines = around(y, height).map(|y| &level.texels[y * width..][around(x, width)]);
        let beside: Vec4 = lines.flatten().copied().map(premultiplied).sum();
        let farther = blurs.iter().map(|it| it.at(x * it.width / width, y * it.height / height));
        let nearest = [beside].into_iter().chain(farther).find(|sum| sum.w > 0.0);
        nearest.map_or(texel, |sum| encoding.write((sum / sum.w).with_w(0.0)))
    };
    level.texels =
        level.texels.par_iter().with_min_len(TEXELS_A_TASK).enumerate().map(bled).collect();
}
