//! A record of the files that some work read, and of the names by which it came to them.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use crate::{Expected, Files, Folder, files::lock};

#[derive(Default)]
pub struct Trail {
    pub files: BTreeSet<PathBuf>,
    pub(crate) lookups: Vec<Lookup>,
}

pub(crate) struct Lookup {
    pub from: PathBuf,
    pub name: String,
    pub way: Way,
    pub found: PathBuf,
}

pub(crate) enum Way {
    Name { folder: Folder, open: Vec<PathBuf> },
    Companion(Expected),
}

impl Files {
    /// What a cache answers leaves no trail, so `work` should start with empty ones.
    pub fn traced<T>(&self, work: impl FnOnce(&Files) -> T) -> (T, Trail) {
        let (trail, mut tracing) = (Arc::<Mutex<Trail>>::default(), self.clone());
        tracing.trail = Some(trail.clone());
        let result = work(&tracing);
        (result, std::mem::take(&mut lock(&trail)))
    }

    pub(crate) fn note_read(&self, path: &Path) {
        self.trail.iter().for_each(|trail| _ = lock(trail).files.insert(path.to_owned()));
    }

    pub(crate) fn note_lookup(
        &self,
        (from, name): (&Path, &str),
        way: impl FnOnce() -> Way,
        found: &Path,
    ) {
        let Some(mut trail) = self.trail.as_deref().map(lock) else { return };
        trail.files.insert(found.to_owned());
        let (from, name, found) = (from.to_owned(), name.to_owned(), found.to_owned());
        trail.lookups.push(Lookup { from, name, way: way(), found });
    }
}
