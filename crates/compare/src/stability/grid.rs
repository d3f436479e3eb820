//! Whether a picture is made of square cells. The grid may turn and lean, as a cube's faces do.

use glam::DVec2;

use super::{colors, difference, filters::SummedAreaTable};
use crate::Picture;

/// The grid is taken to keep its direction over a square of this many art pixels a side.
const PATCH: usize = 8;

#[derive(Default)]
pub struct Grid {
    aligned: Share,
    alone: Share,
}

#[derive(Default)]
struct Share {
    part: f64,
    whole: f64,
}

impl Share {
    fn value(&self) -> f64 {
        if self.whole == 0.0 { 1.0 } else { self.part / self.whole }
    }
}

impl Grid {
    pub fn add(&mut self, picture: &Picture, pixel: usize) {
        let reach = (pixel / 3).max(1);
        self.add_directions(picture, pixel, reach);
        let (colors, [width, height]) = (colors(picture), picture.size().map(|it| it as usize));
        colors.chunks(width).for_each(|row| self.add_edges(row.iter(), reach));
        (0..width)
            .for_each(|x| self.add_edges(colors[x..].iter().step_by(width).take(height), reach));
    }

    /// 1 if the edges of each patch all run along two directions at right angles.
    pub fn alignment(&self) -> f64 {
        self.aligned.value()
    }

    /// The share of the contrast that lies in single steps, with no other a third of a pixel away.
    pub fn sharpness(&self) -> f64 {
        self.alone.value()
    }

    /// An angle times four is the same for all four sides of a square, so those add up.
    fn add_directions(&mut self, picture: &Picture, pixel: usize, blur: usize) {
        let [width, height] = picture.size().map(|side| side as usize);
        let (sums, side) = (SummedAreaTable::new(colors(picture), width), PATCH * pixel);
        let across = width.div_ceil(side);
        let mut patches = vec![DVec2::ZERO; across * height.div_ceil(side)];
        let row =
            |y: usize| (blur..width - blur).map(|x| sums.mean([x, y], blur)).collect::<Vec<_>>();
        let mut above = row(blur);
        for y in blur + 1..height - blur {
            let below = row(y);
            for (x, (top, bottom)) in above.windows(2).zip(below.windows(2)).enumerate() {
                let slope = |at: usize| {
                    let (falling, rising) =
                        (bottom[1][at] - top[0][at], top[1][at] - bottom[0][at]);
                    DVec2::new(falling + rising, falling - rising)
                };
                let doubled: DVec2 = (0..3).map(slope).map(|it| it.rotate(it)).sum();
                let Some(direction) = doubled.try_normalize() else { continue };
                let strength = doubled.length().sqrt();
                patches[y / side * across + x / side] += direction.rotate(direction) * strength;
                self.aligned.whole += strength;
            }
            above = below;
        }
        self.aligned.part += patches.iter().map(|patch| patch.length()).sum::<f64>();
    }

    fn add_edges<'a>(&mut self, line: impl Iterator<Item = &'a [u8; 3]> + Clone, reach: usize) {
        let steps: Vec<u32> =
            line.clone().zip(line.skip(1)).map(|(a, b)| difference(*a, *b)).collect();
        for (at, &step) in steps.iter().enumerate().filter(|(_, step)| **step > 0) {
            let around = &steps[at.saturating_sub(reach)..steps.len().min(at + reach + 1)];
            self.alone.whole += f64::from(step);
            if around.iter().sum::<u32>() == step {
                self.alone.part += f64::from(step);
            }
        }
    }
}
