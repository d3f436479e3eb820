//! The two built-in pipelines, on scenes with known answers and against each other.

use serde_json::json;

use crate::support::{Project, assert_has_detail, max_difference};

pub const PIPELINES: [&str; 2] = ["deferred", "forward_plus"];
const CROWDED: &str = "--scene crowded.toml --size 96x54";

fn point_light(position: [f32; 3], color: [f32; 3], intensity: f32, range: f32) -> String {
    format!(
        "[[lights]]\nkind = 'point'\nposition = {position:?}\ncolor = {color:?}\n\
         intensity = {intensity:?}\nrange = {range:?}\n"
    )
}

/// The scenes, and `crowded.toml`: the mixed scene under a spiral of 150 coloured lights.
fn project() -> Project {
    let project = Project::copy_of("scenes");
    let lights = (0..150u8).map(f32::from).map(|index| {
        let (sin, cos) = (index * 2.4).sin_cos();
        let radius = 0.4 * index.sqrt();
        let position = [radius * cos, 0.4 + index % 3.0, radius * sin];
        point_light(position, [sin.abs(), cos.abs(), 0.5], 0.6, 2.0)
    });
    project
        .save("crowded.toml", &format!("include = ['mixed.toml']\n{}", lights.collect::<String>()));
    project
}

#[test]
fn deferred_and_forward_plus_agree() {
    let project = project();
    let report = project.json(&format!("compare deferred forward_plus {CROWDED} -o out --json"));
    assert_has_detail(&project.picture("out/0-deferred.png"));
    assert!(report["variants"][1]["flip_mean"].as_f64().unwrap() < 0.02, "{report:#}");
}

#[test]
fn texture_reuse_and_the_screen_mode_change_no_pixel() {
    let project = project();
    // Forward+ has no two targets that could share a texture, until it blooms twice.
    let again = "use = 'effects/bloom.toml', read.source = 'hdr', write.result = 'hdr'";
    let twice = format!("extends = 'forward_plus'\npasses.again = {{ after = 'bloom', {again} }}");
    project.save("twice.toml", &twice);
    for (pipeline, reuses) in [("deferred", true), ("forward_plus", false), ("twice.toml", true)] {
        let plan = |flags| project.json(&format!("plan {pipeline} {CROWDED} {flags} --json"));
        let bytes = |flags| plan(flags)["memory"]["bytes"].as_u64().unwrap();
        assert!(!reuses || bytes("") < bytes("--no-reuse"), "{pipeline} should reuse a texture");
        assert_ne!(plan("--screen-passes fragment"), plan("--screen-passes compute"));

        let render = |flags| project.render(&format!("{pipeline} {CROWDED} --frames 2 {flags}"));
        let fragment = render("--screen-passes fragment");
        let compute = render("--screen-passes compute");
        assert_has_detail(&fragment);
        assert!(fragment == render("--screen-passes fragment --no-reuse"), "{pipeline}");
        assert!(compute == render("--screen-passes compute --no-reuse"), "{pipeline}");
        let lit = |mode| {
            project
                .render_linear(&format!("{pipeline} {CROWDED} --target hdr --screen-passes {mode}"))
        };
        assert!(lit("fragment") == lit("compute"), "{pipeline}");
        // A store and an attachment may round to sRGB differently.
        assert!(max_difference(&fragment, &compute) <= 1, "{pipeline}");
    }
}

