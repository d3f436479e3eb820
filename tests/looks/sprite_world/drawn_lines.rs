//! Lines that an artist builds into a mesh or paints into a texture.

use glam::Vec3;

use super::{photo::*, studio::Studio};

const NO_LINES: &str = "object_lines=false depth_lines=false material_lines=false creases=false";

#[test]
fn a_groove_keeps_its_width_and_scales_with_zoom() {
    let studio = Studio::lit().set(NO_LINES).material("groove", "color = [0, 0, 0]");
    let studio = studio.card([0, 0, 30, 64], 0.0, "").card([33, 0, 64, 64], 0.0, "");
    let studio = studio.card([30, 0, 33, 64], -2.0, "material = 'groove'");
    for (zoom, groove) in [(1.0, [30, 0, 33, 64]), (2.0, [28, 0, 34, 64])] {
        let picture = studio.clone().zoom(zoom).render("", |lab| Buffer(lab.output()));
        assert_eq!(pixels(|at| picture.rgb(at) == Vec3::ZERO), rectangle(groove));
    }
}

#[test]
fn a_nearest_texture_shows_only_its_own_colours() {
    let stripes = |x, _| if x % 4 == 0 { [0, 0, 255, 255] } else { [255, 255, 0, 255] };
    let material =
        "textures.color = { file = 'lines.png', filter = 'nearest' }, params.posterize = 0";
    for zoom in [2.3, 0.37] {
        let studio = Studio::lit().zoom(zoom).yaw(20.0).png("lines.png", [64, 64], stripes);
        let photo =
            studio.material("m", material).card([0, 0, 64, 64], 0.0, "material = 'm'").shoot();
        let colors = photo.albedo.colors(&photo.object(1));
        assert_eq!(colors.len(), 2, "{colors:?}");
        assert!(is_among(Vec3::Z, &colors) && is_among(Vec3::new(1.0, 1.0, 0.0), &colors));
    }
}

#[test]
fn a_bilinear_line_keeps_its_darkness_as_it_moves() {
    // A strip of geometry round the line, across which a texel is a pixel, and along which U is constant.
    let line = |x, _| if x == 3 { [0, 0, 0, 255] } else { [255; 4] };
    let studio = Studio::lit().png("line.png", [8, 1], line);
    let studio = studio.material("m", "textures.color = 'line.png', params.posterize = 0");
    let studio = studio.card([28, -8, 36, 72], 0.0, "material = 'm'");
    for eighths in 0..8 {
        let photo = studio.clone().pan(eighths as f32 / 8.0, 0.0).shoot();
        for y in 0..SIZE {
            let darkness: Vec<_> = (29..35).map(|x| 1.0 - photo.albedo.at((x, y)).x).collect();
            assert!((darkness.iter().sum::<f32>() - 1.0).abs() < 0.05, "{darkness:?}");
            // So each of its two sides fades within one pixel.
            assert!(darkness.iter().filter(|&&dark| dark > 0.01).count() <= 2, "{darkness:?}");
        }
    }
}

#[test]
fn a_textures_gradient_is_cut_into_steps() {
    let tones = |steps: u32| {
        let studio = Studio::lit().png("fade.png", [64, 1], |x, _| {
            let grey = 64 + 3 * x as u8;
            [grey, grey, grey, 255]
        });
        let material = format!("textures.color = 'fade.png', params.posterize = {steps}");
        let photo =
            studio.material("m", &material).card([0, 0, 64, 64], 0.0, "material = 'm'").shoot();
        photo.albedo.colors(&row(9)).len()
    };
    assert_eq!([tones(0), tones(4), tones(8)], [64, 4, 7]);
}
