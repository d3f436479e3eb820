//! Interpolating between keys.

use std::ops::{Add, Mul, Sub};

use glam::{Quat, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

/// How a value gets from one keyframe to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Interpolation {
    /// It jumps at each keyframe.
    Step,
    /// It changes at a constant rate.
    #[default]
    Linear,
    /// It follows a smooth curve.
    Cubic,
}

/// It holds its first value before its first key, and its last after its last.
#[derive(Clone, Debug)]
pub struct Curve {
    /// At least one, and none less than the one before.
    pub times: Vec<f32>,
    /// `width` numbers a key; for a cubic curve, the slope in, the value and the slope out.
    pub values: Vec<f32>,
    pub width: usize,
    pub interpolation: Interpolation,
}

impl Curve {
    /// A cubic curve that starts and ends at rest, and never overshoots a key.
    pub fn eased(times: Vec<f32>, plain: &[f32], width: usize) -> Self {
        let rate = |key: usize, at: usize| {
            (plain[(key + 1) * width + at] - plain[key * width + at])
                / (times[key + 1] - times[key])
        };
        let slope = |key: usize, at: usize| {
            if key == 0 || key + 1 == times.len() {
                return 0.0;
            }
            monotone_slope(rate(key - 1, at), rate(key, at))
        };
        let mut values = Vec::with_capacity(plain.len() * 3);
        for (key, value) in plain.chunks(width).enumerate() {
            let slopes = (0..width).map(|at| slope(key, at));
            values.extend(slopes.clone().chain(value.iter().copied()).chain(slopes));
        }
        Self { times, values, width, interpolation: Interpolation::Cubic }
    }

    pub fn end(&self) -> f32 {
        self.times[self.times.len() - 1]
    }

    /// The time of the last key that has been reached.
    pub fn last_key(&self, time: f32) -> f32 {
        self.times[self.locate(time).0]
    }

    pub fn sample(&self, time: f32, out: &mut [f32]) {
        let (key, share) = self.locate(time);
        for (at, number) in out.iter_mut().enumerate().take(self.width) {
            *number = self.mix(key, share, |part| self.values[part * self.width + at]);
        }
    }

    #[inline]
    pub fn vector(&self, time: f32) -> Vec3 {
        let (key, share) = self.locate(time);
        self.mix(key, share, |part| Vec3::from_slice(&self.values[part * 3..]))
    }

    #[inline]
    pub fn rotation(&self, time: f32) -> Quat {
        let (key, share) = self.locate(time);
        let read = |part: usize| Quat::from_slice(&self.values[part * 4..]);
        let mixed = if self.interpolation == Interpolation::Linear && share > 0.0 {
            let (from, to) = (read(key), read(key + 1));
            if from == to || from == -to { from } else { from.slerp(to, share) }
        } else {
            self.mix(key, share, read)
        };
        Quat::from_vec4(glam::Vec4::from(mixed).normalize_or(glam::Vec4::W))
    }

    /// The last key that has been reached, and the share of the way from it to the next.
    #[inline]
    fn locate(&self, time: f32) -> (usize, f32) {
        match self.times.partition_point(|&key| key <= time) {
            0 => (0, 0.0),
            next if next == self.times.len() => (next - 1, 0.0),
            next => {
                let (start, end) = (self.times[next - 1], self.times[next]);
                (next - 1, (time - start) / (end - start))
            }
        }
    }

    /// `read` gives the nth run of `width` numbers. Between equal keys, it is exactly their value.
    #[inline]
    fn mix<T>(&self, key: usize, share: f32, read: impl Fn(usize) -> T) -> T
    where
        T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
    {
        let rest = 1.0 - share;
        match self.interpolation {
            Interpolation::Linear if share > 0.0 => read(key) + (read(key + 1) - read(key)) * share,
            Interpolation::Step | Interpolation::Linear => read(key),
            Interpolation::Cubic if share > 0.0 => {
                let bend = (self.times[key + 1] - self.times[key]) * share * rest;
                let arrived = share * share * (3.0 - 2.0 * share);
                let from = read(3 * key + 1);
                from + (read(3 * key + 4) - from) * arrived
                    + read(3 * key + 2) * (bend * rest)
                    + read(3 * key + 3) * (-bend * share)
            }
            Interpolation::Cubic => read(3 * key + 1),
        }
    }
}

/// A slope at a key, between two rates, with which a cubic curve does not overshoot.
pub fn monotone_slope(before: f32, after: f32) -> f32 {
    if before * after > 0.0 { 2.0 / (before.recip() + after.recip()) } else { 0.0 }
}
