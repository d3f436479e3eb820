//! Kinds of fault that other renderers have shipped. Those about reloading are in `watch`, those
//! about sprites, grading and lenses in `looks/`, and those that come down to one number are among
//! the cases in `language/`.

use framewright_engine::{Files, Gpu, Renderer, Request};
use image::imageops::flip_horizontal;

use crate::{
    built_ins::PIPELINES,
    support::{Project, assert_has_detail, max_difference},
};

#[test]
fn nan_and_infinity_do_not_spread_through_bloom() {
    let project = Project::copy_of("scenes");
    let render = |flags| project.render_linear(&format!("poisoned.toml --size 64x64 {flags}"));
    let (input, poisoned, clean) = (render("--target hdr"), render(""), render("--set poison=0"));
    assert!(input[(4, 4)][0].is_nan() && input[(12, 4)][0].is_infinite());
    assert!(clean[(46, 46)][0] > 0.26, "the bright spot should glow");
    assert!(poisoned.iter().all(|value| value.is_finite()));
    for (x, y, pixel) in poisoned.enumerate_pixels().filter(|(_, y, _)| *y >= 24) {
        assert!((pixel[0] - clean[(x, y)][0]).abs() < 1e-3, "at {x},{y}");
    }
}

#[test]
fn thin_and_tiny_outputs_render() {
    let project = Project::copy_of("scenes");
    project.save("lit.toml", "include = ['floor.toml']\nenvironment.ambient = [0.18, 0.18, 0.18]");
    for pipeline in PIPELINES {
        for (width, height) in [(4096, 1), (1, 4096), (1, 1)] {
            let line =
                format!("{pipeline} --scene lit.toml --size {width}x{height} --set tonemap=none");
            let picture = project.render(&line);
            assert_eq!(picture.dimensions(), (width, height));
            assert!(picture[(width / 2, height / 2)][0].abs_diff(118) <= 1, "{line}");
        }
    }
}

#[test]
fn the_pixel_looks_draw_thin_and_tiny_outputs_and_then_as_before() {
    let project = Project::copy_of("scenes");
    project.save("lit.toml", "include = ['floor.toml']\nenvironment.ambient = [0.18, 0.18, 0.18]");
    let gpu = Gpu::open(None).unwrap();
    for look in ["lit2d", "shadowglass", "lowres", "sprite_world"] {
        let files = Files::new(project.path(""), framewright::built_ins());
        let scene = Some("lit.toml".to_owned());
        let request = Request { size: [48, 27], scene, ..Request::new(look) };
        let mut renderer = Renderer::new(&gpu, files, request).unwrap();
        let mut show = |size: [u32; 2]| {
            renderer.resize(size).unwrap_or_else(|errors| panic!("{look} at {size:?}: {errors}"));
            renderer.frame(0.0).unwrap();
            let output = renderer.read_target(None).unwrap().values;
            assert!(output.as_flattened().iter().all(|it| it.is_finite()), "{look} at {size:?}");
            renderer.read_display().unwrap()
        };
        let before = show([48, 27]);
        assert!(before.chunks(4).any(|pixel| pixel[0] > 40), "{look} shows the floor");
        for size @ [width, height] in [[4096, 1], [1, 4096], [1, 1]] {
            assert_eq!(show(size).len() as u32, 4 * width * height);
        }
        assert!(show([48, 27]) == before, "{look}");
    }
}

#[test]
fn effects_that_are_off_pass_their_input_through_encoded_once() {
    let project = Project::copy_of("scenes");
    let lit = "deferred --scene mixed.toml --size 48x27";
    let everything = project.render(lit);
    for off in ["bloom=false", "tonemap=none", "shadows=false"] {
        assert!(project.render(&format!("{lit} --set {off}")) != everything, "{off} did nothing");
    }
    let before_bloom = project.render_linear(&format!("{lit} --target hdr@transparent"));
    assert!(
        before_bloom == project.render_linear(&format!("{lit} --set bloom=false --target hdr"))
    );
    for off in ["--set tonemap=none", "--set tonemap=none --set bloom=false --set shadows=false"] {
        let shown = project.render(&format!("{lit} {off}"));
        assert_has_detail(&shown);
        assert!(max_difference(&shown, &project.render(&format!("{lit} {off} --target hdr"))) <= 1);
    }
}

#[test]
fn a_mesh_at_scale_minus_one_is_a_mirror_image() {
    let project = Project::copy_of("scenes");
    let twin = |side: i32| {
        format!(
            "[[objects]]\nshape = 'box'\nmaterial = 'clay'\nposition = [{}, 1, 0]\n\
             rotation = [0, 0, {}]\nscale = [{}, 1, 2]\n",
            f64::from(side) * 1.5,
            side * 30,
            side * 2
        )
    };
    let light = "[[lights]]\nkind = 'point'\nposition = [0, 4, 0]\nintensity = 20\nrange = 20";
    let start = "include = ['floor.toml']\nmaterials.clay.color = [0.9, 0.3, 0.1]";
    project.save("twins.toml", &format!("{start}\n{}{}{light}", twin(1), twin(-1)));
    for pipeline in PIPELINES {
        let picture = project
            .render(&format!("{pipeline} --scene twins.toml --size 65x65 --set bloom=false"));
        let [red, _, blue] = picture[(17, 32)].0;
        assert!(red > 150 && blue < red - 50, "{pipeline}: the mirrored box is lit clay");
        assert!(max_difference(&picture, &flip_horizontal(&picture)) <= 2, "{pipeline}");
    }
}

