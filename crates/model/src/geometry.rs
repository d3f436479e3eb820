//! Meshes.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Topology {
    #[default]
    Triangles,
    Lines,
    Points,
}

/// All of a vertex but its position, which depth passes fetch alone.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Attributes {
    pub normal: [f32; 3],
    /// `w` is the handedness, as in glTF.
    pub tangent: [f32; 4],
    pub uv: [f32; 2],
    pub second_uv: [f32; 2],
    pub color: [f32; 4],
}

/// An indexed list of primitives. Every list of vertex data is as long as `positions`, and
/// every index is in range.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// From [`fresh_revision`](crate::fresh_revision); the GPU copy is kept while it stays.
    pub revision: u64,
    pub topology: Topology,
    pub indices: Vec<u32>,
    pub positions: Vec<[f32; 3]>,
    pub attributes: Vec<Attributes>,
    /// Further glTF attributes, named in lower case without a leading underscore.
    pub custom: BTreeMap<String, Vec<[f32; 4]>>,
}
