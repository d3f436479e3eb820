//! The ramp, and the colour of shade.

use glam::{Vec2, Vec3};

use super::{
    meshes::Vertex,
    photo::*,
    studio::{LIT_AMBIENT, SHADE_AMBIENT, Studio},
};

const TWO_TONES: [[u8; 4]; 2] = [[0; 4], [255; 4]];
const WHOLE: [i32; 4] = [0, 0, 64, 64];

/// From the right, so that its cosine on the ball is x / 28.
fn side_lit() -> Studio {
    Studio::dark().sun(Vec3::X, "")
}

pub fn greys(count: u8) -> Vec<[u8; 4]> {
    (0..count).map(|band| band * (255 / (count - 1))).map(|grey| [grey, grey, grey, 255]).collect()
}

#[test]
fn each_strip_changes_only_its_own_term() {
    let shot = |[diffuse, specular, occlusion]: [u8; 3]| {
        let two = |low, high| [[low, low, low, 255], [high, high, high, 255]];
        let studio = Studio::lit().ramp("diffuse", &two(0, diffuse));
        let studio =
            studio.ramp("specular", &two(0, specular)).ramp("occlusion", &two(0, occlusion));
        let ball = "color = [1, 0, 0], params = { gloss = 1, specular_color = [0, 1, 0] }";
        studio.ball(ball).shoot().shaded.rgb(MIDDLE)
    };
    // Red is the diffuse term, under the occlusion, and green is the specular one.
    let red = |direct: f32, open: f32| (direct + LIT_AMBIENT.x) * open;
    assert_color(shot([255, 255, 255]), Vec3::new(red(1.0, 1.0), 1.0, 0.0));
    assert_color(shot([51, 255, 255]), Vec3::new(red(0.2, 1.0), 1.0, 0.0));
    assert_color(shot([255, 51, 255]), Vec3::new(red(1.0, 1.0), 0.2, 0.0));
    assert_color(shot([255, 255, 51]), Vec3::new(red(1.0, 0.2), 1.0, 0.0));
}

#[test]
fn a_ramp_sets_the_number_and_width_of_bands() {
    let uneven = [0, 1, 1, 1, 1, 2, 3, 3].map(|band| greys(4)[band]).to_vec();
    let cases = [
        (greys(2), vec![14.0]),
        (greys(5), vec![5.6, 11.2, 16.8, 22.4]),
        (uneven, vec![3.5, 17.5, 21.0]),
    ];
    for (bands, expected) in cases {
        let photo = side_lit().ramp("diffuse", &bands).ball("").shoot();
        assert_eq!(photo.shaded.colors(&photo.object(1)).len(), expected.len() + 1);
        let is_border = |&x: &i32| photo.shaded.at((x - 1, 32)) != photo.shaded.at((x, 32));
        for (x, expected) in (5..60).filter(is_border).zip(expected) {
            assert!((x as f32 - 32.0 - expected).abs() <= 1.0, "{x} is not at {expected}");
        }
    }
}

#[test]
fn a_materials_own_ramps_win_over_the_environments() {
    let strip =
        "{ gradient = [[0, 0, 0, 1], [0.5, 0, 0, 1]], at = [0, 0.5], interpolation = 'step' }";
    let textures =
        ["diffuse", "specular", "occlusion"].map(|name| format!("textures.{name}_ramp = {strip}"));
    let ball =
        format!("params = {{ gloss = 1, specular_color = [1, 1, 1] }}, {}", textures.join(", "));
    let photo = Studio::lit().ramp("diffuse", &greys(5)).ball(&ball).shoot();
    let red = Vec3::X * ((0.5 + LIT_AMBIENT.x) * 0.5 + 0.5);
    assert!(photo.shaded.rgb(MIDDLE).abs_diff_eq(red, 0.01));
    assert_eq!(photo.shaded.colors(&photo.object(1)).len(), 3);
}

#[test]
fn lights_go_through_the_ramp_apart_and_then_add() {
    let dark = Studio::dark().ambient(Vec3::ZERO, Vec3::ZERO).ball("");
    let sun = |studio: Studio| studio.sun(Vec3::new(1.0, 0.0, 0.5), "color = [0.6, 0.4, 0.2]");
    let lamp = |studio: Studio| {
        studio.light("kind = 'point', position = [0, 20, 50], range = 90, intensity = 2")
    };
    let [first, second, both] =
        [sun(dark.clone()), lamp(dark.clone()), sun(lamp(dark))].map(|it| it.shoot().shaded);
    assert!(pixels(|at| first.at(at).x > 0.0 && second.at(at).x > 0.0).len() > 500);
    for at in pixels(|_| true) {
        assert_color(both.rgb(at), first.rgb(at) + second.rgb(at));
    }
}

