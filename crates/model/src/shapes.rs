//! What each row of the objects table draws, for shaders that read the scene's geometry.

use crate::{Bounds, DrawState, Mesh, Queue, Topology};

/// What comes before the rest of the buffer that shaders know as `geometry`.
pub const GEOMETRY_HEADER_BYTES: u32 = 64;

/// A part of a mesh is a run of this many triangles.
pub const PART_TRIANGLES: u32 = 256;

/// The runs of that many triangles, lines or points in a mesh. Each has a part's number.
pub fn run_count(mesh: &Mesh) -> u32 {
    (mesh.indices.len() as u32).div_ceil(mesh.topology.corners() * PART_TRIANGLES).max(1)
}

/// The parts of a mesh that is not posed. Those of a posed one would have no known bounds.
pub fn part_count(mesh: &Mesh) -> u32 {
    if mesh.topology == Topology::Triangles { run_count(mesh) } else { 1 }
}

/// Materials that one run of a shader can evaluate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MaterialBatch {
    pub class: u32,
    pub queue: Queue,
    pub texture_set: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ObjectShape {
    pub mesh: u32,
    pub deformation: Option<u32>,
    pub state: DrawState,
    /// An index into [`SceneData::material_batches`](crate::SceneData::material_batches).
    pub batch: u32,
    /// An object's first part has its row's number. Its others are a run among all such parts.
    pub first_further_part: u32,
    pub parts: u32,
    /// Of its posed mesh, before its transform.
    pub bounds: Bounds,
    /// Metres by which its material may move it; infinite if that is unknown.
    pub reach: f32,
    pub is_sprite: bool,
    pub casts_shadows: bool,
    pub is_invisible: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Shapes {
    /// `None` for a row that no pass draws.
    pub rows: Vec<Option<ObjectShape>>,
    pub revision: u64,
    /// The revision before, and the rows that have changed since that.
    pub follows: u64,
    pub changed: Vec<u32>,
}

impl Shapes {
    /// For a reader that last saw this revision.
    pub fn changed_since(&self, revision: Option<u64>) -> Vec<u32> {
        match revision {
            Some(seen) if seen == self.revision => Vec::new(),
            Some(seen) if seen == self.follows => self.changed.clone(),
            _ => (0..self.rows.len() as u32).collect(),
        }
    }
}
