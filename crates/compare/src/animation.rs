//! Animated PNG files.

use crate::{Error, Picture};

/// Encodes frames as they come, losslessly, to play in a loop.
pub struct Animation<'a> {
    writer: png::Writer<&'a mut Vec<u8>>,
    has_alpha: bool,
}

impl<'a> Animation<'a> {
    pub fn new(
        file: &'a mut Vec<u8>,
        [width, height]: [u32; 2],
        frames: usize,
        fps: f64,
        has_alpha: bool,
    ) -> Result<Self, Error> {
        const FOR_EVER: u32 = 0;
        let mut encoder = png::Encoder::new(file, width, height);
        encoder.set_color(if has_alpha { png::ColorType::Rgba } else { png::ColorType::Rgb });
        encoder.set_animated(frames.try_into()?, FOR_EVER)?;
        let (seconds, frames_in_them) = frame_delay(fps);
        encoder.set_frame_delay(seconds, frames_in_them)?;
        encoder.validate_sequence(true);
        Ok(Self { writer: encoder.write_header()?, has_alpha })
    }

    pub fn push(&mut self, frame: &Picture) -> Result<(), Error> {
        let bytes = if self.has_alpha { &frame.to_rgba() } else { frame.rgb() };
        Ok(self.writer.write_image_data(bytes)?)
    }

    pub fn finish(self) -> Result<(), Error> {
        Ok(self.writer.finish()?)
    }
}

/// The format holds a frame's length as a fraction of two 16-bit numbers; large ones round least.
fn frame_delay(fps: f64) -> (u16, u16) {
    let seconds = (f64::from(u16::MAX) / fps.max(1.0)).floor().max(1.0);
    (seconds as u16, (seconds * fps).round() as u16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_delay_keeps_the_rate() {
        for fps in [0.5, 1.0, 29.97, 60.0, 1000.0] {
            let (seconds, frames) = frame_delay(fps);
            assert!((f64::from(frames) / f64::from(seconds) / fps - 1.0).abs() < 1e-4, "{fps}");
        }
        assert_eq!(frame_delay(1e30), (1, u16::MAX));
    }
}
