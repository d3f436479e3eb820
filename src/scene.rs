//! Changing the scene by handle.

use framewright_engine::{self as engine, MeshData};

use crate::{Light, Material, Mesh, Object, Renderer, Result, Transform, messages::OrMessages};

/// An object of one renderer. Once it is removed, calls with its handle are refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ObjectId(pub(crate) engine::ObjectId);

/// A light of one renderer. Once it is removed, calls with its handle are refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LightId(engine::LightId);

/// A mesh of one renderer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MeshId(pub(crate) engine::MeshId);

/// A material of one renderer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MaterialId(pub(crate) engine::MaterialId);

/// The scene. Changes show in the next frame.
///
/// Moving, adding and removing are cheap. That frame takes longer if it is the first with a new
/// kind of material, or with twice as many objects or lights.
impl Renderer {
    /// Copies a mesh in, for any number of objects to use.
    pub fn add_mesh(&mut self, mesh: Mesh) -> Result<MeshId> {
        let Mesh { positions, indices, normals, uvs, colors } = mesh;
        self.engine
            .scene_mut()
            .add_mesh(MeshData { positions, indices, normals, uvs, colors })
            .map(MeshId)
            .or_messages()
    }

    /// Adds a material, for any number of objects to use.
    pub fn add_material(&mut self, material: Material) -> Result<MaterialId> {
        let material = material.into_engine(self)?;
        self.engine.scene_mut().add_material(material).map(MaterialId).or_messages()
    }

    /// The material that the scene file calls `name`.
    pub fn find_material(&self, name: &str) -> Option<MaterialId> {
        self.engine.scene().find_material(name).map(MaterialId)
    }

    /// Sets a standard value such as `color`, or one of your own, in place of any keyframes on it.
    pub fn set_material_value(
        &mut self,
        material: MaterialId,
        name: &str,
        value: &[f32],
    ) -> Result<()> {
        self.engine.scene_mut().set_material_value(material.0, name, value).or_messages()
    }

    /// Adds an object.
    pub fn add_object(&mut self, object: Object) -> Result<ObjectId> {
        let object = object.into_engine(self)?;
        self.engine.scene_mut().add_object(object).map(ObjectId).or_messages()
    }

    /// The object that the scene file calls `name`.
    pub fn find_object(&self, name: &str) -> Option<ObjectId> {
        self.engine.scene().find_object(name).map(ObjectId)
    }

    /// Places an object, in place of its spin and any keyframes on its transform.
    pub fn set_transform(&mut self, object: ObjectId, transform: Transform) -> Result<()> {
        self.engine.scene_mut().set_transform(object.0, transform.to_engine()).or_messages()
    }

    /// Sets a value that shaders read from `objects` by name.
    pub fn set_object_value(&mut self, object: ObjectId, name: &str, value: &[f32]) -> Result<()> {
        self.engine.scene_mut().set_object_value(object.0, name, value).or_messages()
    }

    /// Attaches an object to another, or with `None` sets it free. Its transform stays as it is,
    /// within the new parent.
    pub fn set_parent(&mut self, object: ObjectId, parent: Option<ObjectId>) -> Result<()> {
        self.engine.scene_mut().set_parent(object.0, parent.map(|it| (it.0, None))).or_messages()
    }

    /// Attaches an object to a joint, or any other node, of another's model.
    pub fn attach_to_joint(
        &mut self,
        object: ObjectId,
        parent: ObjectId,
        joint: &str,
    ) -> Result<()> {
        self.engine.scene_mut().set_parent(object.0, Some((parent.0, Some(joint)))).or_messages()
    }

    /// Hides an object with its descendants, their shadows and their lights, or shows them again.
    pub fn set_shown(&mut self, object: ObjectId, shown: bool) -> Result<()> {
        self.engine.scene_mut().set_shown(object.0, shown).or_messages()
    }

    /// Turns a sprite whose animations have directions, as `facing` does in a scene file: 0 is
    /// down or +Z, 90 is right or +X, and 180 is up.
    pub fn set_facing(&mut self, sprite: ObjectId, degrees: f32) -> Result<()> {
        self.engine.scene_mut().set_facing(sprite.0, degrees).or_messages()
    }

    /// Removes an object, with its descendants and their lights.
    pub fn remove_object(&mut self, object: ObjectId) -> Result<()> {
        self.engine.scene_mut().remove_object(object.0).or_messages()
    }

    /// Sets `ambient`, `background`, `map_intensity`, `map_rotation` or one of the environment's
    /// params, in place of any keyframes on it. The scene's curves over that param follow.
    pub fn set_environment_value(&mut self, name: &str, value: &[f32]) -> Result<()> {
        self.engine.scene_mut().set_environment_value(name, value).or_messages()
    }

    /// Adds a light.
    pub fn add_light(&mut self, light: Light) -> Result<LightId> {
        self.engine.scene_mut().add_light(light.to_engine()).map(LightId).or_messages()
    }

    /// The light that the scene file calls `name`.
    pub fn find_light(&self, name: &str) -> Option<LightId> {
        self.engine.scene().find_light(name).map(LightId)
    }

    /// A light as it is, within its parent if it has one; `None` once it is removed.
    pub fn light(&self, light: LightId) -> Option<Light> {
        self.engine.scene().light(light.0).map(Light::from_engine)
    }

    /// Moves or changes a light.
    pub fn set_light(&mut self, light: LightId, to: Light) -> Result<()> {
        self.engine.scene_mut().set_light(light.0, to.to_engine()).or_messages()
    }

    /// Removes a light.
    pub fn remove_light(&mut self, light: LightId) -> Result<()> {
        self.engine.scene_mut().remove_light(light.0).or_messages()
    }
}
