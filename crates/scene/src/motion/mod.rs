//! Values that change with time: a scene file's keyframes and a model's clips.

mod clip;
mod curve;
mod keys;
mod signal;

pub(crate) use self::{
    clip::{Channel, Clip, Playback, Target},
    curve::{Curve, Interpolation},
    keys::{Keys, MOST_NUMBERS, Track},
    signal::{Blend, Moment, Signal},
};