#[test]
fn a_steady_frame_creates_nothing() {
    let project = project();
    for (pipeline, mode) in PIPELINES.into_iter().zip(["compute", "fragment"]) {
        let line = format!("bench {pipeline} {CROWDED} --screen-passes {mode} --frames 4 --json");
        let nothing = json!({ "pipelines": 0, "bind_groups": 0, "textures": 0, "buffers": 0 });
        assert_eq!(project.json(&line)["created"], nothing, "{pipeline}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn frames_of_the_built_in_scene_are_clean_under_the_validation_layer() {
    let project = project();
    let settings = "khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG\n\
                    khronos_validation.report_flags = error,info\n";
    project.save("layer.txt", settings);
    for pipeline in PIPELINES {
        for mode in ["fragment", "compute"] {
            let line = format!(
                "render {pipeline} --size 64x36 --frames 2 --screen-passes {mode} -o a.png"
            );
            let finished = crate::support::Finished::of(
                project.command(&line).env("VK_LAYER_SETTINGS_PATH", "layer.txt"),
            );
            // The layer greets in the same place where it would print its errors.
            assert!(
                finished.stdout.contains("Validation Layer Active"),
                "`{line}` gave {finished}"
            );
            assert!(finished.is_clean(0), "`{line}` gave {finished}");
            assert_has_detail(&project.picture("a.png"));
        }
    }
}

#[test]
fn every_light_counts_however_many_share_a_tile() {
    const LIGHTS: u16 = 2100;
    let project = project();
    // Together the red ones give a radiance of 1, and so does the green one, which comes last.
    let whole = 4.0 * std::f32::consts::PI;
    let red = point_light([0.0, 2.0, 0.0], [1.0, 0.0, 0.0], whole / f32::from(LIGHTS), 100.0);
    let green = point_light([0.0, 2.0, 0.0], [0.0, 1.0, 0.0], whole, 100.0);
    project.save(
        "heap.toml",
        &format!("include = ['floor.toml']\n{}{green}", red.repeat(LIGHTS.into())),
    );
    for pipeline in PIPELINES {
        let line =
            format!("{pipeline} --scene heap.toml --size 9x9 --set bloom=false --target hdr");
        let [red, green, ..] = project.render_linear(&line)[(4, 4)].0;
        assert!((green - 1.0).abs() < 0.06 && (red - green).abs() < 0.003, "{red}, {green}");
    }
}

#[test]
fn a_material_shader_moves_and_cuts_the_shadow() {
    let project = project();
    for pipeline in PIPELINES {
        let line =
            format!("{pipeline} --scene awning.toml --size 65x65 --set bloom=false --target hdr");
        let lit = project.render_linear(&line);
        assert!(lit[(32, 25)][0] < 0.05, "{pipeline}: the displaced awning casts a shadow");
        assert!(lit[(32, 38)][0] > 0.8, "{pipeline}: its cut-away half casts none");
        assert!(lit[(52, 30)][0] > 0.8, "{pipeline}: nor does the place where it was");
    }
}

#[test]
fn frame_i_is_at_the_start_time_plus_i_over_fps() {
    let project = project();
    let render = |clock| {
        project.render(&format!(
            "deferred --scene mixed.toml --size 48x27 --set shadows=false {clock}"
        ))
    };
    let stepped = render("--time 1 --frames 3 --fps 4");
    assert!(stepped == render("--time 1.5"));
    assert!(stepped != render("--time 1"));
}

#[test]
fn the_example_in_the_readme_darkens_the_corners() {
    let project = project();
    let readme = include_str!("../README.md");
    for (name, fence) in [("mine.toml", "```toml"), ("vignette.wgsl", "```wgsl")] {
        project.save(name, readme.split(fence).nth(1).unwrap().split("```").next().unwrap());
    }
    let render = |name| project.render(&format!("{name} --scene awning.toml --size 33x33"));
    let (plain, mine) = (render("deferred"), render("mine.toml"));
    assert_eq!(mine[(16, 16)], plain[(16, 16)]);
    assert!(mine[(0, 0)][0] < plain[(0, 0)][0] - 10);
}

/// Saved variants override them by name.
#[test]
fn deferred_has_every_pass_of_format_version_1() {
    let project = Project::empty();
    let passes = "shadows lamp_shadows environment gbuffer prepass sample_prepass cull_lights \
        bin_lights sunlight ambient_occlusion lighting sky forward transparent msaa taa \
        particles auto_exposure bloom tonemap fxaa";
    let lines: Vec<_> = passes.split(' ').map(|name| format!("{name}.when = false")).collect();
    let own = "own = { shader = 'flat.wgsl', write = 'color' }";
    project.save("flat.wgsl", &crate::support::flat_shader("vec3(1.0)"));
    project
        .save("bare.toml", &format!("extends = 'deferred'\n[passes]\n{own}\n{}", lines.join("\n")));
    project.succeed("check bare.toml");
}
