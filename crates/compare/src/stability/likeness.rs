//! How well a picture shows what the full-resolution reference shows.

use super::{
    Mean, colors,
    filters::{SummedAreaTable, spread},
};
use crate::Picture;

/// The broad filter's width, in art pixels.
const BROAD: usize = 4;

/// A picture at one place, through two box filters.
struct Sample {
    broad: [f64; 3],
    /// The brightness of what is between one art pixel and the broad filter in size.
    detail: f64,
}

fn samples(picture: &Picture, pixel: usize) -> Vec<Sample> {
    let sums = SummedAreaTable::new(colors(picture), picture.size()[0] as usize);
    let sample = |at| {
        let (fine, broad) = (sums.mean(at, pixel), sums.mean(at, BROAD * pixel));
        Sample { broad, detail: fine.iter().sum::<f64>() - broad.iter().sum::<f64>() }
    };
    places(picture, pixel).map(sample).collect()
}

fn places(picture: &Picture, pixel: usize) -> impl Iterator<Item = [usize; 2]> {
    let ([width, height], margin) = (picture.size().map(|side| side as usize), BROAD * pixel / 2);
    // One less than an art pixel, so that the samples meet the grid at every phase.
    let along = move |side: usize| (margin..side - margin).step_by((pixel - 1).max(1));
    along(height).flat_map(move |y| along(width).map(move |x| [x, y]))
}

pub struct Reference {
    pixel: usize,
    samples: Vec<Sample>,
    /// For each sample.
    is_near_mover: Vec<bool>,
}

impl Reference {
    pub fn new(picture: &Picture, movers: Option<&[bool]>, pixel: usize) -> Self {
        let width = picture.size()[0] as usize;
        let marks = movers.map(|all| all.iter().map(|&it| f32::from(it)).collect::<Vec<_>>());
        let near = marks.map(|marks| spread(&marks, width, pixel, f32::max));
        let is_near = |[x, y]: [usize; 2]| near.as_ref().is_some_and(|it| it[y * width + x] > 0.0);
        let is_near_mover = places(picture, pixel).map(is_near).collect();
        Self { pixel, samples: samples(picture, pixel), is_near_mover }
    }
}

/// Of details. A band-pass filter leaves no mean to take away.
#[derive(Default)]
pub struct Correlation {
    shared: f64,
    energies: [f64; 2],
    pub samples: usize,
}

impl Correlation {
    fn add(&mut self, one: f64, other: f64) {
        self.shared += one * other;
        self.energies = [self.energies[0] + one * one, self.energies[1] + other * other];
        self.samples += 1;
    }

    pub fn value(&self) -> f64 {
        self.shared / (self.energies[0] * self.energies[1]).sqrt().max(f64::MIN_POSITIVE)
    }
}

#[derive(Default)]
pub struct Likeness {
    /// For each frame, the correlation of its detail with the reference's.
    pub correlations: Vec<f64>,
    /// The same over all frames, on and beside what moves.
    pub of_movers: Correlation,
    /// The difference from the reference through the broad filter.
    pub tone_error: Mean,
}

impl Likeness {
    pub fn add(&mut self, picture: &Picture, reference: &Reference) {
        let (mut whole, own) = (Correlation::default(), samples(picture, reference.pixel));
        let truths = reference.samples.iter().zip(&reference.is_near_mover);
        for (sample, (truth, &is_near_mover)) in own.iter().zip(truths) {
            let channels = sample.broad.iter().zip(truth.broad);
            self.tone_error.add(channels.map(|(one, other)| (one - other).abs()).sum::<f64>());
            whole.add(sample.detail, truth.detail);
            if is_near_mover {
                self.of_movers.add(sample.detail, truth.detail);
            }
        }
        self.correlations.push(whole.value());
    }
}
