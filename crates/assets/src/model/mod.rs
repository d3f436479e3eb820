//! A model: the meshes, materials, lights and clips of a glTF file or a shape.

mod animated;
mod attachments;
mod bounds;
mod clip;
mod curve;
mod hierarchy;
mod layers;
mod material;
mod without;

use std::{ops::Range, path::PathBuf, sync::Arc};

use framewright_model::Mesh;
use framewright_source::Diagnostic;
use glam::{Affine3A, Quat, Vec3};
use indexmap::IndexSet;

pub use self::{
    animated::{AnimatedColumn, Formula, Switch, texture_transform},
    attachments::{ModelCamera, ModelLight},
    bounds::BoundedMesh,
    clip::{Channel, Clip, Target},
    curve::{Curve, Interpolation, monotone_slope},
    hierarchy::parents_first,
    layers::{LAYER_PREFIX, LAYERS, Layer, LayerValue},
    material::{COLOR_TEXTURE, Pbr, STANDARD_TEXTURES, known_textures},
};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ModelRequest {
    pub path: PathBuf,
    /// It will be drawn with a normal map other than its own, so every mesh needs tangents.
    pub all_tangents: bool,
}

/// A loaded glTF file, which any number of objects can share.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub nodes: Nodes,
    pub parts: Vec<Part>,
    pub materials: Vec<Pbr>,
    /// One for each material. One that has none in its file goes by its index.
    pub material_names: Vec<String>,
    pub skins: Vec<Skin>,
    pub clips: Arc<[Clip]>,
    /// At rest: the weights of the morph targets that clips move, and all other numbers that they
    /// do, but for nodes' transforms.
    pub weights: Vec<f32>,
    /// Clips move its materials, lights, cameras or visibility.
    pub has_animated_properties: bool,
    pub switches: Vec<Switch>,
    /// The names of its other sets of materials.
    pub variants: Vec<String>,
    pub lights: Vec<ModelLight>,
    pub cameras: Vec<ModelCamera>,
    pub warnings: Vec<Diagnostic>,
}

impl Model {
    pub fn of_mesh(mesh: Mesh) -> Self {
        let part = Part::of(BoundedMesh::new(mesh));
        let (materials, material_names) = (vec![Pbr::default()], vec![0.to_string()]);
        Self { parts: vec![part], materials, material_names, ..Self::default() }
    }

    pub fn material(&self, name: &str) -> Result<usize, Diagnostic> {
        self.material_names.iter().position(|own| own == name).ok_or_else(|| {
            let used = self.parts.iter().map(|part| &self.material_names[part.material]);
            Diagnostic::error(format!("the model has no material named `{name}`"))
                .choices(name, used.collect::<IndexSet<_>>())
        })
    }

    pub fn variant(&self, name: &str) -> Result<usize, Diagnostic> {
        self.variants.iter().position(|own| own == name).ok_or_else(|| {
            let error = Diagnostic::error(format!("the model has no variant named `{name}`"));
            if self.variants.is_empty() {
                return error.hint("it has no material variants at all");
            }
            error.choices(name, &self.variants)
        })
    }

    /// The names of its animation clips. One that has none in its file goes by its index.
    pub fn clip_names(&self) -> impl Iterator<Item = &str> {
        self.clips.iter().map(|clip| clip.name.as_str())
    }

    /// For each part, whether any of its clips moves or hides it.
    pub fn animated_parts(&self) -> Vec<bool> {
        let mut moved = vec![false; self.nodes.parents.len()];
        for channel in self.clips.iter().flat_map(|clip| &clip.channels) {
            match channel.target {
                Target::Translation(node) | Target::Rotation(node) | Target::Scale(node) => {
                    moved[node] = true;
                }
                Target::Weights(_) => {}
            }
        }
        for &node in &self.nodes.parents_first {
            moved[node] |= self.nodes.parents[node].is_some_and(|parent| moved[parent]);
        }
        let is_animated = |part: &Part| {
            part.deforms() || part.switch.is_some() || part.node.is_some_and(|node| moved[node])
        };
        self.parts.iter().map(is_animated).collect()
    }

