//! Keyframes and curves on named values.

use std::sync::Arc;

use framewright_world::MOST_NUMBERS;

use super::{Moment, Signal};

#[derive(Clone, Debug)]
pub(crate) struct Track {
    pub name: String,
    pub signal: Signal,
}

/// The tracks of one thing, shared by all its copies.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tracks(Arc<[Track]>);

impl FromIterator<Track> for Tracks {
    fn from_iter<I: IntoIterator<Item = Track>>(tracks: I) -> Self {
        Self(tracks.into_iter().collect())
    }
}

impl Tracks {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Hands each track's name and value to `set`.
    #[inline]
    pub fn apply(&self, now: Moment<'_>, mut set: impl FnMut(&str, &[f32])) {
        for Track { name, signal } in self.0.iter() {
            let value = &mut [0.0; MOST_NUMBERS][..signal.width()];
            signal.sample(now, value);
            set(name, value);
        }
    }

    pub fn moves(&self, name: &str) -> bool {
        self.0.iter().any(|track| track.name == name)
    }

    /// Whether a colour is ever less than opaque.
    pub fn fades(&self, name: &str) -> bool {
        self.0.iter().any(|track| track.name == name && track.signal.fades())
    }

    /// With those of `others` that move something else.
    pub fn over(&self, others: &Self) -> Self {
        let rest = others.0.iter().filter(|track| !self.moves(&track.name));
        self.0.iter().chain(rest).cloned().collect()
    }

    pub fn retain(&mut self, wanted: impl Fn(&str) -> bool) {
        if !self.0.iter().all(|track| wanted(&track.name)) {
            *self = self.0.iter().filter(|track| wanted(&track.name)).cloned().collect();
        }
    }
}