#[test]
fn shade_has_an_ambient_colour_of_its_own_which_follows_the_time_of_day() {
    let studio = side_lit().ramp("diffuse", &TWO_TONES).ball("");
    let day = "{ over = 'time_of_day', at = [0, 12], values = [[0, 0, 0.2], [0.4, 0.4, 0.6]] }";
    let [night, morning] = [0, 6].map(|hour| {
        let studio = studio.clone().environment(&format!("time_of_day = {hour}"));
        studio.curve("shade_ambient", day).shoot()
    });
    assert_eq!(night.shaded.differences(&morning.shaded), night.shade_on(1));
    assert_color(morning.shaded.rgb((20, 32)), Vec3::new(0.2, 0.2, 0.4));
}

#[test]
fn the_ramps_alpha_mixes_in_the_shade() {
    let color = |alpha| {
        let studio = Studio::lit().ramp("diffuse", &[[0, 0, 0, alpha]; 2]);
        studio.card(WHOLE, 0.0, "").shoot().shaded.rgb(MIDDLE)
    };
    assert_color(color(0), SHADE_AMBIENT);
    assert_color(color(128), SHADE_AMBIENT.midpoint(LIT_AMBIENT));
    assert_color(color(255), LIT_AMBIENT);
}

#[test]
fn a_shade_texture_takes_over_at_the_terminator() {
    let studio =
        side_lit().ramp("diffuse", &TWO_TONES).png("red.png", [1, 1], |_, _| [255, 0, 0, 255]);
    let studio = studio.png("blue.png", [1, 1], |_, _| [0, 0, 255, 255]);
    let photo = studio.ball("textures = { color = 'red.png', shade = 'blue.png' }").shoot();
    for at in photo.object(1).into_iter().filter(|&at| (from_middle(at).x - 14.0).abs() > 1.0) {
        let expected = if from_middle(at).x > 14.0 { Vec3::X } else { Vec3::Z };
        assert_color(photo.shaded.rgb(at).normalize(), expected);
    }
}

#[test]
fn a_shade_tint_changes_only_that_materials_shade() {
    let [plain, tinted] = ["", "params.shade_tint = [1, 0.5, 0]"].map(|tint| {
        side_lit().ramp("diffuse", &TWO_TONES).ball(tint).card(WHOLE, -40.0, "").shoot()
    });
    assert!(!plain.shade_on(2).is_empty());
    assert_eq!(plain.shaded.differences(&tinted.shaded), plain.shade_on(1));
    assert_color(tinted.shaded.rgb(MIDDLE), SHADE_AMBIENT * Vec3::new(1.0, 0.5, 0.0));
}

#[test]
fn a_wash_of_grey_lets_shade_tint_a_pure_colour() {
    let photo = side_lit().ball("color = [1, 0, 0], params.shade_wash = 0.2").shoot();
    assert_color(photo.shaded.rgb((20, 32)), SHADE_AMBIENT * Vec3::new(1.0, 0.2, 0.2));
}

#[test]
fn shade_turns_yellows_away_from_olive_and_spares_dark_colours() {
    let shade = |color: Vec3, shift: u32| {
        let ball = format!("color = {color}, params = {{ shade_wash = 0, shade_shift = {shift} }}");
        side_lit().ambient(LIT_AMBIENT, Vec3::ONE).ball(&ball).shoot().shaded.rgb((20, 32))
    };
    let (lime, lemon) = (Vec3::new(0.52, 0.56, 0.04), Vec3::new(0.8, 0.75, 0.05));
    let (green, amber) = (shade(lime, 1), shade(lemon, 1));
    assert!(green.y > 2.0 * green.x && amber.x > 1.8 * amber.y, "{green} and {amber}");
    assert!(shade(Vec3::splat(0.1), 1).min_element() > 0.13);
    assert_color(shade(lime, 0), lime);
}

