use std::sync::Arc;

use framewright_model::SceneProfile;
use framewright_scene::{Player, SceneDescription};
use framewright_views::{CameraChoice, Stage};
use framewright_world::World;

/// A scene's files, and what a pipeline has to suit to draw them.
#[derive(Clone)]
pub struct LoadedScene {
    pub description: Arc<SceneDescription>,
    pub profile: Arc<SceneProfile>,
}

impl LoadedScene {
    pub fn new(description: Arc<SceneDescription>) -> Self {
        let (mut world, mut player) = (World::default(), Player::default());
        player.load(&mut world, description.clone());
        Self { profile: Arc::new(profile_of(&world)), description }
    }
}

pub fn profile_of(world: &World) -> SceneProfile {
    Stage::new(world, CameraChoice::Active).profile().clone()
}
