//! The light map.

use image::Rgba32FImage;

use super::{WHITE_FLOOR, assert_color, at, lamp, plain, rgb, stripped};
use crate::lab::{Setup, assert_near};

const AMBIENT: [f32; 3] = [0.05, 0.06, 0.10];
const NIGHT: &str = "[environment]\nambient = [0.05, 0.06, 0.10]\n";

fn light_map(setup: Setup) -> Rgba32FImage {
    setup.keep("light").start().target("light")
}

fn variant(changes: &str, scene: &str) -> Setup {
    stripped(Setup::of_text(&format!("extends = 'lit2d'\n{changes}")), scene)
}

/// Whether two lights together are the sum of each alone, less the ambient light, in either order.
fn adds_up(changes: &str) -> bool {
    let first = lamp(24, 30, 20.0, "intensity = 3\ncolor = [1, 0.5, 0.1]");
    let second = lamp(38, 34, 24.0, "intensity = 6\ncolor = [0.2, 0.6, 1]");
    let [a, b, ab, ba] = [first.clone(), second.clone(), first.clone() + &second, second + &first]
        .map(|lights| light_map(variant(changes, &format!("{NIGHT}{lights}"))));
    a.enumerate_pixels().all(|(x, y, a)| {
        (0..3).all(|channel| {
            let sum = a[channel] + b[(x, y)][channel] - AMBIENT[channel];
            [&ab, &ba].iter().all(|both| (both[(x, y)][channel] - sum).abs() < 0.004 * sum)
        })
    })
}

#[test]
fn with_no_lights_the_map_is_the_ambient_light() {
    let light = light_map(plain(NIGHT));
    light.enumerate_pixels().for_each(|(x, y, _)| assert_color(rgb(&light, x, y), AMBIENT));
}

#[test]
fn lights_add_up_unless_the_blending_is_wrong() {
    assert!(adds_up(""));
    assert!(!adds_up("passes.light.blend = 'none'"));
}

#[test]
fn a_light_is_round_at_any_aspect_and_doubles_with_its_radius() {
    for (width, height, radius) in
        [(64, 64, 10.0), (64, 64, 20.0), (160, 48, 20.0), (48, 100, 20.0)]
    {
        let setup = plain(&lamp(32, 32, radius, "")).set(&format!("width={width} height={height}"));
        let light = light_map(setup);
        assert_near(light[(width / 2, height / 2)][0], 1.0, 0.002);
        for (x, y, pixel) in light.enumerate_pixels() {
            let distance = (x.abs_diff(width / 2) as f32).hypot(y.abs_diff(height / 2) as f32);
            assert!((pixel[0] > 0.0) == (distance < radius) || (distance - radius).abs() < 0.1);
        }
    }
}

#[test]
fn a_light_falls_off_as_a_square_and_keeps_its_colour() {
    let light = light_map(plain(&lamp(32, 32, 24.0, "color = [1, 0.5, 0.125]")));
    for (step, share) in (0..).zip([1.0, 0.5625, 0.25, 0.0625, 0.0]) {
        assert_color(rgb(&light, 32 + 6 * step, 32), [share, share / 2.0, share / 8.0]);
    }
    for (x, y, pixel) in light.enumerate_pixels() {
        assert_color(rgb(&light, x, y), [pixel[0], pixel[0] / 2.0, pixel[0] / 8.0]);
    }
    let linear = light_map(plain(&lamp(32, 32, 24.0, "params.falloff = 1")));
    assert_near(linear[(32, 38)][0], 0.75, 0.002);
}

#[test]
fn a_centre_reads_the_intensity_and_an_excess_turns_the_map_white() {
    let lights = |gain: u32| {
        let [torch, crystal] = [3, 6].map(|intensity| format!("intensity = {}", intensity * gain));
        light_map(plain(&format!(
            "{NIGHT}{}{}",
            lamp(16, 32, 16.0, &torch),
            lamp(48, 32, 16.0, &crystal)
        )))
    };
    let (right, excessive) = (lights(1), lights(255));
    assert_color(rgb(&right, 16, 32), AMBIENT.map(|ambient| ambient + 3.0));
    assert_color(rgb(&right, 48, 32), AMBIENT.map(|ambient| ambient + 6.0));
    assert_near(excessive[(16, 32)][0], 765.0, 1.5);
    assert!(excessive[(2, 32)][0] > 1.0 && right[(2, 32)][0] < 0.2);
}

#[test]
fn lights_out_of_view_are_not_drawn_and_not_missed() {
    let places = [(32, 32), (-25, 32), (-15, 10), (200, 200), (40, 78), (32, -40)];
    let scene: String = places.into_iter().map(|(x, y)| lamp(x, y, 20.0, "")).collect();
    let all = "passes.light.when = false\n[passes.all]\nafter = 'ambient'\nblend = 'add'\n\
               draw = { vertices = 6, instances = 6 }\nshader = 'lit2d/light.wgsl'\n\
               read = ['normal', 'stance']\nwrite = 'light'";
    let culled = light_map(plain(&scene));
    assert!(culled[(0, 10)][0] > 0.0 && culled[(40, 63)][0] > 0.0);
    assert!(culled == light_map(variant(all, &scene)));

    let tally = "@vertex fn place(@builtin(vertex_index) i: u32) -> @builtin(position) vec4<f32> {\n\
                 return vec4(f32(i == 1u) * 4.0 - 1.0, f32(i == 2u) * 4.0 - 1.0, 0.0, 1.0);\n}\n\
                 @fragment fn count() -> @location(0) vec4<f32> { return vec4(1.0); }";
    let counting = "passes.light.when = false\n[passes.count]\nafter = 'ambient'\nblend = 'add'\n\
                    draw = { each = 'lights', vertices = 3 }\nshader = 'tally.wgsl'\nwrite = 'light'";
    assert_eq!(light_map(variant(counting, &scene).file("tally.wgsl", tally))[(0, 0)][0], 3.0);
}

