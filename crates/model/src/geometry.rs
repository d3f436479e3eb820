//! Meshes, and how they are deformed.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

/// The kind of primitive that is drawn.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Topology {
    #[default]
    Triangles,
    Lines,
    Points,
}

impl Topology {
    /// The indices that one primitive takes.
    pub fn corners(self) -> u32 {
        match self {
            Self::Triangles => 3,
            Self::Lines => 2,
            Self::Points => 1,
        }
    }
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

/// Four of the joints that move a vertex. All of its weights together sum to one.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Influence {
    pub joints: [u32; 4],
    pub weights: [f32; 4],
}

/// What a morph target adds to a vertex at weight one.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct MorphDelta {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub tangent: [f32; 3],
}

/// An indexed list of primitives. Every list of vertex data covers all of `positions`, and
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
    /// Empty unless it is skinned. Each vertex has the same number of them, side by side.
    pub influences: Vec<Influence>,
    /// A list of deltas for each morph target.
    pub morphs: Vec<Vec<MorphDelta>>,
}

/// Which of a mesh's faces lie on its outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outside {
    Front,
    /// As with a room or a sky dome.
    Back,
    /// It lies in one plane.
    Neither,
}

impl Mesh {
    pub fn influences_a_vertex(&self) -> usize {
        self.influences.len() / self.positions.len().max(1)
    }

    /// Each joint that moves a vertex, with its weight.
    pub fn joints_of(&self, vertex: usize) -> impl Iterator<Item = (usize, f32)> {
        let count = self.influences_a_vertex();
        let own = self.influences[vertex * count..][..count].iter();
        let all = own.flat_map(|it| it.joints.into_iter().zip(it.weights));
        all.filter(|(_, weight)| *weight > 0.0).map(|(joint, weight)| (joint as usize, weight))
    }

    /// The mean of its vertices.
    pub fn middle(&self) -> Vec3 {
        self.positions.iter().map(|&at| Vec3::from(at) / self.positions.len() as f32).sum()
    }

    /// Goes by the volume that its triangles enclose around their own middle.
    pub fn outside(&self) -> Outside {
        /// Less of a mesh's volume than this is rounding.
        const FLAT: f32 = 1e-6;
        let middle = self.middle();
        let (mut signed, mut unsigned, mut most) = (0.0, 0.0, 0.0);
        for triangle in self.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|at| Vec3::from(self.positions[at as usize]) - middle);
            let area = (b - a).cross(c - a);
            signed += area.dot(a);
            unsigned += area.dot(a).abs();
            most += area.length() * a.length();
        }
        match signed {
            _ if unsigned <= FLAT * most => Outside::Neither,
            ..0.0 => Outside::Back,
            _ => Outside::Front,
        }
    }
}

/// One posed copy of a mesh: morphed, then skinned, in its object's space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deformation {
    pub mesh: u32,
    /// Where its joints start in [`Poses::joints`]; `None` to morph only.
    pub first_joint: Option<u32>,
    /// Where its weights, one for each morph target, start in [`Poses::weights`].
    pub first_weight: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Poses {
    /// `None` where one has gone.
    pub deformations: Vec<Option<Deformation>>,
    /// The three rows of each joint's affine matrix, inverse bind matrix included.
    pub joints: Vec<[f32; 12]>,
    pub weights: Vec<f32>,
    /// Changes whenever `joints` or `weights` do.
    pub revision: u64,
}
