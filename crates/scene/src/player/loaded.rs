//! One scene in a world, and all that a host has spawned from it.

use std::{collections::HashMap, sync::Arc};

use framewright_source::Diagnostic;
use framewright_world::{Geometry, MaterialId, ObjectId, ObjectOptions, Placement, World};
use indexmap::IndexMap;

use super::instance::Instance;
use crate::{
    definitions::{Blueprint, ObjectDefinition},
    description::SceneDescription,
    motion::Moment,
    prefab::expand_prefab,
};

/// The name of what a host has the handle of, within the instance that it spawned.
const ROOT: &str = "";

/// What a host spawns a copy of.
#[derive(Clone, Debug)]
pub enum Original {
    /// Without its place, its parent or its children.
    Object(String),
    Prefab(String),
}

impl Original {
    pub(super) fn name(&self) -> &str {
        let (Self::Object(name) | Self::Prefab(name)) = self;
        name
    }

    pub(super) fn names_in<'a>(&self, scene: &'a SceneDescription) -> Vec<&'a str> {
        match self {
            Self::Object(_) => {
                scene.contents.objects.iter().filter_map(|it| it.name.as_deref()).collect()
            }
            Self::Prefab(_) => scene.prefabs.keys().map(String::as_str).collect(),
        }
    }

    /// `None` if the scene has nothing of its name.
    fn blueprint(
        &self,
        scene: &SceneDescription,
        placement: Placement,
    ) -> Option<Result<Blueprint, Diagnostic>> {
        let mut root = match self {
            Self::Prefab(_) => ObjectDefinition::default(),
            Self::Object(name) => {
                let mut objects = scene.contents.objects.iter();
                let original = objects.find(|it| it.name.as_ref() == Some(name))?.clone();
                let (placement_tracks, shapes) = Default::default();
                ObjectDefinition {
                    parent: None,
                    variation: None,
                    placement_tracks,
                    shapes,
                    ..original
                }
            }
        };
        (root.name, root.new.placement) = (Some(ROOT.to_owned()), placement);
        Some(match (self, &root.new.object.geometry) {
            (Self::Prefab(name), _) => {
                expand_prefab(root, scene.prefabs.get_index_of(name)?, &scene.prefabs)
            }
            (Self::Object(name), Geometry::None) => {
                Err(Diagnostic::error(format!("`{name}` is a group, with nothing to draw"))
                    .hint("children are not copied, so name one of those, or make it a prefab"))
            }
            (Self::Object(_), _) => Ok(Blueprint::new(vec![root], Vec::new())),
        })
    }
}

#[derive(Clone)]
pub(super) struct Spawned {
    original: Original,
    options: ObjectOptions,
    pub instance: Instance,
}

#[derive(Clone, Default)]
pub(super) struct LoadedScene {
    pub description: Arc<SceneDescription>,
    pub contents: Instance,
    /// The world had lights when it came, so it needs no studio's.
    pub came_into_light: bool,
    /// By the handles of their roots.
    pub spawned: IndexMap<ObjectId, Spawned>,
    /// The handles of all the names that its materials have ever had.
    pub material_names: HashMap<String, MaterialId>,
    /// For each of the description's.
    materials: Vec<MaterialId>,
}

impl LoadedScene {
    /// Puts a description in place of the one before, and spawns from it anew.
    pub fn define(&mut self, world: &mut World, description: Arc<SceneDescription>) {
        let old = self.description.materials.iter().zip(&self.materials);
        let anonymous: Vec<_> =
            old.filter(|(it, _)| it.name.is_none()).map(|(_, id)| *id).collect();
        self.material_names.values().for_each(|&id| world.materials.retire(id));
        let materials = description.materials.iter().map(|definition| {
            let material = definition.material.clone();
            if let Some(&id) = definition.name.as_ref().and_then(|it| self.material_names.get(it)) {
                world.materials.redefine(id, material);
                return id;
            }
            let id = world.materials.define(material);
            self.material_names.extend(definition.name.clone().map(|name| (name, id)));
            id
        });
        self.materials = materials.collect();
        let contents = description.contents.clone();
        self.contents.define(world, contents, &self.materials, &ObjectOptions::default());
        if description.has_studio_sun && self.came_into_light {
            let sun = self.contents.lights.last_mut().and_then(Option::take);
            sun.into_iter().for_each(|id| world.lights.discard(id));
        }
        for Spawned { original, options, instance } in self.spawned.values_mut() {
            let placement = options.transform.placement().unwrap_or_default();
            let blueprint = original.blueprint(&description, placement).and_then(Result::ok);
            instance.define(
                world,
                Arc::new(blueprint.unwrap_or_default()),
                &self.materials,
                options,
            );
        }
        if !anonymous.is_empty() {
            world.discard_materials(&anonymous);
        }
        self.description = description;
    }

    /// `None` if it has no such original.
    pub fn spawn(
        &mut self,
        world: &mut World,
        (original, options): (&Original, &ObjectOptions),
        placement: Placement,
        now: Moment<'_>,
    ) -> Option<Result<ObjectId, Diagnostic>> {
        Some(original.blueprint(&self.description, placement)?.map(|blueprint| {
            let mut instance = Instance::default();
            instance.define(world, Arc::new(blueprint), &self.materials, options);
            instance.drive(world, now);
            let (root, original, options) =
                (instance.object_names[ROOT], original.clone(), options.clone());
            self.spawned.insert(root, Spawned { original, options, instance });
            root
        }))
    }

    pub fn discard(self, world: &mut World) {
        let instances = self.spawned.into_values().map(|it| it.instance).chain([self.contents]);
        let objects: Vec<_> = instances.flat_map(|instance| instance.discard(world)).collect();
        world.discard_objects(&objects);
        let materials = self.materials.into_iter().chain(self.material_names.into_values());
        world.discard_materials(&materials.collect::<Vec<_>>());
    }

    pub fn drive(&mut self, world: &mut World, now: Moment<'_>) {
        self.contents.drive(world, now);
        self.spawned.retain(|_, spawned| !spawned.instance.is_gone(world));
        self.spawned.values().for_each(|spawned| spawned.instance.drive(world, now));
        let materials = self.description.materials.iter().zip(&self.materials);
        for (definition, &id) in materials.filter(|(it, _)| !it.tracks.is_empty()) {
            world.materials.drive(id, |material| definition.drive(material, now));
        }
    }
}