#[test]
fn two_overlapping_torches_make_one_unit_of_light() {
    let torches = [24, 40].map(|x| lamp(x, 32, 16.0, "intensity = 2")).concat();
    for (curve, expected) in [("tonemap=reinhard", 188), ("tonemap=aces", 232)] {
        let mut lab = plain(&format!("{WHITE_FLOOR}{torches}")).set(curve).keep("light").start();
        assert_color(rgb(&lab.target("light"), 32, 32), [1.0; 3]);
        // Reinhard's 0.5 is 187.5 before rounding, which a GPU may take either way.
        assert!(lab.display()[(32, 32)][0].abs_diff(expected) <= u8::from(expected == 188));
    }
}

#[test]
fn every_light_counts_however_many_overlap() {
    // Eighths add exactly in half floats.
    let heap =
        lamp(32, 32, 4.0, "intensity = 0.125\ncolor = [1, 0, 0]\nparams.falloff = 0").repeat(1000);
    let light = light_map(plain(&(heap + &lamp(32, 32, 4.0, "color = [0, 1, 0]"))));
    assert_color(rgb(&light, 32, 32), [125.0, 1.0, 0.0]);
}

#[test]
fn a_spot_lights_a_cone() {
    let cone = "range = 2\ndirection = [1, 1, 0]\ninner_angle = 20\nouter_angle = 40";
    let light = light_map(plain(&format!("[[lights]]\nkind = 'spot'\n{}{cone}", at(32, 32))));
    for (x, y, pixel) in light.enumerate_pixels().filter(|(x, y, _)| (*x, *y) != (32, 32)) {
        let (right, up) = (x as f32 - 32.0, 32.0 - y as f32);
        let whole = (1.0 - right.hypot(up) / 32.0).max(0.0).powi(2);
        match (up.atan2(right).to_degrees() - 45.0).abs() {
            ..20.0 => assert_near(pixel[0], whole, 0.002),
            40.0.. => assert_eq!(pixel[0], 0.0),
            25.0..35.0 if whole > 0.01 => assert!(pixel[0] > 0.0 && pixel[0] < 0.9 * whole),
            _ => {}
        }
    }
}

#[test]
fn a_cookie_colours_a_light_and_turns() {
    let keys = "params = { cookie = 2, falloff = 0, angle = 0 }\n\
                keys.angle = { times = [0, 1], values = [0, 90] }";
    let scene =
        format!("[environment]\ntextures.cookies = 'cookies.png'\n{}", lamp(32, 32, 20.0, keys));
    let setup = plain(&scene).png("cookies.png", [4, 2], |x, y| match (x, y) {
        (2, 0) => [255, 0, 0, 255],
        (3, 0) => [0, 255, 0, 255],
        (3, 1) => [255, 255, 255, 0],
        _ => [0, 0, 255, 255],
    });
    let mut lab = setup.keep("light").start();
    let mut clockwise = |time| {
        let light = lab.frame(time).target("light");
        [(24, 24), (40, 24), (40, 40), (24, 40)].map(|(x, y)| rgb(&light, x, y))
    };
    let (red, green, blue, none) = ([1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]);
    assert_eq!(clockwise(0.0), [red, green, none, blue]);
    assert_eq!(clockwise(1.0), [green, none, blue, red]);
}

#[test]
fn bands_are_rings_of_one_width_and_dither_adds_no_level() {
    let mut lab = plain(&lamp(32, 32, 28.0, "")).set("bands=4").keep("light").start();
    let levels = [1.0, 0.5625, 0.25, 0.0625, 0.0];
    let hard = lab.target("light");
    for step in 0..32 {
        assert_eq!(hard[(32 + step, 32)][0], levels[(step as usize + 3) / 7]);
    }
    let dithered = lab.param("band_dither", &[1.0]).target("light");
    assert!(dithered != hard && dithered.pixels().all(|pixel| levels.contains(&pixel[0])));
}

#[test]
fn a_flame_flickers_within_its_share() {
    let mut lab = plain(&lamp(32, 32, 8.0, "params.flicker = 0.25")).keep("light").start();
    let mut peaks: Vec<f32> =
        (0..24).map(|step| lab.frame(f64::from(step) / 7.0).target("light")[(32, 32)][0]).collect();
    peaks.sort_by(f32::total_cmp);
    assert!((0.75..0.9).contains(&peaks[0]) && (1.1..1.25).contains(&peaks[23]), "{peaks:?}");
}

#[test]
fn a_sun_lights_everything_alike() {
    let light = light_map(plain("[[lights]]\nkind = 'sun'\ncolor = [0.25, 0.5, 1]\nintensity = 2"));
    assert!(light.enumerate_pixels().all(|(x, y, _)| rgb(&light, x, y) == [0.5, 1.0, 2.0]));
}
