use framewright_assets::art::Relief;
use framewright_model::Format;
use glam::{Vec2, Vec3};

use super::*;

const SIDE: u32 = 32;
const RADIUS: f32 = 16.0;

fn painted(width: u32, paint: impl Fn(u32, u32) -> Rgba) -> Sheet {
    let texels: Vec<_> = (0..width * SIDE).map(|at| paint(at % width, at / width)).collect();
    Sheet::grid(image("a.png", png(width, SIDE, &texels)).unwrap(), [SIDE; 2], 0, 0).unwrap()
}

/// From the middle of a frame to a texel, with y up.
fn from_middle(x: u32, y: u32) -> Vec2 {
    Vec2::new(x as f32 + 0.5 - RADIUS, RADIUS - y as f32 - 0.5)
}

fn disc(x: u32, y: u32) -> Rgba {
    if from_middle(x, y).length() < RADIUS { RED } else { CLEAR }
}

fn normals(sheet: &Sheet, relief: Relief) -> impl Fn(u32, u32) -> Vec3 + use<> {
    let map = Assets::default().generated_normals(&Files::in_memory([]), sheet, relief);
    assert_eq!((map.size, map.format), (sheet.atlas.size, Format::Rgba8Unorm));
    move |x, y| {
        let [red, green, blue, _] = texels(&map)[(y * map.size[0] + x) as usize];
        Vec3::from([red, green, blue].map(f32::from)) / 127.5 - 1.0
    }
}

fn frame_texels() -> impl Iterator<Item = (u32, u32)> {
    (0..SIDE * SIDE).map(|at| (at % SIDE, at / SIDE))
}

#[test]
fn a_discs_normals_are_unit_length_point_outward_at_the_rim_and_are_flat_inside() {
    let normal = normals(&painted(SIDE, disc), Relief::default());
    for (x, y) in frame_texels() {
        let (normal, outward) = (normal(x, y), from_middle(x, y));
        assert!((normal.length() - 1.0).abs() < 0.01 && normal.z > 0.0);
        if (RADIUS - 1.5..RADIUS).contains(&outward.length()) {
            assert!(normal.truncate().normalize().dot(outward.normalize()) > 0.95, "{x}, {y}");
            assert!(normal.truncate().length() > 0.5, "{x}, {y}: {normal}");
        } else if outward.length() < RADIUS - 9.0 {
            assert!(normal.z > 0.999);
        }
    }
}

#[test]
fn a_bevel_as_wide_as_a_discs_radius_makes_a_sphere() {
    let normal = normals(&painted(SIDE, disc), Relief { bevel: Some(RADIUS), ..Relief::default() });
    for (x, y) in frame_texels().filter(|&(x, y)| from_middle(x, y).length() < RADIUS - 2.0) {
        assert!(normal(x, y).truncate().distance(from_middle(x, y) / RADIUS) < 0.15, "{x}, {y}");
    }
}

#[test]
fn a_frame_does_not_see_its_neighbour() {
    let alone = normals(&painted(SIDE, disc), Relief::default());
    let pair = painted(2 * SIDE, |x, y| if x < SIDE { disc(x, y) } else { [255; 4] });
    let pair = normals(&pair, Relief::default());
    assert!(frame_texels().all(|(x, y)| pair(x, y) == alone(x, y)));
    assert!(frame_texels().all(|(x, y)| pair(SIDE + x, y).z > 0.999), "a solid tile has no rim");
}

#[test]
fn bright_stands_higher_and_strength_scales_the_slope() {
    let ramp = painted(SIDE, |x, _| [x as u8 * 8, x as u8 * 8, x as u8 * 8, 255]);
    let slope = |strength, detail| {
        let normal = normals(&ramp, Relief { strength, detail, ..Relief::default() })(16, 16);
        -normal.x / normal.z
    };
    assert!((slope(4.0, 1.0) - 0.25).abs() < 0.01 && (slope(4.0, 2.0) - 0.5).abs() < 0.01);
    assert!(slope(0.0, 1.0).abs() < 0.01 && slope(4.0, 0.0).abs() < 0.01);
}

#[test]
fn seamless_art_has_a_rim_only_at_its_outline() {
    let ground = painted(SIDE, |_, y| if y < 8 { CLEAR } else { RED });
    let normal = normals(&ground, Relief { seamless: true, ..Relief::default() });
    assert!(normal(0, 24).z > 0.999 && normal(0, 8).y > 0.5);
    assert!(normals(&ground, Relief::default())(0, 20).x < -0.5);
}

#[test]
fn derived_maps_are_made_once() {
    let (assets, files, sheet) = (Assets::default(), Files::in_memory([]), painted(SIDE, disc));
    let made = || assets.generated_normals(&files, &sheet, Relief::default()).revision;
    assert_eq!(made(), made());
    let flipped =
        assets.flipped_green(&files, &image("a.png", png(1, 1, &[[9, 55, 7, 255]])).unwrap());
    assert_eq!(texels(&flipped), [[9, 200, 7, 255]]);
}
