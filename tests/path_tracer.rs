//! The path tracer, on scenes whose light is known by arithmetic.

use std::f32::consts::PI;

use image::{Rgb, Rgb32FImage, Rgba32FImage, imageops::crop_imm};

use crate::support::Project;

const LINEAR: &str = "--target hdr --set bloom=false";
/// The share of a matte surface's light that comes from a square as far away as it is wide.
const FORM_FACTOR: f32 = 0.2395;

fn project() -> Project {
    Project::copy_of("path_tracer")
}

#[track_caller]
fn traced(project: &Project, scene: &str, flags: &str) -> Rgba32FImage {
    project.render_linear(&format!("path_tracer --scene {scene}.toml {LINEAR} {flags}"))
}

fn mean(picture: &Rgba32FImage) -> [f32; 4] {
    let count = (picture.width() * picture.height()) as f32;
    [0, 1, 2, 3].map(|channel| picture.pixels().map(|pixel| pixel[channel]).sum::<f32>() / count)
}

/// The mean of a square of 32 pixels.
fn cell(picture: &Rgba32FImage, column: u32, row: u32) -> [f32; 4] {
    mean(&crop_imm(picture, 32 * column, 32 * row, 32, 32).to_image())
}

#[track_caller]
fn assert_near(found: [f32; 4], wanted: &[f32], margin: f32) {
    let is_near = found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() <= margin);
    assert!(is_near, "{found:?} is not {wanted:?}");
}

#[test]
fn white_materials_vanish_in_a_white_furnace() {
    let picture = traced(&project(), "furnace", "--size 128x64 --hold --frames 4");
    for index in 0..8 {
        assert_near(cell(&picture, index % 4, index / 4), &[1.0; 3], 0.02);
    }
}

#[test]
fn each_bounce_adds_a_term_of_the_series() {
    let project = project();
    for (bounces, sum) in [(1, 1.5), (2, 1.75), (15, 2.0)] {
        let flags = format!("--size 32x32 --hold --frames 8 --set bounces={bounces}");
        assert_near(mean(&traced(&project, "oven", &flags)), &[sum; 3], 0.02);
    }
}

#[test]
fn a_material_shader_lights_a_wall_and_is_aimed_at() {
    let picture = traced(&project(), "panel", "--size 32x32 --hold --frames 8");
    assert_near(mean(&picture), &[FORM_FACTOR, FORM_FACTOR / 2.0, 0.0], 0.005);
    // By chance alone, one pixel in nine would have missed the panel eight times.
    assert!(picture.pixels().all(|pixel| pixel[0] > FORM_FACTOR / 3.0));
}

#[test]
fn a_small_sun_in_a_turned_map_is_aimed_at() {
    let project = project();
    // Four texels on the horizon, toward -X. A quarter turn brings them before the wall.
    let is_sun = |x, y| (31..33).contains(&x) && (31..33).contains(&y);
    let texel = |x, y| Rgb([if is_sun(x, y) { 100.0 } else { 0.0 }; 3]);
    Rgb32FImage::from_fn(128, 64, texel).save(project.path("sun.exr")).unwrap();
    let environment = "environment = { map = 'sun.exr', map_rotation = 90 }";
    project.save("sunny.toml", &format!("include = ['wall.toml']\n{environment}"));
    let wanted = 100.0 * (PI / 32.0).powi(2) / PI;
    let picture = traced(&project, "sunny", "--size 32x32 --hold --frames 8");
    assert_near(mean(&picture), &[wanted; 3], 0.005);
    assert!(picture.pixels().all(|pixel| pixel[0] > wanted / 2.0));
}