    /// What it plays when it stands for a scene.
    pub fn main_clip(&self) -> Option<usize> {
        let all = self.clip_names().position(|name| name == Clip::ALL);
        all.or((!self.clips.is_empty()).then_some(0))
    }

    pub fn clip(&self, name: &str) -> Result<usize, Diagnostic> {
        self.clip_names().position(|own| own == name).ok_or_else(|| {
            let error = Diagnostic::error(format!("the model has no clip named `{name}`"));
            if self.clips.is_empty() {
                return error.hint("it has no animations at all");
            }
            error.suggest(name, self.clip_names())
        })
    }
}

/// A node's place within its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NodePose {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl NodePose {
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, share),
            rotation: self.rotation.slerp(other.rotation, share),
            scale: self.scale.lerp(other.scale, share),
        }
    }
}

/// A hierarchy of transforms, numbered as in its file.
#[derive(Clone, Debug, Default)]
pub struct Nodes {
    pub names: Vec<Option<String>>,
    pub parents: Vec<Option<usize>>,
    pub parents_first: Vec<usize>,
    /// Where each is within its parent when no clip moves it.
    pub locals: Vec<NodePose>,
    /// Each node's transform into the model's space.
    pub rest_pose: Vec<Affine3A>,
}

impl Nodes {
    /// `what` is the caller's word for a node.
    pub fn find(&self, what: &str, name: &str) -> Result<usize, Diagnostic> {
        self.names.iter().position(|own| own.as_deref() == Some(name)).ok_or_else(|| {
            Diagnostic::error(format!("there is no {what} named `{name}`"))
                .suggest(name, self.names.iter().flatten())
        })
    }

    /// From a part's space into the model's, at rest.
    pub fn transform(&self, part: &Part) -> Affine3A {
        part.transform(&self.rest_pose)
    }

    /// Turns each node's transform within its parent into one within the model.
    pub fn chain(&self, transforms: &mut [Affine3A]) {
        for &node in &self.parents_first {
            if let Some(parent) = self.parents[node] {
                transforms[node] = transforms[parent] * transforms[node];
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Skin {
    /// Each joint's node and inverse bind matrix.
    pub joints: Vec<(usize, Affine3A)>,
    /// Where its joints start among those of all the model's skins.
    pub first_joint: usize,
}

/// One mesh with one material.
#[derive(Clone, Debug)]
pub struct Part {
    /// `None` if its vertices are in the model's space, as a skinned mesh's are.
    pub node: Option<usize>,
    /// Each node whose mesh went into it, and how many of its indices that gave.
    pub pieces: Arc<[(usize, usize)]>,
    pub geometry: BoundedMesh,
    pub material: usize,
    /// Each variant that gives it another material, and that material.
    pub variants: Arc<[(usize, usize)]>,
    /// The instances of one mesh are parts that follow one another.
    pub instance: Option<Instance>,
    /// One of [`Model::switches`], if clips show and hide it.
    pub switch: Option<usize>,
    /// Set if its mesh has influences.
    pub skin: Option<usize>,
    /// One of [`Model::weights`] for each of its mesh's morph targets.
    pub weights: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Instance {
    pub node_from_mesh: Affine3A,
    pub is_first: bool,
}

impl Part {
    /// In the model's space, with its first material.
    pub fn of(geometry: BoundedMesh) -> Self {
        let (node, pieces, material, variants, instance, switch, skin, weights) =
            Default::default();
        Self { node, pieces, geometry, material, variants, instance, switch, skin, weights }
    }

    /// From its space into the model's, given that of each node.
    #[inline]
    pub fn transform(&self, nodes: &[Affine3A]) -> Affine3A {
        let node = self.node.map_or(Affine3A::IDENTITY, |node| nodes[node]);
        self.instance.as_ref().map_or(node, |instance| node * instance.node_from_mesh)
    }

    pub fn material_in(&self, variant: Option<usize>) -> usize {
        self.variants.iter().find(|it| Some(it.0) == variant).map_or(self.material, |it| it.1)
    }

    /// Whether its vertices are those of the part before it, in any pose.
    pub fn repeats_last(&self) -> bool {
        self.instance.as_ref().is_some_and(|instance| !instance.is_first)
    }

    pub fn deforms(&self) -> bool {
        self.skin.is_some() || !self.weights.is_empty()
    }
}
