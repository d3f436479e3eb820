use super::*;

#[test]
fn an_edit_keeps_the_revisions_of_what_it_left_alone() {
    let text = "materials.a.textures.color = 'a.png'
        objects = [{ shape = 'box', material = 'a' }, { model = 'model.gltf' }]";
    let files = gltf::files_with(&gltf::triangle()).with_content("scene.toml", text.as_bytes());
    let files = files.with_content("a.png", &png(1, 1, &[[1; 4]]));
    let scenes = Scenes::default();
    let load = |files: &Files| scenes.load(files, Path::new(SCENE)).unwrap();
    let revisions = |description| {
        let scene = Scene::new(description);
        let image = scene.data().texture_sets[0]["color_texture"].image.revision;
        (scene.data().meshes.iter().map(|mesh| mesh.revision).collect::<Vec<_>>(), image)
    };
    let first = load(&files);
    for _ in 0..8 {
        assert!(Arc::ptr_eq(&first, &load(&files.with_content("other.wgsl", b""))));
        scenes.sweep();
    }
    let first = revisions(first);
    let edited = files.with_content("scene.toml", format!("camera.fov = 9\n{text}").as_bytes());
    assert_eq!(revisions(load(&edited)), first);
    let repainted = revisions(load(&edited.with_content("a.png", &png(1, 1, &[[2; 4]]))));
    assert!(repainted.0 == first.0 && repainted.1 != first.1);
}

#[test]
fn shapes_are_a_unit_across_and_agree_with_their_normals_and_tangents() {
    for shape in ["box", "plane", "sphere", "cylinder", "cone", "torus", "capsule"] {
        let scene = scene(&format!("objects = [{{ shape = '{shape}' }}]"));
        let mesh = &scene.data().meshes[0];
        let reach = mesh.positions.iter().flatten().fold(0.0_f32, |most, at| most.max(at.abs()));
        assert!((reach - 0.5).abs() < 1e-5, "{shape} reaches {reach}");
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|at| Vec3::from(mesh.positions[at as usize]));
            let vertices = triangle.map(|at| mesh.attributes[at as usize]);
            let [uv_a, uv_b, uv_c] = vertices.map(|vertex| glam::Vec2::from(vertex.uv));
            let (to_b, to_c) = (uv_b - uv_a, uv_c - uv_a);
            let along_u = ((b - a) * to_c.y - (c - a) * to_b.y) / to_b.perp_dot(to_c);
            let along_v = ((c - a) * to_b.x - (b - a) * to_c.x) / to_b.perp_dot(to_c);
            let normal = Vec3::from(vertices[0].normal);
            let tangent = Vec3::from_slice(&vertices[0].tangent);
            assert!((b - a).cross(c - a).normalize().dot(normal) > 0.9, "{shape}'s winding");
            assert!(along_u.normalize().dot(tangent) > 0.9, "{shape}'s tangents");
            assert!(normal.cross(tangent).dot(along_v) * vertices[0].tangent[3] < 0.0, "{shape}");
        }
    }
}

#[test]
fn saving_one_texture_of_a_model_loads_that_alone() {
    let mut document = gltf::triangle();
    document["images"] = serde_json::json!([{ "uri": "a.png" }, { "uri": "b.png" }]);
    document["textures"] = serde_json::json!([{ "source": 0 }, { "source": 1 }]);
    document["materials"] =
        serde_json::json!([{ "emissiveTexture": { "index": 0 }, "normalTexture": { "index": 1 } }]);
    document["meshes"][0]["primitives"][0]["material"] = 0.into();
    let files = gltf::files_with(&document).with_content("b.png", &png(1, 1, &[[9; 4]]));
    let scenes = Scenes::default();
    let [before, after] = [1, 2].map(|shade| {
        let files = files.with_content("a.png", &png(1, 1, &[[shade; 4]]));
        let scene = Scene::new(scenes.load(&files, Path::new(SCENE)).unwrap());
        scenes.sweep();
        let revision = |name: &str| scene.data().texture_sets[0][name].image.revision;
        [scene.data().meshes[0].revision, revision("normal_texture"), revision("emissive_texture")]
    });
    assert!(before[..2] == after[..2] && before[2] != after[2]);
}
