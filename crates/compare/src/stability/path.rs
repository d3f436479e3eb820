//! The camera's paths, each at the speed that shimmers most.

use glam::{DQuat, DVec3};

use super::{Pose, Truth, pose::Reprojection};

/// Art pixels a frame. At half a pixel, a plain picture's pixels are the least like the last ones.
const MOTION: f64 = 0.45;
/// Speeds are found by scaling a step this small, in metres or radians.
const TRIAL_STEP: f64 = 1e-4;
/// Motion is taken at one pixel in this many: a prime, so that they do not form columns.
const SAMPLING: usize = 7;

/// A steady motion from a pose. Speeds are for one frame.
#[derive(Clone, Copy, Debug)]
pub struct Path {
    pub name: &'static str,
    start: Pose,
    velocity: DVec3,
    /// Radians to the left.
    turn: f64,
}

impl Path {
    /// Turning, strafing, and walking while turning, from where `start` was seen.
    pub fn all(start: &Truth, pixel: u32) -> [Self; 3] {
        let paced = |name, velocity: DVec3, turn: f64| {
            let trial = Self { name, start: start.pose, velocity, turn };
            let motion = motion(start, &trial.pose(TRIAL_STEP)) / TRIAL_STEP;
            // An orthographic camera that looks level sees no motion as it walks.
            let pace = if motion > 1e-3 { MOTION * f64::from(pixel) / motion } else { 0.0 };
            Self { velocity: velocity * pace, turn: turn * pace, ..trial }
        };
        let right = start.pose.axes().x_axis;
        let turn = paced("turn", DVec3::ZERO, 1.0);
        let ahead = paced("ahead", DVec3::Y.cross(right), 0.0);
        [turn, paced("strafe", right, 0.0), paced("walk", ahead.velocity, turn.turn)]
    }

    pub fn pose(&self, frame: f64) -> Pose {
        let position = DVec3::from(self.start.position) + self.velocity * frame;
        let forward = DQuat::from_rotation_y(self.turn * frame) * DVec3::from(self.start.forward);
        Pose { position: position.into(), forward: forward.into(), ..self.start }
    }

    /// Metres a frame.
    pub fn speed(&self) -> f64 {
        self.velocity.length()
    }
}

/// The median distance, in display pixels, that the scene moves on the way to a pose.
pub(super) fn motion(from: &Truth, to: &Pose) -> f64 {
    let (step, width) = (Reprojection::new(&from.pose, to), to.size[0] as usize);
    let distance = |pixel: usize| {
        let (x, y) = (pixel % width, pixel / width);
        let [to_x, to_y] = step.landing(x, y, from.depths[pixel]);
        (to_x - x as f64).hypot(to_y - y as f64)
    };
    let mut distances: Vec<f64> = from.solid().step_by(SAMPLING).map(distance).collect();
    if distances.is_empty() {
        return 0.0;
    }
    let middle = distances.len() / 2;
    *distances.select_nth_unstable_by(middle, f64::total_cmp).1
}
