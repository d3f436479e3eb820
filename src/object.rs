//! Objects, their meshes and their places.

use framewright_engine::{self as engine, Geometry, ObjectData};

use crate::{MaterialId, MeshId, Renderer, Result, messages::OrMessages};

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

    pub(crate) fn from_engine(transform: engine::Transform) -> Self {
        Self::new(transform.position, transform.rotation, transform.scale)
    }

    pub(crate) fn to_engine(self) -> engine::Transform {
        engine::Transform { position: self.position, rotation: self.rotation, scale: self.scale }
    }
}

/// Triangles to [add](Renderer::add_mesh), anticlockwise from the front.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mesh {
    /// One for each vertex.
    pub positions: Vec<[f32; 3]>,
    /// Three for each triangle. With none, each three vertices are one.
    pub indices: Vec<u32>,
    /// With none, it is shaded flat.
    pub normals: Vec<[f32; 3]>,
    /// May be empty.
    pub uvs: Vec<[f32; 2]>,
    /// Linear RGBA; may be empty.
    pub colors: Vec<[f32; 4]>,
}

impl Mesh {
    /// A mesh with no other attributes yet.
    pub fn new(positions: Vec<[f32; 3]>, indices: Vec<u32>) -> Self {
        Self { positions, indices, normals: Vec::new(), uvs: Vec::new(), colors: Vec::new() }
    }
}

#[derive(Clone, Debug)]
enum Form {
    Mesh(MeshId),
    Shape(String),
    Model(String),
    Copy(String),
}

/// An object to [add](Renderer::add_object). It starts at the origin, and casts shadows.
#[derive(Clone, Debug)]
#[must_use]
pub struct Object {
    form: Form,
    material: Option<MaterialId>,
    transform: Transform,
    tags: Vec<String>,
    shadows: bool,
}

impl Object {
    fn of(form: Form) -> Self {
        Self {
            form,
            material: None,
            transform: Transform::at([0.0; 3]),
            tags: Vec::new(),
            shadows: true,
        }
    }

    /// One of your meshes.
    pub fn mesh(mesh: MeshId) -> Self {
        Self::of(Form::Mesh(mesh))
    }

    /// One of the scene language's shapes, such as `box`, `plane` or `sphere`.
    pub fn shape(name: &str) -> Self {
        Self::of(Form::Shape(name.to_owned()))
    }

    /// A `.gltf` or `.glb` file. Objects that name one file share its meshes and textures.
    pub fn model(file: &str) -> Self {
        Self::of(Form::Model(file.to_owned()))
    }

    /// A copy of the sprite, map, shape or model that the scene file calls `name`, without its
    /// place, parent or children. A reload copies it anew.
    pub fn copy_of(name: &str) -> Self {
        Self::of(Form::Copy(name.to_owned()))
    }

    /// Sets its material, in place of a model's own.
    pub fn material(self, material: MaterialId) -> Self {
        Self { material: Some(material), ..self }
    }

    /// Sets its place.
    pub fn transform(self, transform: Transform) -> Self {
        Self { transform, ..self }
    }

    /// Adds a tag, by which passes choose what to draw.
    pub fn tag(mut self, tag: &str) -> Self {
        self.tags.push(tag.to_owned());
        self
    }

    /// Sets whether it casts shadows.
    pub fn shadows(self, shadows: bool) -> Self {
        Self { shadows, ..self }
    }

    pub(crate) fn into_engine(self, renderer: &Renderer) -> Result<ObjectData> {
        let geometry = match self.form {
            Form::Mesh(mesh) => Geometry::Mesh(mesh.0),
            Form::Shape(name) => Geometry::Shape(name),
            Form::Copy(name) => Geometry::Copy(name),
            Form::Model(file) => Geometry::Model(renderer.engine.load_model(&file).or_messages()?),
        };
        let (material, transform) =
            (self.material.map(|material| material.0), self.transform.to_engine());
        Ok(ObjectData { geometry, material, transform, tags: self.tags, shadows: self.shadows })
    }
}
