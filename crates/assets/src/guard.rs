//! A last line of defence around other crates' parsers.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs a parser that is known to panic on some damaged files. The faults that we know of are
/// refused beforehand; this keeps any other from taking the viewer down.
pub(crate) fn without_panics<T>(parse: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(parse)).unwrap_or_else(|_| Err("it is damaged".to_owned()))
}
