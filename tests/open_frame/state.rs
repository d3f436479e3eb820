use framewright::{Camera, Object, Renderer, Setup, Transform};
use serde_json::json;

use super::{project, words};
use crate::{library::own_gpu, support::wait_for};

#[test]
fn a_history_starts_again_on_the_events_that_it_names_and_no_others() {
    let (project, gpu) = (project(), own_gpu());
    let events = ["moved", "param", "scene", "reload"];
    for on in events {
        let setup = Setup::new("count.toml").project(project.path("")).empty_scene().set("on", on);
        let mut renderer = setup.build(&gpu).unwrap();
        renderer.set_camera(Camera::new([0.0, 0.0, 5.0], [0.0; 3])).unwrap();
        let ball = renderer.add_object(Object::shape("sphere")).unwrap();
        renderer.watch(|| ()).unwrap();
        let count = |renderer: &mut Renderer| {
            renderer.frame(0.0).unwrap();
            renderer.read_target(None).unwrap().values[0][0]
        };
        for (turn, event) in events.into_iter().enumerate() {
            renderer.set_param("unrelated", &[turn as f32]).unwrap();
            let before = [(); 4].map(|()| count(&mut renderer));
            assert!(before[3] > before[2], "{on}: {before:?}");
            match event {
                "moved" => renderer.set_camera(Camera::new([1.0, 0.0, 5.0], [0.0; 3])).unwrap(),
                "param" => renderer.set_param("step", &[2.0]).unwrap(),
                "scene" => renderer.set_transform(ball, Transform::at([1.0; 3])).unwrap(),
                _ => {
                    project.save("count.wgsl", &(project.read("count.wgsl") + "\n"));
                    assert!(wait_for("the reload", || renderer.poll_reload()).ok);
                }
            }
            assert_eq!(count(&mut renderer) <= 2.0, event == on, "`{on}` after `{event}`");
        }
    }
}

#[test]
fn a_host_moves_the_pointer_and_presses_keys() {
    let (project, gpu) = (project(), own_gpu());
    let setup = Setup::new("input.toml").project(project.path("")).size([8, 8]).keep("seen");
    let mut renderer = setup.build(&gpu).unwrap();
    let mut seen = |pointer, space| {
        renderer.set_pointer(pointer).unwrap();
        renderer.set_pressed("Space", space).unwrap();
        renderer.frame(0.0).unwrap();
        words(&gpu, &mut renderer, "seen")[..9]
            .iter()
            .map(|&it| f32::from_bits(it))
            .collect::<Vec<_>>()
    };
    assert_eq!(seen(None, false), [-1.0, -1.0, -1.0, -1.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
    // The output lies in the display's rows 2 to 6.
    assert_eq!(seen(Some([2.0, 3.0]), true), [2.0, 3.0, 0.25, 0.25, 0.0, 0.0, 0.0, 1.0, 1.0]);
    assert_eq!(seen(Some([6.0, 6.0]), true), [6.0, 6.0, 0.75, 1.0, 4.0, 0.0, 0.0, 1.0, 0.0]);
    assert!(renderer.set_pressed("spcae", true).is_err());
    assert!(renderer.set_pointer(Some([f32::NAN; 2])).is_err());
}

#[test]
fn a_buffer_starts_from_its_file_and_is_printed_by_its_type() {
    let project = project();
    let numbers =
        [7, 0, 0, 0, 1.5_f32.to_bits(), 2.0_f32.to_bits(), u32::MAX, 0x0100_0001, 0, 0, 3, 4];
    std::fs::write(project.path("table.bin"), numbers.map(u32::to_le_bytes).concat()).unwrap();
    let rows = json!([{ "at": [1.5, 2.0], "signed": -1, "whole": 16_777_217 }, { "at": [0.0, 0.0], "signed": 3, "whole": 4 }]);
    let probe = |flags: &str| {
        project.json(&format!("probe table.toml --frames 3 --buffer {flags}"))["value"].clone()
    };
    assert_eq!(probe("table"), json!({ "count": [7, 0, 0, 0], "rows": rows }));
    assert_eq!(probe("added")["count"][0], 7 + 7, "each frame starts from the file");
    assert_eq!(probe("summed")["count"][0], 7 + 3 * 7, "a history starts from it once");
    std::fs::write(project.path("table.bin"), [0; 36]).unwrap();
    project.fail("check table.toml", 1, "36 bytes are no whole number of elements");
}

#[test]
fn an_image_can_keep_every_bit_of_its_floats() {
    let project = project();
    let exact = [1.000_001, 70_000.5, -1e-9, 1.0];
    image::Rgba32FImage::from_pixel(1, 1, exact.into()).save(project.path("exact.exr")).unwrap();
    project.save("copy.wgsl", "var source: texture_2d<f32>;\n@fragment fn main() -> @location(0) vec4<f32> { return textureLoad(source, vec2(0), 0); }");
    project.save("copy.toml", "output = 'copy'\ntargets.copy.format = 'rgba32float'\nimages.source = { file = 'exact.exr', float32 = true }\npasses.copy = { shader = 'copy.wgsl', read = 'source', write = 'copy' }");
    assert_eq!(project.render_linear("copy.toml --size 1x1")[(0, 0)].0, exact);
}

#[test]
fn a_host_gives_a_view_its_matrices_and_is_told_of_bad_ones() {
    let (project, gpu) = (project(), own_gpu());
    let setup =
        Setup::new("matrices.toml").project(project.path("")).scene("room.toml").size([32; 2]);
    let mut renderer = setup.build(&gpu).unwrap();
    let eye = glam::Mat4::from_translation(glam::Vec3::new(-2.0, -1.0, -9.0));
    renderer.set_param("eye", &eye.to_cols_array()).unwrap();
    let refusal = renderer.set_param("eye", &(eye * 2.0).to_cols_array()).unwrap_err().to_string();
    assert!(refusal.contains("without scaling"), "{refusal}");
    renderer.frame(0.0).unwrap();
    // The red box, at x = 0 and y = 1, is now 2 m to the left, at 4 pixels a metre.
    let picture = renderer.read_target(None).unwrap().values;
    assert_eq!([picture[16 * 32 + 8][0], picture[16 * 32 + 16][0]].map(f32::round), [1.0, 0.0]);
}
