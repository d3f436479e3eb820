//! A host's objects.

use std::sync::Arc;

use framewright_assets::Model;
use framewright_source::Diagnostic;
use glam::{Affine3A, Mat3A, Quat, Vec3, Vec4};

use super::{MaterialId, MeshId, finite};
use crate::description::Placement;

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

    pub(crate) fn placement(&self) -> Result<Placement, Diagnostic> {
        finite("position", &self.position)?;
        finite("rotation", &self.rotation)?;
        finite("scale", &self.scale)?;
        let rotation = Vec4::from(self.rotation).try_normalize().ok_or_else(|| {
            Diagnostic::error("`rotation` must be a quaternion of about unit length")
                .hint("no rotation is `[0, 0, 0, 1]`")
        })?;
        Ok(Placement {
            position: self.position.into(),
            rotation: Mat3A::from_quat(Quat::from_vec4(rotation)),
            scale: self.scale.into(),
            spin: 0.0,
        })
    }
}

/// What an object looks like.
#[derive(Clone, Debug)]
pub enum Geometry {
    Mesh(MeshId),
    /// A built-in shape, named as in a scene file.
    Shape(String),
    Model(Arc<Model>),
    /// That of the object which the files call this, with all else that they say of it.
    Copy(String),
}

/// An object to add to a scene.
#[derive(Clone, Debug)]
pub struct ObjectData {
    pub geometry: Geometry,
    /// Replaces all of a model's materials.
    pub material: Option<MaterialId>,
    pub transform: Transform,
    /// Names by which passes and views pick objects.
    pub tags: Vec<String>,
    /// Whether it casts shadows.
    pub shadows: bool,
}
