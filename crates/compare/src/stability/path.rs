//! The camera's paths, which keep clear of the scene.

use glam::{DQuat, DVec3};

use super::{Pose, Truth, pose::Reprojection};

/// Art pixels a frame. At half a pixel, a plain picture's pixels are the least like the last ones.
const MOTION: f64 = 0.45;
/// Speeds are found by scaling a step this small, in metres or radians.
const TRIAL_STEP: f64 = 1e-4;
/// Motion is taken at one pixel in this many: a prime, so that they do not form columns.
const SAMPLING: usize = 7;

/// Metres a second.
const WALKING_PACE: f64 = 1.4;
const RUNNING_PACE: f64 = 5.0;

/// The distance from a point, along a unit vector, to the nearest surface, if there is one.
pub type Clearance<'a> = &'a dyn Fn([f32; 3], [f32; 3]) -> Option<f32>;

/// A steady motion from a pose, which turns back short of what is in its way. Speeds are for one frame.
#[derive(Clone, Copy, Debug)]
pub struct Path {
    pub name: &'static str,
    /// The scene's clock runs.
    pub plays: bool,
    pub frame_seconds: f64,
    start: Pose,
    velocity: DVec3,
    /// Radians to the left.
    turn: f64,
    /// The metres that it may go against its velocity, and with it.
    room: [f64; 2],
}

impl Path {
    /// From where `start` was seen: turning, strafing and walking while turning, at the speed that
    /// shimmers most, and then strolling while the scene plays.
    pub fn all(
        start: &Truth,
        pixel: u32,
        frame_seconds: f64,
        clearance: Clearance<'_>,
    ) -> [Self; 4] {
        let paced = |name, velocity: DVec3, turn: f64| {
            let (plays, room) = (false, [f64::INFINITY; 2]);
            let trial =
                Self { name, plays, frame_seconds, start: start.pose, velocity, turn, room };
            let motion = motion(start, &trial.pose(TRIAL_STEP)) / TRIAL_STEP;
            // An orthographic camera that looks level sees no motion as it walks.
            let pace = if motion > 1e-3 { MOTION * f64::from(pixel) / motion } else { 0.0 };
            Self { velocity: velocity * pace, turn: turn * pace, ..trial }
        };
        let right = start.pose.axes().x_axis;
        let turn = paced("turn", DVec3::ZERO, 1.0);
        let ahead = paced("stroll", DVec3::Y.cross(right), 0.0);
        let velocity = ahead.velocity.clamp_length_max(WALKING_PACE * frame_seconds);
        let (strafe, walk) =
            (paced("strafe", right, 0.0), paced("walk", ahead.velocity, turn.turn));
        [turn, strafe, walk, Self { plays: true, velocity, ..ahead }]
            .map(|path| path.fitted(clearance))
    }

    /// Sets off to the side with more room, and takes longer frames if it would outpace a runner.
    fn fitted(self, clearance: Clearance<'_>) -> Self {
        let Some(along) = self.velocity.try_normalize() else { return self };
        let [behind, ahead] =
            [-along, along].map(|way| room(self.start.position.into(), way, clearance));
        let (velocity, room) = match behind > 2.0 * ahead {
            true => (-self.velocity, [ahead, behind]),
            false => (self.velocity, [behind, ahead]),
        };
        let frame_seconds = self.frame_seconds.max(self.speed() / RUNNING_PACE);
        Self { velocity, room, frame_seconds, ..self }
    }

    pub fn pose(&self, frame: f64) -> Pose {
        let along = to_and_fro(self.speed() * frame, self.room);
        let position = DVec3::from(self.start.position) + self.velocity.normalize_or_zero() * along;
        let forward = DQuat::from_rotation_y(self.turn * frame) * DVec3::from(self.start.forward);
        Pose { position: position.into(), forward: forward.into(), ..self.start }
    }

    /// Metres a frame.
    pub fn speed(&self) -> f64 {
        self.velocity.length()
    }
}

/// Half the way to the first thing that the upper half of a body under the eye would meet.
fn room(eye: DVec3, way: DVec3, clearance: Clearance<'_>) -> f64 {
    let distance = |from: DVec3, way: DVec3| {
        clearance(from.as_vec3().into(), way.as_vec3().into()).map(f64::from)
    };
    let height = distance(eye, DVec3::NEG_Y).unwrap_or(0.0);
    let side = way.cross(DVec3::Y) * height / 4.0;
    let rows = [0.0, 0.25, 0.5].map(|drop| eye - DVec3::Y * height * drop);
    let starts = rows.into_iter().flat_map(|middle| [middle - side, middle, middle + side]);
    starts.filter_map(|from| distance(from, way)).fold(f64::INFINITY, f64::min) / 2.0
}

/// Where a walk of this length from 0 ends, if it turns at `ahead` and at minus `behind`.
fn to_and_fro(length: f64, [behind, ahead]: [f64; 2]) -> f64 {
    let span = behind + ahead;
    match length - ahead {
        ..=0.0 => length,
        past if past <= span => ahead - past,
        past => (past.rem_euclid((2.0 * span).max(f64::MIN_POSITIVE)) - span).abs() - behind,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_turns_back_at_each_end_of_its_room() {
        let places =
            |room| [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map(|step| to_and_fro(step.into(), room));
        assert_eq!(places([1.0, 2.0]), [0.0, 1.0, 2.0, 1.0, 0.0, -1.0, 0.0, 1.0, 2.0, 1.0]);
        assert_eq!(places([f64::INFINITY, 1.0])[9], -7.0);
        assert_eq!(places([0.0; 2]), [0.0; 10]);
    }
}
