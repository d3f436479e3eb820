//! The public API, used as a game uses it: on a device of its own with WebGPU's default limits.

use framewright::{Camera, Gpu, Light, Material, Mesh, Object, Renderer, Setup, Transform, wgpu};

use crate::support::{Project, flat_shader, wait_for};

const SIDE: u32 = 33;
const BLACK: [f32; 3] = [0.0; 3];

/// A game may load on one thread and draw on another, and pass errors between them.
const _: () = {
    const fn is_send<T: Send>() {}
    is_send::<(Renderer, Setup, Gpu, framewright::Messages)>();
};

pub fn own_gpu() -> Gpu {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.flags = wgpu::InstanceFlags::empty();
    let adapter =
        pollster::block_on(wgpu::Instance::new(descriptor).request_adapter(&Default::default()))
            .unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    Gpu::from_device(&device, &queue)
}

/// A black world seen from 4 m along +Z, where a surface shows its emission alone.
fn stage(gpu: &Gpu, project: &Project, pipeline: &str) -> Renderer {
    project.save("stage.toml", "[environment]\nambient = [0, 0, 0]\nbackground = [0, 0, 0]\n");
    let setup = Setup::new(pipeline).project(project.path("")).scene("stage.toml").size([SIDE; 2]);
    let mut renderer = setup
        .set("bloom", false)
        .set("shadows", false)
        .set("tonemap", "none")
        .keep("hdr")
        .build(gpu)
        .unwrap();
    renderer.set_camera(Camera::new([0.0, 0.0, 4.0], [0.0; 3])).unwrap();
    renderer
}

fn glowing(renderer: &mut Renderer, color: [f32; 3]) -> Object {
    Object::shape("box")
        .material(renderer.add_material(Material::default().value("emissive", &color)).unwrap())
}

fn centre_of(renderer: &mut Renderer, target: Option<&str>) -> [f32; 4] {
    let pixels = renderer.read_target(target).unwrap();
    pixels.values[pixels.values.len() / 2]
}

#[track_caller]
fn assert_close(found: [f32; 4], wanted: [f32; 3]) {
    assert!(
        found
            .iter()
            .zip(wanted)
            .all(|(found, wanted)| (found - wanted).abs() <= 0.01 + 0.06 * wanted),
        "{found:?} is not {wanted:?}"
    );
}

#[track_caller]
fn assert_next_frame(renderer: &mut Renderer, wanted: [f32; 3]) {
    renderer.frame(0.0).unwrap();
    assert_close(centre_of(renderer, Some("hdr")), wanted);
}

fn texture(gpu: &Gpu, side: u32, format: wgpu::TextureFormat) -> wgpu::Texture {
    use wgpu::TextureUsages as Usage;
    gpu.device().create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: Usage::TEXTURE_BINDING | Usage::COPY_DST | Usage::RENDER_ATTACHMENT,
        view_formats: &[],
    })
}

fn paint(gpu: &Gpu, texel: &wgpu::Texture, color: [u8; 4]) {
    gpu.queue().write_texture(texel.as_image_copy(), &color, Default::default(), texel.size());
}

/// A post-process that multiplies the host's picture by a param.
fn post_process(gpu: &Gpu, project: &Project, picture: &wgpu::Texture) -> Renderer {
    let pipeline = "inputs = ['picture']\noutput = 'color'\nparams.gain = 1\ntargets.color = { format = 'rgba16float', size = 'picture' }\n\
        passes.gain = { shader = 'affine.wgsl', read.source = 'picture', write = 'color', params.offset = 0, run.on = 'start' }";
    project.save("post.toml", pipeline);
    Setup::new("post.toml").project(project.path("")).input("picture", picture).build(gpu).unwrap()
}

#[test]
fn objects_come_move_and_go_by_handle() {
    let mut renderer = stage(&own_gpu(), &Project::copy_of("cases"), "deferred");
    assert_next_frame(&mut renderer, BLACK);
    let red = glowing(&mut renderer, [1.0, 0.0, 0.0]);
    let first = renderer.add_object(red.clone()).unwrap();
    assert_next_frame(&mut renderer, [1.0, 0.0, 0.0]);
    renderer.set_transform(first, Transform::at([2.0, 0.0, 0.0])).unwrap();
    assert_next_frame(&mut renderer, BLACK);

    // Enough to outgrow the scene's capacity.
    for _ in 0..200 {
        renderer.add_object(red.clone().transform(Transform::at([0.0, 0.0, -3.0]))).unwrap();
    }
    let green = glowing(&mut renderer, [0.0, 1.0, 0.0]);
    let last = renderer.add_object(green).unwrap();
    assert_next_frame(&mut renderer, [0.0, 1.0, 0.0]);
    renderer.remove_object(last).unwrap();
    assert_next_frame(&mut renderer, [1.0, 0.0, 0.0]);
    assert!(renderer.set_transform(last, Transform::at([0.0; 3])).is_err());
}

