//! Where the lens focuses, and its place in the frame.

use super::{bokeh::card, *};
use crate::lab::assert_near;

#[test]
fn the_circle_of_confusion_is_that_of_a_thin_lens() {
    let setup = card().size(1, 1080).set(&format!("lens.aperture={}", 50.0 / 1.4));
    let mut lab = setup.keep("lens.measured").start();
    let mut diameter = |sharp_range: f32, largest: f32, metres: f32| {
        lab.param("lens.sharp_range", &[sharp_range]).param("lens.largest_blur", &[largest]);
        2.0 * lab.param("backdrop", &[0.0, metres]).target("lens.measured")[(0, 0)][3]
    };
    for (metres, pixels) in [(5.0, -8.08), (10.0, 0.0), (20.0, 4.04), (99_000.0, 8.08)] {
        assert_near(diameter(0.0, 0.1, metres), pixels, 0.02);
    }
    assert_near(diameter(0.0, 0.005, 5.0), -5.4, 0.01);
    assert_eq!(diameter(4.0, 0.1, 11.9), 0.0);
    assert_near(diameter(4.0, 0.1, 22.0), 4.04, 0.02);
}

#[test]
fn a_pitched_floor_is_sharp_in_a_band_that_follows_the_focus() {
    // Stripes run away from the camera, which looks at a point ten metres off, 30 degrees down.
    let scene = "
        camera = { position = [0, 5, 8.66025], fov = 30 }
        environment.ambient = [1, 1, 1]
        objects = [{ sprite = 'stripes.png', rotation = [-90, 0, 0], scale = 5 }]";
    let stripes = |x: u32, _| if x.is_multiple_of(2) { WHITE } else { [0, 0, 0, 255] };
    let setup =
        plain(scene).png("stripes.png", [128, 128], stripes).size(64, 65).keep("hdr hdr@lighting");
    let lens = "depth_of_field=true depth_of_field.aperture=4000 depth_of_field.largest_blur=0.3";
    let mut lab = setup.set(lens).start();
    let unblurred = lab.target("hdr@lighting");

    // A focus distance of 0 finds the middle of the picture.
    for (focus, row) in [(0.0, 32_u32), (10.0, 32), (8.0, 50), (13.0, 16)] {
        let picture = lab.param("depth_of_field.focus_distance", &[focus]).target("hdr");
        let contrast = |y: u32| mean((0..64).map(|x| (picture[(x, y)][0] - 0.5).abs()));
        assert!(
            (0..64).all(|x| (picture[(x, row)][0] - unblurred[(x, row)][0]).abs() < 1.0 / 255.0)
        );
        for side in [-1, 1] {
            let falling = [0, 6, 13].map(|rows| contrast(row.strict_add_signed(side * rows)));
            assert!(falling.is_sorted_by(|near, far| near > far), "{focus} m: {falling:?}");
        }
    }
}

#[test]
fn a_brighter_point_makes_a_brighter_disc_on_the_display() {
    let scene = format!(
        "{FROM_THE_FRONT}
        materials.spark = {{ emissive = [1, 1, 1], keys.emissive_strength = {} }}
        objects = [{{ shape = 'box', material = 'spark', scale = 0.125 }}]",
        steps([10, 50])
    );
    let lens = "depth_of_field=true depth_of_field.focus_distance=2 depth_of_field.aperture=900";
    let mut lab =
        plain(&scene).set(lens).set("depth_of_field.largest_blur=0.25 tonemap=aces").start();
    let [dim, bright] = [0.0, 1.0].map(|second| lab.frame(second).display()[(36, 32)][0]);
    assert!(dim > 60 && bright > dim + 50, "{dim}, {bright}");
}

#[test]
fn the_vignette_spares_the_middle_and_tints_the_corners() {
    let scene = format!("{FROM_THE_FRONT}\nenvironment.background = [1, 1, 1]");
    let setup = plain(&scene).set("vignette=true vignette.strength=1 vignette.tint=[0.2,0.4,0.6]");
    let picture = setup.keep("hdr").start().target("hdr");
    assert_eq!(rgb(&picture, 32, 32), [1.0; 3]);
    for (found, tint) in rgb(&picture, 0, 63).into_iter().zip([0.2, 0.4, 0.6]) {
        assert_near(found, tint, 0.01);
    }
}
