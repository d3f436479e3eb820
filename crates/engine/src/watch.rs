//! Following the files that a build read, and building again in the background when they change.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, Sender},
    },
    time::{Duration, Instant},
};

use framewright_executor::Gpu;
use framewright_source::{Diagnostic, Diagnostics, Files, display_path};
use notify::{EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::{
    Request,
    build::{Build, Builder, LoadedScene},
};

/// One save is often several events: a truncation and a write, or a write and a rename.
const QUIET: Duration = Duration::from_millis(10);
/// A folder that never goes quiet, with a log in it perhaps, delays a reload no longer than this.
const LONGEST_SETTLING: Duration = Duration::from_millis(100);

pub struct Rebuilt {
    pub result: Result<Build, Diagnostics>,
    pub noticed: Instant,
}

/// What the renderer is running, which the next build has to suit.
#[derive(Clone)]
pub struct Running {
    pub request: Request,
    pub scene: LoadedScene,
}

enum Signal {
    Touched,
    /// The renderer has read these on its own thread.
    Follow(Vec<PathBuf>),
    Stop,
}

/// The thread stops when this is dropped.
pub struct Watch {
    signals: Sender<Signal>,
    rebuilt: Receiver<Rebuilt>,
    running: Arc<Mutex<Running>>,
    thread: Option<std::thread::JoinHandle<()>>,
}

impl Watch {
    pub fn start(
        builder: Arc<Builder>,
        gpu: Gpu,
        files: Files,
        running: Running,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self, Diagnostic> {
        let ((signals, inbox), (outbox, rebuilt)) = (mpsc::channel(), mpsc::channel());
        let mut folders = Folders::new(signals.clone())?;
        folders.follow(&files)?;
        let running = Arc::new(Mutex::new(running));
        let worker = Worker { builder, gpu, files, running: running.clone(), folders, inbox };
        let thread = std::thread::Builder::new().name("reload".to_owned()).spawn(move || {
            worker.run(|rebuilt| {
                _ = outbox.send(rebuilt);
                wake();
            });
        });
        let thread =
            thread.map_err(|why| Diagnostic::error(format!("cannot start a thread: {why}")))?;
        Ok(Self { signals, rebuilt, running, thread: Some(thread) })
    }

    pub fn update(&self, running: Running, files: &Files) {
        *self.running.lock().unwrap_or_else(PoisonError::into_inner) = running;
        _ = self.signals.send(Signal::Follow(files.disk_paths()));
    }

    pub fn next(&self) -> Option<Rebuilt> {
        self.rebuilt.try_recv().ok()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        _ = self.signals.send(Signal::Stop);
        // A driver may crash if the process ends in the middle of a build.
        _ = self.thread.take().map(std::thread::JoinHandle::join);
    }
}

struct Worker {
    builder: Arc<Builder>,
    gpu: Gpu,
    files: Files,
    running: Arc<Mutex<Running>>,
    folders: Folders,
    inbox: Receiver<Signal>,
}

impl Worker {
    fn run(mut self, report: impl Fn(Rebuilt)) {
        // Looking before waiting catches a save that came before its folder was watched.
        let mut noticed = Some(Instant::now());
        while let Some(since) = noticed {
            // A folder that has just been made may be a step on the way to a missing file.
            let followed = self.folders.follow(&self.files);
            let Some(files) = self.files.refreshed() else {
                noticed = self.wait();
                continue;
            };
            let Running { request, scene } =
                self.running.lock().unwrap_or_else(PoisonError::into_inner).clone();
            let mut result = files.keeping_only_what_is_read(|recorded| {
                self.builder.build(&self.gpu, recorded, &request, Some(&scene))
            });
            if let Ok(build) = &mut result {
                build.files = files.clone();
                build.warnings.ok(followed.map_err(|error| Diagnostic::warning(error.message)));
            }
            self.files = files;
            report(Rebuilt { result, noticed: since });
            noticed = Some(Instant::now());
        }
    }

    /// When the next burst of events began, once it has ended; `None` to stop.
    fn wait(&self) -> Option<Instant> {
        let mut signal = Some(self.inbox.recv().ok()?);
        let start = Instant::now();
        while let Some(received) = signal {
            match received {
                Signal::Touched => {}
                Signal::Follow(paths) => paths.iter().for_each(|path| _ = self.files.exists(path)),
                Signal::Stop => return None,
            }
            signal = (start.elapsed() < LONGEST_SETTLING)
                .then(|| self.inbox.recv_timeout(QUIET).ok())
                .flatten();
        }
        Some(start)
    }
}

/// Folders are watched, not files, since editors save by renaming a new file over the old.
struct Folders {
    watcher: RecommendedWatcher,
    watched: HashSet<PathBuf>,
    removed: Receiver<PathBuf>,
}

impl Folders {
    fn new(signals: Sender<Signal>) -> Result<Self, Diagnostic> {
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
            _ = signals.send(Signal::Touched);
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

    fn follow(&mut self, files: &Files) -> Result<(), Diagnostic> {
        // A folder that was replaced needs a new watch.
        self.removed
            .try_iter()
            .for_each(|path| self.watched.retain(|folder| !folder.starts_with(&path)));
        let paths = files
            .disk_paths()
            .into_iter()
            .flat_map(|path| {
                [path.canonicalize().ok().or_else(|| dangling_target(&path)), Some(path)]
            })
            .flatten();
        let folders = paths.filter_map(|path| {
            path.ancestors().skip(1).find(|folder| folder.is_dir())?.canonicalize().ok()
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

/// Where a link points while an editor has its file away.
fn dangling_target(link: &Path) -> Option<PathBuf> {
    Some(link.parent()?.join(link.read_link().ok()?))
}