#[test]
fn a_hosts_mesh_and_texture_take_its_lights() {
    let gpu = own_gpu();
    let mut renderer = stage(&gpu, &Project::copy_of("cases"), "forward_plus");
    let texel = texture(&gpu, 1, wgpu::TextureFormat::Rgba8Unorm);
    paint(&gpu, &texel, [255, 128, 64, 255]);
    let material = Material::default().value("roughness", &[1.0]).texture(
        "color",
        &texel,
        wgpu::FilterMode::Nearest,
    );
    let material = renderer.add_material(material).unwrap();
    let mesh = renderer
        .add_mesh(Mesh::new(vec![[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [0.0, 1.0, 0.0]], Vec::new()))
        .unwrap();
    renderer.add_object(Object::mesh(mesh).material(material)).unwrap();
    let lamp = renderer.add_light(Light::point([0.0, 0.0, 1.0], std::f32::consts::PI)).unwrap();
    assert_next_frame(&mut renderer, [1.0, 0.5, 0.25]);

    let mut light = renderer.light(lamp).unwrap();
    light.position[2] = 2.0;
    renderer.set_light(lamp, light).unwrap();
    paint(&gpu, &texel, [255; 4]);
    assert_next_frame(&mut renderer, [0.25; 3]);
    renderer.remove_light(lamp).unwrap();
    assert_next_frame(&mut renderer, BLACK);
}

#[test]
fn a_pipeline_post_processes_the_hosts_picture_and_a_param_wakes_it() {
    let (gpu, project) = (own_gpu(), Project::copy_of("cases"));
    let picture = texture(&gpu, 1, wgpu::TextureFormat::Rgba8Unorm);
    paint(&gpu, &picture, [255, 0, 51, 255]);
    let mut renderer = post_process(&gpu, &project, &picture);
    for gain in [1.0, 3.0] {
        renderer.set_param("gain", &[gain]).unwrap();
        renderer.frame(0.0).unwrap();
        assert_close(centre_of(&mut renderer, None), [gain, 0.0, 0.2 * gain]);
    }
    renderer.set_input("picture", &texture(&gpu, 5, wgpu::TextureFormat::Rgba16Float)).unwrap();
    renderer.frame(0.0).unwrap();
    assert_eq!(renderer.read_target(None).unwrap().size, [5, 5]);
}

#[test]
fn presenting_encodes_once_into_any_format() {
    use wgpu::TextureFormat::{
        Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb, Rgba16Float,
    };
    let (gpu, project) = (own_gpu(), Project::copy_of("cases"));
    let mut grey =
        Setup::new("grey.toml").project(project.path("")).size([4, 4]).build(&gpu).unwrap();
    grey.frame(0.0).unwrap();
    // Sampling decodes an sRGB format, and leaves the others as they were stored.
    for (format, sampled) in [
        (Rgba8UnormSrgb, 0.18),
        (Bgra8UnormSrgb, 0.18),
        (Rgba8Unorm, 0.46),
        (Bgra8Unorm, 0.46),
        (Rgba16Float, 0.18),
    ] {
        let screen = texture(&gpu, 4, format);
        grey.present(&screen).unwrap();
        let mut reader = post_process(&gpu, &project, &screen);
        reader.frame(0.0).unwrap();
        assert_close(centre_of(&mut reader, None), [sampled; 3]);
    }
}

#[test]
fn the_host_fills_an_external_pass() {
    let (gpu, project) = (own_gpu(), Project::copy_of("cases"));
    let pass = "extends = 'deferred'\n[passes.mine]\nafter = 'transparent'\nexternal = true\nread = 'depth'\nwrite = 'hdr'";
    project.save("mine.toml", pass);
    let mut renderer = stage(&gpu, &project, "mine.toml");
    let corners = "@vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1); }";
    let source = wgpu::ShaderSource::Wgsl((flat_shader("vec3(0.0, 0.0, 2.0)") + corners).into());
    let module =
        &gpu.device().create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let drawn = renderer.frame_with(0.0, |pass| {
        assert_eq!(
            (pass.name(), pass.size(), pass.view_value("origin")),
            ("mine", [SIDE; 2], Some(&[0.0, 0.0, 4.0][..]))
        );
        assert!(pass.texture("depth").is_some() && pass.clip_from_world()[3][3] == 4.0);
        let targets = &[Some(pass.color_formats()[0].into())];
        let pipeline = gpu.device().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets,
            }),
            multiview_mask: None,
            cache: None,
        });
        pass.render_pass().set_pipeline(&pipeline);
        pass.render_pass().draw(0..3, 0..1);
    });
    drawn.unwrap();
    assert_close(centre_of(&mut renderer, Some("hdr")), [0.0, 0.0, 2.0]);
    assert_next_frame(&mut renderer, BLACK);
}

