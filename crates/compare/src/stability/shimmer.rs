//! Following each pixel into the next frame, to see whether it keeps its colour.

use rayon::prelude::*;

use super::{BANDS, Mean, Truth, colors, difference, filters::spread, pose::Reprojection};
use crate::Picture;

/// Where one pixel may be found in the next frame.
struct Trail {
    /// The top left of 2x2 pixels, by its own depth, and by the nearest and the farthest about it:
    /// an art pixel that straddles an edge may move with either side.
    landings: [u32; 3],
    is_near_edge: bool,
}

pub struct Pursuit {
    width: usize,
    /// `None` for a pixel that goes out of sight.
    trails: Vec<Option<Trail>>,
}

impl Pursuit {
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
        let trail = |at: usize| {
            let land = |depth: f32| {
                let [x, y] = step.landing(at % width, at / width, depth);
                (is_inside(x, width) && is_inside(y, height)).then_some([x, y])
            };
            let index = |[x, y]: [f64; 2]| y as usize * width + x as usize;
            let own = land(from.depths[at])?;
            let others = [nearest[at], farthest[at]].map(|depth| land(depth).unwrap_or(own));
            (to.ids[index(own.map(|side| side + 0.5))] == from.ids[at]).then(|| Trail {
                landings: [own, others[0], others[1]].map(|landing| index(landing) as u32),
                is_near_edge: lowest_id[at] != highest_id[at],
            })
        };
        Self { width, trails: (0..width * height).into_par_iter().map(trail).collect() }
    }
}

/// The least difference between a pixel and those where it lands.
#[derive(Default)]
pub struct Shimmer {
    /// The sky's comes last.
    pub by_band: [Mean; BANDS + 1],
    /// Within an art pixel of where two objects meet.
    pub at_edges: Mean,
}

impl Shimmer {
    pub fn add(&mut self, pursuit: &Pursuit, bands: &[u8], now: &Picture, next: &Picture) {
        let (next, width) = (colors(next), pursuit.width);
        for ((trail, &color), &band) in pursuit.trails.iter().zip(colors(now)).zip(bands) {
            let Some(trail) = trail else { continue };
            let mut error = u32::MAX;
            for landing in trail.landings {
                for offset in [0, 1, width, width + 1] {
                    error = error.min(difference(color, next[landing as usize + offset]));
                }
                if error == 0 {
                    break;
                }
            }
            self.by_band[band as usize].add(error);
            if trail.is_near_edge {
                self.at_edges.add(error);
            }
        }
    }
}
