//! A fighter, and how it looks while it acts.

use framewright::{Animation, Object, ObjectId, Renderer, Result, Transform};

use super::board::{Square, middle};

/// Seconds in which one clip takes over from another.
const FADE: f32 = 0.15;

pub struct Unit {
    /// The prefab, which carries the body.
    pub root: ObjectId,
    pub body: ObjectId,
    pub square: Square,
    pub health: u32,
    pub full_health: u32,
    pub damage: u32,
    /// Radians around Y, from +Z.
    heading: f32,
    clip: &'static str,
}

impl Unit {
    pub fn spawn(
        renderer: &mut Renderer,
        prefab: &str,
        square: Square,
        health: u32,
    ) -> Result<Self> {
        let place = Transform::at(middle(square));
        let root = renderer.add_object(Object::prefab(prefab).transform(place))?;
        let body = renderer.find_object_in(root, "body").unwrap_or(root);
        let (full_health, heading) = (health, 0.0);
        Ok(Self { root, body, square, health, full_health, damage: 1, heading, clip: "Idle" })
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub fn face(&mut self, [x, z]: Square) {
        self.heading = ((x - self.square[0]) as f32).atan2((z - self.square[1]) as f32);
    }

    /// Puts it this share of the way from its square to another.
    pub fn place(&self, renderer: &mut Renderer, toward: Square, share: f32) -> Result<()> {
        let (from, to) = (middle(self.square), middle(toward));
        let position = std::array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * share);
        let (sin, cos) = (self.heading / 2.0).sin_cos();
        renderer.set_transform(self.root, Transform::new(position, [0.0, sin, 0.0, cos], [1.0; 3]))
    }

    /// Loops a clip, unless it is doing so already.
    pub fn keep_playing(
        &mut self,
        renderer: &mut Renderer,
        clip: &'static str,
        now: f64,
    ) -> Result<()> {
        if std::mem::replace(&mut self.clip, clip) == clip {
            return Ok(());
        }
        renderer.animate(self.body, Animation::clip(clip).fade(FADE), now)
    }

    /// Returns the time at which the clip ends.
    pub fn play_once(
        &mut self,
        renderer: &mut Renderer,
        clip: &'static str,
        now: f64,
    ) -> Result<f64> {
        self.clip = clip;
        renderer.animate(self.body, Animation::clip(clip).once().speed(1.25).fade(FADE), now)?;
        Ok(renderer.animation_end(self.body)?.unwrap_or(now))
    }
}
