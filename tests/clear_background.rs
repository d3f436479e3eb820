//! A background with alpha, in every built-in and on every way out.

use std::{fs, io::Cursor};

use framewright::{Setup, wgpu};
use image::{AnimationDecoder, DynamicImage, RgbaImage, codecs::png::PngDecoder};

use crate::{library::own_gpu, support::Project};

/// Both show about 8 metres from top to bottom.
const FLAT: &str = "projection = 'orthographic', height = 8";
const LENS: &str = "fov = 48";
/// A tilted orange square on the left, and a pane that is half clear on the right.
const THINGS: &str = "
materials.solid = { color = [0.5, 0.25, 0.05], unlit = true }
materials.pane = { color = [0.1, 0.4, 0.1, 0.5], unlit = true }
objects = [
    { shape = 'box', material = 'solid', position = [-2, 0, 0], rotation = [0, 0, 20], scale = [2.5, 2.5, 0.01] },
    { shape = 'box', material = 'pane', position = [2, 0, 0], scale = [2, 2, 0.01] },
]";
const EMPTY: (u32, u32) = (32, 8);
const SOLID: (u32, u32) = (16, 32);
const PANE: (u32, u32) = (48, 32);

fn project(camera: &str, environment: &str) -> Project {
    let project = Project::empty();
    let camera = format!("camera = {{ {camera}, position = [0, 0, 9], look_at = [0, 0, 0] }}");
    let environment = format!("[environment]\nambient = [1, 1, 1]\n{environment}");
    project.save("scene.toml", &format!("{camera}{THINGS}\n{environment}"));
    project
}

fn blue(alpha: f32) -> String {
    format!("background = [0, 0, 0.5, {alpha}]")
}

fn draw(project: &Project, pipeline: &str) -> DynamicImage {
    let finished =
        project.run(&format!("render {pipeline} --scene scene.toml --size 64x64 -o out.png"));
    assert!(finished.is_clean(0) && !finished.stderr.contains("warning"), "{pipeline}: {finished}");
    image::open(project.path("out.png")).unwrap()
}

#[track_caller]
fn assert_near(found: &[u8], wanted: &[u8], what: &str) {
    let is_near = found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(*wanted) <= 3);
    assert!(is_near, "{what}: {found:?} should be {wanted:?}");
}

/// How many pixels of the square are partly clear. Each must have the colour of its middle.
#[track_caller]
fn count_clean_edges(picture: &RgbaImage, what: &str) -> usize {
    let edges =
        picture.enumerate_pixels().filter(|(x, _, it)| *x < 32 && (32..250).contains(&it[3]));
    edges.inspect(|(.., edge)| assert_near(&edge.0[..3], &picture[SOLID].0, what)).count()
}

#[test]
fn every_built_in_gives_way_in_proportion() {
    for (pipeline, camera, pane) in [
        ("deferred --set auto_exposure=true --set auto_exposure.limit=0", LENS, 128),
        ("deferred --set path=visibility --set ambient_occlusion=true", LENS, 128),
        ("forward_plus --set tonemap=agx", LENS, 128),
        ("hd2d --set fog.density=0.05", LENS, 128),
        ("lit2d --set width=64 --set height=64 --set grade=true", FLAT, 128),
        ("sprite_world", FLAT, 128),
        ("sprite_world --set sky=false", FLAT, 128),
        ("lowres", LENS, 128),
        ("shadowglass", LENS, 128),
    ] {
        let [clear, half, opaque] =
            [0.0, 0.5, 1.0].map(|it| draw(&project(camera, &blue(it)), pipeline));
        assert!(!opaque.color().has_alpha(), "{pipeline}");
        let [clear, half, opaque] = [clear, half, opaque].map(DynamicImage::into_rgba8);
        assert_eq!([clear[EMPTY][3], clear[SOLID][3]], [0, 255], "{pipeline}");
        assert_near(&clear[SOLID].0, &opaque[SOLID].0, pipeline);
        assert_near(&[half[EMPTY][3], clear[PANE][3]], &[128, pane], pipeline);
        assert_near(&half[EMPTY].0[..3], &opaque[EMPTY].0, pipeline);
    }
}

#[test]
fn smooth_edges_and_blended_surfaces_keep_their_own_colours() {
    let project = project(FLAT, &blue(0.0));
    for method in ["fxaa", "msaa", "taa --frames 12"] {
        let picture = draw(&project, &format!("deferred --set antialiasing={method}")).into_rgba8();
        assert!(count_clean_edges(&picture, method) > 30, "{method}");
        // The ACES fit of the pane's colour.
        assert_near(&picture[PANE].0, &[99, 194, 99, 128], method);
        // The square is 20 pixels a side.
        let left = picture.enumerate_pixels().filter(|(x, ..)| *x < 32);
        let area = left.map(|(.., pixel)| f32::from(pixel[3]) / 255.0).sum::<f32>();
        assert!((area - 400.0).abs() < 6.0, "{method}: {area}");
    }
}

