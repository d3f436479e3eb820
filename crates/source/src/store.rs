//! A project's files in memory, which stand in for a disk where there is none.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Mutex,
};

use crate::{Blob, files::lock, tidy_path};

/// Paths start from the project's root.
#[derive(Default)]
pub struct Store(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    files: BTreeMap<PathBuf, Blob>,
    missed: BTreeSet<PathBuf>,
    written: BTreeSet<PathBuf>,
}

impl Store {
    pub fn write(&self, path: &Path, bytes: &[u8]) {
        let (mut contents, path) = (lock(&self.0), tidy_path(path));
        contents.written.insert(path.clone());
        contents.files.insert(path, Blob::new(bytes));
    }

    pub fn remove(&self, path: &Path) {
        lock(&self.0).files.remove(&tidy_path(path));
    }

    /// The paths that were looked for in vain since the last call. A host may have them to give.
    pub fn take_missed(&self) -> BTreeSet<PathBuf> {
        std::mem::take(&mut lock(&self.0).missed)
    }

    /// The paths that were written since the last call.
    pub fn take_written(&self) -> BTreeSet<PathBuf> {
        std::mem::take(&mut lock(&self.0).written)
    }

    pub(crate) fn read(&self, path: &Path) -> Option<Blob> {
        let (mut contents, path) = (lock(&self.0), tidy_path(path));
        let found = contents.files.get(&path).cloned();
        contents.missed.extend(found.is_none().then_some(path));
        found
    }

    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        lock(&self.0).files.keys().cloned().collect()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{Files, Folder};

    #[test]
    fn a_store_is_a_project_that_can_change_and_tells_what_it_lacks() {
        let store = Arc::new(Store::default());
        store.write("./shaders/a.wgsl".as_ref(), b"one");
        let files = Files::in_store(store.clone());
        let path = files.resolve("a", None, Folder::Shaders).unwrap();
        assert_eq!(files.text(&path).unwrap().text, "one");
        assert_eq!(files.neighbours("any", None, Folder::Shaders), ["a"]);
        assert!(files.refreshed().is_none());

        store.write(&path, b"two");
        assert_eq!(files.text(&path).unwrap().text, "one");
        assert_eq!(files.refreshed().unwrap().text(&path).unwrap().text, "two");

        // The disk has this one.
        assert!(!files.exists("Cargo.toml".as_ref()));
        assert!(store.take_missed().contains(Path::new("Cargo.toml")));
        assert!(store.take_missed().is_empty());
    }
}
