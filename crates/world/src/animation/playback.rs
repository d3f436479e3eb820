//! How an object plays a clip.

use framewright_assets::model::Clip;

/// Seconds. Frames often fall right on a step, where rounding could show either side of it.
const STEP_LEAD: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback {
    pub clip: usize,
    /// The scene's time at which it starts.
    pub start: f64,
    /// The clip's time then.
    pub offset: f64,
    pub speed: f64,
    pub looped: bool,
}

impl Playback {
    pub fn new(clip: usize) -> Self {
        Self { clip, start: 0.0, offset: 0.0, speed: 1.0, looped: true }
    }

    /// Seconds into the clip, counting every loop.
    pub fn played(&self, time: f64) -> f64 {
        (time - self.start).max(0.0) * self.speed + self.offset
    }

    /// Seconds into a clip. If it moves `in_steps`, a time on a step counts as past it.
    pub fn place_in(&self, clip: &Clip, time: f64, in_steps: bool) -> f32 {
        let lead = if in_steps { STEP_LEAD } else { 0.0 };
        wrapped(self.played(time) + lead, clip.duration, self.looped)
    }

    /// When it comes to rest, unless it never does.
    pub fn end(&self, duration: f64) -> Option<f64> {
        let left = if self.speed < 0.0 { self.offset } else { duration - self.offset };
        (!self.looped && self.speed != 0.0).then(|| self.start + left.max(0.0) / self.speed.abs())
    }

    /// Equal for two that always give the same pose.
    pub fn key(self) -> [u64; 5] {
        let [start, offset, speed] = [self.start, self.offset, self.speed].map(f64::to_bits);
        [self.clip as u64, start, offset, speed, self.looped.into()]
    }
}

/// A pose on its way out: the next one takes over from it during some seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fade {
    /// `None` is the rest pose.
    pub from: Option<Playback>,
    pub start: f64,
    pub seconds: f64,
}

impl Fade {
    /// The next pose's share.
    pub fn progress(&self, time: f64) -> f32 {
        ((time - self.start) / self.seconds).clamp(0.0, 1.0) as f32
    }

    pub fn key(&self) -> (Option<[u64; 5]>, [u64; 2]) {
        (self.from.map(Playback::key), [self.start, self.seconds].map(f64::to_bits))
    }
}

/// The time within something that lasts from 0 to `end`.
pub fn wrapped(time: f64, end: f32, looped: bool) -> f32 {
    (if looped && end > 0.0 { time.rem_euclid(end.into()) } else { time }) as f32
}
