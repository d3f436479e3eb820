//! How a host asks for a clip to be played.

use framewright_source::Diagnostic;

use super::{finite, require};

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
