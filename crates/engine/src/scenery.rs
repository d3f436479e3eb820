//! A world and the scenes that play in it, which several renderers may share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use framewright_model::SceneProfile;
use framewright_scene::{Player, SceneDescription};
use framewright_views::{CameraChoice, Stage};
use framewright_world::World;

#[derive(Clone, Default)]
pub struct Scenery {
    pub world: World,
    pub player: Player,
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A scene's files, and what a pipeline has to suit to draw them.
#[derive(Clone)]
pub struct LoadedScene {
    pub description: Arc<SceneDescription>,
    pub profile: Arc<SceneProfile>,
}

impl LoadedScene {
    pub fn new(description: Arc<SceneDescription>) -> Self {
        let Scenery { mut world, mut player } = Scenery::default();
        player.load(&mut world, description.clone());
        Self { profile: Arc::new(profile_of(&world)), description }
    }
}

pub(crate) fn profile_of(world: &World) -> SceneProfile {
    Stage::new(world, CameraChoice::Active).profile().clone()
}
