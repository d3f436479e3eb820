//! Work on a thread of its own, which wakes the window when it is done.

use std::sync::{
    Arc,
    mpsc::{self, Receiver},
};

use framewright_engine::{Diagnostic, Diagnostics};
use framewright_threads::Background;

pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Dropping it waits for the work.
pub struct Job<T> {
    outcome: Receiver<Result<T, Diagnostics>>,
    _thread: Option<Background>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(
        wake: &Wake,
        work: impl FnOnce() -> Result<T, Diagnostics> + Send + 'static,
    ) -> Self {
        let ((done, outcome), wake) = (mpsc::channel(), wake.clone());
        let failed = done.clone();
        let thread = Background::start("viewer", move || {
            _ = done.send(work());
            wake();
        });
        let thread =
            thread.map_err(|why| failed.send(Err(crate::cannot("start a thread")(why).into())));
        Self { outcome, _thread: thread.ok() }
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
