use std::f32::consts::TAU;

use framewright_assets::art::triangulate;
use glam::Vec2;

use super::*;

/// The area of an outline's triangles, each of which must wind counter-clockwise.
fn covered(outline: &[[f32; 2]]) -> f32 {
    let area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|corner| Vec2::from(outline[corner as usize]));
        assert!((b - a).perp_dot(c - a) >= 0.0);
        (b - a).perp_dot(c - a) / 2.0
    };
    triangulate(outline).unwrap().as_chunks().0.iter().map(area).sum()
}

#[test]
fn a_notch_stays_empty_whatever_the_direction_and_the_spare_corners() {
    let notched =
        [[0, 0], [1, 0], [3, 0], [3, 2], [2, 2], [2, 1], [2, 1], [1, 1], [1, 2], [0, 2], [0, 0]];
    let mut outline = notched.map(|corner| corner.map(|at| at as f32));
    assert_eq!(covered(&outline), 5.0);
    outline.reverse();
    assert_eq!(covered(&outline), 5.0);
}

#[test]
fn outlines_that_cross_or_have_no_area_are_refused() {
    assert_eq!(triangulate(&[[0.0, 0.0], [3.0, 3.0], [3.0, 0.0], [0.0, 1.0]]), None);
    assert_eq!(triangulate(&[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]), None);
    assert_eq!(triangulate(&[[0.0, 0.0], [1.0, 0.0], [f32::NAN, 2.0]]), None);
    assert_eq!(triangulate(&[]), None);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_star_is_covered_once(radii in prop::collection::vec(0.1_f32..4.0, 3..30)) {
        let (count, step) = (radii.len(), TAU / radii.len() as f32);
        let corner = |at: usize| (Vec2::from_angle(at as f32 * step) * radii[at]).to_array();
        let wedge = |at: usize| radii[at] * radii[(at + 1) % count] * step.sin() / 2.0;
        let outline: Vec<_> = (0..count).map(corner).collect();
        prop_assert!((covered(&outline) - (0..count).map(wedge).sum::<f32>()).abs() < 1e-3);
    }
}
