//! Time.

use std::time::Instant;

use framewright_model::Tick;

/// Real time that can be paused.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    seconds: f64,
    running_since: Option<Instant>,
}

impl Clock {
    pub fn starting_at(seconds: f64) -> Self {
        Self { seconds, running_since: Some(Instant::now()) }
    }

    pub fn now(&self) -> f64 {
        self.seconds + self.running_since.map_or(0.0, |since| since.elapsed().as_secs_f64())
    }

    pub fn toggle_pause(&mut self) {
        *self = Self {
            seconds: self.now(),
            running_since: self.running_since.is_none().then(Instant::now),
        };
    }
}

/// The tick of a frame at `time`. The first frame, and one that goes back in time, have no delta.
pub(crate) fn tick_after(last: Option<Tick>, time: f64) -> Tick {
    last.map_or(Tick { time, delta: 0.0, index: 0 }, |last| Tick {
        time,
        delta: (time - last.time).max(0.0),
        index: last.index + 1,
    })
}
