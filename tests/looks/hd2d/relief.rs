//! Sprites with normal maps.

use super::*;
use crate::lab::{Lab, assert_near};

/// Suns to the right, above, to the left and below, a second each.
const SIDES: [[i8; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/// A disc 64 texels across, which fills the picture.
fn disc(normal: &str, keys: &str) -> Lab {
    let scene = format!(
        "{FROM_THE_FRONT}
        sheets.disc = {{ file = 'disc.png', normal = {normal} }}
        materials.matte = {{ queue = 'cutout', roughness = 1 }}
        lights = [{{ kind = 'sun', keys.direction = {} }}]
        [[objects]]
        sprite = 'disc'
        material = 'matte'
        {keys}",
        steps(SIDES.map(|[right, up]| [-right, -up, -1]))
    );
    let dome = |x, y| {
        let normal = ball_normal(x, y, 32.0).unwrap_or([0.0, 0.0, 1.0]);
        let [red, green, blue] = normal.map(|axis| (127.5 + 127.5 * axis).round() as u8);
        [red, green, blue, 255]
    };
    let setup = plain(&scene).png("dome.png", [64, 64], dome).keep("normal hdr");
    let setup = setup.png("flat.png", [64, 64], |_, _| [128, 128, 255, 255]);
    setup
        .png("disc.png", [64, 64], |x, y| ball_normal(x, y, 32.0).map_or([0; 4], |_| WHITE))
        .start()
}

/// For each sun, the side of the disc on which it is brightest.
fn bright_sides(lab: &mut Lab) -> [[i8; 2]; 4] {
    [0.0, 1.0, 2.0, 3.0].map(|second| {
        let lit = lab.frame(second).target("hdr");
        let (x, y, _) = lit.enumerate_pixels().max_by(|a, b| a.2[0].total_cmp(&b.2[0])).unwrap();
        [x as f32 - 31.5, 31.5 - y as f32].map(|offset| (offset / 22.0).round() as i8)
    })
}

#[test]
fn a_dome_is_brightest_toward_the_light_however_it_is_mirrored_or_rolled() {
    for keys in ["", "flip = 'x'", "flip = 'y'", "scale = [-1, 1, 1]"] {
        assert_eq!(bright_sides(&mut disc("'dome.png'", keys)), SIDES, "{keys}");
    }
    // What was the right of the disc is now its top, and faces up.
    let mut rolled = disc("'dome.png'", "rotation = [0, 0, 90]");
    assert!(degrees_between(rgb(&rolled.target("normal"), 32, 12), [0.0, 0.61, 0.79]) < 2.0);
    assert_eq!(bright_sides(&mut rolled), SIDES);
}

#[test]
fn flipping_green_swaps_only_top_and_bottom() {
    let mut lab = disc("{ file = 'dome.png', flip_green = true }", "");
    assert_eq!(bright_sides(&mut lab), SIDES.map(|[right, up]| [right, -up]));
}

#[test]
fn a_flat_map_is_lit_evenly() {
    let lit = disc("'flat.png'", "").target("hdr");
    let painted = pixels_where(&lit, |red| red > 0.0);
    assert!(painted.len() > 2000 && painted.iter().all(|&at| lit[at] == lit[(32, 32)]));
}

#[test]
fn a_generated_map_points_outward_at_the_rim() {
    let normals = disc("'generate'", "").target("normal");
    for (x, y, _) in normals.enumerate_pixels() {
        let Some([right, up, _]) = ball_normal(x, y, 32.0) else { continue };
        let found = rgb(&normals, x, y);
        assert_near(dot(found, found).sqrt(), 1.0, 0.002);
        if right.hypot(up) > 0.81 {
            assert!(
                degrees_between([found[0], found[1], 0.0], [right, up, 0.0]) < 30.0,
                "{x}, {y}"
            );
            assert!(found[2] < 0.97, "{found:?} at {x}, {y}");
        }
    }
}