#[test]
fn what_the_host_did_survives_reloads_and_recompiles() {
    let project = Project::copy_of("cases");
    let mut renderer = stage(&own_gpu(), &project, "deferred");
    renderer.watch(|| ()).unwrap();
    let object = glowing(&mut renderer, [0.25, 0.0, 0.0]);
    let object = renderer.add_object(object).unwrap();
    renderer.set_param("exposure", &[2.0]).unwrap();
    renderer.frame(0.0).unwrap();

    project.edit("stage.toml", "background = [0, 0, 0]", "background = [0, 0");
    let broken = wait_for("the error", || renderer.poll_reload());
    assert!(!broken.ok && broken.messages.to_string().contains("stage.toml:3"), "{broken:?}");
    renderer.set_option("path", "forward_plus").unwrap();
    renderer.resize([SIDE + 2; 2]).unwrap();
    assert_next_frame(&mut renderer, [0.25, 0.0, 0.0]);

    project.edit("stage.toml", "background = [0, 0", "background = [0, 1, 0]");
    wait_for("the reload", || renderer.poll_reload().filter(|reload| reload.ok));
    assert_next_frame(&mut renderer, [0.25, 0.0, 0.0]);
    assert_close(centre_of(&mut renderer, None), [0.5, 0.0, 0.0]);
    renderer.remove_object(object).unwrap();
    assert_next_frame(&mut renderer, [0.0, 1.0, 0.0]);
}

#[test]
fn bad_calls_are_refused_and_change_nothing() {
    let (gpu, project) = (own_gpu(), Project::copy_of("cases"));
    let mut renderer = stage(&gpu, &project, "deferred");
    let object = glowing(&mut renderer, [1.0; 3]);
    let object = renderer.add_object(object).unwrap();
    let depth = texture(&gpu, 1, wgpu::TextureFormat::Depth32Float);
    for (refused, wanted) in [
        (renderer.set_param("exposur", &[1.0]), "did you mean `exposure`"),
        (renderer.set_param("exposure", &[f32::NAN]), "finite"),
        (renderer.set_option("path", "forward"), "forward_plus"),
        (renderer.resize([0, 4]), "0x4"),
        (renderer.frame(f64::INFINITY), "finite"),
        (renderer.set_camera(Camera::new([1.0; 3], [1.0; 3])), "direction"),
        (renderer.set_transform(object, Transform::at([f32::NAN; 3])), "finite"),
        (renderer.set_facing(object, 90.0), "only a sprite"),
        (renderer.set_environment_value("ambient", &[1.0]), "has 3"),
        (renderer.set_environment_value("hour", &[f32::NAN]), "finite"),
        (renderer.add_object(Object::copy_of("nobody")).map(drop), "`nobody`"),
        (renderer.set_input("picture", &depth), "filterable"),
        (renderer.add_object(Object::model("absent.glb")).map(drop), "absent.glb"),
        (renderer.add_object(Object::shape("spere")).map(drop), "sphere"),
        (
            renderer.add_material(Material::default().shader("bad/helper.wgsl")).map(drop),
            "helper.wgsl:3",
        ),
        (renderer.add_mesh(Mesh::new(vec![[0.0; 3]; 3], vec![0, 1, 3])).map(drop), "3"),
    ] {
        let message = refused.unwrap_err().to_string();
        assert!(message.contains(wanted), "{message}");
    }
    assert_next_frame(&mut renderer, [1.0; 3]);
}

#[test]
fn curves_follow_an_environment_value_that_the_host_sets() {
    let project = Project::empty();
    let mut renderer = stage(&own_gpu(), &project, "forward_plus");
    renderer.watch(|| ()).unwrap();
    let scene = "environment.params.hour = 0\n\
        environment.keys.hour = { times = [0, 1], values = [0, 1] }\n\
        environment.curves.background = { over = 'hour', at = [0, 8], values = [[0, 0, 0], [0, 0, 1]] }\n\
        materials.lamp.curves.emissive = { over = 'hour', at = [0, 8], values = [[0, 0, 0], [2, 0, 0]] }\n\
        materials.lamp.roughness = 1\n\
        [[objects]]\nshape = 'box'\nmaterial = 'lamp'\n\
        curves.position = { over = 'hour', at = [4, 6], values = [[0, 0, 0], [9, 0, 0]] }\n\
        [[lights]]\nkind = 'sun'\ndirection = [0, 0, -1]\ncolor = [0, 1, 0]\n\
        curves.intensity = { over = 'hour', at = [2, 4], values = [0, 3.1416] }\n";
    project.save("stage.toml", scene);
    wait_for("the scene", || renderer.poll_reload().inspect(|it| assert!(it.ok, "{it:?}")));
    assert_next_frame(&mut renderer, BLACK);
    // The clock stands still throughout.
    for (hour, wanted) in [(2.0, [0.5, 0.0, 0.0]), (4.0, [1.0, 1.0, 0.0]), (6.0, [0.0, 0.0, 0.75])]
    {
        renderer.set_environment_value("hour", &[hour]).unwrap();
        assert_next_frame(&mut renderer, wanted);
    }
    project.edit("stage.toml", "[0, 0, 1]", "[0, 0, 2]");
    wait_for("the reload", || renderer.poll_reload());
    assert_next_frame(&mut renderer, [0.0, 0.0, 1.5]);
    renderer.set_environment_value("background", &[0.25; 3]).unwrap();
    assert_next_frame(&mut renderer, [0.25; 3]);
}

