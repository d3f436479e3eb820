//! Places.

use framewright_engine::world;

/// An object's place within its parent: scaled, then rotated, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transform {
    /// In metres.
    pub position: [f32; 3],
    /// A quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// Along each axis.
    pub scale: [f32; 3],
}

impl Transform {
    /// All three parts.
    pub fn new(position: [f32; 3], rotation: [f32; 4], scale: [f32; 3]) -> Self {
        Self { position, rotation, scale }
    }

    /// Only a position.
    pub fn at(position: [f32; 3]) -> Self {
        Self::new(position, [0.0, 0.0, 0.0, 1.0], [1.0; 3])
    }

    pub(crate) fn from_engine(transform: world::Transform) -> Self {
        Self::new(transform.position, transform.rotation, transform.scale)
    }

    pub(crate) fn to_engine(self) -> world::Transform {
        world::Transform { position: self.position, rotation: self.rotation, scale: self.scale }
    }
}
