//! Building in the background: when a file that was read changes, or when asked to.

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, Sender},
    },
    time::{Duration, Instant},
};

use framewright_executor::Gpu;
use framewright_source::{Diagnostic, Diagnostics, Files};

use crate::{
    Request,
    build::{Build, Builder, LoadedScene},
    folders::Folders,
};

/// One save is often several events: a truncation and a write, or a write and a rename.
const QUIET: Duration = Duration::from_millis(10);
/// A folder that never goes quiet, with a log in it perhaps, delays a reload no longer than this.
const LONGEST_SETTLING: Duration = Duration::from_millis(100);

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
        let touched = signals.clone();
        let mut folders = Folders::new(move || _ = touched.send(Signal::Touched))?;
        folders.follow(&files)?;
        let good = (files.clone(), running.request.clone());
        let running = Arc::new(Mutex::new(running));
        let worker = Worker { builder, gpu, files, good, running: running.clone(), folders, inbox };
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
    /// What last built.
    good: (Files, Request),
    running: Arc<Mutex<Running>>,
    folders: Folders,
    inbox: Receiver<Signal>,
}

impl Worker {
    fn run(mut self, report: impl Fn(Rebuilt)) {
        // Looking before waiting catches a save that came before its folder was watched.
        let (mut noticed, mut answered) = (Some(Instant::now()), 0);
        while let Some(since) = noticed {
            // A folder that has just been made may be a step on the way to a missing file.
            let followed = self.folders.follow(&self.files);
            let Running { request, scene, asked } =
                self.running.lock().unwrap_or_else(PoisonError::into_inner).clone();
            let build =
                |files: &Files| self.builder.build(&self.gpu, files, &request, Some(&scene));
            let (mut result, edited) = match self.files.refreshed() {
                Some(files) => {
                    self.files = files;
                    (self.files.keeping_only_what_is_read(build), true)
                }
                None if asked != answered => (build(&self.files), false),
                None => {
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
            report(Rebuilt { result, fallback, noticed: since, edited, asked });
            (noticed, answered) = (Some(Instant::now()), asked);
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
