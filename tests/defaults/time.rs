use super::*;

const WEEK: u32 = 7 * 24 * 3600;

#[test]
fn the_clock_module_is_exact_after_a_week() {
    let project = Project::empty();
    project.save("look.toml", "output = 'it'\ntargets.it.format = 'rgba32float'\npasses.it = { shader = 'it.wgsl', write = 'it' }");
    project.save(
        "it.wgsl",
        "#import framewright::clock::{now, travel}\n@fragment\nfn main() -> @location(0) vec4<f32> {\n\
         let on = travel(now(), 7.375); let back = travel(now(), -0.3125);\n\
         return vec4(f32(on.whole), on.part, f32(back.whole), back.part);\n}",
    );
    for time in [0.3, -100.3, f64::from(WEEK) + 0.013] {
        let found = project.render_linear(&format!("look.toml --size 1x1 --time={time}"))[(0, 0)]
            .0
            .map(f64::from);
        assert!((found[0] + found[1] - 7.375 * time).abs() < 1e-4, "{found:?} at {time}");
        assert!((found[2] + found[3] + 0.3125 * time).abs() < 1e-4, "{found:?} at {time}");
    }
}

/// A float holds a week's seconds in sixteenths, so by `frame.time` most frames would stand still.
#[test]
fn built_in_effects_move_in_every_frame_after_a_week() {
    let project = Project::empty();
    let material = |keys: &str| {
        format!(
            "camera.position = [0, 4, 4]\nlights = [{{ kind = 'sun', direction = [0, -1, 1] }}]\n\
         materials.it = {{ {keys} }}\nobjects = [{{ shape = 'plane', material = 'it', scale = 5, position = [0, 1, 0] }}]"
        )
    };
    let flame = "camera = { position = [0, 0], pixels_per_unit = 16 }\nobjects = [{ polygon = [[-9, -9], [9, -9], [0, 9]] }]\n\
                 lights = [{ kind = 'point', position = [0, 0], range = 4, params.flicker = 0.5 }]";
    for (pipeline, scene) in [
        ("deferred", material("shader = 'materials/water.wgsl', params.wave_size = 1")),
        ("deferred", material("shader = 'materials/foliage.wgsl'")),
        ("deferred", material("shader = 'materials/firefly.wgsl', emissive = [1, 1, 1]")),
        (
            "deferred --set particles=true --set particles.size=0.2",
            "camera.position = [0, 2, 6]".to_owned(),
        ),
        ("lit2d --set width=32 --set height=32", flame.to_owned()),
    ] {
        project.save("scene.toml", &scene);
        let flags = format!("--size 32x32 --time {WEEK} --frames 3 --fps 100 --target hdr");
        project.succeed(&format!("render {pipeline} --scene scene.toml {flags} -o #.exr"));
        let [a, b, c] = [0, 1, 2].map(|frame| project.values(&format!("{frame}.exr")));
        let change = |one: &[f32], other: &[f32]| {
            one.iter().zip(other).map(|(a, b)| (a - b).abs()).sum::<f32>()
        };
        let (first, second) = (change(&a, &b), change(&b, &c));
        assert!(
            first > 1e-3 && (0.2..5.0).contains(&(first / second)),
            "{scene}: {first}, {second}"
        );
    }
}
