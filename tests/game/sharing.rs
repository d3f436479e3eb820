use framewright::wgpu;

use super::*;
use crate::support::wait_for;

#[test]
fn two_renderers_see_one_world_through_cameras_of_their_own() {
    let mut game = Game::new("objects = [{ name = 'hero', shape = 'box', material = 'red' }]");
    let mut other = plain_setup(&game.project).build_sharing(&game.renderer).unwrap();
    other.set_camera(flat_camera(2.0)).unwrap();
    let points = [[-2.0, 0.0], [0.0, 0.0], [2.0, 0.0]];
    assert_eq!(
        [game.colors(points), colors(&mut other, 0.0, points)],
        [[BLACK, RED, BLACK], [RED, BLACK, BLACK]]
    );

    other.set_transform(game.find("hero"), Transform::at([2.0, 0.0, 0.0])).unwrap();
    assert_eq!(
        [game.colors(points), colors(&mut other, 0.1, points)],
        [[BLACK, BLACK, RED], [BLACK, RED, BLACK]]
    );

    game.renderer.watch(|| ()).unwrap();
    game.project.edit("stage.toml", "[1, 0, 0]", "[0, 1, 0]");
    assert!(wait_for("the reload", || game.renderer.poll_reload()).ok);
    drop(game.renderer);
    assert_eq!(colors(&mut other, 0.2, points), [BLACK, GREEN, BLACK]);
}

#[test]
fn each_renderer_fills_its_own_part_of_a_texture() {
    let mut game = Game::new("objects = [{ shape = 'box', material = 'red', scale = [9, 9, 1] }]");
    let mut other = plain_setup(&game.project).build_sharing(&game.renderer).unwrap();
    other.set_camera(flat_camera(50.0)).unwrap();
    other.set_environment_value("background", &[0.0, 0.0, 1.0]).unwrap();
    let screen = game.gpu.device().create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: 3 * SIDE, height: SIDE, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8UnormSrgb,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    for (renderer, x) in [(&mut game.renderer, 0), (&mut other, 2 * SIDE)] {
        renderer.frame(0.0).unwrap();
        renderer.present_in(&screen, [x, 0], [SIDE; 2]).unwrap();
    }
    let reader =
        framewright_engine::Gpu::from_device(game.gpu.device().clone(), game.gpu.queue().clone());
    let picture = reader.read_picture(&screen).unwrap();
    let lit = |x: u32| [0, 1, 2].map(|channel| picture[4 * x as usize + channel] > 128);
    let edges = [0, SIDE - 1, SIDE, 2 * SIDE - 1, 2 * SIDE, 3 * SIDE - 1].map(lit);
    assert_eq!(edges, [RED, RED, BLACK, BLACK, BLUE, BLUE].map(|it| it.map(|channel| channel > 0)));
    assert_refused(other.present_in(&screen, [2 * SIDE + 1, 0], [SIDE; 2]), "no part of a 96x32");
}

#[test]
fn a_buffer_is_read_as_the_frame_of_its_request_left_it() {
    let project = Project::empty();
    project.save(
        "count.wgsl",
        "struct Frame { index: f32 }
        var<uniform> frame: Frame;
        var<storage, read_write> counts: array<u32, 2>;
        @compute @workgroup_size(1) fn main() { counts = array(7u, u32(frame.index)); }",
    );
    project.save(
        "count.toml",
        "extends = 'forward_plus'\nbuffers.counts = {}
        passes.count = { shader = 'count.wgsl', write = { counts = 'counts' }, dispatch = [1, 1, 1] }",
    );
    let setup = Setup::new("count.toml").project(project.path("")).size([8, 8]).empty_scene();
    let mut renderer = setup.keep("counts").keep("hdr").build(&own_gpu()).unwrap();
    let requests = [0.0, 0.1, 0.2].map(|time| {
        renderer.frame(time).unwrap();
        renderer.request_buffer("counts").unwrap()
    });
    for (index, request) in (0u32..).zip(requests) {
        let bytes = wait_for("the buffer", || request.poll().unwrap());
        assert_eq!(bytes, [7, index, 0, 0].map(u32::to_le_bytes).concat());
    }
    assert_refused(renderer.request_buffer("hdr"), "is a target");
    assert_refused(renderer.read_target(Some("counts")), "is a buffer");
}
