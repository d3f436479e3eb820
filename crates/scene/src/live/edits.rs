//! All that a host has done to a scene, kept so that it can be done again after a reload.

use std::{collections::HashMap, sync::Arc};

use framewright_assets::{Model, shapes::Shape};
use framewright_model::LightKind;
use indexmap::{IndexMap, IndexSet};

use super::Scene;
use crate::{
    AnimationData, Camera, LightData, LightId, MaterialId, MeshId, ObjectData, ObjectId,
    description::{Light, Object, Params, Placement},
    material::Material,
};

#[derive(Clone, Default)]
pub(super) struct ObjectEdits {
    pub placement: Option<Placement>,
    pub values: Params,
    pub facing: Option<f32>,
    /// What it plays, after what is still fading out, each with its start.
    pub played: Vec<(AnimationData, f64)>,
    /// The inner `None` is no parent; a name is that of a joint.
    pub parent: Option<Option<(ObjectId, Option<String>)>>,
    pub is_switched_off: bool,
}

#[derive(Clone, Default)]
pub(super) struct Edits {
    /// The handles of all the names that the scene's files have ever had.
    pub object_names: HashMap<String, ObjectId>,
    pub light_names: HashMap<String, LightId>,
    pub material_names: HashMap<String, MaterialId>,

    pub meshes: IndexMap<MeshId, Arc<Model>>,
    pub shapes: IndexMap<Shape, Arc<Model>>,
    pub added_materials: IndexMap<MaterialId, Material>,
    pub added_objects: IndexMap<ObjectId, (Object, Option<MaterialId>)>,
    /// Each with its original's name.
    pub copies: IndexMap<ObjectId, (String, ObjectData)>,
    pub added_lights: IndexSet<LightId>,

    pub materials: IndexMap<MaterialId, Params>,
    pub objects: IndexMap<ObjectId, ObjectEdits>,
    pub lights: IndexMap<LightId, LightData>,
    pub environment: Params,

    /// Of the things named in files.
    pub removed_objects: Vec<ObjectId>,
    pub removed_lights: Vec<LightId>,

    pub camera: Option<Camera>,
    pub selected_camera: Option<String>,
}

impl Scene {
    /// Edits to what the files no longer have are kept, in case it comes back.
    pub(super) fn replay(&mut self, edits: &Edits) {
        self.replay_additions(edits);
        self.objects.wake_clocked();
        for (id, values) in &edits.materials {
            let Some(row) = self.catalog.named.get(id).map(|numbers| numbers.row) else { continue };
            for (name, value) in values.iter() {
                self.catalog.set_value(row, name, value, &mut self.data.materials);
            }
        }
        for (id, changes) in &edits.objects {
            if let Some(&index) = self.objects.by_handle.get(id) {
                self.replay_object(index, changes);
            }
        }
        for (id, changes) in &edits.objects {
            if let (Ok(index), Some(Some((parent, joint)))) = (self.slot_of(*id), &changes.parent) {
                _ = self.attach(index, Some((*parent, joint.as_deref())));
            }
        }
        for (id, data) in &edits.lights {
            self.lights.set(*id, data);
        }
        for id in &edits.removed_objects {
            if let Some(&index) = self.objects.by_handle.get(id) {
                self.despawn(index);
            }
        }
        self.lights.retain(|id, _| !edits.removed_lights.contains(&id));
    }

    fn replay_additions(&mut self, edits: &Edits) {
        for model in edits.meshes.values().chain(edits.shapes.values()) {
            self.catalog.mesh(&model.parts[0].geometry.mesh, &mut self.data);
        }
        for (id, material) in &edits.added_materials {
            self.name_material(*id, material);
        }
        for (id, (object, material)) in &edits.added_objects {
            self.spawn_with_lights(object.clone(), *id, *material);
        }
        for (id, (name, changes)) in &edits.copies {
            _ = self.spawn_copy(*id, name, changes);
        }
        for id in &edits.added_lights {
            self.lights.insert(*id, Light::new(LightKind::Point));
        }
    }

    fn replay_object(&mut self, index: usize, changes: &ObjectEdits) {
        changes.placement.into_iter().for_each(|placement| self.place(index, placement));
        changes.values.iter().for_each(|(name, value)| self.write_value(index, name, value));
        changes.facing.into_iter().for_each(|degrees| _ = self.turn(index, degrees));
        changes
            .played
            .iter()
            .for_each(|(animation, start)| _ = self.begin(index, animation, *start));
        if changes.is_switched_off {
            self.switch(index, false);
        }
        if changes.parent.is_some() {
            // Every such object is first set free, so that no order of attaching makes a circle.
            _ = self.attach(index, None);
        }
    }
}