#[test]
fn a_game_copies_a_sprite_plays_its_animations_and_turns_it() {
    const FRAMES: [[u8; 3]; 4] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0]];
    let [still, down, up, up_later] = FRAMES.map(|color| color.map(|it| f32::from(it) / 255.0));
    let project = Project::empty();
    let sheet = image::RgbImage::from_fn(4, 1, |x, _| FRAMES[x as usize].into());
    sheet.save(project.path("hero.png")).unwrap();
    let scene = "materials.flat.unlit = true\n\
        [sheets.hero]\nfile = 'hero.png'\nframe = [1, 1]\npixels_per_unit = 1\n\
        animations.walk = { fps = 1, down = [1], up = [2, 3] }\n\
        [[objects]]\nname = 'hero'\nsprite = 'hero'\nmaterial = 'flat'\nposition = [9, 0, 0]\n";
    let mut renderer = stage(&own_gpu(), &project, "forward_plus");
    renderer.watch(|| ()).unwrap();
    project.save("stage.toml", scene);
    wait_for("the scene", || renderer.poll_reload().inspect(|it| assert!(it.ok, "{it:?}")));

    let copy = renderer.add_object(Object::copy_of("hero")).unwrap();
    renderer.remove_object(renderer.find_object("hero").unwrap()).unwrap();
    assert_next_frame(&mut renderer, still);
    renderer.play(copy, Some("walk"), 0.0).unwrap();
    assert_next_frame(&mut renderer, down);
    renderer.set_facing(copy, 170.0).unwrap();
    assert_next_frame(&mut renderer, up);
    renderer.play(copy, Some("walk"), -1.5).unwrap();
    assert_next_frame(&mut renderer, up_later);
    let refusal = renderer.play(copy, Some("wlak"), 0.0).unwrap_err().to_string();
    assert!(refusal.contains("`walk`"), "{refusal}");

    // The copy takes the edit, and keeps its animation and its facing.
    project.edit("stage.toml", "up = [2, 3]", "up = [3, 2]");
    wait_for("the reload", || renderer.poll_reload());
    assert_next_frame(&mut renderer, up);
    renderer.remove_object(copy).unwrap();
    assert_next_frame(&mut renderer, BLACK);
}

#[test]
fn a_camera_rolls() {
    let (gpu, project) = (own_gpu(), Project::empty());
    let mut renderer = stage(&gpu, &project, "forward_plus");
    let glow = renderer.add_material(Material::default().value("emissive", &[1.0; 3])).unwrap();
    let ball = Object::shape("sphere").material(glow).transform(Transform::at([1.0, 0.0, 0.0]));
    renderer.add_object(ball).unwrap();
    let camera = Camera::new([0.0, 0.0, 4.0], [0.0; 3]).rolled(90.0);
    renderer.set_camera(camera).unwrap();
    renderer.frame(0.0).unwrap();
    let picture = renderer.read_picture().unwrap();
    let red = |x: u32, y: u32| picture[4 * (y * SIDE + x) as usize];
    assert_eq!((red(26, 16), red(16, 26), renderer.camera()), (0, 255, camera));
}

#[test]
fn a_project_in_memory_is_drawn_and_read_without_waiting() {
    let gpu = pollster::block_on(Gpu::request()).unwrap();
    let pipeline = "output = 'color'\ntargets.color.format = 'rgba8unorm'\n\
                    passes.paint = { shader = 'paint', write = 'color' }";
    let shader = "@fragment fn main() -> @location(0) vec4<f32> { return vec4(0, 1, 0, 1); }";
    let setup = Setup::new("own").project(Project::empty().path("")).size([3, 2]);
    let setup =
        setup.file("own.toml", pipeline.as_bytes()).file("shaders/paint.wgsl", shader.as_bytes());
    let mut renderer = setup.build(&gpu).unwrap();
    renderer.frame(0.0).unwrap();
    let picture = renderer.request_picture().unwrap();
    assert_eq!(wait_for("the picture", || picture.poll().unwrap()), [0, 255, 0, 255].repeat(6));
}
