//! Which frame an animation shows, by the time and by the way that its sprite faces.

use std::ops::Range;

use glam::Vec2;

use super::Shown;
use crate::animation::Playback;

/// Anticlockwise on the screen, 45 degrees apart.
pub const HEADINGS: [&str; 8] =
    ["down", "down_right", "right", "up_right", "up", "up_left", "left", "down_left"];
/// Seconds. A frame that is due exactly now must not be missed through rounding.
const EARLY: f64 = 1e-6;
/// A sprite that walks along a diagonal shows its side, and does not flicker between two views.
const SIDEWAYS_BIAS: f32 = 1e-2;

/// The degrees of one of [`HEADINGS`].
pub fn heading_named(name: &str) -> Option<f32> {
    HEADINGS.iter().position(|own| own.eq_ignore_ascii_case(name)).map(|at| at as f32 * 45.0)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Facing {
    /// Anticlockwise from facing the viewer, which is also a turn around Y from +Z.
    Degrees(f32),
    Movement,
}

impl Default for Facing {
    fn default() -> Self {
        Self::Degrees(0.0)
    }
}

/// Frames in the order shown.
#[derive(Clone, Debug)]
pub struct FrameSequence {
    frames: Vec<u32>,
    /// The seconds at which each frame ends.
    ends: Vec<f64>,
    /// Where it looks on the screen, with y up.
    heading: Vec2,
    mirrored: bool,
}

impl FrameSequence {
    /// There must be a step, and each must last longer than zero.
    pub fn new(steps: impl IntoIterator<Item = (u32, f64)>, degrees: f32) -> Self {
        let mut end = 0.0;
        let ended = |(frame, seconds): (u32, f64)| {
            end += seconds;
            (frame, end)
        };
        let (frames, ends) = steps.into_iter().map(ended).unzip();
        let (sin, cos) = degrees.to_radians().sin_cos();
        Self { frames, ends, heading: Vec2::new(sin, -cos), mirrored: false }
    }

    /// What it shows at `time`, and the times between which that stays so.
    pub fn at(&self, playback: &Playback, time: f64) -> (Shown, Range<f64>) {
        let (last, total) = (self.frames.len() - 1, self.ends[self.ends.len() - 1]);
        let played = playback.played(time) + EARLY;
        let within = if playback.looped { played.rem_euclid(total) } else { played };
        let step = self.ends.partition_point(|&end| end <= within).min(last);
        let start = match step {
            0 if playback.looped => 0.0,
            0 => f64::NEG_INFINITY,
            _ => self.ends[step - 1],
        };
        let end = if step == last && !playback.looped { f64::INFINITY } else { self.ends[step] };
        let [one, other] = [start, end].map(|edge| time + (edge - within) / playback.speed);
        let lasts = match playback.speed {
            0.0 => f64::NEG_INFINITY..f64::INFINITY,
            _ if time < playback.start => f64::NEG_INFINITY..playback.start,
            _ => one.min(other)..one.max(other),
        };
        (Shown { frame: self.frames[step], mirrored: self.mirrored }, lasts)
    }
}

#[derive(Clone, Debug)]
pub struct SpriteAnimation {
    /// One for each direction, and never none.
    sequences: Vec<FrameSequence>,
    pub looped: bool,
}

impl SpriteAnimation {
    /// A side that has no frames mirrors the other.
    pub fn new(mut sequences: Vec<FrameSequence>, looped: bool) -> Self {
        for index in 0..sequences.len() {
            let heading = sequences[index].heading * Vec2::new(-1.0, 1.0);
            if !sequences.iter().any(|sequence| sequence.heading.abs_diff_eq(heading, 1e-3)) {
                sequences.push(FrameSequence {
                    heading,
                    mirrored: true,
                    ..sequences[index].clone()
                });
            }
        }
        Self { sequences, looped }
    }

    pub fn frames(&self) -> impl Iterator<Item = u32> {
        self.sequences.iter().flat_map(|sequence| &sequence.frames).copied()
    }

    /// The seconds of its longest direction.
    pub fn duration(&self) -> f64 {
        self.sequences.iter().flat_map(|sequence| sequence.ends.last()).copied().fold(0.0, f64::max)
    }

    pub fn mirrors(&self) -> bool {
        self.sequences.iter().any(|sequence| sequence.mirrored)
    }

    pub fn has_directions(&self) -> bool {
        self.sequences.len() > 1
    }

    /// The sequence that looks most nearly along a direction on the screen. Of equals, the first.
    pub fn sequence(&self, heading: Vec2) -> &FrameSequence {
        let heading = heading * Vec2::new(1.0 + SIDEWAYS_BIAS, 1.0);
        let leads = |sequence: &FrameSequence, best: &FrameSequence| {
            (sequence.heading - best.heading).dot(heading) > 1e-4 * heading.length()
        };
        let first = &self.sequences[0];
        self.sequences[1..]
            .iter()
            .fold(first, |best, sequence| if leads(sequence, best) { sequence } else { best })
    }
}
