//! Normal maps, and sprites that stand up from the ground.

use image::Rgba32FImage;

use super::{lamp, plain};
use crate::lab::{Lab, assert_near};

/// A sprite over the pixels from 24 to 39, whose normal map is a dome.
fn dome(normal: &str, keys: &str, light: &str) -> Lab {
    let scene = format!(
        "[sheets.dome]\nfile = 'disc.png'\nnormal = {normal}\n[[objects]]\nsprite = 'dome'\n{keys}\n{light}"
    );
    let place = |x: u32, y: u32| ((x as f32 - 7.5) / 8.0, (7.5 - y as f32) / 8.0);
    let setup = plain(&scene)
        .png("disc.png", [16, 16], |x, y| {
            let (right, up) = place(x, y);
            [255, 255, 255, 255 * u8::from(right.hypot(up) < 1.0)]
        })
        .png("dome.png", [16, 16], |x, y| {
            let (right, up) = place(x, y);
            let out = (1.0 - right * right - up * up).max(0.0).sqrt();
            [right, up, out, 1.0].map(|part| (127.5 + 127.5 * part).round() as u8)
        });
    setup.keep("light").start()
}

/// The light on the dome's left, right, top and bottom.
fn sides(light: &Rgba32FImage) -> [f32; 4] {
    [(25, 32), (38, 32), (32, 25), (32, 38)].map(|place| light[place][0])
}

fn even_lamp(x: i16, y: i16) -> String {
    lamp(x, y, 64.0, "params = { falloff = 0, height = 0.5 }")
}

#[test]
fn the_side_that_faces_a_light_is_bright_however_the_sprite_is_flipped() {
    let turned = [
        "",
        "flip = 'x'",
        "flip = 'y'",
        "flip = 'xy'",
        "scale = [-1, 1, 1]",
        "rotation = [0, 0, 90]",
    ];
    for keys in turned {
        let [left, right, top, bottom] =
            sides(&dome("'dome.png'", keys, &even_lamp(60, 4)).target("light"));
        assert!(right > 1.4 && top > 1.4, "`{keys}`: {right}, {top}");
        assert!(left < 0.3 && bottom < 0.3, "`{keys}`: {left}, {bottom}");
    }
}

#[test]
fn generated_normals_shade_too_and_no_relief_is_flat() {
    let mut lab = dome("'generate'", "", &even_lamp(60, 32));
    let [left, right, top, bottom] = sides(&lab.target("light"));
    assert!(right > 1.2 && left < 0.8, "{left}, {right}");
    assert_near(top, bottom, 0.3);
    assert_eq!(sides(&lab.param("relief", &[0.0]).target("light")), [1.0; 4]);
}

#[test]
fn a_standing_sprite_is_dark_against_a_light_behind_it() {
    let middle = |keys, y| {
        let mut lab = dome("'dome.png'", keys, &even_lamp(32, y));
        lab.param("relief", &[0.0]).param("backlight", &[0.25]).target("light")[(32, 28)][0]
    };
    assert_eq!(middle("params.standing = 1", 60), 1.0);
    assert_eq!(middle("params.standing = 1", 4), 0.25);
    assert_eq!(middle("", 4), 1.0);
}
