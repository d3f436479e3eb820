//! What glTF leaves to the exporter.

use super::*;

/// Each path of a key in a document, but for those of its attributes and extensions themselves.
fn places(value: &Value, path: String, found: &mut Vec<(String, String)>) {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        places(item, format!("{path}/{index}"), found);
    }
    for (key, item) in value.as_object().into_iter().flatten() {
        found.push((path.clone(), key.clone()));
        places(item, format!("{path}/{key}"), found);
    }
}

#[test]
fn whatever_is_optional_may_be_left_out() {
    /// What the specification requires, or other parts of the document point to.
    const NEEDED: &[&str] = &[
        "asset",
        "version",
        "accessors",
        "bufferViews",
        "buffers",
        "meshes",
        "nodes",
        "skins",
        "materials",
        "textures",
        "images",
        "cameras",
        "samplers",
        "lights",
        "byteLength",
        "buffer",
        "uri",
        "componentType",
        "count",
        "type",
        "attributes",
        "joints",
        "index",
        "light",
        "yfov",
        "znear",
        "perspective",
        "orthographic",
        "xmag",
        "ymag",
        "spot",
        "indices",
        "values",
        "channels",
        "target",
        "path",
        "input",
        "output",
    ];
    let mut whole = everything();
    add_floats(&mut whole, &[[0.0], [1.0]]);
    let mut found = Vec::new();
    places(&whole, String::new(), &mut found);
    let is_optional = |(path, key): &(String, String)| match key.as_str() {
        "extensions" | "KHR_lights_punctual" => {
            path.starts_with("/nodes") || path.starts_with("/materials")
        }
        "bufferView" => !path.contains("sparse"),
        "zfar" => !path.ends_with("orthographic"),
        "sampler" => path.starts_with("/textures"),
        key => !NEEDED.contains(&key),
    };
    found.retain(is_optional);
    assert!(found.len() > 40 && found.iter().any(|(_, key)| key == "source"));
    for (path, key) in found {
        let mut document = whole.clone();
        document.pointer_mut(&path).unwrap().as_object_mut().unwrap().remove(&key);
        let loaded = load(&files_with(&document));
        Scene::new(loaded.unwrap_or_else(|why| panic!("without {path}/{key}: {why}")));
    }
}

#[test]
fn a_primitive_without_joints_stays_with_its_skinned_node() {
    let mut document = triangle();
    document["nodes"] = json!([{ "mesh": 0, "skin": 0, "translation": [7, 0, 0] }, {}]);
    document["skins"] = json!([{ "joints": [1] }]);
    let scene = scene_from(&files_with(&document));
    assert_near(
        matrix(&scene.data().objects, "world_from_object", 0).w_axis.truncate(),
        [7.0, 0.0, 0.0],
    );
}

#[test]
fn a_sampler_without_mips_gets_none() {
    for (filter, mips) in [(9728, 1), (9729, 1), (9987, 3)] {
        let mut document = triangle();
        document["images"] = json!([{ "uri": data_uri(&png(4, 4, &[[255; 4]; 16])) }]);
        document["samplers"] = json!([{ "minFilter": filter }]);
        document["textures"] = json!([{ "source": 0, "sampler": 0 }]);
        document["materials"] = json!([{ "emissiveTexture": { "index": 0 } }]);
        primitive(&mut document)["material"] = 0.into();
        let scene = scene_from(&files_with(&document));
        assert_eq!(scene.data().texture_sets[0]["emissive_texture"].image.mips.len(), mips);
    }
}

#[test]
fn a_buffer_that_is_cut_off_or_a_namesake_of_an_image_is_refused() {
    let mut document = triangle();
    document["buffers"][0]["byteLength"] = 48.into();
    assert_refused(&files_with(&document), "cut off: it has 36 of 48 bytes");
    let mut document = triangle();
    document["images"] = json!([{ "uri": "a.png" }, { "uri": "chair/a.png" }]);
    document["textures"] = json!([{ "source": 0 }, { "source": 1 }]);
    document["materials"] =
        json!([{ "emissiveTexture": { "index": 0 }, "occlusionTexture": { "index": 1 } }]);
    document["meshes"][0]["primitives"][0]["material"] = 0.into();
    let files = files_with(&document).with_content("a.png", &png(1, 1, &[[0; 4]]));
    assert_refused(&files, "cannot find both `chair/a.png` and `a.png`");
}