#[test]
fn trading_diffuse_for_ambient_flattens_the_contrast() {
    let contrasts = [0.0, 0.3, 0.6, 1.0].map(|trade| {
        let photo = side_lit().ball(&format!("params.ambient_trade = {trade}")).shoot();
        photo.shaded.at((57, 32)).x / photo.shaded.at((20, 32)).x
    });
    assert!(contrasts.is_sorted_by(|more, less| *more > less * 1.1), "{contrasts:?}");
    assert!((contrasts[3] - 1.0).abs() < 0.01);
}

#[test]
fn a_mask_forces_shade_under_head_on_light() {
    let studio =
        Studio::lit().png("mask.png", [64, 1], |x, _| if x < 20 { [0; 4] } else { [255; 4] });
    let studio = studio.material("m", "textures.shade_mask = 'mask.png'");
    let photo = studio.card(WHOLE, 0.0, "material = 'm'").shoot();
    assert_eq!(photo.shade_on(1), rectangle([0, 0, 20, 64]));
    assert_color(photo.shaded.rgb((9, 9)), SHADE_AMBIENT);
}

#[test]
fn a_black_vertex_colour_keeps_a_patch_in_shade() {
    let painted = |at: Vec2| Vertex {
        color: Vec3::splat(if at.x <= 0.0 { 0.0 } else { 0.5 }),
        ..Vertex::new(at.extend(0.0) * 32.0, Vec3::Z)
    };
    for toward in [Vec3::Z, Vec3::ONE, Vec3::new(-2.0, 0.0, 1.0)] {
        let studio = Studio::dark().sun(toward, "").sheet(painted);
        let studio = studio.material("m", "params.vertex_bias = true");
        let photo = studio.object("model = 'sheet.gltf', material = 'm'").shoot();
        assert_within(&rectangle([0, 0, 32, 64]), &photo.shade_on(1));
        assert_color(photo.shaded.rgb((9, 9)), SHADE_AMBIENT);
        assert!((photo.terms.at((50, 9)).x - toward.normalize().z).abs() < 0.01);
    }
}

#[test]
fn a_bumpy_mesh_with_a_spheres_normals_has_a_spheres_terminator() {
    // The front half of a ball with ribs that run round it.
    let ribbed = |is_edited: bool| {
        move |at: Vec2| {
            let (around, up) = (at.x * 1.57, at.y * 1.57);
            let outward = Vec3::new(around.sin() * up.cos(), up.sin(), around.cos() * up.cos());
            let position = outward * (26.0 + 2.5 * (up * 14.0).sin());
            let rib = (outward - Vec3::Y * (up * 14.0).cos()).normalize();
            Vertex::new(position, if is_edited { outward } else { rib })
        }
    };
    let wrong_pixels = |is_edited, material| {
        let studio = Studio::dark().sun(Vec3::new(1.0, 1.0, 0.0), "").ramp("diffuse", &TWO_TONES);
        let studio = studio.sheet(ribbed(is_edited)).material("m", material);
        let photo = studio.object("model = 'sheet.gltf', material = 'm'").shoot();
        let widths: Vec<_> = (24..40).map(|y| (&photo.object(1) & &row(y)).len()).collect();
        assert!(widths.iter().max().unwrap() - widths.iter().min().unwrap() >= 8, "{widths:?}");
        let is_wrong = |&at: &Pixel| {
            let past = photo.point(at).normalize().dot(Vec3::new(1.0, 1.0, 0.0).normalize()) - 0.5;
            past.abs() > 1.0 / 26.0 && (past > 0.0) != (photo.terms.at(at).w == 1.0)
        };
        photo.object(1).into_iter().filter(is_wrong).count()
    };
    assert!(wrong_pixels(false, "") > 100);
    assert_eq!(wrong_pixels(true, ""), 0);
    assert_eq!(wrong_pixels(false, "params.sphere_normals = 1"), 0);
}

#[test]
fn dither_chequers_the_border_between_bands() {
    let [plain, dithered] = [0.0, 0.2].map(|dither| {
        side_lit().ramp("diffuse", &TWO_TONES).ball(&format!("params.dither = {dither}")).shoot()
    });
    assert_within(&plain.shaded.differences(&dithered.shaded), &rectangle([42, 0, 50, 64]));
    assert_eq!((&dithered.shade_on(1) & &rectangle([44, 24, 48, 40])).len(), 32);
}
