//! A test of the whole workspace has every format on, so `.ci/run` tests this crate alone too.

#![cfg(not(feature = "all-formats"))]

use std::path::Path;

use framewright_assets::{Assets, ModelRequest};
use framewright_source::Files;

#[test]
fn a_file_whose_format_is_off_names_the_feature() {
    let using =
        |name: &str| format!(r#"{{"asset":{{"version":"2.0"}},"extensionsUsed":["{name}"]}}"#);
    let [draco, meshopt] = ["KHR_draco_mesh_compression", "EXT_meshopt_compression"].map(using);
    let has_gltf = cfg!(feature = "gltf");
    let cases: [(&str, bool, &str, &[u8]); _] = [
        ("gltf", !has_gltf, "a.gltf", b"{}"),
        ("draco", has_gltf && !cfg!(feature = "draco"), "a.gltf", draco.as_bytes()),
        ("meshopt", has_gltf && !cfg!(feature = "meshopt"), "a.gltf", meshopt.as_bytes()),
        ("png", !cfg!(feature = "png"), "a.png", b"\x89PNG\r\n\x1a\n"),
        ("jpeg", !cfg!(feature = "jpeg"), "a.jpg", b"\xff\xd8\xff"),
        ("webp", !cfg!(feature = "webp"), "a.webp", b"RIFF\0\0\0\0WEBP"),
        ("hdr", !cfg!(feature = "hdr"), "a.hdr", b"#?RADIANCE"),
        ("exr", !cfg!(feature = "exr"), "a.exr", b"\x76\x2f\x31\x01"),
        ("dds", !cfg!(feature = "dds"), "a.dds", b"DDS "),
        ("ktx2", !cfg!(feature = "ktx2"), "a.ktx2", b"\xabKTX 20"),
        ("aseprite", !cfg!(feature = "aseprite"), "a.aseprite", b""),
        ("aseprite", !cfg!(feature = "aseprite"), "a.json", b"{}"),
        ("tiled", !cfg!(feature = "tiled"), "a.tmx", b"<map/>"),
    ];
    for (feature, _, name, bytes) in cases.into_iter().filter(|&(_, is_off, ..)| is_off) {
        let (assets, files) = (Assets::default(), Files::in_memory([]).with_content(name, bytes));
        let path = Path::new("/in-memory").join(name);
        let error = match name {
            "a.gltf" => {
                assets.load_model(&files, &ModelRequest { path, all_tangents: false }).err()
            }
            "a.tmx" => assets.load_map(&files, &path).err(),
            _ => assets.load_sheet(&files, &path).err(),
        };
        let message = error.expect(feature).message;
        assert!(
            message.contains(name)
                && message
                    .ends_with(&format!("Cargo feature `{feature}`, which is off in this build")),
            "{message}"
        );
    }
}
