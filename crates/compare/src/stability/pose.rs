//! Cameras, and where one sees what another saw.

use glam::{DMat3, DVec3};

/// An upright camera, and the size of its picture.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub position: [f64; 3],
    /// Of any length.
    pub forward: [f64; 3],
    /// Half the picture's height in metres; in perspective, at a distance of one metre.
    pub half_height: f64,
    pub orthographic: bool,
    pub size: [u32; 2],
}

impl Pose {
    /// Right, down and forward.
    pub(super) fn axes(&self) -> DMat3 {
        let forward = DVec3::from(self.forward).normalize_or(DVec3::NEG_Z);
        let right = forward.cross(DVec3::Y).normalize_or(DVec3::X);
        DMat3::from_cols(right, forward.cross(right), forward)
    }

    /// Takes a point along the axes to (x, y, 1) times its depth, where x and y count pixels from
    /// the centre of the top left one. For an orthographic camera, the depth is taken as 1.
    fn lens(&self) -> DMat3 {
        let [width, height] = self.size.map(f64::from);
        let scale = height / 2.0 / self.half_height;
        let centre = DVec3::new(width / 2.0 - 0.5, height / 2.0 - 0.5, 1.0);
        DMat3::from_cols(DVec3::X * scale, DVec3::Y * scale, centre)
    }
}

/// Carries pixels from one pose to another with the same lens.
pub(super) struct Reprojection {
    by_pixel: DMat3,
    by_depth: DVec3,
    orthographic: bool,
}

impl Reprojection {
    pub fn new(from: &Pose, to: &Pose) -> Self {
        let into_axes = to.axes().transpose();
        let turn = into_axes * from.axes();
        let shift = into_axes * (DVec3::from(from.position) - DVec3::from(to.position));
        let (linear, by_depth) = if from.orthographic {
            let flat = |vector: DVec3| vector.with_z(0.0);
            let linear = DMat3::from_cols(flat(turn.x_axis), flat(turn.y_axis), shift.with_z(1.0));
            (linear, flat(turn.z_axis))
        } else {
            (turn, shift)
        };
        Self {
            by_pixel: to.lens() * linear * from.lens().inverse(),
            by_depth: to.lens() * by_depth,
            orthographic: from.orthographic,
        }
    }

    /// What lands behind the camera is put outside the picture.
    pub fn landing(&self, x: usize, y: usize, depth: f32) -> [f64; 2] {
        let depth = f64::from(if self.orthographic { depth } else { depth.recip() });
        let point = self.by_pixel * DVec3::new(x as f64, y as f64, 1.0) + self.by_depth * depth;
        if point.z > 0.0 { [point.x / point.z, point.y / point.z] } else { [-1.0; 2] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_step_shifts_near_things_more_unless_the_lens_is_orthographic() {
        for (orthographic, shifts) in [(false, [25.0, 5.0]), (true, [50.0, 50.0])] {
            let (forward, size) = ([0.0, 0.0, -3.0], [200, 100]);
            let from = Pose { position: [0.0; 3], forward, half_height: 1.0, orthographic, size };
            let step = Reprojection::new(&from, &Pose { position: [1.0, 0.0, 0.0], ..from });
            for (depth, shift) in [2.0, 10.0].into_iter().zip(shifts) {
                let [x, y] = step.landing(120, 30, depth);
                assert!((x - (120.0 - shift)).abs() < 1e-4 && (y - 30.0).abs() < 1e-4, "{x}, {y}");
            }
        }
    }
}
