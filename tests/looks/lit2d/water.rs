//! Water, which mirrors what is above it.

use std::collections::HashSet;

use image::Rgba32FImage;

use super::{UNIT_LIGHT, block, lamp, look_at, plain};
use crate::lab::{Setup, assert_near};

const REFLECTS: &str = "params.reflective = 1";

/// Black water from row 32 down.
fn pool(keys: &str) -> String {
    block([-32, 32, 96, 160], &format!("layer = -1\ntint = [0, 0, 0]\n{keys}"))
}

fn calm(scene: &str) -> Setup {
    plain(scene).set("water.ripple=0 water.reflectance=1").keep("composite")
}

/// The rows of the pool in which a column is red.
fn reflected_rows(picture: &Rgba32FImage, x: u32) -> Vec<u32> {
    (32..64).filter(|&y| picture[(x, y)][0] > 0.5).collect()
}

#[test]
fn what_stands_is_mirrored_about_its_foot_and_the_rest_about_the_shore() {
    let things = block([10, 20, 14, 30], "params.standing = 1")
        + &block([20, 20, 24, 30], "")
        + &block([30, 20, 34, 24], "params.foot = 0.375");
    let glassy = format!("[materials.glassy]\n{REFLECTS}\n{}", pool("material = 'glassy'"));
    for water in [pool(REFLECTS), glassy] {
        let picture = calm(&format!("{UNIT_LIGHT}{water}{things}")).start().target("composite");
        assert_eq!(reflected_rows(&picture, 12), Vec::from_iter(32..40));
        assert_eq!(reflected_rows(&picture, 22), Vec::from_iter(34..44));
        assert_eq!(reflected_rows(&picture, 32), Vec::from_iter(36..40));
        assert_eq!(picture[(12, 31)][0], 0.0, "the bank reflects nothing");
    }
}

#[test]
fn a_reflection_is_lit_and_glows_like_its_sprite_even_off_the_picture() {
    let scene = pool(REFLECTS)
        + &block([10, 8, 14, 32], "")
        + &block([50, 8, 54, 32], "material = 'flame'")
        + &lamp(12, 10, 12.0, "intensity = 3")
        + "[materials.flame]\nparams.glow = 5\n";
    let mut lab = calm(&scene).start();
    let whole = lab.target("composite");
    assert!(whole[(12, 10)][0] > 2.9 && whole[(52, 10)][0] > 4.9);
    let lowered = look_at(&mut lab, 0.0, 32.0).target("composite");
    for (x, y) in [12, 52].into_iter().flat_map(|x| (8..32).map(move |y| (x, y))) {
        assert_near(whole[(x, 63 - y)][0], whole[(x, y)][0], 0.02);
        assert_near(lowered[(x, 31 - y)][0], whole[(x, y)][0], 0.02);
    }
}

#[test]
fn ripples_slide_rows_by_whole_pixels_as_time_goes_on() {
    let scene = format!("{UNIT_LIGHT}{}{}", pool(REFLECTS), block([30, 0, 34, 32], ""));
    let mut lab = calm(&scene).set("water.ripple=2").start();
    let [early, late] = [0.0, 0.5].map(|time| {
        let picture = lab.frame(time).target("composite");
        assert!(picture.pixels().all(|pixel| pixel[0] < 0.01 || pixel[0] > 0.99));
        let starts = (32..64).map(|y| {
            let lit: Vec<u32> = (0..64).filter(|&x| picture[(x, y)][0] > 0.5).collect();
            assert_eq!(lit.len(), 4);
            lit[0]
        });
        starts.collect::<Vec<u32>>()
    });
    assert!(early != late && early.iter().collect::<HashSet<_>>().len() >= 3);
}

#[test]
fn a_colour_picks_the_water_out_of_tiles_and_only_a_side_view_mirrors_them() {
    // Four rows of tiles: red ground above, and below it water that is blue on the left and green on the right.
    let scene = format!(
        "{UNIT_LIGHT}[sheets.tiles]\nfile = 'tiles.png'\nframe = [16, 16]\n\
         [[objects]]\nposition = [-2, 2]\nlayer = -1\nparams.water_color = '#0000ff'\n\
         map = {{ sheet = 'tiles', rows = ['r   ', 'r   ', 'bbgg', 'bbgg'], legend = {{ r = 0, g = 1, b = 2 }} }}\n{}",
        block([24, 24, 40, 32], "params.standing = 1")
    );
    let setup = calm(&scene).png("tiles.png", [48, 16], |x, _| {
        [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]][x as usize / 16]
    });
    let mut lab = setup.start();
    let picture = lab.target("composite");
    assert_eq!([8, 28, 36].map(|x| reflected_rows(&picture, x).len()), [0, 8, 0]);
    let picture = lab.param("water.side_view", &[1.0]).target("composite");
    assert_eq!([8, 28, 36].map(|x| reflected_rows(&picture, x).len()), [32, 8, 0]);
}
