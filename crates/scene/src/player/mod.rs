//! Writing scenes into a world, and moving them by their keyframes.

mod instance;
mod loaded;

use std::{collections::BTreeMap, sync::Arc};

use framewright_model::{Bounds, fresh_revision};
use framewright_source::{Diagnostic, Span};
use framewright_world::{
    Camera, Cameras, DEFAULT_PIXELS_HIGH, LightId, MaterialId, ObjectId, ObjectOptions,
    SceneCamera, World, sprite::CameraAxes,
};
use indexmap::IndexMap;

pub use self::loaded::Original;
use self::{instance::Instance, loaded::LoadedScene};
use crate::{definitions::EnvironmentDefinition, description::SceneDescription, motion::Moment};

/// Stands for one loaded scene. It is never used for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SceneId(u64);

/// Of several scenes, the newest that has a camera, an environment, a param or a name gives it.
#[derive(Clone, Default)]
pub struct Player {
    /// Oldest first.
    scenes: IndexMap<SceneId, LoadedScene>,
    params: BTreeMap<String, Vec<f32>>,
}

impl Player {
    pub fn load(&mut self, world: &mut World, description: Arc<SceneDescription>) -> SceneId {
        let id = SceneId(fresh_revision());
        let scene = self.scenes.entry(id).or_default();
        scene.came_into_light = world.lights.iter().next().is_some() || world.has_lit_models();
        scene.define(world, description);
        // The lights that are there keep their brightness.
        let gain = world.light_gain;
        self.set_globals(world);
        world.light_gain = gain.or(world.light_gain);
        id
    }

    /// Replaces what a scene's files own. Handles to what has a name, and all that a host has set
    /// or added, stay.
    pub fn reload(&mut self, world: &mut World, id: SceneId, description: Arc<SceneDescription>) {
        let Some(scene) = self.scenes.get_mut(&id) else { return };
        scene.define(world, description);
        let instances = self.scenes.values().map(|scene| &scene.contents).chain(self.spawned());
        let objects = instances.clone().flat_map(|it| &it.objects).flatten().copied();
        let lights = instances.flat_map(|it| &it.lights).flatten().copied();
        world.put_first(&objects.collect::<Vec<_>>(), &lights.collect::<Vec<_>>());
        world.find_light_joints();
        self.set_globals(world);
    }

    /// All that was spawned from it, or attached to it, goes too.
    pub fn unload(&mut self, world: &mut World, id: SceneId) -> Result<(), Diagnostic> {
        let gone = || Diagnostic::error("this scene is not loaded").hint("it has been unloaded");
        self.scenes.shift_remove(&id).ok_or_else(gone)?.discard(world);
        self.set_globals(world);
        Ok(())
    }

    /// Oldest first.
    pub fn scenes(&self) -> impl Iterator<Item = SceneId> {
        self.scenes.keys().copied()
    }

    pub fn description(&self, id: SceneId) -> Option<&Arc<SceneDescription>> {
        Some(&self.scenes.get(&id)?.description)
    }

    /// Values for the pipeline's params, by their full names.
    pub fn params(&self) -> &BTreeMap<String, Vec<f32>> {
        &self.params
    }

    fn newest_first(&self) -> impl Iterator<Item = &LoadedScene> + Clone {
        self.scenes.values().rev()
    }

    fn environment(&self) -> Option<&EnvironmentDefinition> {
        let all = self.newest_first().map(|scene| &scene.description);
        let written = all.clone().filter(|scene| !scene.has_studio_environment);
        written.chain(all).find_map(|scene| scene.environment.as_ref())
    }

    /// Gives the world all that it has only one of.
    fn set_globals(&mut self, world: &mut World) {
        let mut descriptions = self.scenes.values().rev().map(|scene| &scene.description);
        let leading = descriptions.clone().find(|it| !it.cameras.is_empty());
        let all = self.newest_first().flat_map(|scene| {
            scene.description.cameras.iter().map(|it| SceneCamera {
                parent: scene.contents.parent(it.parent).flatten(),
                ..it.camera.clone()
            })
        });
        world.cameras = Cameras {
            close_up: self.scenes.len() == 1 && descriptions.clone().all(|it| it.is_lone_model),
            all: all.collect(),
            active: leading.map_or(0, |scene| scene.active_camera),
            framed: (leading.and_then(|scene| scene.bounds))
                .or_else(|| Bounds::union(descriptions.clone().filter_map(|it| it.bounds))),
        };
        let of_hosts_models = world.light_gain.filter(|_| world.has_lit_models());
        world.light_gain = descriptions.find_map(|scene| scene.light_gain).or(of_hosts_models);
        let none = EnvironmentDefinition::default();
        let environment = self.environment().unwrap_or(&none);
        world.environment.redefine(&environment.values, &environment.textures);
        world.recast = fresh_revision();
        self.params.clear();
        self.advance(world, world.objects.time);
    }

    /// Sets the world's clock, and all that has keyframes or curves.
    pub fn advance(&mut self, world: &mut World, time: f64) {
        world.objects.time = time;
        let now = Moment { time, held: &world.environment.values().held.clone() };
        self.scenes.values_mut().for_each(|scene| scene.drive(world, now));
        let cameras = self.newest_first().flat_map(|scene| &scene.description.cameras);
        cameras.zip(&mut world.cameras.all).for_each(|(it, camera)| it.drive(camera, now));
        if let Some(environment) = self.environment() {
            environment.tracks.apply(now, |name, value| world.environment.drive(name, value));
        }
        let mut set = |name: &str, value: &[f32]| match self.params.get_mut(name) {
            Some(old) => value.clone_into(old),
            None => _ = self.params.insert(name.to_owned(), value.to_vec()),
        };
        for scene in self.scenes.values().map(|scene| &scene.description) {
            scene.params.iter().for_each(|(name, value)| set(name, value));
            scene.param_tracks.apply(now, &mut set);
        }
    }

