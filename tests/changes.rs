//! A scene that changes while it runs draws as one built afresh, and pays only for what is new.

use framewright::{Animation, Camera, Gpu, Material, Mesh, Object, Renderer, Setup, Transform};
use framewright_engine as engine;
use serde_json::json;

use crate::{
    random::Random,
    support::{Project, wait_for},
};

/// A triangle whose clip `grow` morphs it to twice its size.
fn save_morphing_model(project: &Project, name: &str, side: f32) {
    let numbers = [0.0, 0.0, 0.0, side, 0.0, 0.0, 0.0, side, 0.0, 0.0, 1.0];
    let bin = format!("{name}.bin");
    std::fs::write(project.path(&bin), numbers.map(f32::to_le_bytes).concat()).unwrap();
    let gltf = json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "uri": bin, "byteLength": 44 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 44 }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" },
            { "bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR" },
        ],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "targets": [{ "POSITION": 0 }] }] }],
        "nodes": [{ "mesh": 0 }],
        "animations": [{
            "name": "grow",
            "channels": [{ "sampler": 0, "target": { "node": 0, "path": "weights" } }],
            "samplers": [{ "input": 1, "output": 1 }],
        }],
    });
    project.save(name, &gltf.to_string());
}

fn fan(triangles: usize) -> Vec<[f32; 3]> {
    let rim = |at: usize| (at as f32 / triangles as f32 * 4.0).sin_cos();
    let corners = (0..triangles).flat_map(|at| [(0.0, 0.0), rim(at + 1), rim(at)]);
    corners.map(|(x, y)| [0.4 * x, 0.4 * y, 0.0]).collect()
}

fn add_something(renderer: &mut Renderer, step: usize, [kind, size]: [usize; 2]) {
    let object = match kind {
        0 => Object::mesh(renderer.add_mesh(Mesh::new(fan(size), Vec::new())).unwrap()),
        _ => Object::model(["small.gltf", "large.gltf"][size % 2]),
    };
    let glow = Material::default().value("emissive", &[step as f32 / 25.0, 0.5, 0.2]);
    let object = object.material(renderer.add_material(glow).unwrap());
    let place = Transform::at([(step % 5) as f32 - 2.0, (step / 5) as f32 - 2.0, 0.0]);
    let id = renderer.add_object(object.transform(place)).unwrap();
    if kind == 2 {
        renderer.play(id, Some("grow"), step as f64 / -50.0).unwrap();
    }
}

#[test]
fn meshes_and_poses_added_between_frames_draw_as_if_added_at_once() {
    let (project, gpu, mut random) = (Project::empty(), Gpu::open().unwrap(), Random::seeded());
    project.save("stage.toml", "environment.background = [0, 0, 0]");
    save_morphing_model(&project, "small.gltf", 0.3);
    save_morphing_model(&project, "large.gltf", 0.45);
    let additions: Vec<_> = (0..25).map(|_| [random.below(3), 3 + random.below(300)]).collect();
    let [stepwise, at_once] = [true, false].map(|draws_between| {
        let setup = Setup::new("deferred").project(project.path("")).scene("stage.toml");
        let setup = setup.size([64; 2]).set("shadows", false).set("bloom", false);
        let mut renderer = setup.build(&gpu).unwrap();
        renderer.set_camera(Camera::new([0.0, 0.0, 6.0], [0.0; 3])).unwrap();
        for (step, addition) in additions.iter().enumerate() {
            add_something(&mut renderer, step, *addition);
            if draws_between {
                renderer.frame(step as f64 / 100.0).unwrap();
            }
        }
        renderer.frame(0.4).unwrap();
        renderer.read_picture().unwrap()
    });
    assert!(stepwise == at_once, "{additions:?}");
    assert!(at_once.chunks(4).filter(|pixel| pixel[1] > 100).count() > 300);
}

#[test]
fn rays_meet_what_is_drawn_of_posed_and_hidden_objects() {
    let (project, gpu) = (Project::empty(), Gpu::open().unwrap());
    project.save(
        "stage.toml",
        "environment.background = [0, 0, 0]\ncamera = { position = [0, 0], pixels_per_unit = 8 }",
    );
    save_morphing_model(&project, "model.gltf", 1.0);
    let setup = Setup::new("deferred").project(project.path("")).scene("stage.toml");
    let mut renderer = setup.size([32; 2]).set("bloom", false).build(&gpu).unwrap();
    let glow = renderer.add_material(Material::default().value("emissive", &[1.0; 3])).unwrap();
    let [grown, hidden] = [0.02, -1.52].map(|x| {
        let object =
            Object::model("model.gltf").material(glow).transform(Transform::at([x, 0.01, 0.0]));
        renderer.add_object(object).unwrap()
    });
    renderer.animate(grown, Animation::clip("grow").once(), 0.0).unwrap();
    renderer.set_shown(hidden, false).unwrap();
    renderer.frame(5.25).unwrap();
    let drawn: Vec<_> = renderer.read_picture().unwrap().chunks(4).map(|it| it[0] > 100).collect();
    let met = (0..32 * 32).map(|pixel| {
        let [x, y] = [pixel % 32, 31 - pixel / 32].map(|at| (at as f32 + 0.5) / 8.0 - 2.0);
        renderer
            .cast_ray([x, y, 1.0], [0.0, 0.0, -1.0])
            .unwrap()
            .is_some_and(|hit| hit.object == Some(grown))
    });
    assert_eq!(met.collect::<Vec<_>>(), drawn);
    assert_eq!(drawn.iter().filter(|it| **it).count(), 136);
}

#[test]
fn a_new_mesh_or_a_saved_param_costs_the_same_in_any_scene() {
    let costs = [1, 40].map(|count| {
        let project = Project::empty();
        image::RgbImage::new(4, 4).save(project.path("0.png")).unwrap();
        let mut scene = "[[objects]]\nshape = 'sphere'\ngrid.count = [30, 1, 30]\n".to_owned();
        for index in 1..=count {
            std::fs::copy(project.path("0.png"), project.path(&format!("{index}.png"))).unwrap();
            scene += &format!(
                "[[objects]]\npolygon = [[0, 0], [{index}, 0], [0, 1]]\nmaterial = 'm{index}'\n\
                 [materials.m{index}]\ntextures.color = '{index}.png'\n"
            );
        }
        project.save("scene.toml", &scene);
        project.save("mine.toml", "extends = 'deferred'\nparams.exposure = 1");
        let files = engine::Files::new(project.path(""), framewright::built_ins());
        let scene = Some("scene.toml".to_owned());
        let request = engine::Request { size: [8, 8], scene, ..engine::Request::new("mine.toml") };
        let gpu = engine::Gpu::open(None).unwrap();
        let mut renderer = engine::Renderer::new(&gpu, files, request).unwrap();
        renderer.watch(|| ()).unwrap();
        renderer.frame(0.0).unwrap();
        renderer.take_statistics();

        let mesh = engine::world::MeshData { positions: fan(1), ..Default::default() };
        renderer.scenery().world.meshes.add(mesh).unwrap();
        renderer.frame(0.1).unwrap();
        let of_mesh = renderer.take_statistics().created;
        // Three indices, positions and sets of attributes.
        assert_eq!(of_mesh.mesh_bytes, 3 * (4 + 12 + 60));

        project.edit("mine.toml", "exposure = 1", "exposure = 2");
        assert!(wait_for("the reload", || renderer.poll_reload()).ok);
        (of_mesh, renderer.take_statistics().created)
    });
    assert_eq!(costs[0], costs[1]);
}
