//! The range of frames that `--from` asks for.

use std::ops::Range;

use framewright::internal::Diagnostic;

use crate::flags::Shared;

/// The frames from `from` to the last; never empty. Earlier ones still run, to build up history.
pub fn starting_at(from: usize, shared: &Shared) -> Result<Range<usize>, Diagnostic> {
    let count = shared.frame_count();
    if from < count {
        return Ok(from..count);
    }
    Err(Diagnostic::error(format!(
        "`--from {from}` is past the last frame, which is {}",
        count - 1
    ))
    .hint("frames count from 0, and `--frames` says how many run in all"))
}
