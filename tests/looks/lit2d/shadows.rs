//! Shadows from occluders and from the outlines of sprites.

use image::Rgba32FImage;

use super::{lamp, plain};
use crate::lab::Setup;

/// An unseen occluder, between two corners in pixels.
fn wall([left, top, right, bottom]: [i16; 4]) -> String {
    let corner = |x: i16, y: i16| [f32::from(x - 32) / 16.0, f32::from(32 - y) / 16.0];
    let corners =
        [corner(left, top), corner(right, top), corner(right, bottom), corner(left, bottom)];
    format!("[[objects]]\npolygon = {corners:?}\ntags = ['occluder']\nvisible = false\n")
}

/// It gives 1 wherever it is seen.
fn even_lamp(x: i16, y: i16, softness: f32) -> String {
    lamp(x, y, 128.0, &format!("shadows = true\nparams = {{ falloff = 0, softness = {softness} }}"))
}

fn shadowed(scene: &str) -> Setup {
    plain(scene).set("shadows=true shadow_margin=32").keep("light")
}

fn light_map(scene: &str) -> Rgba32FImage {
    shadowed(scene).start().target("light")
}

fn rows(light: &Rgba32FImage, x: u32, holds: impl Fn(f32) -> bool) -> Vec<u32> {
    (0..64).filter(|&y| holds(light[(x, y)][0])).collect()
}

#[test]
fn a_hard_shadow_lies_between_the_rays_past_the_corners() {
    let mut lab =
        shadowed(&(wall([24, 28, 28, 37]) + &even_lamp(4, 32, 0.0))).keep("scene").start();
    assert!(lab.target("scene").pixels().all(|pixel| pixel[3] == 0.0), "the occluder is unseen");
    let light = lab.target("light");
    for (x, y, pixel) in light.enumerate_pixels() {
        let outside = (y as f32 - 32.0).abs() - 4.5 * (x as f32 - 4.0) / 19.5;
        if x < 24 || (x < 28 && (28..37).contains(&y)) || outside > 1.0 {
            assert_eq!(pixel[0], 1.0, "at {x}, {y}");
        } else if outside < -1.5 {
            assert_eq!(pixel[0], 0.0, "at {x}, {y}");
        }
    }
    assert_eq!(lab.param("shadow_strength", &[0.75]).target("light")[(50, 32)][0], 0.25);
}

#[test]
fn a_penumbra_widens_with_distance_and_with_softness() {
    let [soft, softer] = [0.25, 0.5]
        .map(|softness| light_map(&(wall([24, -20, 28, 32]) + &even_lamp(4, 32, softness))));
    let width = |light, x| rows(light, x, |share| (0.02..0.98).contains(&share)).len();
    let widths = [width(&soft, 34), width(&soft, 60), width(&softer, 60)];
    // By similar triangles, a softness of 4 pixels blurs over 7 at the far column.
    assert!(widths[0] <= 2 && (5..=8).contains(&widths[1]) && widths[2] >= 11, "{widths:?}");
    let column: Vec<f32> = (0..64).map(|y| softer[(60, y)][0]).collect();
    assert!(column.is_sorted_by(|above, below| *above <= below + 0.01), "{column:?}");
}

#[test]
fn a_sprite_casts_the_shadow_of_its_outline_and_is_lit_itself() {
    let comb = "[[objects]]\nsprite = 'comb.png'\ntags = ['occluder']\n";
    let sun = "[[lights]]\nkind = 'sun'\ndirection = [1, 0, 0]\nshadows = true\n\
               params = { softness = 0, shadow_length = 1 }";
    let setup = shadowed(&format!("{comb}{sun}"))
        .png("comb.png", [4, 16], |_, y| [255, 255, 255, 255 * u8::from(!(4..10).contains(&y))]);
    let light = setup.start().target("light");
    let in_shadow = |x| rows(&light, x, |share| share < 0.5);
    assert_eq!(in_shadow(44), [24, 25, 26, 27, 34, 35, 36, 37, 38, 39]);
    assert!([20, 30, 33, 52].into_iter().all(|x| in_shadow(x).is_empty()));
}

#[test]
fn a_sun_casts_from_an_occluder_that_is_thicker_than_its_shadow_is_long() {
    let sun = "[[lights]]\nkind = 'sun'\ndirection = [1, 0, 0]\nshadows = true\n";
    let light = light_map(&(wall([0, 20, 32, 44]) + sun));
    assert_eq!([16, 34, 44, 52].map(|x| light[(x, 32)][0]), [1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn only_lights_that_ask_are_stopped() {
    let fence = wall([24, -20, 25, 84]);
    let behind = |setup: Setup| setup.start().target("light")[(50, 40)][0];
    let asks = shadowed(&(fence.clone() + &even_lamp(4, 32, 0.0)));
    assert_eq!(behind(asks.clone()), 0.0, "even by one pixel of wall");
    assert_eq!(behind(asks.set("shadows=false")), 1.0);
    assert_eq!(behind(shadowed(&(fence + &lamp(4, 32, 128.0, "params.falloff = 0")))), 1.0);
}

#[test]
fn a_thin_wall_stops_a_soft_light() {
    let light = light_map(&(wall([24, -20, 26, 84]) + &even_lamp(4, 32, 0.5)));
    assert_eq!(rows(&light, 50, |share| share < 0.02).len(), 64);
}

#[test]
fn an_occluder_off_the_picture_casts_into_it() {
    let light = light_map(&(wall([-14, 28, -10, 37]) + &even_lamp(-40, 32, 0.0)));
    assert_eq!([light[(10, 32)][0], light[(10, 4)][0]], [0.0, 1.0]);
}

#[test]
fn a_light_shines_out_of_the_occluder_that_holds_it() {
    let light = light_map(&(wall([27, 27, 38, 38]) + &even_lamp(32, 32, 0.25)));
    assert!(light.pixels().all(|pixel| pixel[0] > 0.9));
}

#[test]
fn a_standing_sprite_is_shadowed_where_its_foot_is() {
    // A post from row 8 to row 40, whose foot alone is behind the wall.
    let post = |standing| {
        let post = format!(
            "[sheets.post]\nfile = 'post.png'\npivot = [0.5, 1]\n\
             [[objects]]\nsprite = 'post'\nposition = [1.5, -0.5]\nparams.standing = {standing}\n"
        );
        let setup = shadowed(&(post + &wall([24, 37, 28, 44]) + &even_lamp(4, 40, 0.0)));
        setup.png("post.png", [4, 32], |_, _| [255; 4]).start().target("light")[(56, 10)][0]
    };
    assert_eq!([post(0), post(1)], [1.0, 0.0]);
}
