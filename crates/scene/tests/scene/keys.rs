use framewright_model::{Format, Wrap};
use framewright_world::Projection;

use super::*;

fn x_at(more: &str, times: [f64; 4]) -> [f32; 4] {
    let keys = format!("times = [1, 2, 4], values = [[0, 0, 0], [4, 0, 0], [4, 0, 0]], {more}");
    let mut scene = scene(&format!("[[objects]]\nshape = 'box'\nkeys.position = {{ {keys} }}"));
    times.map(|time| {
        scene.advance(tick(time));
        cell(&scene.data().objects, "world_from_object", 0)[12]
    })
}

#[test]
fn keys_step_slide_ease_and_loop() {
    let times = [0.0, 1.25, 3.0, 5.25];
    assert_eq!(x_at("loop = false", times), [0.0, 1.0, 4.0, 4.0]);
    assert_eq!(x_at("loop = true", times), [0.0, 1.0, 4.0, 1.0]);
    assert_eq!(x_at("interpolation = 'step'", times), [0.0, 0.0, 4.0, 4.0]);
    assert_eq!(x_at("interpolation = 'cubic'", times), [0.0, 0.625, 4.0, 4.0]);
}

#[test]
fn every_kind_of_thing_takes_keys_until_the_host_sets_the_value() {
    let text = "
        camera = { position = [0, 0, 5], keys.fov = RAMP }
        environment = { keys.map_rotation = RAMP, params.fog = 0, keys.fog = RAMP }
        materials.a = { emissive = [1, 0, 2], keys.emissive_strength = RAMP }
        objects = [{ name = 'a', shape = 'box', params.heat = 0, keys = { heat = RAMP, scale = RAMP } }]
        lights = [{ kind = 'point', keys.intensity = RAMP }]
        params = { bloom.strength = 2, keys.tonemap.exposure = RAMP }";
    let mut scene = scene(&text.replace("RAMP", "{ times = [0, 2], values = [10, 30] }"));
    scene.advance(tick(1.0));
    let data = scene.data();
    assert_eq!(scene.camera().projection, Projection::Perspective { fov: 20.0 });
    assert_eq!(column(&data.environment, "map_rotation"), [20.0_f32.to_radians()]);
    assert_eq!(column(&data.environment, "fog"), [20.0]);
    assert_eq!(cell(&data.materials, "emissive", 0), [20.0, 0.0, 40.0]);
    assert_eq!(column(&data.objects, "heat"), [20.0]);
    assert_eq!(cell(&data.objects, "world_from_object", 0)[5], 20.0);
    assert_eq!(column(&data.lights, "radiance"), [20.0; 3]);
    assert_eq!(
        [&scene.player.params()["bloom.strength"], &scene.player.params()["tonemap.exposure"]],
        [&[2.0], &[20.0]]
    );

    scene.world.objects.set_value(scene.find_object("a").unwrap(), "heat", &[1.0]).unwrap();
    scene
        .world
        .materials
        .set_value(scene.find_material("a").unwrap(), "emissive", &[1.0; 3])
        .unwrap();
    scene.advance(tick(2.0));
    assert_eq!(column(&scene.data().objects, "heat"), [1.0]);
    assert_eq!(cell(&scene.data().materials, "emissive", 0), [1.0; 3]);
}

#[test]
fn a_view_may_name_its_camera() {
    let mut scene = scene(
        "camera = 'side'
        cameras = { rider = { parent = 'cart', position = [0, 0, 1] }, side.position = [9, 0, 0] }
        objects = [{ name = 'cart', position = [0, 3, 0], spin = 90 }]",
    );
    scene.advance(tick(1.0));
    let rider = ViewKind::plain_camera(Some("rider".into()));
    let views = views_of(&scene, [rider]);
    assert_near(vector(&views.frames()[0].table, "origin", 0), [9.0, 0.0, 0.0]);
    assert_near(vector(&views.frames()[1].table, "origin", 0), [1.0, 3.0, 0.0]);
    scene.look_through(CameraChoice::Named("rider".into()));
    assert_near(scene.camera().look_at, [0.0, 3.0, 0.0]);
}

#[test]
fn an_environment_map_is_half_floats_that_wrap_sideways() {
    let mut sky = Vec::new();
    let texels = [image::Rgb([4.0, 1e9, 0.0]); 8];
    image::codecs::hdr::HdrEncoder::new(&mut sky).encode(&texels, 4, 2).unwrap();
    let files = files("environment = { map = 'sky.hdr', textures.stars = 'a.png' }");
    let files = files.with_content("sky.hdr", &sky).with_content("a.png", &png(1, 1, &[[1; 4]]));
    let scene = scene_from(&files);
    assert_eq!(
        Vec::from_iter(scene.profile().environment_textures.keys()),
        ["environment_map", "environment_stars"]
    );
    let map = &scene.data().environment_textures["environment_map"];
    assert_eq!((map.image.format, map.image.mips.len()), (Format::Rgba16Float, 3));
    assert_eq!(map.sampler.wrap, [Wrap::Repeat, Wrap::Clamp]);
    let green = half::f16::from_le_bytes([map.image.mips[2][2], map.image.mips[2][3]]).to_f32();
    assert!(
        (green * column(&scene.data().environment, "map_intensity")[0] / 1e9 - 1.0).abs() < 0.01
    );
}

#[test]
fn faulty_keys_are_located() {
    let faults = [
        ("keys.positon = { times = [0], values = [1] }", "did you mean `position`?"),
        ("keys.position = { times = [0], values = [1] }", "must be 3 numbers"),
        ("keys.scale = { times = [1, 1], values = [1, 2] }", "more than the last"),
        ("keys.scale = { times = [], values = [] }", "at least one"),
        ("keys.scale = { times = [0, 1], values = [1] }", "1 values for 2 times"),
        ("keys.scale = { times = [0], values = [nan] }", "finite"),
        ("animation = 'Walk'", "with a `model`"),
        ("[materials.a]\nkeys.roughness = { times = [0], values = [2] }", "from 0 to 1"),
        ("[params]\nkeys.a = { times = [0, 1], values = [1, [1, 2]] }", "one number"),
        ("[params]\na = 'soft'", "expected a number"),
    ];
    for (line, wanted) in faults {
        assert_refused(&files(&format!("[[objects]]\n{line}")), wanted);
    }
    assert_refused(&files("camera = 'tip'\ncameras.top = {}"), "did you mean `top`?");
}

#[test]
fn a_camera_holds_perfectly_still_between_equal_keys() {
    for interpolation in ["linear", "cubic"] {
        let place = "[1.1, 2.3, 7.7]";
        let mut scene = scene(&format!(
            "[camera.keys.position]\ntimes = [0, 1, 9, 10]\ninterpolation = '{interpolation}'\n\
             values = [[0, 0, 1], {place}, {place}, [0, 0, 1]]"
        ));
        for step in 0..100 {
            scene.advance(tick(1.0 + 0.0791 * f64::from(step)));
            assert_eq!(scene.camera().position, [1.1, 2.3, 7.7], "{interpolation}");
        }
    }
}
