//! What an object plays, and the poses that come of it.

mod playback;
mod pose;

use std::sync::Arc;

use framewright_assets::model::NodePose;
use framewright_source::Diagnostic;

use self::playback::Fade;
pub use self::{
    playback::{Playback, wrapped},
    pose::{Pose, PoseKey},
};
use crate::values::{finite, require};

/// Under a flurry of fades, older poses than this many are dropped.
const MOST_FADES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Playing {
    /// A clip of its model, or an animation of its sheet.
    pub playback: Option<Playback>,
    /// The poses that `playback` is taking over from, oldest first.
    pub fades: Arc<[Fade]>,
    /// The nodes that a host has placed within their parents.
    pub joints: Arc<[(usize, NodePose)]>,
}

impl Playing {
    pub fn follows_clock(&self) -> bool {
        self.playback.is_some() || !self.fades.is_empty()
    }

    pub fn is_at_rest(&self) -> bool {
        !self.follows_clock() && self.joints.is_empty()
    }

    pub(crate) fn begin(&mut self, playback: Option<Playback>, start: f64, seconds: f64, now: f64) {
        let earlier = std::mem::take(&mut self.fades);
        if seconds > 0.0 {
            let finished = earlier.iter().rposition(|fade| fade.progress(start.min(now)) == 1.0);
            let too_many = (earlier.len() + 1).saturating_sub(MOST_FADES);
            let first = finished.map_or(0, |last| last + 1).max(too_many);
            let fade = Fade { from: self.playback, start, seconds };
            self.fades = earlier[first..].iter().copied().chain([fade]).collect();
        }
        self.playback = playback;
    }

    /// For a model whose clips and nodes have other numbers, or are gone.
    pub(crate) fn renumbered(
        &self,
        clip: impl Fn(Playback) -> Option<Playback>,
        node: impl Fn(usize) -> Option<usize>,
    ) -> Self {
        Self {
            playback: self.playback.and_then(&clip),
            fades: self
                .fades
                .iter()
                .map(|it| Fade { from: it.from.and_then(&clip), ..*it })
                .collect(),
            joints: self.joints.iter().filter_map(|&(at, pose)| Some((node(at)?, pose))).collect(),
        }
    }
}

/// How a host asks for a clip to be played.
#[derive(Clone, Debug)]
pub struct AnimationData {
    /// `None` is the rest pose.
    pub clip: Option<String>,
    /// `None` loops a model's clip, and leaves a sprite's animation as its sheet has it.
    pub looped: Option<bool>,
    pub speed: f32,
    /// The seconds in which it takes over from the pose before.
    pub fade: f32,
}

impl AnimationData {
    pub fn of(clip: Option<&str>) -> Self {
        Self { clip: clip.map(str::to_owned), looped: None, speed: 1.0, fade: 0.0 }
    }

    pub(crate) fn check(&self) -> Result<(), Diagnostic> {
        finite("speed", &[self.speed])?;
        finite("fade", &[self.fade])?;
        require(self.fade >= 0.0, "`fade` cannot be negative")
    }
}
