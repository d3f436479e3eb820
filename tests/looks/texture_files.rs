//! KTX2 and DDS files, as shaders sample them.

#[allow(dead_code, reason = "the asset crate's tests use the rest")]
#[path = "../../crates/assets/tests/art/container_writer.rs"]
mod writer;

use framewright_engine::{Gpu, Renderer};
use glam::Vec3;

use self::writer::*;
use crate::lab::{Setup, assert_near};

/// A pass that shows `sample`, an expression of `picture` and the pixel `at`.
fn showing(file: &[u8], keys: &str, kind: &str, sample: &str) -> Setup {
    let pipeline = format!(
        "output = 'color'\nimages.picture = {{ file = 'picture.bin', {keys} }}\n\
         targets.color.format = 'rgba32float'\n\
         passes.show = {{ shader = 'show.wgsl', read = ['picture'], write = 'color' }}"
    );
    let shader = format!(
        "var picture: {kind}<f32>;\nvar nearest_clamp: sampler;\n\
         @fragment fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {{\n\
         let at = vec2<u32>(pixel.xy);\nreturn {sample};\n}}"
    );
    Setup::of_text(&pipeline).file("show.wgsl", shader).file("picture.bin", file)
}

fn noise(length: usize) -> Vec<u8> {
    let next = |state: &u32| Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
    std::iter::successors(Some(7), next).map(|it| (it >> 24) as u8).take(length).collect()
}

#[test]
fn a_gpu_samples_blocks_as_they_are_decoded_for_a_device_that_cannot() {
    let able = Gpu::open(None).unwrap();
    let plain = pollster::block_on(able.adapter().unwrap().request_device(&Default::default()));
    let (device, queue) = plain.unwrap();
    let unable = Gpu::from_device(device, queue);
    // BC1 to BC7 by their DXGI numbers, with the signed ones.
    for format in [71, 74, 77, 80, 81, 83, 84, 95, 96, 98] {
        let file = dds(format, flat(32, 32), 1, &noise(64 * 16));
        let color = if format == 74 { "color = 'srgb'" } else { "color = 'linear'" };
        let setup = showing(&file, color, "texture_2d", "textureLoad(picture, at, 0)").size(32, 32);
        let setup = setup.scene("environment.textures.it = 'picture.bin'");
        let [sampled, decoded] = [(&able, true), (&unable, false)].map(|(gpu, stays)| {
            let mut renderer =
                Renderer::new(gpu, setup.files.clone(), setup.request.clone()).unwrap();
            renderer.frame(0.0).unwrap();
            let image =
                renderer.scenery().world.environment.textures()["environment_it"].image.clone();
            // A scene's signed textures are decoded, to run from 0 to 1.
            assert_eq!(image.blocks.is_some(), stays && !matches!(format, 81 | 84));
            renderer.read_target(None).unwrap().values.into_flattened()
        });
        assert!(sampled.iter().step_by(4).any(|red| (0.2..0.8).contains(red)));
        for (at, (sampled, decoded)) in sampled.into_iter().zip(decoded).enumerate() {
            let is_near = (sampled - decoded).abs() <= 0.02 * decoded.abs().max(1.0);
            assert!(is_near, "{sampled} is not {decoded}, at {at} in format {format}");
        }
    }
}

