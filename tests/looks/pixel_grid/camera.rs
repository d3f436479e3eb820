use glam::{IVec2, Vec3};
use image::imageops::crop_imm;

use super::{stage::*, take::Take};

const STILL_LIFE: &str = "{ shape = 'torus', rotation = [20, 0, 10], scale = 3 },
    { shape = 'cone', position = [1.7, 0.4, -1.2], scale = 2 }";

#[test]
fn a_pan_shifts_the_picture_by_whole_pixels() {
    let changes = |setting| {
        let mut lab = CORNER.scene(STILL_LIFE, "").set(setting).start();
        let mut before = lab.target("picture");
        let step = |_| {
            pan(&mut lab, Vec3::new(0.031, 0.0, -0.017));
            let before = std::mem::replace(&mut before, lab.target("picture"));
            changed_but_for_a_shift(&before, &lab.target("picture"), 1)
        };
        (0..8).map(step).sum::<usize>()
    };
    assert_eq!(changes("snap=true"), 0);
    assert!(changes("snap=false") > 50);
}

#[test]
fn the_enlarged_picture_pans_by_display_pixels() {
    let setup = CORNER.scene(STILL_LIFE, "").size(4 * SIZE[0], 4 * SIZE[1]);
    let mut lab = setup.set("art_height=64 border=1").start();
    let (axes, display_pixel) = (CORNER.axes(), 0.25 / CORNER.pixels_per_unit);
    let mut before = lab.output();
    for shift in [[1, 0], [1, 1], [1, -2], [2, 3], [-7, 1]].map(IVec2::from) {
        pan(&mut lab, axes * Vec3::new(shift.x as f32, -shift.y as f32, 0.0) * display_pixel);
        let after = lab.output();
        assert!(changed(&before, &after, IVec2::ZERO, 0) > 50);
        assert_eq!(changed(&before, &after, shift, 0), 0, "{shift}");
        before = after;
    }
}

#[test]
fn an_odd_size_shows_the_same_pixels_as_an_even_one() {
    let setup = CORNER.scene(STILL_LIFE, "");
    let even = setup.start().target("picture");
    let odd = setup.size(SIZE[0] + 1, SIZE[1] + 1).start().target("picture");
    let shared = |[x, y]: [u32; 2]| crop_imm(&odd, x, y, SIZE[0], SIZE[1]).to_image() == even;
    assert!(distinct(bits(&even)) > 4);
    assert_eq!([[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().filter(|&at| shared(at)).count(), 1);
}

/// From each block of a row to the next. They do not snap, so only the camera lines them up.
fn steps(angle: Angle, count: [u32; 3], size: [u32; 2], settings: &str) -> (Vec<[i32; 2]>, Shape) {
    let row =
        format!("{{ shape = 'box', scale = [1, 0.01, 1], snap = false, grid.count = {count:?} }}");
    let mut lab =
        angle.scene(&row, "").size(size[0], size[1]).set("art_height=2160").set(settings).start();
    let ids = lab.target("ids");
    let block = |id: u32| pixels_where(&ids, |ids| ids[0] == id as f32);
    let corners: Vec<IVec2> = (1..=count.iter().product()).map(|id| corner(&block(id))).collect();
    let steps = corners.windows(2).map(|pair| (pair[1] - pair[0]).to_array());
    (steps.collect(), pixels_where(&ids, |ids| ids[0] > 0.0))
}

#[test]
fn fifty_blocks_have_one_period_and_no_gaps_at_any_zoom() {
    let above = Angle { yaw: 0.0, pitch: 90.0, pixels_per_unit: 6.3 };
    let (found, covered) = steps(above, [50, 1, 1], [340, 16], "snap_zoom=true");
    assert_eq!((found, covered.len()), (vec![[6, 0]; 49], 50 * 6 * 6));
    assert!(distinct(steps(above, [50, 1, 1], [340, 16], "snap_zoom=false").0) > 1);
    let diagonal = Angle { pixels_per_unit: 5.9, ..CORNER };
    assert_eq!(steps(diagonal, [50, 1, 1], [240, 120], "").0, [[4, 2]; 49]);
}

#[test]
fn rows_of_blocks_are_evenly_spaced_at_any_pitch() {
    for (pitch, rise) in [(27.0, 5), (41.0, 7), (52.0, 8)] {
        let angle = Angle { pitch, ..FRONT };
        assert_eq!(steps(angle, [1, 1, 12], [16, 120], "").0, [[0, rise]; 11]);
    }
    let angle = Angle { pitch: 27.0, ..FRONT };
    assert!(distinct(steps(angle, [1, 1, 12], [16, 120], "snap_pitch=false").0) > 1);
}

#[test]
fn perspective_keeps_the_frame_and_shrinks_what_is_far() {
    let balls =
        "{ shape = 'sphere', scale = 2 }, { shape = 'sphere', scale = 2, position = [3, 0, -9] }";
    let areas = |setting| {
        let mut lab = FRONT.scene(balls, "").set(setting).start();
        [1, 2].map(|id| shape(&mut lab, id).len() as f32)
    };
    let (flat, deep) = (areas("perspective=false"), areas("perspective=true"));
    assert_eq!(flat[0], flat[1]);
    assert!((deep[0] / flat[0] - 1.0).abs() < 0.05 && deep[1] < 0.5 * flat[1], "{flat:?} {deep:?}");
}

#[test]
fn a_scene_without_a_camera_is_seen_from_a_corner_on_the_grid() {
    let cones = "objects = [{ shape = 'cone', grid = { count = [2, 1, 1], spacing = 2.37 } }]";
    let mut lab = Take::of(cones).size(SIZE[0], SIZE[1]).set(PLAIN).keep("ids").start();
    let [far, near] = [1, 2].map(|id| shape(&mut lab, id));
    let step = corner(&near) - corner(&far);
    assert_eq!(pattern(&far), pattern(&near));
    assert!(step.x > 20 && (step.x - 2 * step.y).abs() <= 4, "{step}");
}

#[test]
fn a_far_view_keeps_its_zoom_and_pitch() {
    let far = Angle { pixels_per_unit: 2.0, ..CORNER }.scene("{ shape = 'box', scale = 12 }", "");
    let seen = |settings| shape(&mut far.clone().set(settings).start(), 1);
    assert_eq!(seen(""), seen("snap_zoom=false snap_pitch=false"));
}
