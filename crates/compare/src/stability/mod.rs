//! How much a low-resolution picture shimmers as the camera moves, against a plain one.
//!
//! Each pixel is followed back into the last frame by the true depth and motion of the scene. A pixel that is a
//! solid piece of the world finds its own colour there. Blurring, posterising and freezing would
//! also pass that test, so [`Gate`]s check that the picture is still pixel art of this scene.

mod filters;
mod grid;
mod likeness;
mod path;
mod pose;
mod score;
mod shimmer;
mod texture;

pub use path::{Clearance, Path};
pub use pose::Pose;
pub use score::{Band, Gate, PathScore};

use self::{grid::Grid, likeness::Likeness, shimmer::Shimmer, texture::Texture};
use crate::Picture;

/// The scene is split by depth into this many parts, which cover equal shares of the first frame.
const BANDS: usize = 3;
/// The grid is looked for in one frame in this many.
const GRID_EVERY: usize = 7;

/// What each pixel of the display truly shows.
pub struct Truth {
    pub pose: Pose,
    /// Metres along the camera's axis.
    pub depths: Vec<f32>,
    /// 0 is the sky.
    pub ids: Vec<f32>,
    /// While the scene plays.
    pub action: Option<Action>,
}

/// What the scene itself has done since the last frame.
pub struct Action {
    /// The pixels that each surface has moved right and down, with the camera's share.
    pub motions: Vec<[f32; 2]>,
    /// Whether each pixel shows an object that moves.
    pub movers: Vec<bool>,
}

impl Truth {
    /// The pixels that show something other than the sky.
    fn solid(&self) -> impl Iterator<Item = usize> {
        (0..self.ids.len()).filter(|&pixel| self.ids[pixel] != 0.0)
    }

    pub fn is_all_sky(&self) -> bool {
        self.solid().next().is_none()
    }
}

/// One frame of a path, drawn three ways at the size that the pose gives.
pub struct Shot {
    pub truth: Truth,
    pub reference: Picture,
    pub candidate: Picture,
    pub baseline: Picture,
}

/// All that is summed over a path, for the candidate or for the baseline.
#[derive(Default)]
struct Tally {
    shimmer: Shimmer,
    texture: Texture,
    likeness: Likeness,
    grid: Grid,
}

/// Takes the frames of one path in turn.
pub struct Meter {
    /// An art pixel's width, in display pixels.
    pixel: usize,
    /// The depths at which one band gives way to the next.
    borders: [f32; BANDS - 1],
    last: Shot,
    motions: Vec<f64>,
    candidate: Tally,
    baseline: Tally,
    reference: Grid,
}

impl Meter {
    pub fn new(pixel: u32, first: Shot) -> Self {
        let mut depths: Vec<f32> = first.truth.solid().map(|at| first.truth.depths[at]).collect();
        depths.sort_unstable_by(f32::total_cmp);
        let border = |band| depths.get(depths.len() * (band + 1) / BANDS).copied().unwrap_or(0.0);
        Self {
            pixel: pixel as usize,
            borders: std::array::from_fn(border),
            last: first,
            motions: Vec::new(),
            candidate: Tally::default(),
            baseline: Tally::default(),
            reference: Grid::default(),
        }
    }

    pub fn add(&mut self, next: Shot) {
        let (last, pixel) = (&self.last, self.pixel);
        let bands = self.bands(&next.truth);
        let mut correspondences = shimmer::Correspondences::new(&next.truth, &last.truth, pixel);
        if next.truth.action.is_some() {
            correspondences.allow_for(&next.reference, &last.reference);
        }
        let movers = next.truth.action.as_ref().map(|action| &action.movers[..]);
        let reference = likeness::Reference::new(&next.reference, movers, pixel);
        let checks_grid = self.motions.len().is_multiple_of(GRID_EVERY);
        let tally = |tally: &mut Tally, now: &Picture, then: &Picture| {
            tally.shimmer.add(&correspondences, &bands, now, then);
            tally.texture.add(now, &bands, pixel);
            tally.likeness.add(now, &reference);
            if checks_grid {
                tally.grid.add(now, pixel);
            }
        };
        rayon::join(
            || tally(&mut self.candidate, &next.candidate, &last.candidate),
            || tally(&mut self.baseline, &next.baseline, &last.baseline),
        );
        if checks_grid {
            self.reference.add(&next.reference, pixel);
        }
        self.motions.push(path::motion(&last.truth, &next.truth.pose) / pixel as f64);
        self.last = next;
    }

    /// Each pixel's band; the sky's is `BANDS`.
    fn bands(&self, truth: &Truth) -> Vec<u8> {
        let band = |(&id, &depth): (&f32, &f32)| {
            let nearer = self.borders.iter().filter(|&&border| border <= depth).count();
            (if id == 0.0 { BANDS } else { nearer }) as u8
        };
        truth.ids.iter().zip(&truth.depths).map(band).collect()
    }
}

/// A running mean.
#[derive(Clone, Copy, Default)]
struct Mean {
    total: f64,
    count: u64,
}

impl Mean {
    fn add(&mut self, value: impl Into<f64>) {
        self.total += value.into();
        self.count += 1;
    }

    fn of_all(means: &[Self]) -> Self {
        let (totals, counts) = (means.iter().map(|it| it.total), means.iter().map(|it| it.count));
        Self { total: totals.sum(), count: counts.sum() }
    }

    fn value(self) -> f64 {
        self.total / self.count.max(1) as f64
    }
}

fn colors(picture: &Picture) -> &[[u8; 3]] {
    picture.rgb().as_chunks().0
}

fn difference(one: [u8; 3], other: [u8; 3]) -> u32 {
    let channel = |index: usize| u32::from(one[index].abs_diff(other[index]));
    channel(0) + channel(1) + channel(2)
}
