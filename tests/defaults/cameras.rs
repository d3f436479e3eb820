use super::*;
use crate::support::max_difference;

const MARK: &str = "materials.it = { unlit = true, color = [1, 0, 0] }\n\
                    [[objects]]\nshape = 'box'\nmaterial = 'it'\nposition = [2, 0, 0]\nscale = 0.3\n";

/// A box on the ground under a lamp and a sun.
const YARD: &str = "objects = [{ shape = 'plane', scale = 12 }, { shape = 'box', position = [0, 0.5, 0] }]\n\
                    lights = [{ kind = 'point', position = [2, 0.6, 1], intensity = 4, range = 4 }, \
                    { kind = 'sun', direction = [1, -2, 1], shadows = true }]\nenvironment.ambient = [0.1, 0.1, 0.1]\n";

/// The angle at which the red pixels lie from the middle, anticlockwise from the right.
fn bearing(picture: &RgbImage) -> f32 {
    let red = picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 200 && pixel[1] < 50);
    let (x, y) =
        red.fold((0.0, 0.0), |sum, (x, y, _)| (sum.0 + x as f32 - 31.5, sum.1 + 31.5 - y as f32));
    assert_ne!((x, y), (0.0, 0.0));
    y.atan2(x).to_degrees()
}

#[test]
fn a_camera_rolls_by_its_keys_with_its_parent_and_in_gltf() {
    let project = Project::empty();
    let (sin, cos) = 15_f32.to_radians().sin_cos();
    let node = json!({ "camera": 0, "translation": [0, 0, 9], "rotation": [0, 0, sin, cos] });
    save_wall(&project, "wall.gltf", &[node], json!([]));
    let rig = "[[objects]]\nname = 'rig'\nrotation = [0, 0, 30]";
    for (camera, wanted) in [
        ("camera = { position = [0, 0, 9], roll = 30 }", -30.0),
        ("camera = { position = [0, 0, 9], up = [-1, 1, 0] }", -45.0),
        ("camera = { position = [0, 9, 0], up = [1, 0, 0] }", 90.0),
        (
            "camera = { position = [0, 0, 9], keys.roll = { times = [0, 2], values = [0, 80] } }",
            -40.0,
        ),
        ("camera = { position = [0, 0, 9], parent = 'rig' }", -30.0),
        ("camera = { position = [0, 0, 9], parent = 'rig', up = [0, 1, 0] }", 0.0),
        ("include = 'wall.gltf'", -30.0),
    ] {
        let found =
            bearing(&draw(&project, &format!("{camera}\n{MARK}{rig}"), "--size 64x64 --time 1"));
        assert!((found - wanted).abs() < 2.0, "{camera}: {found}");
    }
}

#[test]
fn what_a_material_displaces_into_view_is_drawn_and_casts_its_shadow() {
    let project = Project::empty();
    project.save(
        "shift.wgsl",
        "#import framewright::mesh::MeshPoint\nstruct Shift { by: f32 }\nvar<storage> materials: array<Shift>;\n\
         fn displace(given: MeshPoint) -> MeshPoint {\n\
         var point = given; point.position.x += materials[given.material].by; return point;\n}",
    );
    let picture = |by: f32, reach: &str| {
        let scene = format!(
            "include = 'yard.toml'\ncamera.position = [0, 4, 6]\n\
             [materials.it]\nshader = 'shift.wgsl'\nparams.by = {by}\n{reach}\n\
             [[objects]]\nshape = 'box'\nmaterial = 'it'\nposition = [{}, 1, 0]",
            -2.0 - by
        );
        draw(&project, &scene, "--size 64x64")
    };
    project.save("yard.toml", YARD);
    let placed = picture(0.0, "");
    assert!(max_difference(&placed, &picture(32.0, "")) <= 8);
    assert!(max_difference(&placed, &picture(32.0, "reach = 32")) <= 8);
    assert!(max_difference(&placed, &picture(32.0, "reach = 1")) > 30, "a stated reach is trusted");
}