#[test]
fn one_sample_finds_the_lamp_that_matters_among_many() {
    let project = project();
    let lamp = |x: i32, y: i32| {
        format!("[[lights]]\nkind = 'point'\nposition = [{x}, {y}, 1]\nrange = 1.4\n")
    };
    let lamps: String = (0..400).map(|index| lamp(index % 20 - 10, index / 20 - 10)).collect();
    project.save("lamps.toml", &format!("include = ['wall.toml']\n{lamps}"));
    let wanted = (1.0 - 1.4_f32.powi(-4)).powi(2) / PI;
    for pixel in traced(&project, "lamps", "--size 8x8").pixels() {
        assert_near(pixel.0, &[wanted; 3], 0.002);
    }
}

#[test]
fn a_light_casts_shadows_if_it_asks_and_shines_through_a_blended_surface() {
    let project = project();
    for (asks, queue, flags, wanted) in [
        (true, "opaque", "", 0.0),
        (false, "opaque", "", 1.0),
        (false, "opaque", "--set strict_shadows=true", 0.0),
        (true, "blended", "", 0.75),
    ] {
        let scene = format!(
            "include = ['wall.toml']
            lights = [{{ kind = 'sun', direction = [0, 0, -1], intensity = {PI}, shadows = {asks} }}]
            objects = [{{ shape = 'plane', material = 'shade', position = [0, 0, 1], rotation = [90, 0, 0] }}]
            materials.shade = {{ color = [0, 0, 0, 0.25], queue = '{queue}' }}"
        );
        project.save("shaded.toml", &scene);
        let picture = traced(&project, "shaded", &format!("--size 8x8 --set bounces=1 {flags}"));
        assert_near(mean(&picture), &[wanted; 3], 0.01);
    }
}

#[test]
fn the_back_of_a_one_sided_surface_stops_a_sun_only_with_strict_shadows() {
    let project = project();
    let sun =
        format!("{{ kind = 'sun', direction = [0, 0, -1], intensity = {PI}, shadows = true }}");
    project.save("backlit.toml", &format!("include = ['panel.toml']\nlights = [{sun}]"));
    for (is_strict, wanted) in [(false, 1.0), (true, 0.0)] {
        let flags = format!("--size 8x8 --set bounces=1 --set strict_shadows={is_strict}");
        let [_, _, blue, _] = mean(&traced(&project, "backlit", &flags));
        assert!((blue - wanted).abs() < 0.01, "{blue}");
    }
}

#[test]
fn a_cut_out_lets_through_as_much_sun_as_its_shader_leaves_uncovered() {
    let picture = traced(&project(), "grille", "--size 8x8 --hold --frames 32 --set bounces=1");
    assert_near(mean(&picture), &[0.75; 3], 0.06);
}

#[test]
fn faint_light_beside_a_bright_sun_is_not_lost() {
    let project = project();
    let sun = format!("{{ kind = 'sun', direction = [0, 0, -1], intensity = {} }}", 10.0 * PI);
    project.save("bright.toml", &format!("include = ['panel.toml']\nlights = [{sun}]"));
    let picture = traced(&project, "bright", "--size 32x32 --hold --frames 8 --set bounces=1");
    assert_near(mean(&picture), &[10.0 + FORM_FACTOR, 10.0 + FORM_FACTOR / 2.0, 10.0], 0.03);
}

#[test]
fn an_outline_lets_light_in_and_a_room_does_not() {
    let project = project();
    for (scale, wanted) in [(1.04, 1.0), (3.0, 0.0)] {
        let hull = format!("{{ model = 'inverted_box.gltf', scale = {scale} }}");
        project.save("hull.toml", &format!("include = ['boxed.toml']\nobjects = [{hull}]"));
        for pipeline in ["path_tracer", "deferred --set global_illumination=true --frames 2"] {
            let command = format!("{pipeline} --scene hull.toml {LINEAR} --size 8x8");
            assert_near(mean(&project.render_linear(&command)), &[wanted; 3], 0.02);
        }
    }
}

