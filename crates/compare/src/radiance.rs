//! Linear light, before any tone curve, and how far it is from the truth.

use crate::picture::holds_floats;

/// Means over blocks this many pixels wide hide a reference's noise, and where edges fall.
const BLOCK: usize = 8;
/// Added to the truth, so that black does not divide.
const DARKEST: f32 = 0.02;
/// Light is clamped to this, so that a lamp's few pixels do not decide.
const BRIGHTEST: f32 = 4.0;

#[derive(Clone, Debug)]
pub struct Radiance {
    size: [u32; 2],
    blocks: Vec<[f32; 3]>,
}

impl Radiance {
    pub fn new(size: [u32; 2], values: &[[f32; 4]]) -> Self {
        let [width, height] = size.map(|side| side as usize);
        let across = width.div_ceil(BLOCK);
        let mut sums = vec![[0.0; 4]; across * height.div_ceil(BLOCK)];
        for (index, pixel) in values.iter().enumerate() {
            let sum = &mut sums[index / width / BLOCK * across + index % width / BLOCK];
            (0..3).for_each(|channel| sum[channel] += pixel[channel].clamp(0.0, BRIGHTEST));
            sum[3] += 1.0;
        }
        let mean = |[red, green, blue, count]: [f32; 4]| [red, green, blue].map(|it| it / count);
        Self { size, blocks: sums.into_iter().map(mean).collect() }
    }

    /// `None` unless the file holds floats.
    pub fn from_file(bytes: &[u8]) -> Option<Self> {
        let image = image::load_from_memory(bytes).ok().filter(holds_floats)?.into_rgba32f();
        Some(Self::new(image.dimensions().into(), image.as_chunks().0))
    }

    /// The mean relative error. `None` if their sizes differ.
    pub fn error_against(&self, truth: &Self) -> Option<f64> {
        let pairs = self.blocks.as_flattened().iter().zip(truth.blocks.as_flattened());
        let errors = pairs.map(|(own, truth)| f64::from((own - truth).abs() / (truth + DARKEST)));
        (self.size == truth.size).then(|| errors.sum::<f64>() / (3 * self.blocks.len()) as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_within_a_block_is_no_error_but_a_change_of_brightness_is() {
        let of = |level: fn(usize) -> f32| {
            Radiance::new([10, 8], &(0..80).map(|at| [level(at); 4]).collect::<Vec<_>>())
        };
        let truth = of(|_| 0.48);
        let error = |other: Radiance| other.error_against(&truth).unwrap();
        assert!(error(of(|at| 0.96 * (at % 2) as f32)) < 1e-5);
        assert!((error(of(|_| 0.58)) - 0.2).abs() < 1e-5);
        assert_eq!(Radiance::new([1, 1], &[[0.48; 4]]).error_against(&truth), None);
    }
}
