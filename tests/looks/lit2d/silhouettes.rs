//! Standing sprites that throw their own shapes along the ground.

use super::{block, lamp, plain};
use crate::lab::Setup;

const CASTS: &str = "params.silhouette = 1";
/// It shines down the picture.
const SUN: &str = "[[lights]]\nkind = 'sun'\ndirection = [0, -1, 0]\nshadows = true\n";

fn shadowed(scene: &str) -> Setup {
    plain(scene).set("shadows=true backlight=1").keep("light")
}

fn is_in_letter(x: u32, y: u32) -> bool {
    x < 2 || y < 2 || ((6..8).contains(&y) && x < 6)
}

#[test]
fn a_sun_lays_each_frame_of_a_sprite_on_the_ground() {
    // An F of 8x16 that stands on row 32, and then its mirror image.
    let scene = format!(
        "[sheets.letter]\nfile = 'letter.png'\nframe = [8, 16]\n\
         animations.turn = {{ frames = [0, 1], fps = 1 }}\n\
         [[objects]]\nsprite = 'letter'\nanimation = 'turn'\nposition = [0, 0.5]\n{CASTS}\n{SUN}"
    );
    let setup = shadowed(&scene).png("letter.png", [16, 16], |x, y| {
        [255, 255, 255, 255 * u8::from(is_in_letter(x.min(15 - x), y))]
    });
    let mut lab = setup.start();
    for (time, is_turned) in [(0.0, false), (1.5, true)] {
        for (x, y, pixel) in lab.frame(time).target("light").enumerate_pixels() {
            let is_shaded = (28..36).contains(&x)
                && (32..48).contains(&y)
                && is_in_letter(if is_turned { 35 - x } else { x - 28 }, 47 - y);
            assert_eq!(pixel[0] < 0.5, is_shaded, "at {x}, {y}");
        }
    }
}

#[test]
fn the_shadow_falls_away_from_a_lamp_on_any_side_and_never_on_its_caster() {
    let lamps = [(8, 32), (56, 32), (32, 8), (32, 56)];
    let opposite = [(42, 31), (21, 31), (32, 40), (32, 18)];
    for (index, (x, y)) in lamps.into_iter().enumerate() {
        let even = lamp(x, y, 128.0, "shadows = true\nparams.falloff = 0");
        let light = shadowed(&(block([28, 20, 36, 32], CASTS) + &even)).start().target("light");
        for (other, place) in opposite.into_iter().enumerate() {
            assert_eq!(light[place][0] < 0.5, other == index, "lamp {index}, at {place:?}");
        }
        assert!((28..36).all(|x| (20..32).all(|y| light[(x, y)][0] > 0.99)));
    }
}

#[test]
fn a_shadow_climbs_what_stands_in_it() {
    let scene = block([20, -20, 44, 4], CASTS) + &block([30, 8, 34, 24], "params.standing = 1");
    let light = shadowed(&(scene + SUN)).start().target("light");
    // It is 24 pixels long, and the post stands 20 along it.
    assert_eq!([light[(32, 22)][0], light[(32, 12)][0], light[(24, 12)][0]], [0.0, 1.0, 0.0]);
}

#[test]
fn a_tall_caster_off_the_picture_throws_its_whole_length() {
    let light = shadowed(&(block([31, -130, 33, -50], CASTS) + SUN)).start().target("light");
    assert_eq!([light[(32, 29)][0], light[(32, 30)][0]], [0.0, 1.0]);
}

#[test]
fn a_scene_without_silhouettes_or_water_runs_none_of_their_passes() {
    let runs = |keys: &str| {
        let mut lab = shadowed(&(block([28, 20, 36, 32], keys) + SUN)).start();
        let passes = lab.frame(0.0).frame(0.0).renderer.take_statistics().passes;
        ["inflate", "water.mirror", "depth"].map(|name| passes.iter().any(|it| it.name == name))
    };
    assert_eq!(runs(""), [false; 3]);
    assert_eq!(runs("params = { silhouette = 1, reflective = 1 }"), [true, true, false]);
}
