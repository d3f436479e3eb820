//! How well a picture shows what the full-resolution reference shows.

use super::{Mean, colors, filters::Sums};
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
    let [width, height] = picture.size().map(|side| side as usize);
    let (sums, margin) = (Sums::new(colors(picture), width), BROAD * pixel / 2);
    let sample = |at| {
        let (fine, broad) = (sums.mean(at, pixel), sums.mean(at, BROAD * pixel));
        Sample { broad, detail: fine.iter().sum::<f64>() - broad.iter().sum::<f64>() }
    };
    // One less than an art pixel, so that the samples meet the grid at every phase.
    let places = |side: usize| (margin..side - margin).step_by((pixel - 1).max(1));
    places(height).flat_map(|y| places(width).map(move |x| [x, y])).map(sample).collect()
}

pub struct Reference {
    pixel: usize,
    samples: Vec<Sample>,
}

impl Reference {
    pub fn new(picture: &Picture, pixel: usize) -> Self {
        Self { pixel, samples: samples(picture, pixel) }
    }
}

#[derive(Default)]
pub struct Likeness {
    /// For each frame, the correlation of its detail with the reference's.
    pub correlations: Vec<f64>,
    /// The difference from the reference through the broad filter.
    pub tone_error: Mean,
}

impl Likeness {
    pub fn add(&mut self, picture: &Picture, reference: &Reference) {
        let (mut shared, mut own, mut true_energy) = (0.0, 0.0, 0.0);
        for (sample, truth) in samples(picture, reference.pixel).iter().zip(&reference.samples) {
            let channels = sample.broad.iter().zip(truth.broad);
            self.tone_error.add(channels.map(|(one, other)| (one - other).abs()).sum::<f64>());
            // A band-pass filter leaves no mean to take away.
            shared += sample.detail * truth.detail;
            own += sample.detail * sample.detail;
            true_energy += truth.detail * truth.detail;
        }
        self.correlations.push(shared / (own * true_energy).sqrt().max(f64::MIN_POSITIVE));
    }
}
