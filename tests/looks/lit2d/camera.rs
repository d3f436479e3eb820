//! Art pixels on the display, and panning by less than one.

use std::collections::HashSet;

use image::RgbImage;

use super::{lamp, look_at, plain};
use crate::lab::{Lab, Setup};

/// Speckled art that is larger than the picture, under a bright lamp.
fn speckled() -> Setup {
    let scene = "[environment]\nambient = [0.3, 0.3, 0.3]\n[[objects]]\nsprite = 'art.png'\n";
    let speck = |x: u32, y: u32, salt: u32| ((x * x * 31 + y * y * 17 + x * y) * salt % 251) as u8;
    plain(&format!("{scene}{}", lamp(30, 34, 14.0, "intensity = 12")))
        .png("art.png", [384, 256], |x, y| [speck(x, y, 3), speck(x, y, 7), speck(x, y, 11), 255])
        .set("subpixel=true tonemap=aces")
}

/// How many squares of `side` pixels have more than one colour.
fn mixed_blocks(picture: &RgbImage, side: u32) -> usize {
    let strays = picture
        .enumerate_pixels()
        .filter(|&(x, y, it)| *it != picture[(x - x % side, y - y % side)]);
    strays.map(|(x, y, _)| (x / side, y / side)).collect::<HashSet<_>>().len()
}

fn pan(lab: &mut Lab, right: f32, down: f32) -> RgbImage {
    look_at(lab, right, down).display()
}

#[test]
fn lighting_is_at_the_art_size_in_any_window() {
    let mut usual = speckled().keep("light composite");
    usual.request.settings.retain(|(name, _)| name != "width" && name != "height");
    for (subpixel, size) in [("subpixel=false", (320, 180)), ("subpixel=true", (322, 182))] {
        let mut lab = usual.clone().set(subpixel).start();
        for window in [[640, 481], [318, 236], [1, 1]] {
            lab.renderer.resize(window).unwrap();
            assert_eq!(lab.frame(0.0).target("light").dimensions(), size);
            assert_eq!(lab.target("composite").dimensions(), size);
        }
    }
}

#[test]
fn at_1080p_each_art_pixel_is_a_block_of_one_colour() {
    let mut lab = speckled().set("width=320 height=180").size(1920, 1080).keep("picture").start();
    let shown = lab.display();
    assert_eq!(mixed_blocks(&shown, 6), 0);
    assert!(mixed_blocks(&shown, 12) > 14_000);
    let (output, picture) = (lab.output(), lab.target("picture"));
    assert!(
        [(0, 0), (319, 179)]
            .iter()
            .all(|&(x, y)| output[(6 * x, 6 * y)] == picture[(x + 1, y + 1)])
    );
}

#[test]
fn a_window_that_does_not_fit_gets_bars_or_a_smaller_picture() {
    let exact = speckled().size(128, 128).start().display();
    let roomy = speckled().size(150, 191).start().display();
    for (x, y, pixel) in roomy.enumerate_pixels() {
        let inside = exact.get_pixel_checked(x.wrapping_sub(11), y.wrapping_sub(31));
        assert_eq!(pixel.0, inside.map_or([0; 3], |pixel| pixel.0));
    }
    let small = speckled().size(32, 40).start().display();
    assert!(small[(0, 3)].0 == [0; 3] && small[(0, 4)].0 != [0; 3] && small[(15, 21)][0] > 200);
}

#[test]
fn fine_bloom_varies_inside_blocks_while_the_composite_does_not() {
    let setup = speckled().size(256, 256).set("bloom=true");
    assert_eq!(mixed_blocks(&setup.start().display(), 4), 0);
    let mut fine = setup.set("fine_bloom=true").keep("hdr@enlarge").start();
    assert!(mixed_blocks(&fine.display(), 4) > 500);
    let enlarged = fine.target("hdr@enlarge");
    assert!(enlarged.pixels().any(|pixel| pixel[0] > 4.0), "it is enlarged before the curve");
    assert!(enlarged.enumerate_pixels().all(|(x, y, it)| *it == enlarged[(x / 4 * 4, y / 4 * 4)]));
}

#[test]
fn a_pan_shifts_the_picture_by_display_pixels_and_changes_nothing_else() {
    for more in ["", "bands=5 band_dither=1", "palette=true"] {
        let mut lab = speckled().size(256, 256).set(more).start();
        let still = lab.display();
        for (right, down) in [(1, 0), (2, 1), (3, 6), (5, 7), (13, 10)] {
            let moved = pan(&mut lab, right as f32 / 4.0, down as f32 / 4.0);
            for (x, y, pixel) in moved.enumerate_pixels() {
                let was = still.get_pixel_checked(x + right, y + down).unwrap_or(pixel);
                assert_eq!(pixel, was, "`{more}`, by {right}, {down}, at {x}, {y}");
            }
        }
    }
}

#[test]
fn without_subpixel_a_pan_goes_by_art_pixels() {
    let mut lab = speckled().size(256, 256).set("subpixel=false").start();
    let still = lab.display();
    assert!(pan(&mut lab, 0.4, -0.4) == still);
    let moved = pan(&mut lab, 0.6, 0.0);
    assert!((0..252).all(|x| moved[(x, 100)] == still[(x + 4, 100)]));
}

#[test]
fn a_tile_map_has_no_seams_wherever_the_camera_is() {
    let scene = format!(
        "[environment]\nambient = [1, 1, 1]\nbackground = [1, 0, 0]\n\
         [sheets.tiles]\nfile = 'tiles.png'\nframe = [16, 16]\n[[objects]]\nposition = [-12, 12]\n\
         map = {{ sheet = 'tiles', rows = {:?}, legend = {{ '#' = 4 }} }}",
        vec!["#".repeat(24); 24]
    );
    // The one tile that is used has red on all sides.
    let setup = plain(&scene).png("tiles.png", [48, 48], |x, y| {
        if (x / 16, y / 16) == (1, 1) { [0, 255, 0, 255] } else { [255, 0, 0, 255] }
    });
    let mut lab = setup.set("subpixel=true width=320 height=240").size(640, 481).start();
    for (right, down) in [(0.0, 0.0), (0.5, 0.5), (7.3, -3.49)] {
        let shown = pan(&mut lab, right, down);
        assert_eq!(shown.pixels().filter(|pixel| pixel.0 == [0, 255, 0]).count(), 640 * 480);
        assert!(shown.pixels().all(|pixel| pixel[0] == 0));
    }
}