#[test]
fn a_mirror_is_sharp() {
    let picture = traced(&project(), "mirror", "--size 8x8 --hold --frames 4");
    let column = |x| mean(&crop_imm(&picture, x, 0, 1, 8).to_image());
    assert_near(column(2), &[1.0; 3], 0.05);
    assert_near(column(5), &[0.0; 3], 0.05);
}

#[test]
fn a_sun_has_the_highlight_in_a_mirror_that_deferred_gives_it() {
    let project = project();
    let sun = "{ kind = 'sun', direction = [0, 0, -1] }";
    project.save("glint.toml", &format!("include = ['mirror.toml']\nlights = [{sun}]"));
    let peak = 1.0 / (4.0 * PI * 0.089_f32.powi(4));
    let picture = traced(&project, "glint", "--size 8x8 --set bounces=1");
    assert_near(mean(&picture), &[peak; 3], 0.02 * peak);
}

#[test]
fn sunlight_off_a_mirror_arrives_without_specks() {
    let project = project();
    let flags = "--size 32x32 --hold --frames 16 --set bounces=2";
    let has_specks = |picture: &Rgba32FImage| picture.pixels().any(|pixel| pixel[0] > 3.0);
    let picture = traced(&project, "caustic", flags);
    assert_near(mean(&picture), &[0.866; 3], 0.05);
    assert!(!has_specks(&picture));
    assert!(has_specks(&traced(&project, "caustic", &format!("{flags} --set regularization=0"))));
}

#[test]
fn glass_reflects_at_both_faces_and_absorbs_between_them() {
    let picture = traced(&project(), "slab", "--size 32x32 --hold --frames 16");
    let wanted = [1.0, 0.7, 0.5].map(|left: f32| (0.96 * left).powi(2));
    assert_near(mean(&picture), &wanted, 0.015);
}

#[test]
fn a_glass_ball_turns_the_picture_around() {
    let picture = traced(&project(), "lens", "--size 64x32 --set bounces=2");
    assert!(picture[(20, 16)][0] < 0.01, "{:?}", picture[(20, 16)]);
    assert!(cell(&picture, 1, 0)[0] > 0.5, "{:?}", cell(&picture, 1, 0));
}

#[test]
fn holes_and_blended_surfaces_show_a_clear_background() {
    let picture = traced(&project(), "veils", "--size 64x32 --hold --frames 8");
    assert_near(cell(&picture, 0, 0), &[0.0; 4], 0.0);
    assert_near(cell(&picture, 1, 0), &[0.25, 0.0, 0.0, 0.25], 0.015);
}

#[test]
fn samples_add_up_until_anything_changes() {
    let project = project();
    let keys = "times = [0, 1], interpolation = 'step'";
    for (change, wanted) in [
        (String::new(), 6.0),
        (format!("camera.keys.position = {{ {keys}, values = [[0, 0, 1], [0, 0, 2]] }}"), 2.0),
        (
            format!(
                "lights = [{{ kind = 'sun', keys.intensity = {{ {keys}, values = [1, 2] }} }}]"
            ),
            2.0,
        ),
        (format!("[environment]\nparams.haze = 1\nkeys.haze = {{ {keys}, values = [1, 2] }}"), 2.0),
        // Exposure comes after the mean.
        (format!("params.keys.exposure = {{ {keys}, values = [1, 2] }}"), 6.0),
    ] {
        project.save("changing.toml", &format!("include = ['wall.toml']\n{change}"));
        let flags = "--size 4x4 --fps 4 --frames 6 --target sample_count";
        let counts = project.render_linear(&format!("path_tracer --scene changing.toml {flags}"));
        assert_eq!(counts[(0, 0)][0], wanted, "{change}");
    }
}

#[test]
fn a_material_that_reads_the_clock_leaves_no_trail() {
    let [red, _, blue, _] = mean(&traced(&project(), "panel", "--size 8x8 --fps 4 --frames 5"));
    assert!(red > 0.0 && blue == red, "{red}, {blue}");
}
