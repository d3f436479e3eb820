//! Timing two ways of drawing the same frames.

use std::time::{Duration, Instant};

use framewright_engine::{Gpu, Renderer};
use serde_json::{Value, json};

use crate::Result;

/// The two take turns, so that a drift in the machine's speed falls on both.
const ROUNDS: usize = 5;

pub trait Frames {
    fn submit(&mut self, time: f64) -> Result<()>;
    /// Waits until at most two frames are unfinished.
    fn throttle(&mut self);
}

impl Frames for Renderer {
    fn submit(&mut self, time: f64) -> Result<()> {
        Ok(self.frame(time)?)
    }

    fn throttle(&mut self) {
        Renderer::throttle(self);
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// For each way, the medians of `frame_ms` and `cpu_ms` over the rounds.
pub fn in_turn(gpu: &Gpu, frames: u32, mut ways: [&mut dyn Frames; 2]) -> Result<[Value; 2]> {
    let mut results = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (way, rounds) in ways.iter_mut().zip(&mut results) {
            rounds.push(round(gpu, frames, *way)?);
        }
    }
    Ok(results.map(|rounds| {
        let (frame, cpu) = rounds.into_iter().unzip();
        json!({ "frame_ms": median(frame), "cpu_ms": median(cpu) })
    }))
}

fn round(gpu: &Gpu, frames: u32, way: &mut dyn Frames) -> Result<(f64, f64)> {
    let (start, mut working) = (Instant::now(), Duration::ZERO);
    for frame in 0..frames {
        let frame_start = Instant::now();
        way.submit(f64::from(frame) / 60.0)?;
        working += frame_start.elapsed();
        way.throttle();
    }
    gpu.wait();
    let mean_ms = |total: Duration| total.as_secs_f64() * 1e3 / f64::from(frames);
    Ok((mean_ms(start.elapsed()), mean_ms(working)))
}
