//! The scenes and models that a host loads while it runs. Each has its own snapshot of the files,
//! so that their bytes go when it does.

use std::{
    collections::HashMap,
    path::Path,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
    },
};

use framewright_analysis::{LoadedScene, on_build_threads};
use framewright_assets::{Model, ModelRequest};
use framewright_source::{Diagnostics, Files, Folder};

use crate::{build::Builder, scenery::lock};

pub(crate) struct Library {
    /// Says where the project is, and is never read through.
    blank: Files,
    /// By the name that the host gave. One is locked while it loads, so that a load waits for a
    /// preload and does not repeat it.
    snapshots: Mutex<HashMap<String, Arc<Mutex<Files>>>>,
    releases: AtomicU64,
}

impl Library {
    pub fn new(files: &Files) -> Self {
        Self { blank: files.unread(), snapshots: Mutex::default(), releases: AtomicU64::new(0) }
    }

    pub fn scene(
        &self,
        builder: &Builder,
        name: &str,
    ) -> Result<(LoadedScene, Files), Diagnostics> {
        self.load(name, |files, path| {
            Ok((builder.analyzer.added_scene(files, path)?, files.clone()))
        })
    }

    pub fn model(&self, builder: &Builder, name: &str) -> Result<Arc<Model>, Diagnostics> {
        self.load(name, |files, path| {
            let request = ModelRequest { path: path.to_owned(), all_tangents: false };
            Ok(builder.analyzer.scenes.assets.load_model(files, &request)?)
        })
    }

    fn load<T: Send>(
        &self,
        name: &str,
        load: impl FnOnce(&Files, &Path) -> Result<T, Diagnostics> + Send,
    ) -> Result<T, Diagnostics> {
        let unread = || Arc::new(Mutex::new(self.blank.unread()));
        let snapshot = lock(&self.snapshots).entry(name.to_owned()).or_insert_with(unread).clone();
        let files = &mut *lock(&snapshot);
        // A snapshot would go on saying that a file is missing or broken after it has been mended.
        *files = files.refreshed().unwrap_or_else(|| files.clone());
        let path = files.resolve(name, None, Folder::Scenes)?;
        on_build_threads(|| load(files, &path))?
    }

    /// A renderer holds what it last drew, so each one releases after its next frame.
    pub fn ask_for_release(&self) {
        self.releases.fetch_add(1, Ordering::Relaxed);
    }

    /// `answered` counts the requests that the caller has dealt with.
    pub fn release_if_asked(&self, builder: &Builder, answered: &mut u64) {
        let asked = self.releases.load(Ordering::Relaxed);
        if std::mem::replace(answered, asked) != asked {
            lock(&self.snapshots).retain(|_, snapshot| Arc::strong_count(snapshot) > 1);
            builder.analyzer.scenes.release_unused();
        }
    }
}
