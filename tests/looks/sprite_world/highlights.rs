//! Round and stretched highlights, gloss, and MatCaps.

use glam::{Vec2, Vec3};

use super::{
    photo::*,
    studio::{SHADE_AMBIENT, Studio},
};

/// A red ball whose highlight is all of its green.
pub fn shiny(params: &str) -> String {
    format!(
        "color = [1, 0, 0], params = {{ shade_wash = 0, specular_color = [0, 1, 0], {params} }}"
    )
}

pub fn highlight(photo: &Photo) -> Pixels {
    pixels(|at| photo.shaded.at(at).y > 0.0)
}

#[test]
fn a_round_highlight_has_a_hard_edge_and_sits_at_the_half_vector() {
    for toward in [Vec3::Z, Vec3::new(0.5, 0.4, 1.0).normalize()] {
        let studio = Studio::dark().sun(toward, "");
        let photo = studio.ball(&shiny("gloss = 1, specular_exponent = 20")).shoot();
        let spot = highlight(&photo);
        assert!(spot.iter().all(|&at| (photo.shaded.at(at).y - 1.0).abs() < ROUNDING));
        assert!(centroid(&spot).distance((toward + Vec3::Z).normalize().truncate() * 28.0) < 0.5);
        // Its edge is where the cosine to the power of 20 is a half.
        let diameter = 56.0 * 0.5_f32.powf(1.0 / 20.0).acos().sin();
        assert!(extent(&spot).abs_diff_eq(Vec2::splat(diameter), 1.0), "{}", extent(&spot));
    }
}

#[test]
fn a_stretched_highlight_turns_with_the_tangent() {
    for roll in [0.0, 45.0, 90.0_f32] {
        let material =
            shiny("gloss = 1, specular_exponent = 60, specular_mode = 1, anisotropy = 0.7");
        let ball =
            format!("shape = 'sphere', scale = 56, material = 'm', rotation = [0, 0, {roll}]");
        let spot = highlight(&Studio::lit().material("m", &material).object(&ball).shoot());
        let reach =
            |axis: Vec2| spot.iter().map(|&at| from_middle(at).dot(axis)).fold(0.0, f32::max);
        let tangent = Vec2::from_angle(roll.to_radians());
        assert!(reach(tangent) > 2.5 * reach(tangent.perp()), "at {roll} degrees");
    }
}

#[test]
fn the_mode_changes_only_the_specular_term() {
    let photos = [0, 1, 2].map(|mode| {
        Studio::lit().ball(&shiny(&format!("gloss = 1, specular_mode = {mode}"))).shoot()
    });
    for (first, second) in [(0, 1), (1, 2), (2, 0)].map(|(a, b)| (&photos[a], &photos[b])) {
        assert_ne!(highlight(first), highlight(second));
        assert!(pixels(|at| first.shaded.at(at).x != second.shaded.at(at).x).is_empty());
        assert!(first.line_color == second.line_color);
    }
}

#[test]
fn a_gloss_map_shrinks_the_highlight_without_dimming_it() {
    let [full, less, none] = [255, 160, 0].map(|gloss| {
        let studio = Studio::lit().png("gloss.png", [1, 1], |_, _| [gloss; 4]);
        let map = "textures.gloss = { file = 'gloss.png', color = 'linear' }";
        studio.ball(&format!("{}, {map}", shiny("gloss = 1, specular_exponent = 20"))).shoot()
    });
    assert_within(&highlight(&less), &highlight(&full));
    assert!(2 * highlight(&less).len() < highlight(&full).len());
    assert_eq!(less.shaded.colors(&less.object(1)), full.shaded.colors(&full.object(1)));
    assert!(highlight(&none).is_empty());
}

#[test]
fn unless_told_only_smooth_and_metal_surfaces_shine() {
    let shines = |keys| {
        !highlight(&Studio::lit().ball(&format!("{keys}, {}", shiny(""))).shoot()).is_empty()
    };
    assert_eq!(
        ["roughness = 0.5", "roughness = 0.3", "metallic = 1"].map(shines),
        [false, true, true]
    );
}

fn with_matcap(studio: Studio, color: &str, texel: impl Fn(u32, u32) -> [u8; 4]) -> Photo {
    let ball =
        format!("color = {color}, textures.matcap = {{ file = 'cap.png', color = 'linear' }}");
    studio.png("cap.png", [56, 56], texel).ball(&ball).shoot()
}

#[test]
fn a_sphere_shows_its_matcap_from_any_side() {
    for (pitch, yaw) in [(0.0, 0.0), (35.0, 110.0)] {
        let studio = Studio::lit().ramp("diffuse", &[[255; 4]; 2]).pitch(pitch).yaw(yaw);
        let photo = with_matcap(studio, "[0, 0, 0]", |x, y| [4 * x as u8, 4 * y as u8, 0, 255]);
        assert!(photo.object(1).len() > 2000);
        for (x, y) in photo.object(1) {
            let texel = photo.shaded.rgb((x, y)).truncate() * 255.0 / 4.0;
            assert!(
                texel.abs_diff_eq(Vec2::new(x as f32, y as f32) - 4.0, 0.5),
                "{texel} at {x}, {y}"
            );
        }
    }
}

#[test]
fn a_matcap_fades_with_the_diffuse_light() {
    let studio = Studio::dark().sun(Vec3::X, "").ramp("diffuse", &[[0; 4], [102; 4], [255; 4]]);
    let photo = with_matcap(studio, "[0, 0, 0]", |_, _| [255; 4]);
    for (x, share) in [(20, 0.0), (46, 0.4), (56, 1.0)] {
        assert_color(photo.shaded.rgb((x, 32)), Vec3::splat(share));
    }
}

#[test]
fn a_matcaps_alpha_occludes_even_in_shade() {
    let studio = Studio::dark().sun(Vec3::NEG_Z, "").ramp("occlusion", &[[102; 4], [255; 4]]);
    let photo =
        with_matcap(studio, "[1, 1, 1]", |_, y| [255, 255, 255, if y < 28 { 255 } else { 0 }]);
    assert_eq!(photo.shade_on(1), photo.object(1));
    assert_color(photo.shaded.rgb((32, 20)), SHADE_AMBIENT);
    assert_color(photo.shaded.rgb((32, 44)), SHADE_AMBIENT * 0.4);
}
