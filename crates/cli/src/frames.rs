//! Which frames to run, and reading what they show.

use std::ops::Range;

use framewright::internal::{Diagnostic, Diagnostics, Plan, Renderer};
use framewright_compare::Picture;

use crate::{flags::Shared, output::cannot};

/// The option by which a pipeline says how many frames it needs on a held clock.
const SETTLE_FRAMES: &str = "settle_frames";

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

/// How many frames a pipeline says that it needs on a held clock.
pub fn settle_frames(plan: &Plan) -> usize {
    plan.options.get(SETTLE_FRAMES).and_then(|it| it.parse().ok()).unwrap_or(0)
}

pub fn read_picture(renderer: &mut Renderer) -> Result<Picture, Diagnostics> {
    let picture = Picture::from_srgb(renderer.size(), &renderer.read_display()?);
    Ok(picture.map_err(cannot("read the frame"))?)
}
