//! Places within a parent.

use framewright_assets::model::NodePose;
use framewright_source::Diagnostic;
use glam::{Affine3A, Mat3A, Quat, Vec3, Vec3A, Vec4};

use crate::{camera::angle_at, values::finite};

/// An object's place within its parent, or in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub position: [f32; 3],
    /// A quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
}

impl Default for Transform {
    fn default() -> Self {
        Self { position: [0.0; 3], rotation: [0.0, 0.0, 0.0, 1.0], scale: [1.0; 3] }
    }
}

impl Transform {
    /// Shear is lost, and so is the rotation of something that is scaled to nothing.
    pub(crate) fn of(affine: Affine3A) -> Self {
        let (scale, rotation) = if affine.matrix3.determinant() == 0.0 {
            let lengths = [0, 1, 2].map(|axis| affine.matrix3.col(axis).length());
            (Vec3::from(lengths), Quat::IDENTITY)
        } else {
            let (scale, rotation, _) = affine.to_scale_rotation_translation();
            (scale, rotation.normalize())
        };
        Self { position: affine.translation.into(), rotation: rotation.into(), scale: scale.into() }
    }

    pub(crate) fn of_node(NodePose { translation, rotation, scale }: NodePose) -> Self {
        Self { position: translation.into(), rotation: rotation.into(), scale: scale.into() }
    }

    pub(crate) fn node_pose(self) -> Result<NodePose, Diagnostic> {
        finite("position", &self.position)?;
        finite("rotation", &self.rotation)?;
        finite("scale", &self.scale)?;
        let rotation = Vec4::from(self.rotation).try_normalize().ok_or_else(|| {
            Diagnostic::error("`rotation` must be a quaternion of about unit length")
                .hint("no rotation is `[0, 0, 0, 1]`")
        })?;
        let (translation, scale) = (self.position.into(), self.scale.into());
        Ok(NodePose { translation, rotation: Quat::from_vec4(rotation), scale })
    }

    pub fn placement(self) -> Result<Placement, Diagnostic> {
        let NodePose { translation, rotation, scale } = self.node_pose()?;
        let (position, rotation) = (translation.into(), Mat3A::from_quat(rotation));
        Ok(Placement { position, rotation, scale, ..Placement::default() })
    }
}

/// A transform as a world keeps it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub position: Vec3A,
    pub rotation: Mat3A,
    pub scale: Vec3,
    /// Degrees a second around its own Y axis.
    pub spin: f32,
    /// Keyframes move it, so it is not taken for scenery while it happens to stand.
    pub is_keyframed: bool,
}

impl Default for Placement {
    fn default() -> Self {
        let (position, rotation) = (Vec3A::ZERO, Mat3A::IDENTITY);
        Self { position, rotation, scale: Vec3::ONE, spin: 0.0, is_keyframed: false }
    }
}

impl Placement {
    #[inline]
    pub fn at(&self, time: f64) -> Affine3A {
        let (sin, cos) = angle_at(self.spin, time).sin_cos();
        let Mat3A { x_axis, y_axis, z_axis } = self.rotation;
        let matrix3 = Mat3A::from_cols(
            (x_axis * cos - z_axis * sin) * self.scale.x,
            y_axis * self.scale.y,
            (x_axis * sin + z_axis * cos) * self.scale.z,
        );
        Affine3A { matrix3, translation: self.position }
    }
}
