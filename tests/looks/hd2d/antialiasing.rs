//! MSAA among the look's effects.

use super::*;
use crate::lab::assert_near;

fn multisampled(scene: &str) -> Setup {
    plain(scene).png("square.png", [16, 16], square).set("antialiasing=msaa").keep("hdr")
}

#[test]
fn a_cut_out_has_a_smooth_outline_that_its_clear_texels_do_not_colour() {
    let scene = format!(
        "{FROM_THE_FRONT}
        environment.ambient = [1, 1, 1]
        objects = [{{ sprite = 'square.png', scale = 4, rotation = [0, 0, 20] }}]"
    );
    let seen = multisampled(&scene).start().target("hdr");
    assert!(pixels_where(&seen, |red| red > 0.0 && red < 0.99).len() > 80);
    assert!(seen.pixels().all(|pixel| pixel[0] == pixel[1]));
    // Samples are averaged as c / (1 + c).
    assert_near(seen.pixels().map(|it| 2.0 * it[0] / (1.0 + it[0])).sum(), 32.0 * 32.0, 2.0);
}

#[test]
fn no_sample_of_a_billboard_is_in_its_own_shadow() {
    let setup = multisampled(
        "camera = { position = [0, 6, 8], fov = 30, far = 20 }
        lights = [
            { kind = 'sun', direction = [1, -0.5, -0.6], intensity = 2, shadows = true },
            { kind = 'point', position = [3, 1, 2], intensity = 9, range = 9, shadows = true },
        ]
        objects = [{ sprite = 'square.png', scale = 4, billboard = 'camera' }]",
    );
    let unshadowed = setup.start().target("hdr");
    let shadowed =
        setup.set("shadows=true contact_shadows=true shadow_size=512").start().target("hdr");
    assert!(unshadowed[(32, 32)][0] > 0.4);
    assert!(largest_difference(&shadowed, &unshadowed) < 0.002);
}

#[test]
fn each_sample_is_fogged_by_its_own_distance() {
    // The box covers half of column 32.
    let scene = format!(
        "{FROM_THE_FRONT}
        environment.background = [1, 1, 1]
        materials.white.unlit = true
        objects = [{{ shape = 'box', material = 'white', position = [-0.96875, 0, 7], scale = [2, 9, 2] }}]"
    );
    let seen =
        multisampled(&scene).set("fog=true fog.falloff=0 fog.density=0.1").start().target("hdr");
    let [near, edge, far] = [31, 32, 33].map(|x| seen[(x, 32)][0] / (1.0 + seen[(x, 32)][0]));
    assert!(near > far + 0.3);
    assert_near(edge, (near + far) / 2.0, 0.002);
}

#[test]
fn a_pixel_that_is_half_water_has_half_the_reflection() {
    let setup = multisampled(
        "camera = { position = [0, 10, 10], projection = 'orthographic', height = 4, far = 30 }
        environment.ambient = [1, 1, 1]
        materials.black.color = [0, 0, 0]
        objects = [
            { sprite = 'white.png', position = [0, 1, 0], scale = [2, 2, 1] },
            { shape = 'box', material = 'black', position = [-0.96875, 0.02, 1.2], scale = [2, 0.02, 1] },
        ]",
    );
    let water = "water_reflections=true water_reflections.level=0 water_reflections.ripple=0";
    let seen = setup.set(water).start().target("hdr");
    for (x, expected) in [(31, 0.0), (32, 0.15), (33, 0.3)] {
        assert_near(seen[(x, 45)][0], expected, 0.002);
    }
}

#[test]
fn a_small_light_keeps_its_energy_out_of_focus_and_its_smooth_edge_in_focus() {
    // It is two pixels wide, and covers one whole pixel, four halves and four quarters.
    let scene = format!(
        "{FROM_THE_FRONT}
        materials.spark = {{ color = [0, 0, 0], emissive = [1, 1, 1], emissive_strength = 100 }}
        objects = [{{ shape = 'box', material = 'spark', scale = 0.125, position = [0.03125, 0.03125, 0] }}]"
    );
    let lens = "depth_of_field=true depth_of_field.aperture=900 depth_of_field.largest_blur=0.25";
    let mut lab = multisampled(&scene).set(lens).start();
    let blurred = lab.param("depth_of_field.focus_distance", &[2.0]).target("hdr");
    assert_near(blurred.pixels().map(|pixel| pixel[0]).sum(), 400.0, 20.0);
    let sharp = lab.param("depth_of_field.focus_distance", &[9.94]).target("hdr");
    assert_near(sharp[(32, 31)][0], 100.0, 0.1);
    assert_near(sharp[(33, 31)][0], 0.98, 0.02);
}
