//! Playing clips.

use framewright_engine::AnimationData;

use crate::{ObjectId, Renderer, Result, messages::OrMessages};

/// A clip of a model, or an animation of a sprite sheet, and how to [play](Renderer::animate) it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Animation(AnimationData);

impl Animation {
    /// A model's clip loops; a sprite's animation does as its sheet says.
    pub fn clip(name: &str) -> Self {
        Self(AnimationData::of(Some(name)))
    }

    /// A model's rest pose, or a sprite's own `frame`.
    pub fn rest() -> Self {
        Self(AnimationData::of(None))
    }

    /// Plays it once, and then holds its last pose.
    pub fn once(self) -> Self {
        Self(AnimationData { looped: Some(false), ..self.0 })
    }

    /// Loops it, whatever its sheet says.
    pub fn looped(self) -> Self {
        Self(AnimationData { looped: Some(true), ..self.0 })
    }

    /// Plays it so many times as fast. Below zero, it plays backward from its end.
    pub fn speed(self, speed: f32) -> Self {
        Self(AnimationData { speed, ..self.0 })
    }

    /// Cross-fades from what a model was playing, which goes on meanwhile. A sprite cuts.
    pub fn fade(self, seconds: f32) -> Self {
        Self(AnimationData { fade: seconds, ..self.0 })
    }
}

/// Animation.
impl Renderer {
    /// Loops a clip of the object's model, or plays an animation of its sprite sheet, from
    /// `start_time` on. `None` gives the rest pose, or the sprite's own `frame`.
    pub fn play(&mut self, object: ObjectId, clip: Option<&str>, start_time: f64) -> Result<()> {
        self.engine.scene_mut().play(object.0, clip, start_time).or_messages()
    }

    /// Plays an animation from `start_time` on.
    pub fn animate(
        &mut self,
        object: ObjectId,
        animation: Animation,
        start_time: f64,
    ) -> Result<()> {
        self.engine.scene_mut().animate(object.0, animation.0, start_time).or_messages()
    }

    /// The seconds that one of the object's clips takes at its own speed.
    pub fn clip_length(&self, object: ObjectId, clip: &str) -> Result<f64> {
        self.engine.scene().clip_length(object.0, clip).or_messages()
    }

    /// The time at which the object's animation ends; `None` if it loops, or there is none.
    pub fn animation_end(&self, object: ObjectId) -> Result<Option<f64>> {
        self.engine.scene().animation_end(object.0).or_messages()
    }
}
