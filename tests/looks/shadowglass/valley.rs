//! The example scene.

use super::stage::*;
use crate::lab::Setup;

#[test]
fn the_walk_has_no_holes_and_few_misses() {
    let setup = Setup::new("shadowglass").size(128, 72).set("pixel=2 shadows=false");
    let mut lab = setup.keep("found").start();
    // In the meadow, in the wood, on the bridge and on the hill.
    for start in [1.0, 45.0, 84.0, 110.0] {
        // A second frame at one time ends the jump; the next two walk into a fade.
        for seconds in [0.0, 0.0, 0.6, 0.7] {
            lab.frame(start + seconds);
        }
        let found = lab.target("found");
        let is_filled = |(_, y, it): (u32, u32, &image::Rgba<f32>)| y < 54 || it[ALPHA] == 1.0;
        assert!(found.enumerate_pixels().all(is_filled), "the sky shows through at {start}");
        let missed = found.pixels().filter(|it| it[MISSED] > 0.0).count();
        assert!(missed < 128 * 72 / 50, "{missed} misses at {start}");
        let shows = |layer: f32| found.pixels().any(|it| it[LAYER] == layer);
        // Later the eye looks up, and over what is nearest.
        assert!((shows(1.0) || start > 50.0) && shows(2.0) && shows(3.0), "{start}");
        assert!(colors(&lab.display()).len() > 300);
    }
}
