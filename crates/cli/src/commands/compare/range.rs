//! Measuring a range of frames. The two variants run in step, so a long range takes no more memory
//! than a short one.

use std::ops::Range;

use framewright::internal::{Diagnostic, Diagnostics, Renderer, Request};
use framewright_compare::{Difference, FrameRange, Picture};

use super::{
    capture::Studio,
    folder::{Folder, WORST_ERROR_MAP, WORST_IMAGE, WORST_REFERENCE},
    variants::{Candidate, Source},
};
use crate::{flags::Shared, frames::read_picture, output::cannot, progress};

pub struct Measured {
    from: usize,
    flips: Vec<f64>,
    worst: Worst,
}

struct Worst {
    frame: usize,
    reference: Picture,
    picture: Picture,
    difference: Difference,
}

enum Player<'a> {
    /// Stands for every frame.
    Still(&'a Picture),
    Moving(Box<Renderer>),
}

impl<'a> Player<'a> {
    fn new(studio: &mut Studio, candidate: &'a Candidate) -> Result<Self, Diagnostics> {
        Ok(match &candidate.source {
            Source::Saved(picture) => Self::Still(picture),
            Source::Pipeline(request) => Self::Moving(studio.open(Request::clone(request))?.into()),
        })
    }

    fn advance(&mut self, time: f64) -> Result<(), Diagnostics> {
        let Self::Moving(renderer) = self else { return Ok(()) };
        renderer.throttle();
        renderer.frame(time)
    }

    fn picture(&mut self) -> Result<Picture, Diagnostics> {
        match self {
            Self::Still(picture) => Ok(picture.clone()),
            Self::Moving(renderer) => read_picture(renderer),
        }
    }
}

/// Gives `None` for an empty range.
pub fn measure(
    studio: &mut Studio,
    [reference, candidate]: [&Candidate; 2],
    frames: Range<usize>,
    shared: &Shared,
) -> Result<Option<Measured>, Diagnostics> {
    let progress = progress::bar(&format!("{}, each frame", candidate.name), frames.end);
    let mut players = [Player::new(studio, reference)?, Player::new(studio, candidate)?];
    let (mut flips, mut worst) = (Vec::new(), None::<Worst>);
    for (frame, time) in shared.frame_times().enumerate() {
        players.iter_mut().try_for_each(|player| player.advance(time))?;
        if frames.contains(&frame) {
            (1..reference.settle_frames).try_for_each(|_| players[0].advance(time))?;
            let (reference, picture) = (players[0].picture()?, players[1].picture()?);
            let difference = Difference::between(&reference, &picture)
                .map_err(cannot(format!("compare `{}`", candidate.name)))?;
            flips.push(difference.flip_mean);
            if worst.as_ref().is_none_or(|worst| difference.flip_mean > worst.difference.flip_mean)
            {
                worst = Some(Worst { frame, reference, picture, difference });
            }
        }
        progress.inc(1);
    }
    Ok(worst.map(|worst| Measured { from: frames.start, flips, worst }))
}

impl Measured {
    /// Writes the worst frame's files for the variant at `index`.
    pub fn save(self, folder: &Folder, index: usize) -> Result<FrameRange, Diagnostic> {
        let Self { from, flips, worst } = self;
        let write = |ending, picture| folder.write_picture(index, ending, picture);
        Ok(FrameRange {
            from,
            flip_mean: flips.iter().sum::<f64>() / flips.len() as f64,
            flips,
            flip_worst: worst.difference.flip_mean,
            worst_frame: worst.frame,
            reference_image: write(WORST_REFERENCE, &worst.reference)?,
            image: write(WORST_IMAGE, &worst.picture)?,
            error_map: write(WORST_ERROR_MAP, &worst.difference.error_map)?,
        })
    }
}