#[test]
fn memory_stays_bounded_over_500_resizes() {
    // In this process: a window system would merge most of them.
    let project = Project::copy_of("cases");
    let files = Files::new(project.path(""), framewright::built_ins());
    let request = Request { size: [37, 21], ..Request::new("twice.toml") };
    let mut renderer = Renderer::new(&Gpu::open(None).unwrap(), files, request).unwrap();
    let mut show = |size| {
        renderer.resize(size).unwrap();
        renderer.frame(0.0).unwrap();
        (renderer.read_target(None).unwrap().values, renderer.memory_bytes())
    };
    let before = show([37, 21]);
    for step in 0..500 {
        let size = [16 + step % 31, 16 + step % 29];
        assert_eq!(show(size).0.len() as u32, size[0] * size[1]);
    }
    assert!(show([37, 21]) == before);
}

#[test]
fn a_shader_that_the_gpu_would_refuse_fails_the_check_at_its_line() {
    let project = Project::copy_of("language");
    let vertex = "struct Out { @builtin(position) at: vec4f,\n@location(0) @interpolate(flat) x: f32 }\n@vertex fn v() -> Out { return Out(); }\n";
    let stages = format!(
        "{vertex}@fragment fn f(@location(0) x: f32) -> @location(0) vec4f {{ return vec4f(x); }}"
    );
    let memory = "var<workgroup> big: array<f32, 9000>;\n@compute @workgroup_size(1) fn main() { big[0] = 1.0; }";
    for (work, shader, wanted) in [
        ("draw.vertices = 3", stages.as_str(), "interpolate `x` differently"),
        ("dispatch = [1, 1, 1]", memory, "36000 bytes of workgroup memory"),
    ] {
        project.save("faulty.wgsl", shader);
        project.save("faulty.toml", &format!("output = 'color'\ntargets.color.format = 'rgba8'\n[passes.faulty]\nshader = 'faulty'\nwrite = 'color'\n{work}"));
        assert!(project.fail("check faulty.toml", 1, wanted).stderr.contains("faulty.wgsl:2"));
    }
}

#[test]
fn names_that_miss_the_scene_and_passes_that_do_nothing_are_reported() {
    let project = Project::copy_of("cases");
    project.save("tagged.toml", "params.exposur = 2\n[[objects]]\nshape = 'box'\ntags = ['hero']");
    for (change, status, wanted) in [
        ("passes.gbuffer.draw = { tags = 'heor' }", 0, "did you mean `hero`"),
        ("views.camera.camera = 'crane'", 1, "no camera named `crane`"),
        ("", 0, "did you mean `exposure`"),
        (
            "passes.late = { shader = 'fill', write = 'hdr', params.level = 1 }",
            0,
            "`late` is culled",
        ),
    ] {
        project.save("mine.toml", &format!("extends = 'deferred'\nscene = 'tagged'\n{change}"));
        let finished = project.run("check mine.toml");
        assert!(
            finished.status == Some(status) && finished.stderr.contains(wanted),
            "{change}: {finished}"
        );
    }
}

#[test]
fn a_resting_pass_sees_cube_faces_that_are_drawn_after_it_first_ran() {
    let project = Project::copy_of("cases");
    let copy = "var cube: texture_2d<f32>;\n@fragment fn main() -> @location(0) vec4f { return textureLoad(cube, vec2(0), 0); }";
    project.save("copy.wgsl", copy);
    project
        .save("turning.toml", "[camera]\nposition = [0, 0, 1]\nlook_at = [0, 0, 0]\norbit = 180");
    let pipeline = "output = 'color'\nscene = 'turning'\nviews.probe = { kind = 'cube' }\n\
        targets.cube = { format = 'rgba16f', kind = 'cube', size = [4, 4] }\ntargets.color.format = 'rgba16f'\n\
        passes.faces = { view = 'probe', shader = 'fill', params.level = 3, write = 'cube', run.on = 'start' }\n\
        passes.behind = { shader = 'copy', read = { target = 'cube', layer = 4 }, write = 'color', run.on = 'start' }";
    project.save("probe.toml", pipeline);
    let after = |frames: u32| {
        project.json(&format!("probe probe.toml --size 8x8 --at 1,1 --fps 1 --frames {frames}"))["value"][0].clone()
    };
    assert_eq!([after(1), after(2)], [0.0, 3.0]);
}