#[test]
fn the_library_and_the_shadows_follow_the_view_of_the_pass() {
    let project = Project::empty();
    let passes = [
        "gbuffer",
        "cull_lights",
        "bin_lights",
        "sunlight",
        "ambient_occlusion",
        "lighting",
        "transparent",
    ];
    let passes = passes.map(|pass| format!("{pass}.view = 'other'\n")).concat();
    project.save(
        "other.toml",
        &format!("extends = 'deferred'\nviews.other.camera = 'side'\n[passes]\n{passes}"),
    );
    let picture = |pipeline: &str, active: &str| {
        let cameras = "[cameras]\naway = { position = [0, 3, 70], look_at = [0, 0, 90] }\nside.position = [7, 4, -2]";
        project.save("scene.toml", &format!("camera = '{active}'\n{YARD}{cameras}"));
        project.render(&format!(
            "{pipeline} --scene scene.toml --size 64x36 --set ambient_occlusion=true"
        ))
    };
    assert!(max_difference(&picture("deferred", "side"), &picture("other.toml", "away")) <= 1);
}

#[test]
fn targets_of_another_size_than_their_view_give_the_picture_of_that_size() {
    let project = Project::empty();
    project.save("scene.toml", &format!("camera.position = [0, 3, 7]\n{YARD}"));
    project.save("show.wgsl", "var source: texture_2d<f32>;\n@fragment\nfn main() -> @location(0) vec4<f32> { return textureLoad(source, vec2(0), 0); }");
    let flags = "--scene scene.toml --target color --set ambient_occlusion=true --set antialiasing=taa --frames 3";
    let wanted = project.render(&format!("deferred {flags} --size 64x36"));
    for (scale, display) in [(0.5, "128x72"), (2.0, "32x18")] {
        let targets = [
            "depth",
            "base_color",
            "normal",
            "finish",
            "emissive",
            "sunlight",
            "openness",
            "hdr",
            "color",
        ];
        let targets = targets.map(|target| format!("{target}.scale = {scale}\n")).concat();
        let show = "passes.show = { shader = 'show.wgsl', read.source = 'color', write = 'full' }";
        project.save("scaled.toml", &format!("extends = 'deferred'\noutput = 'full'\n{show}\n[targets]\n{targets}full.format = 'rgba8unorm'"));
        let found = project.render(&format!("scaled.toml {flags} --size {display}"));
        assert!(max_difference(&wanted, &found) <= 2, "at {scale}");
    }
}

#[test]
fn a_tiled_layer_with_parallax_lags_behind_the_camera() {
    let project = Project::empty();
    paint(&project, "tile.png", 16, |_, _| [255, 0, 0, 255]);
    let map = json!({
        "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16,
        "parallaxoriginx": 8, "parallaxoriginy": 8,
        "tilesets": [{ "firstgid": 1, "image": "tile.png", "tilewidth": 16, "tileheight": 16 }],
        "layers": [{ "type": "tilelayer", "width": 1, "height": 1, "data": [1], "parallaxx": 0.25 }],
    });
    project.save("map.tmj", &map.to_string());
    project.save(
        "scene.toml",
        "environment.ambient = [1, 1, 1]\nobjects = [{ map = 'map.tmj' }]\n[camera]\npixels_per_unit = 16\n\
         keys.position = { times = [0, 1], values = [[0.5, -0.5], [4.5, -1.5]] }",
    );
    project.succeed(&format!(
        "render deferred --scene scene.toml {PLAIN} --size 64x64 --frames 2 --fps 1 -o #.png"
    ));
    let corners = ["0.png", "1.png"].map(|name| {
        project
            .picture(name)
            .enumerate_pixels()
            .find(|(.., pixel)| pixel[0] > 200)
            .map(|(x, y, _)| (x, y))
    });
    // The camera goes 64 pixels to the right and 16 down.
    assert_eq!(corners, [Some((24, 24)), Some((8, 8))]);
}

#[test]
fn the_painted_sky_rolls_with_the_camera() {
    let project = Project::empty();
    let [level, rolled] = [0, 90].map(|roll| {
        let camera =
            "position = [0, 0, 5], look_at = [0, 0, 0], projection = 'orthographic', height = 4";
        project.save("scene.toml", &format!("camera = {{ {camera}, roll = {roll} }}"));
        project.render("sprite_world --scene scene.toml --size 360x360")
    });
    let turned = image::imageops::rotate90(&level);
    let unlike =
        |picture: &RgbImage| picture.pixels().zip(rolled.pixels()).filter(|(a, b)| a != b).count();
    assert!(unlike(&turned) * 20 < unlike(&level), "{}, {}", unlike(&turned), unlike(&level));
}
