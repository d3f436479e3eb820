//! How far two images are apart.

use flip_rs::{DEFAULT_PPD, RgbImage, ldr_flip};

use crate::{Error, Picture, picture::to_byte};

/// One step of an 8-bit channel, and a little more so that exactly one step never counts.
const ONE_STEP: f32 = 1.0001 / 255.0;

#[derive(Clone, Debug)]
pub struct Difference {
    /// The mean of LDR-FLIP at 67 pixels a degree: 0 for equal pictures, and 1 at most.
    pub flip_mean: f64,
    /// The largest difference in any channel.
    pub max_difference: u8,
    /// Each pixel's FLIP error, from black through red to pale yellow.
    pub error_map: Picture,
}

impl Difference {
    pub fn between(reference: &Picture, test: &Picture) -> Result<Self, Error> {
        let errors = ldr_flip(&for_flip(reference)?, &for_flip(test)?, DEFAULT_PPD)?;
        let total: f64 = errors.pixels().iter().copied().map(f64::from).sum();
        let colors = errors.colorize()?.pixels().iter().copied().map(to_byte).collect();
        let channels = reference.rgb().iter().zip(test.rgb());
        Ok(Self {
            flip_mean: total / errors.pixels().len() as f64,
            max_difference: channels.map(|(a, b)| a.abs_diff(*b)).max().unwrap_or(0),
            error_map: Picture::from_channels(reference.size(), colors)?,
        })
    }
}

fn for_flip(picture: &Picture) -> Result<RgbImage<u8>, Error> {
    let [width, height] = picture.size().map(|side| side as usize);
    Ok(RgbImage::new(width, height, picture.rgb().to_vec())?)
}

/// Whether any channel of two equally long images differs by over 1/255, or is NaN in only one.
pub fn values_diverge(first: &[[f32; 4]], second: &[[f32; 4]]) -> bool {
    let mut channels = first.as_flattened().iter().zip(second.as_flattened());
    channels.any(|(a, b)| (a - b).abs() > ONE_STEP || a.is_nan() != b.is_nan())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stripes(period: u32) -> Picture {
        Picture::from(image::RgbImage::from_fn(32, 32, |x, y| {
            image::Rgb([if x % period < period / 2 { 200 } else { 40 }, y as u8 * 8, 90])
        }))
    }

    #[test]
    fn flip_agrees_with_the_reference_implementation() {
        // From NVIDIA's flip-evaluator, on the same two pictures.
        let expected = 0.457_034;
        let difference = Difference::between(&stripes(8), &stripes(16)).unwrap();
        assert!((difference.flip_mean - expected).abs() < 1e-5, "{}", difference.flip_mean);
        assert_eq!(difference.max_difference, 160);
    }

    #[test]
    fn equal_pictures_do_not_differ() {
        let difference = Difference::between(&stripes(8), &stripes(8)).unwrap();
        assert_eq!((difference.flip_mean, difference.max_difference), (0.0, 0));
    }

    #[test]
    fn values_diverge_past_one_step_or_by_nan() {
        let diverge = |a: f32, b: f32| values_diverge(&[[a; 4]], &[[b; 4]]);
        assert!((0..255u8).map(f32::from).all(|step| !diverge(step / 255.0, (step + 1.0) / 255.0)));
        assert!(diverge(0.5, 0.505));
        assert!(diverge(0.5, f32::NAN) && diverge(0.5, f32::INFINITY));
        assert!(!diverge(f32::NAN, f32::NAN) && !diverge(f32::INFINITY, f32::INFINITY));
    }
}
