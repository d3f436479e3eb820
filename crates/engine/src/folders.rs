//! Watching the folders of the files that a build read.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
};

use framewright_source::{Diagnostic, Files, display_path};
use notify::{EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

/// Folders are watched, not files, since editors save by renaming a new file over the old.
pub struct Folders {
    watcher: RecommendedWatcher,
    watched: HashSet<PathBuf>,
    removed: Receiver<PathBuf>,
}

impl Folders {
    pub fn new(touched: impl Fn() + Send + 'static) -> Result<Self, Diagnostic> {
        let (removals, removed) = mpsc::channel();
        let on_event = move |event: notify::Result<notify::Event>| {
            let is_gone = |event: &notify::Event| {
                event.kind.is_remove()
                    || matches!(
                        event.kind,
                        notify::EventKind::Modify(notify::event::ModifyKind::Name(_))
                    )
            };
            event
                .into_iter()
                .filter(is_gone)
                .flat_map(|event| event.paths)
                .for_each(|path| _ = removals.send(path));
            touched();
        };
        // The default mask has open events, which our own reading would cause.
        let watcher = RecommendedWatcher::new(
            on_event,
            notify::Config::default().with_event_kinds(EventKindMask::CORE),
        );
        let watcher =
            watcher.map_err(|why| Diagnostic::error(format!("cannot watch files: {why}")))?;
        Ok(Self { watcher, watched: HashSet::new(), removed })
    }

    pub fn follow(&mut self, files: &Files) -> Result<(), Diagnostic> {
        // A folder that was replaced needs a new watch.
        self.removed
            .try_iter()
            .for_each(|path| self.watched.retain(|folder| !folder.starts_with(&path)));
        let paths =
            files.disk_paths().into_iter().flat_map(|path| [link_target(&path), Some(path)]);
        // Many files share a folder, and resolving one takes a system call for each of its steps.
        let parents: HashSet<PathBuf> =
            paths.filter_map(|path| Some(path?.parent()?.to_owned())).collect();
        let folders = parents.iter().filter_map(|parent| {
            parent.ancestors().find(|folder| folder.is_dir())?.canonicalize().ok()
        });
        let wanted: HashSet<PathBuf> = folders.collect();
        for folder in self.watched.extract_if(|folder| !wanted.contains(folder)) {
            _ = self.watcher.unwatch(&folder);
        }
        for folder in wanted {
            if !self.watched.contains(&folder) {
                let watching = self.watcher.watch(&folder, RecursiveMode::NonRecursive);
                watching.map_err(|why| {
                    Diagnostic::error(format!("cannot watch `{}`: {why}", display_path(&folder)))
                })?;
                self.watched.insert(folder);
            }
        }
        Ok(())
    }
}

/// Where a link points, also while an editor has that file away.
fn link_target(link: &Path) -> Option<PathBuf> {
    let target = link.read_link().ok()?;
    link.canonicalize().ok().or_else(|| Some(link.parent()?.join(target)))
}
