//! Values that change with time: a scene file's keyframes, and the playing of clips.

mod keys;
mod playback;
mod signal;

pub(crate) use self::{
    keys::{Keys, MOST_NUMBERS, Track},
    playback::{Fade, Playback},
    signal::{Blend, Moment, Signal},
};
