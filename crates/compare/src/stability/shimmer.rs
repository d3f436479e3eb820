//! Following each pixel back into the last frame, to see whether it has kept its colour.

use rayon::prelude::*;

use super::{BANDS, Mean, Truth, colors, difference, filters::spread, pose::Reprojection};
use crate::Picture;

/// Where one pixel may be found in the other frame.
struct Correspondence {
    /// The top left of 2x2 pixels, by its own depth, and by the nearest and the farthest about it:
    /// an art pixel that straddles an edge may move with either side.
    landings: [u32; 3],
    is_near_edge: bool,
    is_mover: bool,
    /// How much the scene's own colour has changed there.
    allowance: u32,
}

impl Correspondence {
    fn error(&self, color: [u8; 3], other: &[[u8; 3]], width: usize) -> u32 {
        let mut error = u32::MAX;
        for landing in self.landings {
            for offset in [0, 1, width, width + 1] {
                error = error.min(difference(color, other[landing as usize + offset]));
            }
            if error == 0 {
                break;
            }
        }
        error
    }
}

pub struct Correspondences {
    width: usize,
    /// `None` for a pixel that goes out of sight.
    by_pixel: Vec<Option<Correspondence>>,
}

impl Correspondences {
    pub fn new(from: &Truth, to: &Truth, pixel: usize) -> Self {
        let [width, height] = from.pose.size.map(|side| side as usize);
        let extremes = |values: &[f32]| {
            let spread_by = |least: bool| match least {
                true => spread(values, width, pixel, f32::min),
                false => spread(values, width, pixel, f32::max),
            };
            rayon::join(|| spread_by(true), || spread_by(false))
        };
        let ((nearest, farthest), (lowest_id, highest_id)) =
            rayon::join(|| extremes(&from.depths), || extremes(&from.ids));
        let step = Reprojection::new(&from.pose, &to.pose);
        let is_inside =
            |at: f64, side: usize| at >= pixel as f64 && at + 1.0 < (side - pixel) as f64;
        let found = |at: usize| {
            let (x, y) = (at % width, at / width);
            let inside =
                |to: [f64; 2]| (is_inside(to[0], width) && is_inside(to[1], height)).then_some(to);
            let land = |depth: f32| inside(step.landing(x, y, depth));
            let index = |[x, y]: [f64; 2]| y as usize * width + x as usize;
            let action = from.action.as_ref().filter(|_| from.ids[at] != 0.0);
            let own = match action.map(|action| action.motions[at].map(f64::from)) {
                Some([right, down]) => inside([x as f64 - right, y as f64 - down])?,
                None => land(from.depths[at])?,
            };
            let others = [nearest[at], farthest[at]].map(|depth| land(depth).unwrap_or(own));
            (to.ids[index(own.map(|side| side + 0.5))] == from.ids[at]).then(|| Correspondence {
                landings: [own, others[0], others[1]].map(|landing| index(landing) as u32),
                is_near_edge: lowest_id[at] != highest_id[at],
                is_mover: action.is_some_and(|action| action.movers[at]),
                allowance: 0,
            })
        };
        Self { width, by_pixel: (0..width * height).into_par_iter().map(found).collect() }
    }

    /// Flickering light and moving shadows change the reference too, and are no shimmer.
    pub fn allow_for(&mut self, now: &Picture, then: &Picture) {
        for (found, &color) in self.by_pixel.iter_mut().zip(colors(now)) {
            if let Some(found) = found {
                found.allowance = found.error(color, colors(then), self.width);
            }
        }
    }
}

/// The least difference between a pixel and those where it lands.
#[derive(Default)]
pub struct Shimmer {
    /// The sky's comes last.
    pub by_band: [Mean; BANDS + 1],
    /// Within an art pixel of where two objects meet.
    pub at_edges: Mean,
    pub of_movers: Mean,
}

impl Shimmer {
    pub fn add(
        &mut self,
        correspondences: &Correspondences,
        bands: &[u8],
        now: &Picture,
        then: &Picture,
    ) {
        for ((found, &color), &band) in correspondences.by_pixel.iter().zip(colors(now)).zip(bands)
        {
            let Some(found) = found else { continue };
            let error = found
                .error(color, colors(then), correspondences.width)
                .saturating_sub(found.allowance);
            self.by_band[band as usize].add(error);
            if found.is_near_edge {
                self.at_edges.add(error);
            }
            if found.is_mover {
                self.of_movers.add(error);
            }
        }
    }
}