#[test]
fn a_lens_blurs_alpha_with_the_colour() {
    let lens = ["focus_distance=1", "aperture=2000", "largest_blur=0.1"];
    let lens = lens.map(|it| format!(" --set depth_of_field.{it}")).concat();
    let pipeline = format!("hd2d --set fog=false --set vignette=false{lens}");
    let picture = draw(&project(LENS, &blue(0.0)), &pipeline).into_rgba8();
    assert!(count_clean_edges(&picture, "blurred") > 200);
}

#[test]
fn a_glow_has_the_alpha_to_show() {
    let project = project(FLAT, &blue(0.0));
    project.edit(
        "scene.toml",
        "[0.5, 0.25, 0.05], unlit = true",
        "[0, 0, 0], emissive = [9, 0, 0]",
    );
    let [red, green, _, alpha] = draw(&project, "deferred").into_rgba8()[(16, 17)].0;
    assert!(red > 200 && green < 20 && (20..250).contains(&alpha), "{red}, {green}, {alpha}");
}

#[test]
fn an_exr_is_premultiplied() {
    let project = project(FLAT, &blue(0.25));
    let values =
        project.render_linear("deferred --scene scene.toml --size 64x64 --set tonemap=none");
    for (at, wanted) in [(EMPTY, [0.0, 0.0, 0.125, 0.25]), (PANE, [0.05, 0.2, 0.1125, 0.625])] {
        let found = values[at].0;
        assert!(found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 0.005), "{found:?}");
    }
}

#[test]
fn an_animation_has_alpha_though_it_starts_opaque() {
    let keys = "keys.background = { times = [0, 1], values = ['#0000ff', '#0000ff00'] }";
    let line = "render deferred --scene scene.toml --size 64x64 --frames 3 --fps 2 -o out.apng";
    let project = project(FLAT, keys);
    project.succeed(line);
    let file = Cursor::new(fs::read(project.path("out.apng")).unwrap());
    let frames = PngDecoder::new(file).unwrap().apng().unwrap().into_frames();
    let alphas: Vec<_> = frames.map(|frame| frame.unwrap().buffer()[EMPTY][3]).collect();
    assert_eq!(alphas.len(), 3);
    assert_near(&alphas, &[255, 128, 0], "the fade");
}

#[test]
fn a_pipelines_alpha_counts_only_if_the_scene_asks() {
    for (alpha, wanted) in [(1.0, [137, 137, 137, 255]), (0.0, [188, 188, 188, 128])] {
        let project = project(FLAT, &blue(alpha));
        let shader = "@fragment fn main() -> @location(0) vec4f { return vec4(vec3(0.25), 0.5); }";
        project.save("fill.wgsl", shader);
        project.save(
            "mine.toml",
            "output = 'color'\ntargets.color = { format = 'rgba16float', size = [2, 1] }\n\
             passes.fill = { shader = 'fill.wgsl', write = 'color' }",
        );
        let picture = draw(&project, "mine.toml").into_rgba8();
        assert_near(&picture[SOLID].0, &wanted, "the picture");
        assert_eq!(picture[EMPTY].0, [0, 0, 0, 255 * alpha as u8], "the bars");
    }
}

#[test]
fn present_is_premultiplied_and_a_host_can_clear_the_background() {
    let (project, gpu) = (project(FLAT, ""), own_gpu());
    let setup = Setup::new("deferred").project(project.path("")).scene("scene.toml").size([64; 2]);
    let mut renderer = setup.set("tonemap", "none").set("bloom", false).build(&gpu).unwrap();
    let screen = gpu.device().create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: 64, height: 64, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    let buffer = gpu.device().create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 4 * 64 * 64,
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * 64), ..Default::default() };
    for (time, background, presented, read) in [
        (0.0, &[1.0, 0.0, 0.0, 0.25][..], [137, 0, 0, 64], [255, 0, 0, 64]),
        (1.0, &[1.0, 0.0, 0.0], [255, 0, 0, 255], [255, 0, 0, 255]),
    ] {
        renderer.set_environment_value("background", background).unwrap();
        renderer.frame(time).unwrap();
        renderer.present(&screen).unwrap();
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        let into = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(screen.as_image_copy(), into, screen.size());
        gpu.queue().submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        gpu.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let corner = buffer.get_mapped_range(..).unwrap()[..4].to_vec();
        buffer.unmap();
        assert_near(&corner, &presented, "presented");
        assert_near(&renderer.read_picture().unwrap(), &read, "read");
    }
}
