//! Watching the folders of the files that a build read, and the ways that lead to them.

use std::{
    collections::{BTreeSet, HashSet},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use framewright_source::{Diagnostic, Route, display_path};
use notify::{
    Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher, event::ModifyKind,
};

use crate::scenery::lock;

/// Folders that never stop changing delay a reload by no more than this many looks at them.
const MOST_LOOKS: usize = 8;

/// Folders are watched, not files, since editors save by renaming a new file over the old.
pub struct Folders {
    watcher: RecommendedWatcher,
    watched: BTreeSet<PathBuf>,
    shared: Arc<Mutex<Shared>>,
    /// How the last change to the watches went.
    outcome: Result<(), Diagnostic>,
}

/// What the watcher's thread and its owner tell each other.
#[derive(Default)]
struct Shared {
    places: Places,
    /// Steps that have come or gone. A watch at or below one may be on a folder that is elsewhere.
    replaced: HashSet<PathBuf>,
}

/// Where a change matters. No path has a link before its last part.
#[derive(Clone, Default, PartialEq)]
struct Places {
    /// The folders that hold the files, or would.
    homes: HashSet<PathBuf>,
    /// The folders and links on the way there. What else happens beside these does not matter.
    steps: HashSet<PathBuf>,
}

impl Places {
    fn of(paths: &[PathBuf]) -> Self {
        let mut places = Self::default();
        // Many files share a folder, and a route takes a system call for each of its steps.
        let parents: HashSet<&Path> = paths.iter().filter_map(|path| path.parent()).collect();
        for Route { steps, end } in parents.into_iter().map(Route::to) {
            places.add(steps, &end);
        }
        for link in paths.iter().filter(|path| path.is_symlink()) {
            let Route { steps, end } = Route::to(link);
            places.add(steps, end.parent().unwrap_or(&end));
        }
        places
    }

    fn add(&mut self, steps: Vec<PathBuf>, home: &Path) {
        self.steps.extend(steps);
        self.homes.extend(home.ancestors().find(|folder| folder.is_dir()).map(Path::to_owned));
    }

    fn folders(&self) -> BTreeSet<PathBuf> {
        let above: HashSet<&Path> = self.steps.iter().filter_map(|step| step.parent()).collect();
        let above = above.into_iter().filter(|folder| folder.is_dir()).map(Path::to_owned);
        above.chain(self.homes.iter().cloned()).collect()
    }
}

impl Shared {
    /// Says whether the event may have changed a file.
    fn receive(&mut self, Event { kind, paths, .. }: &Event) -> bool {
        let Places { homes, steps } = &self.places;
        let on_the_way = paths.iter().filter(|path| steps.contains(*path));
        // An event without a path says that others were lost.
        if paths.is_empty() {
            self.replaced.clone_from(steps);
            return true;
        }
        if matches!(
            kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        ) {
            self.replaced.extend(on_the_way.clone().cloned());
        }
        let is_at_home = |path: &PathBuf| path.parent().is_some_and(|it| homes.contains(it));
        on_the_way.count() > 0 || paths.iter().any(is_at_home)
    }
}

impl Folders {
    pub fn new(touched: impl Fn() + Send + 'static) -> Result<Self, Diagnostic> {
        let shared = Arc::<Mutex<Shared>>::default();
        let listener = shared.clone();
        let on_event = move |event: notify::Result<Event>| {
            if event.ok().is_none_or(|event| lock(&listener).receive(&event)) {
                touched();
            }
        };
        // The default mask has open events, which our own reading would cause.
        let watcher = RecommendedWatcher::new(
            on_event,
            notify::Config::default().with_event_kinds(EventKindMask::CORE),
        );
        let watcher =
            watcher.map_err(|why| Diagnostic::error(format!("cannot watch files: {why}")))?;
        Ok(Self { watcher, watched: BTreeSet::new(), shared, outcome: Ok(()) })
    }

    /// What is made or pointed elsewhere just before its watch begins sends no event, so this looks
    /// again until it finds nothing new.
    pub fn follow(&mut self, paths: &[PathBuf]) -> Result<(), Diagnostic> {
        for _ in 0..MOST_LOOKS {
            let places = Places::of(paths);
            let mut shared = lock(&self.shared);
            if shared.places == places && shared.replaced.is_empty() {
                break;
            }
            let Shared { replaced, .. } = std::mem::replace(
                &mut *shared,
                Shared { places: places.clone(), replaced: HashSet::new() },
            );
            // Watching waits for the thread that takes this lock.
            drop(shared);
            self.outcome = self.watch(&places, &replaced);
        }
        self.outcome.clone()
    }

    fn watch(&mut self, places: &Places, replaced: &HashSet<PathBuf>) -> Result<(), Diagnostic> {
        let wanted = places.folders();
        self.watched.retain(|folder| {
            let stays =
                wanted.contains(folder) && !folder.ancestors().any(|it| replaced.contains(it));
            if !stays {
                _ = self.watcher.unwatch(folder);
            }
            stays
        });
        let mut outcome = Ok(());
        for folder in &wanted - &self.watched {
            match self.watcher.watch(&folder, RecursiveMode::NonRecursive) {
                Ok(()) => _ = self.watched.insert(folder),
                // A folder on the way may be one that we can pass through and not read.
                Err(_) if !places.homes.contains(&folder) => {}
                Err(why) => {
                    let message = format!("cannot watch `{}`: {why}", display_path(&folder));
                    outcome = Err(Diagnostic::error(message));
                }
            }
        }
        outcome
    }
}
