//! The lighting pass, and the way from it to the display.

use std::f32::consts::PI;

use super::*;
use crate::lab::assert_near;

#[test]
fn each_pixel_is_lit_once_however_much_is_hidden() {
    let scene = format!(
        "{FROM_THE_FRONT}
        lights = [{{ kind = 'point', position = [0, 0, 3] }}]
        [[objects]]
        shape = 'box'
        scale = [9, 9, 0.1]
        [[objects]]
        sprite = 'white.png'
        tint = [1, 0, 0]
        scale = 3
        grid = {{ count = [1, 1, 100], spacing = 0.02 }}
        keys.position = {}",
        steps([[0, 50, -3], [0, 0, -3]])
    );
    let mut lab = plain(&scene).size(37, 23).start();
    let alone = lab.output();
    assert!(alone[(18, 11)][0] > 0.02 && lab.frame(1.0).output() == alone);

    // In place of the lighting, count its invocations, and note where each was told that it is.
    let counter = "@fragment fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
        return vec4(1.0, uv, 1.0);
    }";
    let lines =
        "passes.count = { after = 'lighting', shader = 'count.wgsl', write = 'hdr', blend = 'add' }
        passes.lighting.when = false";
    let setup = variant(lines, &scene).file("count.wgsl", counter).keep("hdr@count");
    for (width, height) in [(37, 23), (1, 1)] {
        let counts = setup.clone().size(width, height).start().frame(1.0).target("hdr@count");
        for (x, y, pixel) in counts.enumerate_pixels() {
            assert_eq!(pixel[0], 1.0);
            assert_near(pixel[1], (x as f32 + 0.5) / width as f32, 0.001);
            assert_near(pixel[2], (y as f32 + 0.5) / height as f32, 0.001);
        }
    }
    let mut added = variant("passes.lighting.blend = 'add'", &scene).size(37, 23).start();
    assert!(added.frame(1.0).output() == alone, "a pixel that was lit twice would be brighter");
}

#[test]
fn seventy_lights_give_the_sum_of_each_alone() {
    const LIGHTS: u8 = 70;
    // In second i only light i shines. Then none does, and then all.
    let light = |index: u8| {
        let (sin, cos) = (f32::from(index) * 2.4).sin_cos();
        let position = [sin, cos].map(|axis| axis * 0.22 * f32::from(index).sqrt());
        let shining = (0..LIGHTS + 2).map(|second| u8::from(second == index || second > LIGHTS));
        format!(
            "[[lights]]\nkind = 'point'\nposition = [{}, {}, 0.6]\ncolor = {:?}\nrange = 2\n\
             keys.intensity = {}\n",
            position[0],
            position[1],
            [sin.abs(), cos.abs(), 0.5],
            steps(shining)
        )
    };
    let scene = format!(
        "{FROM_THE_FRONT}\nenvironment.ambient = [0.02, 0.02, 0.02]
        objects = [{{ sprite = 'white.png', scale = 4 }}]\n{}",
        (0..LIGHTS).map(light).collect::<String>()
    );
    let mut lab = plain(&scene).size(24, 24).keep("hdr").start();
    let mut lit = |second: u8| lab.frame(second.into()).target("hdr").into_raw();
    let (ambient, all) = (lit(LIGHTS), lit(LIGHTS + 1));
    let singles: Vec<Vec<f32>> = (0..LIGHTS).map(lit).collect();
    for (index, (&together, ambient)) in all.iter().zip(ambient).enumerate() {
        let sum = ambient + singles.iter().map(|alone| alone[index] - ambient).sum::<f32>();
        assert_near(together, sum, 0.01 * sum);
    }
    assert!(all.iter().any(|&value| value > 2.0), "values above 1 survive");
}

/// The model that docs/shaders.md describes, for a white surface seen along -Z.
fn reflectance(normal: [f32; 3], to_light: [f32; 3], roughness: f32, metallic: f32) -> f32 {
    let halfway = unit([to_light[0], to_light[1], to_light[2] + 1.0]);
    let (n_l, n_v, n_h) = (dot(normal, to_light).max(0.0), normal[2], dot(normal, halfway));
    let (l_h, alpha) = (dot(to_light, halfway), roughness * roughness);
    let schlick = |head_on: f32, grazing: f32, cosine: f32| {
        head_on + (grazing - head_on) * (1.0 - cosine).powi(5)
    };
    let edge = 0.5 + 2.0 * alpha * l_h * l_h;
    let burley = (1.0 - metallic) / PI * schlick(1.0, edge, n_l) * schlick(1.0, edge, n_v);
    let ggx = alpha * alpha / (PI * (n_h * n_h * (alpha * alpha - 1.0) + 1.0).powi(2));
    let hammon = 0.5 / (2.0 * n_l * n_v * (1.0 - alpha) + (n_l + n_v) * alpha);
    let head_on = 0.04 + 0.96 * metallic;
    let bounces = 1.0 + head_on * (1.0 / (1.0 - 0.55 * roughness) - 1.0);
    (burley + ggx * hammon * schlick(head_on, 1.0, l_h) * bounces) * n_l
}

