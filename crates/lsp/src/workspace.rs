//! The project's folder, with the editor's unsaved texts over it.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use framewright_source::{BuiltIns, Files, has_extension};

/// So that a home folder that is opened by mistake costs little.
const MOST_ENTRIES: usize = 20_000;
const BUILD_FOLDERS: [&str; 2] = ["target", "node_modules"];

#[derive(Clone)]
pub struct Workspace {
    pub root: PathBuf,
    pub built_ins: Arc<BuiltIns>,
    pub open: BTreeMap<PathBuf, OpenFile>,
}

#[derive(Clone)]
pub struct OpenFile {
    pub text: Arc<str>,
    pub version: i32,
}

impl Workspace {
    pub fn files(&self) -> Files {
        self.over(Files::new(&self.root, self.built_ins.clone()))
    }

    pub fn over(&self, files: Files) -> Files {
        self.open
            .iter()
            .fold(files, |files, (path, it)| files.with_content(path, it.text.as_bytes()))
    }

    /// Every TOML and WGSL file in the folder, and those that are open.
    pub fn sources(&self) -> Vec<PathBuf> {
        let mut found: Vec<PathBuf> = self.open.keys().cloned().collect();
        let (mut folders, mut next, mut seen) = (vec![self.root.clone()], 0, 0);
        while let Some(folder) = folders.get(next).filter(|_| seen < MOST_ENTRIES).cloned() {
            next += 1;
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                seen += 1;
                let name = entry.file_name().to_string_lossy().into_owned();
                if name.starts_with('.') || BUILD_FOLDERS.contains(&&name[..]) {
                    continue;
                }
                match entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    true => folders.push(entry.path()),
                    false => found.push(entry.path()),
                }
            }
        }
        found.retain(|path| is_source(path));
        found.sort();
        found.dedup();
        found
    }
}

pub fn is_source(path: &Path) -> bool {
    has_extension(path, "toml") || has_extension(path, "wgsl")
}
