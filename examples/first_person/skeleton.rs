//! A foe that closes in on the player when it sees them, reels from a blow, and falls at the third.

use framewright::{Animation, ObjectId, Renderer, Result, Transform};

use super::collision::{self, Point};

/// Metres a second, as in its clip `Walk`.
const SPEED: f32 = 1.0;
/// Metres from the player at which it starts to walk, and stops.
const SIGHT: f32 = 8.0;
const CLOSEST: f32 = 1.6;
const CHEST_HEIGHT: f32 = 1.3;
/// Seconds for which a blow turns it red.
const FLASH: f64 = 0.4;

pub struct Skeleton {
    body: ObjectId,
    pub feet: Point,
    pub health: u32,
    clip: &'static str,
    struck_at: Option<f64>,
}

impl Skeleton {
    pub fn new(renderer: &Renderer, body: ObjectId) -> Result<Self> {
        let feet = renderer.transform(body)?.position;
        Ok(Self { body, feet, health: 3, clip: "Idle", struck_at: None })
    }

    pub fn strike(&mut self, renderer: &mut Renderer, now: f64) -> Result<()> {
        self.health -= 1;
        self.struck_at = Some(now);
        self.clip = if self.health == 0 { "Death" } else { "Hit" };
        renderer.animate(self.body, Animation::clip(self.clip).once().fade(0.05), now)
    }

    /// `prey` is where the player stands.
    pub fn act(
        &mut self,
        renderer: &mut Renderer,
        prey: Point,
        now: f64,
        seconds: f32,
    ) -> Result<()> {
        if let Some(struck_at) = self.struck_at {
            let pallor = ((now - struck_at) / FLASH).min(1.0) as f32;
            renderer.set_tint(self.body, [1.0, pallor, pallor, 1.0])?;
        }
        if self.health == 0 || renderer.animation_end(self.body)?.is_some_and(|end| now < end) {
            return Ok(());
        }
        let [x, y, z]: Point = std::array::from_fn(|axis| prey[axis] - self.feet[axis]);
        let range = x.hypot(y).hypot(z);
        let way = [x, y, z].map(|part| part / range);
        let walks = (CLOSEST..SIGHT).contains(&range) && self.sees(renderer, way, range)?;
        if walks {
            let stride = [way[0], way[2]].map(|part| part * SPEED * seconds);
            self.feet = collision::walk(renderer, self.body, self.feet, stride)?;
        }
        if range < SIGHT {
            let (sin, cos) = (x.atan2(z) / 2.0).sin_cos();
            let place = Transform::new(self.feet, [0.0, sin, 0.0, cos], [1.0; 3]);
            renderer.set_transform(self.body, place)?;
        }
        let clip = if walks { "Walk" } else { "Idle" };
        if std::mem::replace(&mut self.clip, clip) != clip {
            renderer.animate(self.body, Animation::clip(clip).fade(0.2), now)?;
        }
        Ok(())
    }

    /// The ray stops short of the player's own sword.
    fn sees(&self, renderer: &Renderer, way: Point, range: f32) -> Result<bool> {
        let [x, y, z] = self.feet;
        let chest = [x, y + CHEST_HEIGHT, z];
        Ok(collision::distance(renderer, self.body, chest, way, range - 0.5)?.is_none())
    }
}
