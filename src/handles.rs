//! Handles, and the way to the world that they point into.

use framewright_engine::{self as engine, Diagnostic, Scenery, world};

use crate::{Renderer, Result, messages::OrMessages};

/// An object of one world. Once it is removed, calls with its handle are refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ObjectId(pub(crate) world::ObjectId);

/// A light of one world. Once it is removed, calls with its handle are refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LightId(pub(crate) world::LightId);

/// A mesh of one world. Once it is removed, calls with its handle are refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MeshId(pub(crate) world::MeshId);

/// A material of one world. Once it is removed, calls with its handle are refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MaterialId(pub(crate) world::MaterialId);

/// A scene file in one world. Once it is unloaded, calls with its handle are refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SceneId(pub(crate) engine::SceneId);

type Outcome<T> = std::result::Result<T, Diagnostic>;

impl Renderer {
    pub(crate) fn in_world<T>(
        &self,
        work: impl FnOnce(&mut world::World) -> Outcome<T>,
    ) -> Result<T> {
        work(&mut self.engine.scenery().world).or_messages()
    }

    pub(crate) fn read_object<T>(
        &self,
        object: ObjectId,
        read: impl FnOnce(&world::Object) -> Outcome<T>,
    ) -> Result<T> {
        self.in_world(|world| read(&world.objects.get(object.0)?.object))
    }

    pub(crate) fn edit_object(
        &mut self,
        object: ObjectId,
        edit: impl FnOnce(&mut world::Object) -> Outcome<()>,
    ) -> Result<()> {
        self.in_world(|world| world.objects.edit(object.0, edit))
    }
}

/// Finding what scene files name. Of several scenes with one name, the newest answers.
impl Renderer {
    /// The object that a scene file calls `name`.
    pub fn find_object(&self, name: &str) -> Option<ObjectId> {
        let Scenery { world, player } = &*self.engine.scenery();
        player.find_object(world, None, name).map(ObjectId)
    }

    /// The object of this name within a [prefab](crate::Object::prefab) that you added.
    pub fn find_object_in(&self, prefab: ObjectId, name: &str) -> Option<ObjectId> {
        let Scenery { world, player } = &*self.engine.scenery();
        player.find_object(world, Some(prefab.0), name).map(ObjectId)
    }

    /// The light that a scene file calls `name`.
    pub fn find_light(&self, name: &str) -> Option<LightId> {
        let Scenery { world, player } = &*self.engine.scenery();
        player.find_light(world, None, name).map(LightId)
    }

    /// The light of this name within a [prefab](crate::Object::prefab) that you added.
    pub fn find_light_in(&self, prefab: ObjectId, name: &str) -> Option<LightId> {
        let Scenery { world, player } = &*self.engine.scenery();
        player.find_light(world, Some(prefab.0), name).map(LightId)
    }

    /// The material that a scene file calls `name`.
    pub fn find_material(&self, name: &str) -> Option<MaterialId> {
        let Scenery { world, player } = &*self.engine.scenery();
        player.find_material(world, name).map(MaterialId)
    }
}
