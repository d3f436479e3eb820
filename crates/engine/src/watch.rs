//! Building in the background: when a file that was read changes, or when asked to.

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, Sender},
    },
    time::{Duration, Instant},
};

use framewright_analysis::{LoadedScene, on_build_threads};
use framewright_executor::Gpu;
use framewright_scene::SceneId;
use framewright_source::{Diagnostic, Diagnostics, Files};

use crate::{
    Request,
    build::{Build, Builder},
    folders::Folders,
    scenery::lock,
};

/// One save is often several events: a truncation and a write, or a write and a rename.
const QUIET: Duration = Duration::from_millis(10);
/// A folder that never goes quiet, with a log in it perhaps, delays a reload no longer than this.
const LONGEST_SETTLING: Duration = Duration::from_millis(100);

/// A scene that a host has loaded, and the state of the files that it came from.
#[derive(Clone)]
pub struct AddedScene {
    pub id: SceneId,
    pub path: PathBuf,
    pub files: Files,
}

pub enum News {
    Rebuilt(Box<Rebuilt>),
    /// The files of an added scene have changed.
    Reread {
        id: SceneId,
        result: Result<LoadedScene, Diagnostics>,
        noticed: Instant,
    },
}

pub struct Rebuilt {
    pub result: Result<Build, Diagnostics>,
    /// If the result is an error, what could be built of the request from the last good files.
    pub fallback: Option<Build>,
    pub noticed: Instant,
    /// Whether a file changed, and not only the request.
    pub edited: bool,
    /// The [`Running::asked`] that it answers.
    pub asked: u64,
}

/// What the renderer is running, which the next build has to suit.
#[derive(Clone)]
pub struct Running {
    pub request: Request,
    pub scene: LoadedScene,
    /// How many requests have been handed to the background. `request` is the last of them.
    pub asked: u64,
    pub added: Vec<AddedScene>,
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
    news: Receiver<News>,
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
        let ((signals, inbox), (outbox, news)) = (mpsc::channel(), mpsc::channel());
        let touched = signals.clone();
        let mut folders = Folders::new(move || _ = touched.send(Signal::Touched))?;
        folders.follow(&files.disk_paths())?;
        let good = (files.clone(), running.request.clone());
        let running = Arc::new(Mutex::new(running));
        let worker = Worker {
            builder,
            gpu,
            files,
            added: Vec::new(),
            good,
            running: running.clone(),
            folders,
            inbox,
        };
        let thread = std::thread::Builder::new().name("reload".to_owned()).spawn(move || {
            worker.run(|news| {
                _ = outbox.send(news);
                wake();
            });
        });
        let thread =
            thread.map_err(|why| Diagnostic::error(format!("cannot start a thread: {why}")))?;
        Ok(Self { signals, news, running, thread: Some(thread) })
    }

    pub fn update(&self, running: Running, files: &Files) {
        *lock(&self.running) = running;
        _ = self.signals.send(Signal::Follow(files.disk_paths()));
    }

    pub fn next(&self) -> Option<News> {
        self.news.try_recv().ok()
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
    added: Vec<AddedScene>,
    /// What last built.
    good: (Files, Request),
    running: Arc<Mutex<Running>>,
    folders: Folders,
    inbox: Receiver<Signal>,
}

impl Worker {
    fn run(mut self, report: impl Fn(News)) {
        // Looking before waiting catches a save that came before its folder was watched.
        let (mut noticed, mut answered) = (Some(Instant::now()), 0);
        while let Some(since) = noticed {
            let running = lock(&self.running).clone();
            let followed = self.follow(&running.added);
            self.reread(&running, since, &report);
            let Running { request, scene, asked, added } = running;
            drop(added);
            let build =
                |files: &Files| self.builder.build(&self.gpu, files, &request, Some(&scene));
            let (mut result, edited) =
                match on_build_threads(|| self.files.refreshed()).ok().flatten() {
                    Some(files) => {
                        self.files = files;
                        (self.files.keeping_only_what_is_read(build), true)
                    }
                    None if asked != answered => (build(&self.files), false),
                    None => {
                        // An unloaded scene must not be held while nothing happens.
                        drop(scene);
                        noticed = self.wait();
                        continue;
                    }
                };
            if let Ok(build) = &mut result {
                build.files = self.files.clone();
                build.warnings.ok(followed.map_err(|error| Diagnostic::warning(error.message)));
            }
            let fallback = (result.is_err() && asked != answered)
                .then(|| self.fallback(&request, &scene))
                .flatten();
            if let Some(build) = result.as_ref().ok().or(fallback.as_ref()) {
                self.good = (build.files.clone(), build.request.clone());
            }
            report(News::Rebuilt(Box::new(Rebuilt {
                result,
                fallback,
                noticed: since,
                edited,
                asked,
            })));
            (noticed, answered) = (Some(Instant::now()), asked);
        }
    }

    /// A folder that has just been made may be a step on the way to a missing file.
    fn follow(&mut self, added: &[AddedScene]) -> Result<(), Diagnostic> {
        let newest = |scene: &AddedScene| {
            self.added.iter().find(|it| it.id == scene.id).unwrap_or(scene).clone()
        };
        self.added = added.iter().map(newest).collect();
        let snapshots = self.added.iter().map(|scene| &scene.files).chain([&self.files]);
        self.folders.follow(&snapshots.flat_map(Files::disk_paths).collect::<Vec<_>>())
    }

    /// Reports each added scene whose files have changed.
    fn reread(&mut self, running: &Running, noticed: Instant, report: &impl Fn(News)) {
        let mut is_any_changed = false;
        for AddedScene { id, path, files } in &mut self.added {
            let Some(fresh) = files.refreshed() else { continue };
            (*files, is_any_changed) = (fresh, true);
            let load = || self.builder.analyzer.added_scene(files, path);
            let result =
                on_build_threads(load).unwrap_or_else(|why| Err(why.into())).and_then(|scene| {
                    self.builder
                        .prepare(&self.gpu, &self.good.0, running, &scene.profile)
                        .map(|()| scene)
                });
            report(News::Reread { id: *id, result, noticed });
        }
        if is_any_changed {
            _ = self.follow(&running.added);
        }
    }

    /// The files may be broken, or the request may be; the window can change its size either way.
    fn fallback(&self, wanted: &Request, scene: &LoadedScene) -> Option<Build> {
        let (files, good) = &self.good;
        let resized =
            Request { size: wanted.size, inspect: wanted.inspect.clone(), ..good.clone() };
        let mut changes = [wanted, &resized].into_iter().filter(|request| !request.matches(good));
        changes.find_map(|request| self.builder.build(&self.gpu, files, request, Some(scene)).ok())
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