    /// Gives the lights of models their gain, if some have come and there is none yet.
    pub fn meter_lights(&self, world: &mut World, camera: impl FnOnce(&World) -> Camera) {
        if !world.awaits_metering() {
            return;
        }
        // A scene that sets the exposure has allowed for its lights already.
        if self.params.contains_key("exposure") {
            return world.light_gain = Some(1.0);
        }
        let is_lone_model = self.scenes.values().any(|scene| scene.description.is_lone_model);
        world.meter_lights(&camera(world), is_lone_model);
    }

    /// Adds a copy of something that a scene's files name. A reload copies it anew.
    pub fn spawn(
        &mut self,
        world: &mut World,
        original: &Original,
        options: &ObjectOptions,
    ) -> Result<ObjectId, Diagnostic> {
        let placement = options.transform.placement()?;
        options.material.map(|id| world.materials.get(id)).transpose()?;
        let now =
            Moment { time: world.objects.time, held: &world.environment.values().held.clone() };
        let mut scenes = self.scenes.values_mut().rev();
        let spawned =
            scenes.find_map(|scene| scene.spawn(world, (original, options), placement, now));
        spawned.unwrap_or_else(|| {
            let what = if let Original::Prefab(_) = original { "prefab" } else { "object" };
            let names = self.newest_first().flat_map(|scene| original.names_in(&scene.description));
            let name = original.name();
            Err(Diagnostic::error(format!("the scene has no {what} named `{name}`"))
                .suggest(name, names))
        })
    }

    /// Among the scenes' own, or `within` what one spawned prefab holds.
    pub fn find_object(
        &self,
        world: &World,
        within: Option<ObjectId>,
        name: &str,
    ) -> Option<ObjectId> {
        let mut named = self.instances(within).filter_map(|it| it.object_names.get(name).copied());
        named.find(|&id| world.objects.get(id).is_ok())
    }

    pub fn find_light(
        &self,
        world: &World,
        within: Option<ObjectId>,
        name: &str,
    ) -> Option<LightId> {
        let mut named = self.instances(within).filter_map(|it| it.light_names.get(name).copied());
        named.find(|&id| world.lights.get(id).is_ok())
    }

    pub fn find_material(&self, world: &World, name: &str) -> Option<MaterialId> {
        let mut named = self.newest_first().filter_map(|it| it.material_names.get(name).copied());
        named.find(|&id| world.materials.find(id).is_some())
    }

    pub fn material_name(&self, id: MaterialId) -> Option<String> {
        let mut names = self.newest_first().flat_map(|scene| &scene.material_names);
        names.find(|(_, own)| **own == id).map(|(name, _)| name.clone())
    }

    /// An object's name and its table, if a scene has made it.
    pub fn origin(&self, id: ObjectId) -> Option<(Option<String>, Option<Span>)> {
        let definition =
            self.instances(None).chain(self.spawned()).find_map(|it| it.definition_of(id))?;
        Some((definition.name.clone(), definition.place.clone()))
    }

    /// Whether the active camera is just where its `position` and `look_at` say, at any time.
    pub fn has_fixed_camera(&self) -> bool {
        let scene = self.newest_first().map(|it| &it.description).find(|it| !it.cameras.is_empty());
        scene.map(|it| &it.cameras[it.active_camera]).is_none_or(|it| {
            let SceneCamera { name, up, roll, orbit, .. } = &it.camera;
            name.is_none()
                && up.is_none()
                && it.parent.is_none()
                && it.tracks.is_empty()
                && [*roll, *orbit] == [0.0; 2]
        })
    }

    fn spawned(&self) -> impl Iterator<Item = &Instance> + Clone {
        self.scenes.values().flat_map(|it| it.spawned.values().map(|it| &it.instance))
    }

    fn instances(&self, root: Option<ObjectId>) -> impl Iterator<Item = &Instance> {
        self.newest_first().filter_map(move |scene| match root {
            Some(root) => Some(&scene.spawned.get(&root)?.instance),
            None => Some(&scene.contents),
        })
    }
}

/// Plays a scene alone at time zero, for the bounds that its camera frames and its lights' gain.
pub(crate) fn measure(scene: &Arc<SceneDescription>) -> (Option<Bounds>, Option<f32>) {
    let (mut player, mut world) = (Player::default(), World::default());
    player.load(&mut world, scene.clone());
    let camera = |world: &World| {
        let Cameras { all, active, framed, .. } = &world.cameras;
        let camera = all.get(*active).cloned().unwrap_or_default();
        let space = camera.parent.map(|parent| world.objects.world_from(parent));
        camera.at(0.0, space, *framed, DEFAULT_PIXELS_HIGH)
    };
    let faced = CameraAxes::of(&camera(&world));
    world.cameras.framed = world.objects.bounds(&world.objects.roots(), Some(&faced));
    player.meter_lights(&mut world, camera);
    (world.cameras.framed, world.light_gain)
}
