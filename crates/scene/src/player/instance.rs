//! One blueprint in a world.

use std::{collections::HashMap, sync::Arc};

use framewright_model::ITEMS_A_TASK;
use framewright_threads::prelude::*;
use framewright_world::{
    Geometry, LightId, MaterialId, NewObject, ObjectId, ObjectOptions, Parent, World,
    sprite::Facing,
};
use glam::Vec3A;

use crate::{
    definitions::{Blueprint, ObjectDefinition},
    motion::Moment,
};

/// Seconds ahead at which keyframes are sampled to find where an object is going.
const LOOK_AHEAD: f64 = 1.0 / 240.0;

#[derive(Clone, Default)]
pub(super) struct Instance {
    blueprint: Arc<Blueprint>,
    /// For each of the blueprint's; `None` where a host has removed it, or what carries it.
    pub objects: Vec<Option<ObjectId>>,
    pub lights: Vec<Option<LightId>>,
    /// The handles of all the names that it has ever had.
    pub object_names: HashMap<String, ObjectId>,
    pub light_names: HashMap<String, LightId>,
    /// Indices of the objects whose places or values have tracks, and of such lights.
    moving: Vec<usize>,
    varying: Vec<usize>,
    keyed_lights: Vec<usize>,
    /// The sprites that face the way that they move.
    steering: Vec<usize>,
}

impl Instance {
    /// Puts a blueprint in place of the one before. What has a name keeps its handle, and what a
    /// host has made of it.
    pub fn define(
        &mut self,
        world: &mut World,
        blueprint: Arc<Blueprint>,
        materials: &[MaterialId],
        options: &ObjectOptions,
    ) {
        self.take_apart(world);
        let known = |it: &ObjectDefinition| self.object_names.get(it.name.as_ref()?).copied();
        let mut is_removed = vec![false; blueprint.objects.len()];
        for &index in &blueprint.parents_first {
            let object = &blueprint.objects[index];
            is_removed[index] = match known(object) {
                Some(id) => world.objects.find(id).is_none(),
                None => object.parent.is_some_and(|parent| is_removed[parent.object]),
            };
        }
        let objects = blueprint.objects.iter().zip(is_removed).map(|(definition, is_removed)| {
            let mut new = with_handles(definition, materials);
            options.apply(&mut new.object);
            (!is_removed).then(|| self.define_object(world, &definition.name, new))
        });
        self.objects = objects.collect();
        for &index in &blueprint.parents_first {
            let parent = self.parent(blueprint.objects[index].parent).flatten();
            self.objects[index].into_iter().for_each(|id| world.objects.drive_parent(id, parent));
        }
        self.blueprint = blueprint;
        self.define_lights(world);
        self.list_tracks();
    }

    pub fn definition_of(&self, id: ObjectId) -> Option<&ObjectDefinition> {
        self.blueprint.objects.get(self.objects.iter().position(|own| *own == Some(id))?)
    }

    /// Removes what has no name, and retires the rest.
    fn take_apart(&mut self, world: &mut World) {
        world.objects.release_all(&self.objects.iter().flatten().copied().collect::<Vec<_>>());
        let mut anonymous = Vec::new();
        for (definition, id) in self.blueprint.objects.iter().zip(&self.objects) {
            match (&definition.name, *id) {
                (Some(_), Some(id)) => world.objects.retire(id),
                (_, id) => anonymous.extend(id),
            }
        }
        for (definition, id) in self.blueprint.lights.iter().zip(&self.lights) {
            match (&definition.name, *id) {
                (Some(_), Some(id)) => world.lights.retire(id),
                (_, id) => id.into_iter().for_each(|id| world.lights.discard(id)),
            }
        }
        if !anonymous.is_empty() {
            world.discard_objects(&anonymous);
        }
    }

    fn define_object(
        &mut self,
        world: &mut World,
        name: &Option<String>,
        new: NewObject,
    ) -> ObjectId {
        if let Some(&id) = name.as_ref().and_then(|name| self.object_names.get(name)) {
            world.objects.redefine(id, new);
            return id;
        }
        let id = world.objects.add(new);
        self.object_names.extend(name.clone().map(|name| (name, id)));
        id
    }

