//! What a folder holds, for finding names that differ only in letter case, and for hints.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

pub(crate) struct Listing {
    /// Files and folders, sorted.
    pub paths: Arc<[PathBuf]>,
    by_folded_name: HashMap<String, Vec<PathBuf>>,
}

impl Listing {
    /// Those of `paths` that lie directly in `folder`.
    pub fn of(folder: &Path, paths: impl Iterator<Item = PathBuf>) -> Self {
        let mut paths: Vec<_> = paths.filter(|path| path.parent() == Some(folder)).collect();
        paths.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        paths.dedup();
        let mut by_folded_name = HashMap::<_, Vec<_>>::new();
        for path in &paths {
            by_folded_name.entry(folded_name(path)).or_default().push(path.clone());
        }
        Self { paths: paths.into(), by_folded_name }
    }

    /// The entries that have the last part of `path` as their name, in any letter case.
    pub fn named_like(&self, path: &Path) -> &[PathBuf] {
        self.by_folded_name.get(&folded_name(path)).map_or(&[], Vec::as_slice)
    }
}

fn folded_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
