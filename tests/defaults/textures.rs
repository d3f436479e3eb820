use image::{Rgb, Rgb32FImage};

use super::*;

#[test]
fn the_colour_of_clear_texels_never_shows() {
    let project = Project::empty();
    paint(&project, "bars.png", 64, |x, _| if x % 16 < 9 { [255; 4] } else { [0; 4] });
    let white = format!("{FLAT_CAMERA}environment.background = [1, 1, 1]\n");
    let sprite = "sheets.it = { file = 'bars.png', filter = 'linear', pixels_per_unit = 0.3 }\n\
                  materials.it.unlit = true\n[[objects]]\nsprite = 'it'\nmaterial = 'it'";
    let mut scenes = vec![sprite.to_owned()];
    for (queue, side) in
        [("cutout", 200.0), ("cutout", 13.0), ("blended", 200.0), ("blended", 13.0)]
    {
        let material =
            format!("{{ unlit = true, queue = '{queue}', textures.color = 'bars.png' }}");
        scenes.push(format!("materials.it = {material}\n{}", card(side, side)));
    }
    for scene in scenes {
        let picture = draw(&project, &format!("{white}{scene}"), "--size 64x64");
        assert_eq!(count(&picture, |[red, ..]| red < 250), 0, "{scene}");
        let on_black = draw(&project, &format!("{FLAT_CAMERA}{scene}"), "--size 64x64");
        assert!(count(&on_black, |[red, ..]| red > 100) > 50, "{scene}");
    }
}

#[test]
fn an_opaque_material_keeps_the_colour_under_clear_texels() {
    let project = Project::empty();
    paint(&project, "a.png", 8, |x, _| if x < 4 { [255, 0, 0, 255] } else { [0, 255, 0, 0] });
    let material = "materials.it = { unlit = true, textures.color = 'a.png' }";
    let picture =
        draw(&project, &format!("{FLAT_CAMERA}{material}\n{}", card(16.0, 16.0)), "--size 16x16");
    assert_eq!(picture[(12, 8)].0, [0, 255, 0]);
}

#[test]
fn a_cutout_covers_as_much_at_any_distance_and_slant() {
    let project = Project::empty();
    // A fence, and a sheet with small holes.
    for (wire, share) in [(3, 0.34), (9, 0.81)] {
        paint(&project, "net.png", 128, |x, y| {
            [255, 255, 255, 255 * u8::from(x % 16 < wire || y % 16 < wire)]
        });
        for (across, down) in [(1.0, 1.0), (4.3, 4.3), (11.3, 11.3), (150.3, 150.3), (23.3, 3.0)] {
            let material = format!(
                "materials.it = {{ unlit = true, queue = 'cutout', textures.color = 'net.png', \
                 uv_scale = [{across}, {down}] }}\n"
            );
            let scene = format!("{FLAT_CAMERA}{material}{}", card(128.0, 128.0));
            let picture = draw(&project, &scene, "--size 128x128 --set shadows=false");
            let covered = count(&picture, |[red, ..]| red > 128) as f32 / (128.0 * 128.0);
            assert!((covered - share).abs() < 0.1, "{covered} for {share}, at {across}x{down}");
        }
    }
}

#[test]
fn stripes_on_distant_ground_stay_sharp_unless_anisotropy_is_off() {
    let project = Project::empty();
    paint(&project, "lanes.png", 32, |x, _| if x < 16 { [255; 4] } else { [0, 0, 0, 255] });
    let contrast = |material: &str, texture: &str| {
        let scene = format!(
            "camera = {{ position = [0, 1.7, 0], look_at = [0, 1.7, -10] }}\n\
             objects = [{{ shape = 'plane', material = 'it', scale = 100 }}]\n\
             [materials.it]\nunlit = true\nuv_scale = 100\n{material}\n\
             textures.color = {{ file = 'lanes.png' {texture} }}"
        );
        let picture = draw(&project, &scene, "--size 256x144");
        let row = || (112..144).map(|x| picture[(x, 87)][0]);
        row().max().unwrap() - row().min().unwrap()
    };
    assert!(contrast("", "") > 180 && contrast("queue = 'cutout'", "") > 180);
    assert!(contrast("", ", anisotropy = 1") < 60);
}

#[test]
fn a_texture_seen_face_on_is_as_sharp_as_its_texels() {
    let project = Project::empty();
    paint(
        &project,
        "checks.png",
        32,
        |x, y| if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] },
    );
    let material = "materials.it = { unlit = true, textures.color = 'checks.png' }";
    let scene = format!("{FLAT_CAMERA}{material}\n{}", card(32.0, 32.0));
    let picture = draw(&project, &scene, "--size 32x32");
    assert_eq!(count(&picture, |[red, ..]| (20..250).contains(&red)), 0);
}

#[test]
fn a_cutouts_smooth_outline_stays_straight_beside_fine_detail() {
    let project = Project::empty();
    paint(&project, "both.png", 256, |x, y| {
        let net = 255 * u8::from(x % 8 == 0 || y % 8 == 0);
        [255, 255, 255, if y < 128 { x as u8 } else { net }]
    });
    for (cutoff, edge) in [(0.27, 8), (0.77, 24)] {
        let material = format!(
            "materials.it = {{ unlit = true, queue = 'cutout', cutoff = {cutoff}, textures.color = 'both.png' }}"
        );
        let scene = format!("{FLAT_CAMERA}{material}\n{}", card(32.0, 32.0));
        let picture = draw(&project, &scene, "--size 32x32");
        let edges: Vec<_> = (2..14).map(|y| (1..32).find(|&x| picture[(x, y)][0] > 128)).collect();
        assert_eq!(edges, [Some(edge + 1); 12], "{cutoff}");
    }
}

#[test]
fn a_sun_too_bright_for_half_floats_keeps_its_energy() {
    let project = Project::empty();
    let lit = |gain: f32| {
        let sky = |x, y| Rgb([if (x, y) == (40, 20) { 2e4 * gain } else { 0.01 * gain }; 3]);
        Rgb32FImage::from_fn(250, 125, sky).save(project.path("sky.exr")).unwrap();
        let scene = format!(
            "camera.position = [0, 3, 0]\nobjects = [{{ shape = 'plane', scale = 9 }}]\n\
             environment = {{ map = 'sky.exr', map_intensity = {} }}",
            gain.recip()
        );
        project.save("scene.toml", &scene);
        project
            .render_linear(&format!("deferred --scene scene.toml {PLAIN} --size 9x9 --target hdr"))
            [(4, 4)][0]
    };
    // The sun's solid angle, times its cosine, over pi.
    let zenith = 20.5 / 125.0 * std::f32::consts::PI;
    let wanted = 2e4 * std::f32::consts::PI / (125.0 * 125.0) * zenith.sin() * zenith.cos();
    for gain in [1.0, 64.0, 5e4] {
        assert!((lit(gain) / wanted - 1.0).abs() < 0.2, "{} for {wanted}, at {gain}", lit(gain));
    }
}
