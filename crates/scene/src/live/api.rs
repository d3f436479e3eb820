//! Changing a scene by handle. Changes show after the next [`Scene::advance`].

use std::sync::Arc;

use framewright_assets::{Model, shapes::Shape};
use framewright_source::Diagnostic;

use super::{OBJECT_COLUMNS, Scene};
use crate::{
    Geometry, LightData, LightId, MaterialData, MaterialId, MeshData, MeshId, ObjectData, ObjectId,
    Transform,
    description::{Light, Object},
    host::{check_value, finite, material_value},
};

impl Scene {
    pub fn add_mesh(&mut self, mesh: MeshData) -> Result<MeshId, Diagnostic> {
        let (id, model) = (MeshId::fresh(), Model::of_mesh(mesh.into_mesh()?));
        self.catalog.mesh(&model.parts[0].geometry.mesh, &mut self.data);
        self.edits.meshes.insert(id, Arc::new(model));
        Ok(id)
    }

    pub fn add_material(&mut self, material: MaterialData) -> Result<MaterialId, Diagnostic> {
        let (id, material) = (MaterialId::fresh(), material.into_material()?);
        self.name_material(id, &material);
        self.edits.added_materials.insert(id, material);
        Ok(id)
    }

    pub fn find_material(&self, name: &str) -> Option<MaterialId> {
        let id = self.edits.material_names.get(name).copied();
        id.filter(|id| self.catalog.named.contains_key(id))
    }

    /// Sets a standard column or a free-form one, in place of any keyframes on it.
    pub fn set_material_value(
        &mut self,
        id: MaterialId,
        name: &str,
        value: &[f32],
    ) -> Result<(), Diagnostic> {
        let row = self.catalog.named.get(&id).ok_or_else(|| id.stale())?.row;
        let value = material_value(name, value)?;
        self.catalog.set_value(row, name, &value, &mut self.data.materials);
        self.edits.materials.entry(id).or_default().set(name, &value);
        Ok(())
    }

    pub fn add_object(&mut self, object: ObjectData) -> Result<ObjectId, Diagnostic> {
        let (id, material) = (ObjectId::fresh(), object.material);
        if let Some(lost) = material.filter(|id| !self.catalog.named.contains_key(id)) {
            return Err(lost.stale());
        }
        let placement = object.transform.placement()?;
        let model = match &object.geometry {
            Geometry::Mesh(id) => self.edits.meshes.get(id).cloned().ok_or_else(|| id.stale())?,
            Geometry::Model(model) => model.clone(),
            Geometry::Shape(name) => self.shape(name)?,
            Geometry::Copy(name) => {
                self.spawn_copy(id, name, &object)?;
                self.edits.copies.insert(id, (name.clone(), object));
                return Ok(id);
            }
        };
        let object = Object {
            placement,
            model: Some(model),
            tags: object.tags.into(),
            shadowless: !object.shadows,
            ..Object::default()
        };
        self.spawn_with_lights(object.clone(), id, material);
        self.edits.added_objects.insert(id, (object, material));
        Ok(id)
    }

    pub fn find_object(&self, name: &str) -> Option<ObjectId> {
        let id = self.edits.object_names.get(name).copied();
        id.filter(|id| self.objects.by_handle.contains_key(id))
    }

    /// Its descendants and their lights go with it.
    pub fn remove_object(&mut self, id: ObjectId) -> Result<(), Diagnostic> {
        for id in self.despawn(self.slot_of(id)?) {
            self.edits.objects.swap_remove(&id);
            let was_added = self.edits.added_objects.swap_remove(&id).is_some();
            if !was_added && self.edits.copies.swap_remove(&id).is_none() {
                self.edits.removed_objects.push(id);
            }
        }
        Ok(())
    }

    /// Places an object within its parent, in place of its spin and its keyframed transform.
    pub fn set_transform(&mut self, id: ObjectId, transform: Transform) -> Result<(), Diagnostic> {
        let placement = transform.placement()?;
        self.place(self.slot_of(id)?, placement);
        self.edits.objects.entry(id).or_default().placement = Some(placement);
        Ok(())
    }

    /// Sets `tint`, `layer` or a free-form column, in place of any keyframes on it.
    pub fn set_object_value(
        &mut self,
        id: ObjectId,
        name: &str,
        value: &[f32],
    ) -> Result<(), Diagnostic> {
        check_value(name, value)?;
        let is_settable = matches!((name, value.len()), ("tint", 3 | 4) | ("layer", 1));
        if !is_settable && OBJECT_COLUMNS.iter().any(|(column, _)| *column == name) {
            let error = Diagnostic::error(format!("`{name}` is a standard column"));
            return Err(error.hint("give the value another name"));
        }
        self.write_value(self.slot_of(id)?, name, value);
        self.edits.objects.entry(id).or_default().values.set(name, value);
        Ok(())
    }

    /// Turns a sprite, in place of its `facing`.
    pub fn set_facing(&mut self, id: ObjectId, degrees: f32) -> Result<(), Diagnostic> {
        finite("facing", &[degrees])?;
        self.turn(self.slot_of(id)?, degrees)?;
        self.edits.objects.entry(id).or_default().facing = Some(degrees);
        Ok(())
    }

    /// Sets a standard column or a param, in place of any keyframes on it. Curves follow it.
    pub fn set_environment_value(&mut self, name: &str, value: &[f32]) -> Result<(), Diagnostic> {
        self.description.environment.check(name, value)?;
        self.edits.environment.set(name, value);
        self.objects.wake_clocked();
        Ok(())
    }

    pub fn add_light(&mut self, light: LightData) -> Result<LightId, Diagnostic> {
        light.check()?;
        let id = LightId::fresh();
        self.lights.insert(id, Light::new(light.kind));
        self.edits.added_lights.insert(id);
        self.set_light(id, light).map(|()| id)
    }

    pub fn find_light(&self, name: &str) -> Option<LightId> {
        self.edits.light_names.get(name).copied().filter(|&id| self.lights.get(id).is_some())
    }

    /// Its position and direction are in its parent's space, if it has one.
    pub fn light(&self, id: LightId) -> Option<LightData> {
        self.lights.get(id).map(LightData::of)
    }

    pub fn set_light(&mut self, id: LightId, light: LightData) -> Result<(), Diagnostic> {
        light.check()?;
        self.lights.get(id).ok_or_else(|| id.stale())?;
        self.lights.set(id, &light);
        self.edits.lights.insert(id, light);
        Ok(())
    }

    pub fn remove_light(&mut self, id: LightId) -> Result<(), Diagnostic> {
        self.lights.get(id).ok_or_else(|| id.stale())?;
        self.lights.retain(|other, _| other != id);
        self.edits.lights.swap_remove(&id);
        if !self.edits.added_lights.shift_remove(&id) {
            self.edits.removed_lights.push(id);
        }
        Ok(())
    }

    pub(super) fn slot_of(&self, id: ObjectId) -> Result<usize, Diagnostic> {
        self.objects.by_handle.get(&id).copied().ok_or_else(|| id.stale())
    }

    fn shape(&mut self, name: &str) -> Result<Arc<Model>, Diagnostic> {
        let shape = Shape::named(name)?;
        let in_files = self.description.shapes.get(&shape).cloned();
        let model = || in_files.unwrap_or_else(|| Arc::new(Model::of_mesh(shape.mesh())));
        Ok(self.edits.shapes.entry(shape).or_insert_with(model).clone())
    }
}
