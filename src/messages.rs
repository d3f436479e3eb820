//! Errors and warnings.

use std::fmt;

use framewright_engine::{Diagnostic, Diagnostics};

/// Errors and warnings. They display as the command prints them: with file, line, text and hints.
#[derive(Clone)]
pub struct Messages(pub(crate) Diagnostics);

/// The result of anything that can be refused. A refused call changes nothing.
pub type Result<T> = std::result::Result<T, Messages>;

impl Messages {
    /// Whether there is nothing to say.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Puts the engine's failures in the API's terms.
pub(crate) trait OrMessages<T> {
    fn or_messages(self) -> Result<T>;
}

impl<T, E: Into<Diagnostics>> OrMessages<T> for std::result::Result<T, E> {
    fn or_messages(self) -> Result<T> {
        self.map_err(|failure| Messages(failure.into()))
    }
}

pub(crate) fn refusal(message: String) -> Messages {
    Messages(Diagnostic::error(message).into())
}

impl fmt::Display for Messages {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// The same as `Display`, so that an error returned from `main` is readable.
impl fmt::Debug for Messages {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\n{self}")
    }
}

impl std::error::Error for Messages {}

#[doc(hidden)]
impl From<Messages> for Diagnostics {
    fn from(messages: Messages) -> Self {
        messages.0
    }
}
