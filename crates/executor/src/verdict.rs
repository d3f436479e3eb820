//! The errors of some work on the GPU. A native device knows them at once, and a browser only later.

use std::{
    pin::Pin,
    sync::{Arc, Mutex},
    task::{Context, Poll, Waker},
};

use framewright_graph::Diagnostic;

use crate::gpu::lock;

type Awaited = Pin<Box<dyn Future<Output = Result<(), Diagnostic>> + Send>>;

enum State {
    Awaited(Awaited),
    Known(Result<(), Diagnostic>),
}

#[derive(Clone)]
pub struct Verdict(Arc<Mutex<State>>);

impl Verdict {
    /// Ends the error scopes, which are given outermost first.
    pub(crate) fn of(doing: &str, scopes: Vec<wgpu::ErrorScopeGuard>) -> Self {
        let errors: Vec<_> = scopes.into_iter().rev().map(wgpu::ErrorScopeGuard::pop).collect();
        let doing = doing.to_owned();
        Self(Arc::new(Mutex::new(State::Awaited(Box::pin(async move {
            for error in errors {
                error.await.map_or(Ok(()), |error| Err(explain(&doing, &error)))?;
            }
            Ok(())
        })))))
    }

    pub fn poll(&self) -> Poll<Result<(), Diagnostic>> {
        let mut state = lock(&self.0);
        let outcome = match &mut *state {
            State::Known(outcome) => return Poll::Ready(outcome.clone()),
            State::Awaited(future) => future.as_mut().poll(&mut Context::from_waker(Waker::noop())),
        };
        if let Poll::Ready(outcome) = &outcome {
            *state = State::Known(outcome.clone());
        }
        outcome
    }
}

pub(crate) fn failure(doing: &str, why: &str) -> Diagnostic {
    Diagnostic::error(format!("the GPU failed while {doing}")).hint(why.trim())
}

fn explain(doing: &str, error: &wgpu::Error) -> Diagnostic {
    let failure = failure(doing, &error.to_string());
    match error {
        wgpu::Error::OutOfMemory { .. } => {
            failure.hint("use a smaller size, or fewer or smaller targets and images")
        }
        _ => failure,
    }
}