#[test]
fn a_ball_reflects_as_the_model_says() {
    let finishes = [(0.6, 0.0), (0.6, 1.0), (0.4, 1.0), (0.2, 1.0)];
    let scene = format!(
        "{FROM_THE_FRONT}
        materials.ball = {{ keys.roughness = {}, keys.metallic = {} }}
        objects = [{{ shape = 'sphere', scale = 4, material = 'ball' }}]
        lights = [{{ kind = 'sun', direction = [-0.3, -0.2, -1] }}]",
        steps(finishes.map(|it| it.0)),
        steps(finishes.map(|it| it.1))
    );
    let mut lab = plain(&scene).keep("hdr").start();
    let lit = [0.0, 1.0, 2.0, 3.0].map(|second| lab.frame(second).target("hdr"));
    for (picture, (roughness, metallic)) in lit.iter().zip(finishes).take(2) {
        for (x, y, pixel) in picture.enumerate_pixels() {
            let Some(normal) = ball_normal(x, y, 32.0) else { continue };
            let expected = reflectance(normal, unit([0.3, 0.2, 1.0]), roughness, metallic);
            assert_near(pixel[0], expected, 0.02 * expected + 0.001);
        }
    }
    let highlight = |picture: &Rgba32FImage| {
        let peak = picture.pixels().map(|pixel| pixel[0]).fold(0.0, f32::max);
        pixels_where(picture, |red| red > peak / 2.0).len()
    };
    assert!(highlight(&lit[1]) > 2 * highlight(&lit[2]));
    assert!(highlight(&lit[2]) > 2 * highlight(&lit[3]));
    assert!(lit[3][(20, 40)][0] < 0.02 * lit[0][(20, 40)][0], "a metal has no diffuse light");
}

#[test]
fn the_picture_is_exposed_then_curved_then_encoded_once() {
    let table = [(0.02, 26), (0.1, 99), (0.18, 141), (0.25, 165), (0.5, 206), (1.0, 232)];
    let table = [&table[..], &[(2.0, 245), (4.0, 252), (8.0, 255)]].concat();
    let scene = format!(
        "{FROM_THE_FRONT}\nobjects = [{{ sprite = 'white.png' }}]\nenvironment.keys.ambient = {}",
        steps(table.iter().map(|row| [row.0; 3]))
    );
    for format in ["rgba8unorm-srgb", "rgba16float"] {
        let setup = variant(&format!("targets.color.format = '{format}'"), &scene);
        let mut lab = setup.set("tonemap=aces").size(8, 8).start();
        for (second, (input, expected)) in (0..).zip(&table) {
            let shown = lab.frame(second.into()).display()[(4, 4)][0];
            assert!(shown.abs_diff(*expected) <= 1, "{input} shows as {shown} in {format}");
        }
        let twice_the_light = lab.frame(4.0).display();
        assert!(lab.frame(3.0).param("exposure", &[2.0]).display() == twice_the_light);
    }
}

#[test]
fn an_emissive_sprite_glows_in_the_dark_and_blooms() {
    let scene = format!(
        "{FROM_THE_FRONT}
        sheets.lamp = {{ file = 'white.png', emissive = 'glow.png' }}
        materials.bright = {{ queue = 'cutout', emissive = [1, 1, 1], emissive_strength = 6 }}
        objects = [{{ sprite = 'lamp', material = 'bright' }}]"
    );
    let setup = plain(&scene).png("glow.png", [16, 16], |x, _| [255 * u8::from(x < 8), 0, 0, 255]);
    let mut lab = setup.set("bloom=true").keep("hdr@lighting hdr").start();
    let lit = lab.target("hdr@lighting");
    assert_eq!([20, 28, 36].map(|x| rgb(&lit, x, 32)), [[0.0; 3], [6.0, 0.0, 0.0], [0.0; 3]]);
    assert!(lab.target("hdr")[(20, 32)][0] > 0.02);
}
