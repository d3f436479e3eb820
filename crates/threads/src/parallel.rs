//! Work on rayon's threads and the system's.

use std::{io, sync::OnceLock, thread};

pub use rayon::{current_num_threads, join, prelude};

/// Like [`join`], but `here` stays on this thread.
pub fn alongside<A: Send, B>(
    elsewhere: impl FnOnce() -> A + Send,
    here: impl FnOnce() -> B,
) -> (A, B) {
    let mut first = None;
    let second = rayon::in_place_scope(|scope| {
        scope.spawn(|_| first = Some(elsewhere()));
        here()
    });
    (first.expect("a scope waits for its work"), second)
}

/// Builds run on threads of their own, so that a frame's parallel work never queues behind them.
pub fn on_build_threads<T: Send>(work: impl FnOnce() -> T + Send) -> io::Result<T> {
    static POOL: OnceLock<Result<rayon::ThreadPool, rayon::ThreadPoolBuildError>> = OnceLock::new();
    let pool = POOL.get_or_init(|| {
        rayon::ThreadPoolBuilder::new()
            .thread_name(|index| format!("build {index}"))
            .stack_size(16 << 20)
            .build()
    });
    Ok(pool.as_ref().map_err(|why| io::Error::other(why.to_string()))?.install(work))
}

/// For work that recurses over its input. A panic in it is handed back.
pub fn on_large_stack<T: Send>(
    name: &str,
    work: impl FnOnce() -> T + Send,
) -> io::Result<thread::Result<T>> {
    /// Only the part of this that is touched costs memory.
    const STACK_BYTES: usize = 128 << 20;
    thread::scope(|scope| {
        let builder = thread::Builder::new().name(name.into()).stack_size(STACK_BYTES);
        Ok(builder.spawn_scoped(scope, work)?.join())
    })
}

/// Dropping it waits for its work: a driver may crash if the process ends in the middle of a build
/// or an upload, and a file would be left half written.
pub struct Background(Option<thread::JoinHandle<()>>);

impl Background {
    pub fn start(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        Ok(Self(Some(thread::Builder::new().name(name.into()).spawn(work)?)))
    }

    pub fn is_finished(&self) -> bool {
        self.0.as_ref().is_none_or(thread::JoinHandle::is_finished)
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        _ = self.0.take().map(thread::JoinHandle::join);
    }
}
