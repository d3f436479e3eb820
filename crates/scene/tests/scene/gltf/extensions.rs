//! What files from other exporters ask for, or leave out.

use super::*;

#[test]
fn a_required_extension_is_named_with_a_way_to_convert_the_file() {
    let ways = [
        ("EXT_texture_avif", "png in.glb out.glb"),
        ("ACME_fur", "export it again without `ACME_fur`"),
    ];
    for (name, way) in ways {
        let mut document = triangle();
        document["extensionsRequired"] = json!(["KHR_materials_unlit", name]);
        assert_refused(&files_with(&document), &format!("it requires `{name}`\n"));
        assert_refused(&files_with(&document), way);
    }
}

#[test]
fn an_extensions_image_is_taken_before_the_plain_one_or_without_it() {
    let ktx2 = include_bytes!("../../../../assets/tests/art/basis/etc1s.ktx2");
    for name in ["KHR_texture_basisu", "EXT_texture_webp", "MSFT_texture_dds"] {
        for mut texture in [json!({ "source": 0 }), json!({})] {
            let mut document = everything();
            let source = push(&mut document, "images", json!({ "uri": "a.ktx2" }));
            texture["extensions"] = json!({ name: { "source": source } });
            document["textures"][0] = texture;
            document["extensionsRequired"] = json!([name]);
            let files = files_with(&document);
            let scene = scene_from(&files.with_content("a.ktx2", ktx2));
            assert_eq!(scene.data().texture_sets[0]["emissive_texture"].image.size, [16, 16]);
            assert_refused(&files.with_content("a.ktx2", &ktx2[..200]), "`a.ktx2`: it is cut off");
        }
    }
}

#[test]
fn an_optional_extension_that_would_change_the_picture_gets_a_warning() {
    let mut document = triangle();
    document["extensionsUsed"] = json!(["KHR_xmp_json_ld", "KHR_materials_unlit"]);
    assert_eq!(warnings(&document), "");
    document["extensionsUsed"] = json!(["ACME_fur"]);
    assert!(warnings(&document).contains("model.gltf`: `ACME_fur` is ignored"));
}

#[test]
fn positions_need_no_bounds_and_an_accessor_without_a_view_is_zeros() {
    let mut document = triangle();
    document["accessors"][0].as_object_mut().unwrap().retain(|key, _| key != "min" && key != "max");
    let zeros = json!({ "componentType": 5126, "count": 3, "type": "VEC4" });
    primitive(&mut document)["attributes"]["COLOR_0"] =
        push(&mut document, "accessors", zeros).into();
    assert!(mesh_of(&document).attributes.iter().all(|vertex| vertex.color == [0.0; 4]));
}

#[test]
fn interleaved_attributes_are_told_apart() {
    let mut document = triangle();
    let vertices =
        [[0, 0, 0, 7, 8], [2, 0, 0, 9, 10], [0, 2, 0, 11, 12]].map(|it| it.map(|at| at as f32));
    let view = add_view(&mut document, bytemuck::cast_slice(&vertices));
    document["bufferViews"][view]["byteStride"] = json!(20);
    document["accessors"][0]["bufferView"] = view.into();
    let uvs = json!({ "bufferView": view, "byteOffset": 12, "componentType": 5126, "count": 3, "type": "VEC2" });
    primitive(&mut document)["attributes"]["TEXCOORD_0"] =
        push(&mut document, "accessors", uvs).into();
    let mesh = mesh_of(&document);
    assert_eq!((mesh.positions[1], mesh.attributes[1].uv), ([2.0, 0.0, 0.0], [9.0, 10.0]));
}

#[test]
fn a_file_that_git_lfs_has_not_fetched_is_recognised() {
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";
    assert_refused(&files("include = 'a.glb'").with_content("a.glb", pointer), "git lfs pull");
}

#[test]
fn what_is_empty_or_loosely_written_is_passed_over() {
    let mut document = triangle();
    push(&mut document, "scenes", json!({ "name": "Scene.001", "extras": 7 }));
    push(&mut document, "meshes", json!({ "name": "Empty" }));
    push(&mut document["meshes"][0], "primitives", json!({ "attributes": { "NORMAL": 0 } }));
    primitive(&mut document)["attributes"]["ACME_fur:LENGTH"] = json!(0);
    document["accessors"][0]["count"] = json!(3.0);
    document["bufferViews"][0]["byteStride"] = json!(0);
    let unpadded = data_uri(&[0]).trim_end_matches('=').to_owned();
    push(&mut document, "buffers", json!({ "byteLength": 1, "uri": unpadded }));
    assert_eq!(mesh_of(&document).positions, mesh_of(&triangle()).positions);

    let mut document = triangle();
    document["accessors"][0]["count"] = json!(2.5);
    assert_refused(&files_with(&document), "at line 1 column");
}

#[test]
fn an_image_is_found_by_an_unescaped_name_or_one_from_another_machine() {
    for uri in ["a%2520b.png", "a%20b.png", "C:\\Users\\me\\a%2520b.png"] {
        let mut document = everything();
        document["images"][0]["uri"] = uri.into();
        let files = files_with(&document);
        scene_from(&files.with_content("a%20b.png", &png(1, 1, &[[9; 4]])));
        let gif = files.with_content("a%20b.png", b"GIF89a");
        assert_refused(&gif, "Gif is not supported; convert it to PNG");
    }
}
