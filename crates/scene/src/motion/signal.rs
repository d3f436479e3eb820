//! A value as a function of the clock: directly, or by way of other values.

use std::sync::Arc;

use framewright_assets::model::{Curve, Interpolation, monotone_slope};
use framewright_world::{MOST_NUMBERS, Params, wrapped};

/// All that a signal depends on.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub time: f64,
    /// The values of the environment that a host has set.
    pub held: &'a Params,
}

impl Moment<'static> {
    /// With everything as the files say.
    pub fn at(time: f64) -> Self {
        Self { time, held: &Params::NONE }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Signal {
    Steady(Vec<f32>),
    /// Keyframes.
    Timed {
        curve: Curve,
        looped: bool,
    },
    Driven(Arc<Blend>),
}

/// A curve over one number, whose keys are signals themselves.
#[derive(Debug)]
pub(crate) struct Blend {
    pub over: Signal,
    /// The param of the environment that `over` is.
    pub param: String,
    /// At least one, each more than the last, and within one period.
    pub at: Vec<f32>,
    pub values: Vec<Signal>,
    pub interpolation: Interpolation,
    pub period: Option<f32>,
}

impl Signal {
    pub fn width(&self) -> usize {
        match self {
            Self::Steady(value) => value.len(),
            Self::Timed { curve, .. } => curve.width,
            Self::Driven(blend) => blend.values[0].width(),
        }
    }

    /// `out` must be as wide as the signal.
    #[inline]
    pub fn sample(&self, now: Moment<'_>, out: &mut [f32]) {
        match self {
            Self::Steady(value) => out.copy_from_slice(value),
            Self::Timed { curve, looped } => {
                curve.sample(wrapped(now.time, curve.end(), *looped), out)
            }
            Self::Driven(blend) => blend.sample(now, out),
        }
    }

    /// Whether it is a colour with a key that is less than opaque.
    pub fn fades(&self) -> bool {
        let is_faint = |color: &[f32]| color.get(3).is_some_and(|&alpha| alpha < 1.0);
        match self {
            Self::Steady(value) => is_faint(value),
            Self::Timed { curve, .. } => curve.times.iter().any(|&time| {
                let value = &mut [0.0; MOST_NUMBERS][..curve.width];
                curve.sample(time, value);
                is_faint(value)
            }),
            Self::Driven(blend) => blend.values.iter().any(Self::fades),
        }
    }
}

impl Blend {
    fn sample(&self, now: Moment<'_>, out: &mut [f32]) {
        let mut place = [0.0];
        match now.held.get(&self.param) {
            Some(held) => place[0] = held[0],
            None => self.over.sample(now, &mut place),
        }
        self.sample_at(place[0], now, out);
    }

    /// Its value where the number that it follows is `place`.
    pub fn sample_at(&self, place: f32, now: Moment<'_>, out: &mut [f32]) {
        let first = self.at[0];
        let place = self.period.map_or(place, |period| first + (place - first).rem_euclid(period));
        let reached = self.at.partition_point(|&at| at <= place).max(1) as isize - 1;
        let width = out.len();
        let key = |index: isize| {
            let (at, signal) = self.key(index)?;
            let mut value = [0.0; MOST_NUMBERS];
            signal.sample(now, &mut value[..width]);
            Some((at, value))
        };
        let Some((start, from)) = key(reached) else { return };
        let moves = place > start && self.interpolation != Interpolation::Step;
        let next = if moves { key(reached + 1) } else { None };
        let Some((end, to)) = next.filter(|(end, _)| *end > start) else {
            return out.copy_from_slice(&from[..width]);
        };
        let (share, span) = ((place - start) / (end - start), end - start);
        if self.interpolation == Interpolation::Linear {
            let mixed = |at: usize| from[at] + (to[at] - from[at]) * share;
            return out.iter_mut().enumerate().for_each(|(at, number)| *number = mixed(at));
        }
        let (before, after, rest) = (key(reached - 1), key(reached + 2), 1.0 - share);
        for (at, number) in out.iter_mut().enumerate() {
            let rate = (to[at] - from[at]) / span;
            let rate_in = before.map_or(0.0, |(x, value)| (from[at] - value[at]) / (start - x));
            let rate_out = after.map_or(0.0, |(x, value)| (value[at] - to[at]) / (x - end));
            let bend =
                monotone_slope(rate_in, rate) * rest - monotone_slope(rate, rate_out) * share;
            let arrived = share * share * (3.0 - 2.0 * share);
            *number = from[at] + (to[at] - from[at]) * arrived + bend * span * share * rest;
        }
    }

    /// With a period, the keys repeat without end in both directions.
    fn key(&self, index: isize) -> Option<(f32, &Signal)> {
        let count = self.at.len() as isize;
        let (laps, own) = (index.div_euclid(count), index.rem_euclid(count) as usize);
        let shift = if laps == 0 { 0.0 } else { self.period? * laps as f32 };
        Some((self.at[own] + shift, &self.values[own]))
    }
}