    fn define_lights(&mut self, world: &mut World) {
        let blueprint = self.blueprint.clone();
        let lights = blueprint.lights.iter().map(|definition| {
            let parent = self.parent(definition.parent);
            let (light, params) = (definition.light, definition.params.clone());
            if let Some(&id) = definition.name.as_ref().and_then(|name| self.light_names.get(name))
            {
                // Unless a host has moved it, it went with its parent.
                world.lights.redefine(id, light, parent.flatten(), params);
                return Some(id);
            }
            let id = world.lights.define(light, parent?, params);
            self.light_names.extend(definition.name.clone().map(|name| (name, id)));
            Some(id)
        });
        self.lights = lights.collect();
    }

    /// `None` if there should be a parent, and it has been removed.
    pub fn parent(&self, parent: Option<Parent<usize>>) -> Option<Option<Parent>> {
        let Some(parent) = parent else { return Some(None) };
        self.objects[parent.object].map(|id| Some(parent.map(|_| id)))
    }

    fn list_tracks(&mut self) {
        let Blueprint { objects, lights, .. } = &*self.blueprint;
        let those = |test: fn(&ObjectDefinition) -> bool| {
            (0..objects.len()).filter(|&index| test(&objects[index])).collect()
        };
        self.moving = those(|it| !it.placement_tracks.is_empty());
        self.varying = those(|it| !it.value_tracks.is_empty());
        self.steering = those(
            |it| matches!(&it.new.object.geometry, Geometry::Sprite(it) if it.facing == Facing::Movement),
        );
        self.keyed_lights = (0..lights.len()).filter(|&at| !lights[at].tracks.is_empty()).collect();
    }

    pub fn discard(self, world: &mut World) -> impl Iterator<Item = ObjectId> + use<> {
        let lights = self.lights.into_iter().flatten().chain(self.light_names.into_values());
        lights.for_each(|id| world.lights.discard(id));
        self.objects.into_iter().flatten().chain(self.object_names.into_values())
    }

    /// Whether a host has removed all of it.
    pub fn is_gone(&self, world: &World) -> bool {
        let mut all = self.objects.iter().flatten().chain(self.object_names.values());
        all.all(|&id| world.objects.find(id).is_none())
    }

    pub fn drive(&self, world: &mut World, now: Moment<'_>) {
        let Blueprint { objects, lights, .. } = &*self.blueprint;
        // Sampling three tracks is about four items' work.
        let places = self.moving.par_iter().with_min_len(ITEMS_A_TASK / 4);
        let places: Vec<_> = places.map(|&index| objects[index].placement(now)).collect();
        for (&index, placement) in self.moving.iter().zip(places) {
            self.objects[index]
                .into_iter()
                .for_each(|id| world.objects.drive_placement(id, placement));
        }
        for (index, id) in self.varying.iter().filter_map(|&at| Some((at, self.objects[at]?))) {
            objects[index]
                .value_tracks
                .apply(now, |key, it| world.objects.drive_value(id, key, it));
        }
        for (index, id) in self.steering.iter().filter_map(|&at| Some((at, self.objects[at]?))) {
            let [here, there] =
                [0.0, LOOK_AHEAD].map(|it| self.place_at(world, index, now.time + it));
            world.objects.drive_course(id, (there - here).into());
        }
        for (index, id) in self.keyed_lights.iter().filter_map(|&at| Some((at, self.lights[at]?))) {
            let light =
                lights[index].at(now, |key, value| world.lights.drive_value(id, key, value));
            world.lights.drive(id, light);
        }
    }

    /// Where its keyframes and those of its ancestors put an object, leaving joints aside.
    fn place_at(&self, world: &World, index: usize, time: f64) -> Vec3A {
        let objects = &self.blueprint.objects;
        let line = std::iter::successors(Some(index), |&at| Some(objects[at].parent?.object));
        let entries = line.map_while(|at| Some((at, world.objects.find(self.objects[at]?)?)));
        entries.fold(Vec3A::ZERO, |place, (at, entry)| {
            let placement = match entry.placement.is_keyframed {
                true => objects[at].placement(Moment::at(time)),
                false => entry.placement,
            };
            placement.at(time).transform_point3a(place)
        })
    }
}

fn with_handles(definition: &ObjectDefinition, materials: &[MaterialId]) -> NewObject {
    let mut new = definition.new.clone();
    new.placement = definition.placement(Moment::at(0.0));
    new.object.is_anonymous = definition.name.is_none();
    new.object.material = definition.material.map(|index| materials[index]);
    if !definition.part_materials.is_empty() {
        let parts = definition.part_materials.iter();
        new.object.part_materials =
            parts.map(|(name, at)| (name.clone(), materials[*at])).collect();
    }
    new
}
