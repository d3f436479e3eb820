//! Keeping a model's joints on whole pixels, and their rotations free of drift.

use framewright_assets::model::Nodes;
use glam::{Affine3A, Mat3A, Vec3A};

use super::{PixelGrid, grid::to_whole};

/// What each number of a joint's matrix is rounded to, as a share of that axis's length.
const ROTATION_STEP: f32 = 1.0 / 1024.0;

/// The pixel grid as it lies in a model's space, with a corner at the model's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct JointGrid {
    pixels_from_model: Mat3A,
}

impl JointGrid {
    /// `None` for a model that is squashed flat.
    pub fn new(grid: &PixelGrid, world_from_model: Mat3A) -> Option<Self> {
        let pixels_from_model = Mat3A::from(grid.axes.transpose()) * world_from_model / grid.texel;
        pixels_from_model.determinant().is_normal().then_some(Self { pixels_from_model })
    }

    /// A joint first moves as its parent did, so that it keeps its distance, unless it is planted.
    pub fn snap(&self, nodes: &Nodes, planted: &[usize], transforms: &mut [Affine3A]) {
        let model_from_pixels = self.pixels_from_model.inverse();
        let mut offsets = vec![Vec3A::ZERO; transforms.len()];
        for &node in &nodes.parents_first {
            let parent = nodes.parents[node].filter(|_| !planted.contains(&node));
            let inherited = parent.map_or(Vec3A::ZERO, |parent| offsets[parent]);
            let pixel = self.pixels_from_model * (transforms[node].translation + inherited);
            let own = Vec3A::from(to_whole(pixel.truncate()).extend(0.0));
            offsets[node] = inherited + model_from_pixels * own;
            transforms[node].translation += offsets[node];
        }
    }
}

/// Rounds each joint's axes in the model's space, so that poses that differ by noise are equal.
pub(crate) fn steady_rotations(transforms: &mut [Affine3A]) {
    for Affine3A { matrix3, .. } in transforms {
        for axis in [&mut matrix3.x_axis, &mut matrix3.y_axis, &mut matrix3.z_axis] {
            let step = axis.length().log2().round().exp2() * ROTATION_STEP;
            if step.is_normal() {
                *axis = (*axis / step).round() * step;
            }
        }
    }
}
