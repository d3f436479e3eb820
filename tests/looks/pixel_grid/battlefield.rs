use glam::IVec2;

use super::stage::*;
use crate::lab::Setup;

#[test]
fn panning_over_the_battlefield_only_shifts_it() {
    let setup = Setup::new("sprite_world").size(640, 360).set("shadow_size=1024").keep("picture");
    let mut lab = setup.start();
    let before = lab.frame(3.0).target("picture");
    let axes = CORNER.axes();
    let pixel = std::f32::consts::FRAC_1_SQRT_2 / 24.0;
    // Along the ground, so that depths change too.
    let ahead = -axes.z_axis.with_y(0.0).normalize();
    pan(&mut lab, (axes.x_axis * 13.2 + ahead * 2.0 * 6.9) * pixel);
    let after = lab.target("picture");
    assert!(changed(&before, &after, IVec2::ZERO, 8) > 50_000);
    let shifts = [-7, -6, -8].map(|y| changed(&before, &after, IVec2::new(13, y), 8));
    assert_eq!(shifts.into_iter().min(), Some(0));
}