#[test]
fn cubes_arrays_and_volumes_bind_with_their_mips() {
    let faces = "array(vec3(1., 0, 0), vec3(-1., 0, 0), vec3(0, 1., 0), vec3(0, -1., 0), \
                 vec3(0, 0, 1.), vec3(0, 0, -1.))[at.x]";
    let sample =
        |place: &str| format!("textureSampleLevel(picture, nearest_clamp, {place}, f32(at.y))");
    let kinds = [
        ("texture_cube", [8, 8, 0, 0, 6], [6, 6, 6], sample(faces)),
        ("texture_2d_array", [8, 8, 0, 3, 1], [3, 3, 3], sample("vec2(0.9), at.x")),
        (
            "texture_3d",
            [8, 8, 4, 0, 1],
            [4, 2, 1],
            "textureLoad(picture, vec3(1, 1, at.x), at.y)".into(),
        ),
    ];
    for (kind, extent, layers, sample) in kinds {
        // The five bits of red tell the layer and the mip.
        let red = |mip: u32, layer: u32| 8 * mip + layer;
        let blocks =
            |mip, layer| bc1((red(mip, layer) << 11) as u16).repeat(if mip == 0 { 4 } else { 1 });
        let mips = [0, 1, 2].map(|mip| {
            (0..layers[mip as usize]).flat_map(|layer| blocks(mip, layer)).collect::<Vec<_>>()
        });
        for keys in ["", ", float32 = true"] {
            let keys = format!("color = 'linear', mips = true{keys}");
            let shown = showing(&ktx2(133, extent, &mips), &keys, kind, &sample)
                .size(6, 3)
                .start()
                .output();
            for (mip, layer) in
                (0..3).flat_map(|mip| (0..layers[mip as usize]).map(move |it| (mip, it)))
            {
                assert_near(shown[(layer, mip)][0], red(mip, layer) as f32 / 31.0, 0.005);
            }
        }
    }
}

#[test]
fn a_shader_is_told_which_type_its_image_has() {
    let cube = ktx2(VK_RGBA8, [1, 1, 0, 0, 6], &[vec![0; 24]]);
    let setup = showing(&cube, "mips = false", "texture_2d", "textureLoad(picture, at, 0)");
    let refused = Renderer::new(&Gpu::open(None).unwrap(), setup.files, setup.request);
    let report = refused.err().unwrap().to_string();
    let parts = ["`picture` is a cube: a `texture_cube<f32>`", "pipeline.toml:4", "show.wgsl:1"];
    assert!(parts.iter().all(|part| report.contains(part)), "{report}");
}

#[test]
fn a_cube_as_an_environment_shows_what_a_gpu_samples_from_it() {
    let texel = |at: u32| [(at / 256) as f32, (at % 16) as f32, (at / 16 % 16) as f32, 1.0];
    let data: Vec<_> = (0..6 * 256).flat_map(texel).map(f32::to_bits).collect();
    let cube = dds(2, [16, 16, 0, 0, 6], 1, &words(&data));
    for axis in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let Vec3 { x, y, z } = axis + Vec3::new(0.3, -0.4, 0.5) * (1.0 - axis.abs());
        let sample = format!("textureSample(picture, nearest_clamp, vec3<f32>({x}, {y}, {z}))");
        let wanted =
            showing(&cube, "mips = false", "texture_cube", &sample).start().output()[(0, 0)];
        let scene = format!(
            "camera = {{ position = [0, 0, 0], look_at = [{x}, {y}, {z}] }}\nenvironment.map = 'sky.dds'"
        );
        let setup = Setup::new("forward_plus").scene(&scene).file("sky.dds", &cube);
        let found = setup.size(9, 9).keep("hdr@sky").start().target("hdr@sky")[(4, 4)];
        (0..3).for_each(|channel| assert_near(found[channel], wanted[channel], 0.7));
    }
}

#[test]
fn a_normal_map_of_two_channels_lights_like_one_of_three() {
    let lit = |file: Vec<u8>| {
        let scene = "camera = { position = [0, 2, 0.1], look_at = [0, 0, 0] }\n\
                     lights = [{ kind = 'sun', direction = [-1, -2, 0], intensity = 2 }]\n\
                     materials.it.textures.normal = 'normal.dds'\n\
                     objects = [{ shape = 'plane', material = 'it', scale = 10 }]";
        let setup = Setup::new("forward_plus").scene(scene).file("normal.dds", file);
        setup.size(9, 9).keep("hdr").start().target("hdr")[(4, 4)][0]
    };
    let bc5 = |format, x, y| dds(format, flat(4, 4), 1, &words(&[x, 0, y, 0]));
    let three = |texel: [u8; 4]| lit(dds(DXGI_RGBA8, flat(1, 1), 1, &texel));
    let tilted = three([204, 128, 230, 255]);
    assert!(tilted > 0.1 && (tilted - three([128, 128, 255, 255])).abs() > 0.02);
    assert_near(lit(bc5(83, 204, 128)), tilted, 0.005);
    assert_near(lit(bc5(84, 76, 0)), tilted, 0.005);
}
