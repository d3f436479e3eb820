//! Which of glTF's extensions are honoured, and what to tell the user about the others.

use framewright_source::Diagnostic;
use gltf::json::Root;

use super::{Outcome, draco, meshopt};
use crate::model::LAYERS;

const HONOURED: &[&str] = &[
    draco::EXTENSION,
    meshopt::EXTENSIONS[0],
    meshopt::EXTENSIONS[1],
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "MSFT_texture_dds",
];
/// It gives a texture an image in another format, beside or in place of a PNG or a JPEG.
const AVIF: &str = "EXT_texture_avif";
/// The picture is right without these.
const HARMLESS: [&str; 2] = ["KHR_xmp", "KHR_xmp_json_ld"];

/// Refuses a file that cannot be shown without an extension that we lack, and warns of any
/// others that are left out.
pub(super) fn check(root: &Root) -> Outcome<Vec<Diagnostic>> {
    let lacks_images = root.textures.iter().any(|it| it.source.value() >= root.images.len());
    let (formats, others): (Vec<_>, Vec<_>) =
        lacking(&root.extensions_used).partition(|name| *name == AVIF);
    let mut needed: Vec<_> = lacking(&root.extensions_required).collect();
    if needed.is_empty() && lacks_images {
        needed = formats;
    }
    if !needed.is_empty() {
        let error = Diagnostic::error(format!("it requires `{}`", needed.join("`, `")));
        return Err(needed.into_iter().map(way_out).fold(error, Diagnostic::hint));
    }
    let ignored = others.into_iter().filter(|name| !HARMLESS.contains(name));
    let warn = |name| Diagnostic::warning(format!("`{name}` is ignored")).hint(way_out(name));
    Ok(ignored.map(warn).collect())
}

fn lacking(names: &[String]) -> impl Iterator<Item = &str> {
    let is_layer = |name: &str| LAYERS.iter().any(|layer| layer.extension == name);
    names.iter().map(String::as_str).filter(move |name| !HONOURED.contains(name) && !is_layer(name))
}

fn way_out(name: &str) -> String {
    match name {
        AVIF => "convert its textures with \
                 `npx @gltf-transform/cli png in.glb out.glb --formats \"*\"`"
            .to_owned(),
        _ => format!("export it again without `{name}`"),
    }
}
