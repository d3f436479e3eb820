//! Time.

use web_time::Instant;

use framewright_model::Tick;

/// Scene time that follows real time, and can be paused, stepped and moved.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    seconds: f64,
    frame: u64,
    /// Seconds in a step.
    step: f64,
    last_tick: Option<Instant>,
    pub is_playing: bool,
    /// While it plays, frames go on and time does not.
    pub is_held: bool,
    pub speed: f64,
}

impl Clock {
    pub fn new(seconds: f64, fps: f64) -> Self {
        Self {
            seconds,
            frame: 0,
            step: 1.0 / fps,
            last_tick: None,
            is_playing: true,
            is_held: false,
            speed: 1.0,
        }
    }

    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// It stands still while the clock does, so that noise and jitter do too.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// Adds the real time since the last tick, if it has been playing since then.
    pub fn tick(&mut self, now: Instant) {
        let last = std::mem::replace(&mut self.last_tick, self.is_playing.then_some(now));
        if let Some(last) = last.filter(|_| self.is_playing) {
            self.seconds += (now - last).as_secs_f64() * self.speed * f64::from(!self.is_held);
            self.frame += 1;
        }
    }

    /// Goes forwards or backwards by whole frames.
    pub fn step(&mut self, frames: i32) {
        self.seek(self.seconds + f64::from(frames) * self.step);
        self.frame = self.frame.saturating_add_signed(frames.into());
    }

    pub fn seek(&mut self, seconds: f64) {
        (self.seconds, self.last_tick) = (seconds, None);
    }

    /// Makes the next frame the first, at `seconds`.
    pub fn restart(&mut self, seconds: f64) {
        self.seek(seconds);
        self.frame = 0;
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

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn only_time_spent_playing_counts() {
        let (mut clock, start) = (Clock::new(5.0, 4.0), Instant::now());
        let mut at = |second, is_playing, speed| {
            (clock.is_playing, clock.speed) = (is_playing, speed);
            clock.tick(start + Duration::from_secs(second));
            (clock.seconds(), clock.frame())
        };
        assert_eq!([at(1, true, 1.0), at(3, true, 1.0)], [(5.0, 0), (7.0, 1)]);
        assert_eq!([at(4, false, 1.0), at(60, true, 1.0)], [(7.0, 1); 2]);
        assert_eq!(at(62, true, 0.5), (8.0, 2));
        clock.is_held = true;
        clock.tick(start + Duration::from_secs(70));
        assert_eq!((clock.seconds(), clock.frame()), (8.0, 3));
        clock.step(-1);
        assert_eq!((clock.seconds(), clock.frame()), (7.75, 2));
    }
}
