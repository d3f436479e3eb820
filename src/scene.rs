//! Scenes and assets that come and go.

use std::fmt;

use crate::{Renderer, Result, SceneId, messages::OrMessages};

/// A file that is loading in the background. What it has loaded stays for as long as this is held.
#[derive(Clone)]
#[must_use]
pub struct Preload(framewright_engine::Preload);

impl fmt::Debug for Preload {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Preload").field("is_ready", &self.is_ready()).finish()
    }
}

impl Preload {
    /// Whether using the file will now be quick. If it is broken, using it says how.
    pub fn is_ready(&self) -> bool {
        self.0.is_ready()
    }
}

/// Scenes. Of several, the newest that has a camera, an environment or a param gives it.
impl Renderer {
    /// Adds all that a scene, `.gltf` or `.glb` file holds.
    pub fn load_scene(&mut self, file: &str) -> Result<SceneId> {
        self.engine.load_scene(file).map(SceneId).or_messages()
    }

    /// Removes a scene, with all that was copied from it or attached to it, and then
    /// [releases](Self::release_unused_assets) its assets.
    pub fn unload_scene(&mut self, scene: SceneId) -> Result<()> {
        self.engine.unload_scene(scene.0).or_messages()
    }

    /// Those that are loaded, oldest first. The one from [`Setup`](crate::Setup) is among them.
    pub fn scenes(&self) -> Vec<SceneId> {
        self.engine.scenery().player.scenes().map(SceneId).collect()
    }

    /// Starts to read a file for [`load_scene`](Self::load_scene), on other threads.
    pub fn preload_scene(&mut self, file: &str) -> Result<Preload> {
        self.engine.preload_scene(file).map(Preload).or_messages()
    }

    /// Starts to read a file for [`Object::model`](crate::Object::model), on other threads.
    pub fn preload_model(&mut self, file: &str) -> Result<Preload> {
        self.engine.preload_model(file).map(Preload).or_messages()
    }

    /// Frees, during the next two frames, the files that no object, scene or [`Preload`] uses.
    pub fn release_unused_assets(&mut self) {
        self.engine.release_unused_assets();
    }

    /// Sets `ambient`, `background`, `map_intensity`, `map_rotation` or one of the environment's
    /// params, in place of any keyframes on it. The scene's curves over that param follow.
    pub fn set_environment_value(&mut self, name: &str, value: &[f32]) -> Result<()> {
        self.in_world(|world| world.environment.set_value(name, value))
    }
}
