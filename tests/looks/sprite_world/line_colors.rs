//! What colour a line is.

use glam::Vec3;

use super::{lines::halves, photo::*, studio::Studio};

const CARD: [i32; 4] = [16, 16, 48, 48];
const ON_OUTLINE: Pixel = (15, 30);

fn card(studio: Studio, material: &str) -> Photo {
    studio.material("card", material).card(CARD, 0.0, "material = 'card'").shoot()
}

fn dimly_lit() -> Studio {
    Studio::dark().sun(Vec3::Z, "color = [0.3, 0.3, 0.3]")
}

#[test]
fn a_line_is_the_diffuse_result_times_a_tint() {
    let material = "color = [0.8, 0.6, 0.4], params.line_tint = [0.5, 0.25, 0.75]";
    let [bright, dim] = [Studio::lit(), dimly_lit()].map(|studio| {
        let photo = card(studio, material);
        let line = photo.picture.rgb(ON_OUTLINE);
        assert_color(line, photo.picture.rgb(MIDDLE) * Vec3::new(0.5, 0.25, 0.75));
        assert_color(photo.line_color.rgb(MIDDLE), line);
        line
    });
    assert!(dim.cmplt(bright * 0.5).all());
}

#[test]
fn a_line_texture_changes_only_lines() {
    let [red, blue] = [[255, 0, 0, 255], [0, 0, 255, 255]].map(|texel| {
        card(Studio::lit().png("ink.png", [1, 1], |_, _| texel), "textures.line_color = 'ink.png'")
    });
    assert_eq!(red.picture.differences(&blue.picture), ring_around(&rectangle(CARD)));
    assert_color(red.picture.rgb(ON_OUTLINE), red.picture.rgb(MIDDLE) * Vec3::X);
}

#[test]
fn a_line_mixes_toward_a_constant() {
    let constant = Vec3::new(0.1, 0.7, 0.3);
    let line = |studio, weight: f32| {
        let material = format!("params = {{ line_constant = {constant}, line_mix = {weight} }}");
        card(studio, &material).picture.rgb(ON_OUTLINE)
    };
    assert_color(line(Studio::lit(), 1.0), constant);
    assert_color(line(dimly_lit(), 1.0), constant);
    assert_color(line(Studio::lit(), 0.5), line(Studio::lit(), 0.0).midpoint(constant));
}

#[test]
fn lines_between_materials_are_faint_and_outlines_are_not() {
    for weight in [0.2, 0.8] {
        let owner = format!("color = [1, 0.5, 0], params.line_weight = {weight}");
        let photo = halves(Studio::lit().zoom(0.5), &owner, "", 0.0).shoot();
        let (surface, line) = (photo.shaded.rgb((20, 30)), photo.line_color.rgb((20, 30)));
        assert_color(photo.picture.rgb((32, 30)), surface.lerp(line, weight));
        assert_color(photo.picture.rgb((11, 30)), line);
    }
}

#[test]
fn lines_between_sections_are_opaque() {
    let material = |section| format!("params = {{ material_id = 3, section = {section} }}");
    let photo = halves(Studio::lit(), &material(1), &material(2), 0.0).shoot();
    assert_eq!(photo.picture.differences(&photo.shaded), column(32));
    assert_color(photo.picture.rgb((32, 30)), photo.line_color.rgb((31, 30)));
}

#[test]
fn each_mesh_may_be_a_section() {
    let seam = |wanted: bool| {
        let keys = format!("params = {{ line_id = 9, mesh_sections = {wanted} }}");
        let studio = Studio::lit().card([0, 0, 32, 64], 0.0, &keys);
        let photo = studio.card([32, 0, 64, 64], 0.0, &keys).shoot();
        pixels(|at| photo.lines.at(at).z == 1.0)
    };
    assert_eq!([seam(true), seam(false)], [column(32), Pixels::new()]);
}

#[test]
fn lines_change_colour_at_the_terminator() {
    let studio = Studio::dark().sun(Vec3::X, "").ramp("diffuse", &[[0; 4], [255; 4]]);
    let photo =
        studio.ball("params = { line_tint = [1, 0, 0], shade_line_tint = [0, 0, 1] }").shoot();
    // The light's cosine is a half at half the radius.
    for at in photo.lines_of(Line::Object) {
        let (line, x) = (photo.picture.rgb(at), from_middle(at).x);
        if (x - 14.0).abs() > 1.5 {
            assert_eq!([line.x > 0.0, line.z > 0.0], [x > 14.0, x < 14.0], "{at:?}");
        }
    }
}
