//! The world, and the changes that reach across its stores.

use framewright_model::fresh_revision;
use framewright_source::Diagnostic;

use crate::{
    camera::Camera,
    cameras::Cameras,
    environment::Environment,
    handle::{LightId, MaterialId, ObjectId, Parent},
    lights::Lights,
    materials::Materials,
    mesh::Meshes,
    metering,
    object::{NewObject, Object, ObjectOptions},
    objects::Objects,
};

#[derive(Clone, Default)]
pub struct World {
    pub objects: Objects,
    pub lights: Lights,
    pub materials: Materials,
    pub meshes: Meshes,
    pub cameras: Cameras,
    pub environment: Environment,
    /// What the lights of models are multiplied by, once there have been some to meter.
    pub light_gain: Option<f32>,
    /// When it was last put in another order, which no log can tell. A reader then starts afresh.
    pub reordered: u64,
    /// When a whole scene last came or went, so that what was measured of it is out of date.
    pub recast: u64,
}

impl World {
    pub fn add_object(
        &mut self,
        mut new: NewObject,
        options: &ObjectOptions,
    ) -> Result<ObjectId, Diagnostic> {
        new.placement = options.transform.placement()?;
        options.material.map(|id| self.materials.get(id)).transpose()?;
        options.apply(&mut new.object);
        Ok(self.objects.add(new))
    }

    /// Its descendants and their lights go with it.
    pub fn remove_object(&mut self, id: ObjectId) -> Result<(), Diagnostic> {
        self.objects.get(id)?;
        self.discard_objects(&[id]);
        Ok(())
    }

    /// The same for each of these that is there.
    pub fn discard_objects(&mut self, ids: &[ObjectId]) {
        self.objects.remove(ids);
        self.lights.remove_orphans(|parent| self.objects.find(parent.object).is_none());
    }

    pub fn set_light_parent(&mut self, id: LightId, to: Option<Parent>) -> Result<(), Diagnostic> {
        self.lights.set_parent(id, to, to.and_then(|to| self.objects.joint_name(to)))
    }

    /// Finds again, by name, the joints that a host has put lights on.
    pub fn find_light_joints(&mut self) {
        self.lights.find_joints(|object, name| self.objects.parent(object, Some(name)).ok()?.joint);
    }

    pub fn has_lit_models(&self) -> bool {
        let models = self.objects.iter().filter_map(|(_, entry)| entry.object.model());
        self.objects.has_model_lights && models.into_iter().any(|model| !model.lights.is_empty())
    }

    /// The objects that have it go back to their own materials.
    pub fn remove_material(&mut self, id: MaterialId) -> Result<(), Diagnostic> {
        self.materials.get(id)?;
        self.discard_materials(&[id]);
        Ok(())
    }

    pub fn discard_materials(&mut self, ids: &[MaterialId]) {
        ids.iter().for_each(|&id| self.materials.discard(id));
        let is_gone = |id: &MaterialId| !self.materials.holds(*id);
        let has_lost_one = |object: &Object| {
            object.material.iter().chain(object.part_materials.iter().map(|it| &it.1)).any(is_gone)
        };
        let users = self.objects.iter().filter(|(_, entry)| has_lost_one(&entry.object));
        for id in users.map(|(id, _)| id).collect::<Vec<_>>() {
            self.objects.change(id, |object| {
                object.material.take_if(|id| is_gone(id));
                let parts = object.part_materials.iter().filter(|(_, id)| !is_gone(id));
                object.part_materials = parts.cloned().collect();
            });
        }
    }

    /// Has these come before all others, as if they had been added first and in this order.
    pub fn put_first(&mut self, objects: &[ObjectId], lights: &[LightId]) {
        self.objects.put_first(objects);
        self.lights.put_first(lights);
        self.reordered = fresh_revision();
    }

    pub fn awaits_metering(&self) -> bool {
        self.light_gain.is_none() && self.objects.has_model_lights
    }

    /// Gives all lights of models one gain, by the light that falls on what a camera sees.
    pub fn meter_lights(&mut self, camera: &Camera, is_lone_model: bool) {
        self.light_gain = metering::gain(&self.objects, &self.lights, camera, is_lone_model);
        self.objects.has_model_lights = self.light_gain.is_some();
    }
}
