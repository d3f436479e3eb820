//! How a decoder fails.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
};

use framewright_source::{Diagnostic, display_path};

pub(crate) fn cannot_load(path: &Path, why: &str) -> Diagnostic {
    Diagnostic::error(format!("cannot load `{}`: {why}", display_path(path)))
}

/// Runs a parser that is known to panic on some damaged files. The faults that we know of are
/// refused beforehand; this keeps any other from taking the viewer down.
pub(crate) fn without_panics<T>(parse: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(parse)).unwrap_or_else(|_| Err("it is damaged".to_owned()))
}
