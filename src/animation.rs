//! Playing clips.

use framewright_engine::world::AnimationData;

use crate::{ObjectId, Renderer, Result, Transform};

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
        self.animate(object, Animation(AnimationData::of(clip)), start_time)
    }

    /// Plays an animation from `start_time` on.
    pub fn animate(
        &mut self,
        object: ObjectId,
        animation: Animation,
        start_time: f64,
    ) -> Result<()> {
        self.in_world(|world| world.objects.animate(object.0, &animation.0, start_time))
    }

    /// The seconds that one of the object's clips takes at its own speed.
    pub fn clip_length(&self, object: ObjectId, clip: &str) -> Result<f64> {
        self.read_object(object, |object| object.clip_length(clip))
    }

    /// The time at which the object's animation ends; `None` if it loops, or there is none.
    pub fn animation_end(&self, object: ObjectId) -> Result<Option<f64>> {
        self.read_object(object, |object| Ok(object.animation_end()))
    }

    /// The place of a joint, or any other node, within its parent node, as it is posed.
    pub fn joint(&self, object: ObjectId, joint: &str) -> Result<Transform> {
        self.in_world(|world| world.objects.joint(object.0, joint)).map(Transform::from_engine)
    }

    /// Holds a joint there whatever is playing, or with `None` gives it back to the clips.
    pub fn set_joint(
        &mut self,
        object: ObjectId,
        joint: &str,
        to: Option<Transform>,
    ) -> Result<()> {
        self.edit_object(object, |object| object.set_joint(joint, to.map(Transform::to_engine)))
    }

    /// Turns a sprite whose animations have directions, as `facing` does in a scene file: 0 is
    /// down or +Z, 90 is right or +X, and 180 is up.
    pub fn set_facing(&mut self, sprite: ObjectId, degrees: f32) -> Result<()> {
        self.edit_object(sprite, |object| object.set_facing(degrees))
    }

    /// Shows one frame of a sprite's sheet, in place of any animation.
    pub fn set_frame(&mut self, sprite: ObjectId, frame: u32) -> Result<()> {
        self.edit_object(sprite, |object| object.set_frame(frame))
    }
}
