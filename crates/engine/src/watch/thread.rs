//! Rebuilding on a thread that follows the disk.

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, Sender},
    },
    time::{Duration, Instant},
};

use framewright_source::{Diagnostic, Files};
use framewright_threads::Background;

use super::{News, Rebuilder, Running, folders::Folders};
use crate::scenery::lock;

/// One save is often several events: a truncation and a write, or a write and a rename.
const QUIET: Duration = Duration::from_millis(10);
/// A folder that never goes quiet, with a log in it perhaps, delays a reload no longer than this.
const LONGEST_SETTLING: Duration = Duration::from_millis(100);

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
    _thread: Background,
}

impl Watch {
    pub fn start(
        rebuilder: Rebuilder,
        running: Running,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self, Diagnostic> {
        let ((signals, inbox), (outbox, news)) = (mpsc::channel(), mpsc::channel());
        let touched = signals.clone();
        let mut folders = Folders::new(move || _ = touched.send(Signal::Touched))?;
        folders.follow(&rebuilder.files.disk_paths())?;
        let running = Arc::new(Mutex::new(running));
        let worker = Worker { rebuilder, running: running.clone(), folders, inbox };
        let thread = Background::start("reload", move || {
            worker.run(|news| {
                _ = outbox.send(news);
                wake();
            });
        });
        let _thread =
            thread.map_err(|why| Diagnostic::error(format!("cannot start a thread: {why}")))?;
        Ok(Self { signals, news, running, _thread })
    }

    pub fn update(&mut self, running: Running, files: &Files) {
        *lock(&self.running) = running;
        _ = self.signals.send(Signal::Follow(files.disk_paths()));
    }

    pub fn touch(&mut self) {
        _ = self.signals.send(Signal::Touched);
    }

    /// An edit is news only once it has been built.
    pub fn is_busy(&self) -> bool {
        false
    }

    pub fn next(&mut self) -> Option<News> {
        self.news.try_recv().ok()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        _ = self.signals.send(Signal::Stop);
    }
}

struct Worker {
    rebuilder: Rebuilder,
    running: Arc<Mutex<Running>>,
    folders: Folders,
    inbox: Receiver<Signal>,
}

impl Worker {
    fn run(mut self, mut report: impl FnMut(News)) {
        // Looking before waiting catches a save that came before its folder was watched.
        let mut noticed = Some(Instant::now());
        while let Some(since) = noticed {
            let running = lock(&self.running).clone();
            let follow = &mut |paths: &[PathBuf]| self.folders.follow(paths);
            noticed = match self.rebuilder.catch_up(running, since, follow, &mut report) {
                Some(rebuilt) => {
                    report(self.rebuilder.accept(rebuilt));
                    Some(Instant::now())
                }
                None => self.wait(),
            };
        }
    }

    /// When the next burst of events began, once it has ended; `None` to stop.
    fn wait(&self) -> Option<Instant> {
        let mut signal = Some(self.inbox.recv().ok()?);
        let start = Instant::now();
        while let Some(received) = signal {
            match received {
                Signal::Touched => {}
                Signal::Follow(paths) => {
                    paths.iter().for_each(|path| _ = self.rebuilder.files.exists(path))
                }
                Signal::Stop => return None,
            }
            signal = (start.elapsed() < LONGEST_SETTLING)
                .then(|| self.inbox.recv_timeout(QUIET).ok())
                .flatten();
        }
        Some(start)
    }
}
