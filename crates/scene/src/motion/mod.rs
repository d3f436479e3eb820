//! Values that change with time: a scene file's keyframes and curves.

mod signal;
mod tracks;

pub(crate) use self::{
    signal::{Blend, Moment, Signal},
    tracks::{Track, Tracks},
};
