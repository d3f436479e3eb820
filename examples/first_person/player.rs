//! The player: a head, which carries the camera and the sword.

use framewright::{Animation, ObjectId, Renderer, Result, Transform};

use super::collision::{self, Point};

/// Metres a second.
const SPEED: f32 = 2.4;
/// Radians a second, by the keys.
const TURN_SPEED: f32 = 2.0;
/// Radians above or below the level.
const STEEPEST_LOOK: f32 = 1.3;
const EYE_HEIGHT: f32 = 1.65;
/// Seconds into the clip `Swing` at which the blade crosses the middle of the picture.
const BLOW: f64 = 0.25;
/// Metres within which the sword strikes.
const REACH: f32 = 2.1;
/// The cosine of the widest angle from straight ahead at which it does.
const ARC: f32 = 0.75;

/// What is asked for in one frame. The numbers run from -1 to 1.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    pub forward: f32,
    pub right: f32,
    /// To the right.
    pub turn: f32,
    pub swings: bool,
}

pub struct Player {
    head: ObjectId,
    sword: ObjectId,
    pub feet: Point,
    /// It trails the feet, which jump from stair to stair.
    eye_level: f32,
    /// Radians to the left of -Z.
    heading: f32,
    /// Radians above the level.
    pitch: f32,
    clip: &'static str,
    /// When the swing that is under way strikes.
    blow: Option<f64>,
}

impl Player {
    pub fn new(renderer: &Renderer, head: ObjectId, sword: ObjectId) -> Result<Self> {
        let [x, eye_level, z] = renderer.transform(head)?.position;
        let feet = [x, eye_level - EYE_HEIGHT, z];
        let (heading, pitch) = (0.0, 0.1);
        Ok(Self { head, sword, feet, eye_level, heading, pitch, clip: "Idle", blow: None })
    }

    /// Turns by radians to the right, and down.
    pub fn look(&mut self, [right, down]: [f32; 2]) {
        self.heading -= right;
        self.pitch = (self.pitch - down).clamp(-STEEPEST_LOOK, STEEPEST_LOOK);
    }

    pub fn walk(
        &mut self,
        renderer: &mut Renderer,
        controls: Controls,
        seconds: f32,
    ) -> Result<()> {
        let Controls { forward, right, turn, .. } = controls;
        self.look([turn * TURN_SPEED * seconds, 0.0]);
        if [forward, right] != [0.0; 2] {
            let (sin, cos) = self.heading.sin_cos();
            let way = [right * cos - forward * sin, -right * sin - forward * cos];
            let stride = way.map(|part| part * SPEED * seconds / forward.hypot(right));
            self.feet = collision::walk(renderer, self.sword, self.feet, stride)?;
        }
        let [x, y, z] = self.feet;
        self.eye_level += (y + EYE_HEIGHT - self.eye_level) * (1.0 - (-10.0 * seconds).exp());

        let (yaw_sin, yaw_cos) = (self.heading / 2.0).sin_cos();
        let (sin, cos) = (self.pitch / 2.0).sin_cos();
        let rotation = [yaw_cos * sin, yaw_sin * cos, -yaw_sin * sin, yaw_cos * cos];
        renderer
            .set_transform(self.head, Transform::new([x, self.eye_level, z], rotation, [1.0; 3]))
    }

    /// Picks the sword's clip, and returns whether its blow falls in this frame.
    pub fn wield(&mut self, renderer: &mut Renderer, controls: Controls, now: f64) -> Result<bool> {
        let strikes = self.blow.take_if(|blow| now >= *blow).is_some();
        if renderer.animation_end(self.sword)?.is_some_and(|end| now < end) {
            return Ok(strikes);
        }
        let clip = if [controls.forward, controls.right] == [0.0; 2] { "Idle" } else { "Walk" };
        if controls.swings {
            (self.clip, self.blow) = ("Swing", Some(now + BLOW));
            renderer.animate(self.sword, Animation::clip("Swing").once().fade(0.06), now)?;
        } else if clip != self.clip {
            self.clip = clip;
            renderer.animate(self.sword, Animation::clip(clip).fade(0.2), now)?;
        }
        Ok(strikes)
    }

    /// Whether a blow would meet someone who stands there.
    pub fn reaches(&self, feet: Point) -> bool {
        let [x, y, z]: Point = std::array::from_fn(|axis| feet[axis] - self.feet[axis]);
        let (sin, cos) = self.heading.sin_cos();
        x.hypot(y).hypot(z) < REACH && -x * sin - z * cos > ARC * x.hypot(z)
    }
}
