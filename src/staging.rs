//! How a pipeline that snaps, steps and orders objects treats each one.

use framewright_engine::world::StagingKeys;

use crate::{Bounds, ObjectId, Renderer, Result};

/// An object's staging keys, which mean what they do in a scene file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Staging {
    /// Whether it snaps to the pixel grid. With `None` it does unless it has a parent.
    pub snap: Option<bool>,
    /// Joints that do not take on their parents' snapping.
    pub planted_joints: Vec<String>,
    /// Poses in a full turn around X, Y and Z; 0 turns smoothly.
    pub rotation_steps: [u32; 3],
    /// Poses a second; at 0 it holds the clip's own keys.
    pub key_rate: f32,
    /// The box by which it is ordered, from its position.
    pub sort_box: Option<Bounds>,
    /// Whether it is drawn in front of all others.
    pub sorts_last: bool,
    /// Whether it shares its parent's place in the order.
    pub part_of_parent: bool,
}

/// Staging.
impl Renderer {
    /// An object's staging keys.
    pub fn staging(&self, object: ObjectId) -> Result<Staging> {
        let keys = self.read_object(object, |object| Ok(object.staging().clone()))?;
        Ok(Staging {
            snap: keys.snap,
            planted_joints: keys.planted_joints,
            rotation_steps: keys.rotation_steps.into(),
            key_rate: keys.key_rate,
            sort_box: keys.sort_box.map(Bounds::from_engine),
            sorts_last: keys.sorts_last,
            part_of_parent: keys.part_of_parent,
        })
    }

    /// Replaces them.
    pub fn set_staging(&mut self, object: ObjectId, staging: Staging) -> Result<()> {
        let keys = StagingKeys {
            snap: staging.snap,
            planted_joints: staging.planted_joints,
            rotation_steps: staging.rotation_steps.into(),
            key_rate: staging.key_rate,
            sort_box: staging.sort_box.map(Bounds::to_engine),
            sorts_last: staging.sorts_last,
            part_of_parent: staging.part_of_parent,
        };
        self.edit_object(object, |object| object.set_staging(keys))
    }
}
