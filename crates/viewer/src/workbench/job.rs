//! Work on a thread of its own, which wakes the window when it is done.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver},
    },
    thread::{self, JoinHandle},
};

use framewright_engine::{Diagnostic, Diagnostics};

pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Dropping it waits for the work, so that no file is left half written and no driver is ended
/// in the middle of a build.
pub struct Job<T> {
    outcome: Receiver<Result<T, Diagnostics>>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(
        wake: &Wake,
        work: impl FnOnce() -> Result<T, Diagnostics> + Send + 'static,
    ) -> Self {
        let ((done, outcome), wake) = (mpsc::channel(), wake.clone());
        let failed = done.clone();
        let thread = thread::Builder::new().spawn(move || {
            _ = done.send(work());
            wake();
        });
        let thread =
            thread.map_err(|why| failed.send(Err(crate::cannot("start a thread")(why).into())));
        Self { outcome, thread: thread.ok() }
    }

    /// The outcome, once there is one. The job is then spent.
    pub fn poll(&self) -> Option<Result<T, Diagnostics>> {
        match self.outcome.try_recv() {
            Err(mpsc::TryRecvError::Empty) => None,
            received => Some(received.unwrap_or_else(|_| {
                Err(Diagnostic::error("work in the background ended without a result").into())
            })),
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        _ = self.thread.take().map(JoinHandle::join);
    }
}
