//! The cache through which scene files are loaded.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use framewright_assets::Assets;
use framewright_source::{Diagnostics, Files, Memo, is_held};

use crate::{description::SceneDescription, language, player::measure};

#[derive(Default)]
pub struct Scenes {
    pub assets: Assets,
    loaded: Memo<PathBuf, Result<Arc<SceneDescription>, Diagnostics>>,
    built_one: AtomicBool,
}

impl Scenes {
    pub fn new(assets: Assets) -> Self {
        Self { assets, ..Self::default() }
    }

    /// Loads a scene file or a glTF file. The `Arc` is the same until a file that it read changes.
    pub fn load(&self, files: &Files, path: &Path) -> Result<Arc<SceneDescription>, Diagnostics> {
        self.loaded.get(files, &path.to_owned(), |files| {
            let mut description = Arc::new(language::load(&self.assets, files, path)?);
            let measured = measure(&description);
            Arc::get_mut(&mut description)
                .into_iter()
                .for_each(|it| (it.bounds, it.light_gain) = measured);
            self.built_one.store(true, Ordering::Relaxed);
            Ok(description)
        })
    }

    /// Forgets at once the scenes and models that nothing holds.
    pub fn release_unused(&self) {
        self.loaded.retain(|_, scene| is_held(scene));
        self.assets.release_scenery();
    }

    /// Forgets what has gone unused for a few sweeps. Call it after each reload.
    pub fn sweep(&self) {
        self.loaded.keep_if(is_held);
        self.loaded.sweep();
        // An unchanged or broken scene asks for no models, yet its next edit will.
        if self.built_one.swap(false, Ordering::Relaxed) {
            self.assets.sweep_scenery();
        }
        self.assets.sweep_images();
    }
}
